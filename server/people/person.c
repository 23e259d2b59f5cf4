#include "server/people/person.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/net/peer.h"
#include "server/room/room.h"
#include "server/runtime/lobby.h"

enum {
    SMALL_SUFFIX_MAX = 9
};

static bool take_name(struct person *person, const char *name, const char *suffix)
{
    const int width = text_width(suffix);
    const size_t kept =
        text_fit(name, PLAYER_NAME_COLUMNS_MAX - width, (size_t)(NAME_BYTES_MAX - width));
    snprintf(person->name, sizeof person->name, "%.*s%s", (int)kept, name, suffix);
    person->name_key = name_key_of(person->name);
    LIST_EACH (other, &person->lobby->people, struct person, in_lobby) {
        if (other->name_key == person->name_key) {
            return false;
        }
    }
    return true;
}

/* Small numbers read best. After those comes the id, which is nearly always free, so that a crowd
 * with one name costs a few searches each. */
static void choose_name(struct person *person, const char *name)
{
    char suffix[16] = "";
    for (uint32_t number = 2; !take_name(person, name, suffix); number++) {
        if (number > SMALL_SUFFIX_MAX && number < (uint32_t)person->id) {
            number = (uint32_t)person->id;
        }
        snprintf(suffix, sizeof suffix, "-%u", number);
    }
}

struct person *person_create(struct lobby *lobby, const char *name)
{
    struct person *person = must_alloc(1, sizeof *person);
    person->lobby = lobby;
    lobby->last_id = lobby->last_id % INT32_MAX + 1;
    person->id = lobby->last_id;
    person->member.seat = NO_SEAT;
    secret_token(person->token, sizeof person->token);
    choose_name(person, name);
    list_append(&lobby->people, &person->in_lobby);
    return person;
}

static void count_bot(const struct person *person, int step)
{
    person->lobby->bots += person_is_bot(person) ? step : 0;
    person->lobby->outside_bots += person->bot.command ? step : 0;
}

struct person *person_create_bot(struct lobby *lobby, const char *name, struct bot bot)
{
    struct person *person = person_create(lobby, name);
    person->bot = bot;
    count_bot(person, 1);
    return person;
}

static void stop_holding(struct person *person)
{
    if (person->in_away.next) {
        list_remove(&person->in_away);
        person->lobby->held_seats--;
    }
}

void person_destroy(struct person *person)
{
    assert(!person->peer);
    stop_holding(person);
    room_remove(person);
    count_bot(person, -1);
    list_remove(&person->in_lobby);
    free(person);
}

struct person *person_find(struct lobby *lobby, int32_t id)
{
    LIST_EACH (person, &lobby->people, struct person, in_lobby) {
        if (person->id == id) {
            return person;
        }
    }
    return NULL;
}

struct person *person_find_by_token(struct lobby *lobby, const char *token)
{
    LIST_EACH (person, &lobby->people, struct person, in_lobby) {
        if (!person_is_bot(person) && secret_matches(person->token, token)) {
            return person;
        }
    }
    return NULL;
}

void person_connect(struct person *person, struct peer *peer)
{
    struct peer *old = person->peer;
    if (old) {
        old->person = NULL;
        peer_fail(old, ERROR_REPLACED, "another connection has taken over this seat");
    }
    stop_holding(person);
    person->peer = peer;
    peer->person = person;
}

void person_lose_link(struct person *person)
{
    struct lobby *lobby = person->lobby;
    person->peer->person = NULL;
    person->peer = NULL;
    if (!person->room || person->member.role != ROLE_PLAYER) {
        person_destroy(person);
        return;
    }
    person->away_since = lobby->now;
    list_append(&lobby->away, &person->in_away);
    lobby->held_seats++;
    room_note_absence(person);
    if (lobby->held_seats > HELD_SEATS_MAX) {
        person_destroy(LIST_FIRST(&lobby->away, struct person, in_away));
    }
}

void person_sweep(struct person *person)
{
    const int64_t gone = person->lobby->now - person->away_since;
    if (gone > SEAT_HELD_MS) {
        person_destroy(person);
    } else if (gone > person->lobby->options->grace * 1000) {
        room_forfeit(person);
    }
}

bool person_is_bot(const struct person *person)
{
    return person->bot.level > 0;
}

bool person_is_present(const struct person *person)
{
    return person->peer || person_is_bot(person);
}

bool person_may_chat(struct person *person)
{
    int64_t *oldest = &person->chat_times[person->chat_count % CHAT_LINES_MAX];
    if (person->chat_count >= CHAT_LINES_MAX && person->lobby->now - *oldest < CHAT_WINDOW_MS) {
        return false;
    }
    *oldest = person->lobby->now;
    person->chat_count++;
    return true;
}
