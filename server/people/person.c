#include "server/people/person.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/support/secret.h"

enum {
    SMALL_SUFFIX_MAX = 9
};

static bool take_name(struct person *person, const char *name, const char *suffix)
{
    const int width = text_nominal_width(suffix);
    const size_t kept =
        text_nominal_fit(name, PLAYER_NAME_COLUMNS_MAX - width, (size_t)(NAME_BYTES_MAX - width));
    snprintf(person->name, sizeof person->name, "%.*s%s", (int)kept, name, suffix);
    person->name_key = name_key_of(person->name);
    LIST_EACH (other, &person->people->all, struct person, in_people) {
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

struct person *person_create(struct people *people, const char *name)
{
    struct person *person = must_alloc(1, sizeof *person);
    person->people = people;
    people->last_id = people->last_id % INT32_MAX + 1;
    person->id = people->last_id;
    secret_token(person->token, sizeof person->token);
    person->asked_name_key = name_key_of(name);
    choose_name(person, name);
    list_append(&people->all, &person->in_people);
    return person;
}

struct person *person_create_bot(struct people *people, const char *name, struct bot bot)
{
    struct person *person = person_create(people, name);
    person->bot = bot;
    return person;
}

void person_destroy(struct person *person)
{
    assert(!person->peer);
    counted_list_remove(&person->people->away, &person->in_away);
    person->people->hooks->leaving(person);
    list_remove(&person->in_people);
    free(person);
}

void person_connect(struct person *person, struct peer *peer)
{
    struct peer *old = person->peer;
    if (old) {
        old->person = NULL;
        peer_fail(old, ERROR_REPLACED, "another connection has taken over this seat");
    }
    counted_list_remove(&person->people->away, &person->in_away);
    person->peer = peer;
    peer->person = person;
    memcpy(person->ssh_key, peer->ssh_key, sizeof person->ssh_key);
}

void person_disconnect(struct person *person)
{
    person->peer->person = NULL;
    person->peer = NULL;
}

void person_hold_seat(struct person *person)
{
    struct people *people = person->people;
    person->away_since = people->clock->now;
    counted_list_append(&people->away, &person->in_away);
    if (people->away.count > HELD_SEATS_MAX) {
        person_destroy(LIST_FIRST(&people->away.head, struct person, in_away));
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
    const int64_t now = person->people->clock->now;
    int64_t *oldest = &person->chat_times[person->chat_count % CHAT_LINES_MAX];
    if (person->chat_count >= CHAT_LINES_MAX && now - *oldest < CHAT_WINDOW_MS) {
        return false;
    }
    *oldest = now;
    person->chat_count++;
    return true;
}

void people_init(struct people *people)
{
    list_init(&people->all);
    counted_list_init(&people->away);
}

void people_sweep(struct people *people)
{
    LIST_EACH (person, &people->away.head, struct person, in_away) {
        const int64_t gone = people->clock->now - person->away_since;
        if (gone > SEAT_HELD_MS) {
            person_destroy(person);
        } else if (gone > people->grace_seconds * 1000) {
            people->hooks->overdue(person);
        }
    }
}

void people_give_up_seats(struct people *people)
{
    LIST_EACH (person, &people->away.head, struct person, in_away) {
        person_destroy(person);
    }
}

struct person *people_find(struct people *people, int32_t id)
{
    LIST_EACH (person, &people->all, struct person, in_people) {
        if (person->id == id) {
            return person;
        }
    }
    return NULL;
}

struct person *people_find_by_token(struct people *people, const char *token)
{
    LIST_EACH (person, &people->all, struct person, in_people) {
        if (!person_is_bot(person) && secret_matches(person->token, token)) {
            return person;
        }
    }
    return NULL;
}

struct person *people_find_by_ssh_key(struct people *people, const char *key, const char *name)
{
    if (!key[0]) {
        return NULL;
    }
    const uint64_t name_key = name_key_of(name);
    LIST_EACH (person, &people->all, struct person, in_people) {
        if (person->asked_name_key == name_key && strcmp(person->ssh_key, key) == 0) {
            return person;
        }
    }
    return NULL;
}
