#include "server/people/person.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "server/support/name_skeleton.h"
#include "server/support/secret.h"

enum {
    MISSED_BYTES_MAX = 2048,
    SMALL_SUFFIX_MAX = 9,
    SMALL_BOT_SUFFIX_MAX = 1, /* so none, as one request can name hundreds */
};

static struct list *bucket_of(struct people *people, uint64_t skeleton)
{
    return &people->by_name[skeleton % NAME_BUCKETS];
}

struct person *people_find_by_name(struct people *people, uint64_t skeleton)
{
    LIST_EACH (person, bucket_of(people, skeleton), struct person, in_by_name) {
        if (person->key.skeleton == skeleton) {
            return person;
        }
    }
    return NULL;
}

static bool take_name(struct person *person, const char *name, const char *suffix)
{
    const int width = text_nominal_width(suffix);
    const size_t kept =
        text_nominal_fit(name, PLAYER_NAME_COLUMNS_MAX - width, (size_t)(NAME_BYTES_MAX - width));
    snprintf(person->name, sizeof person->name, "%.*s%s", (int)kept, name, suffix);
    person->key.skeleton = name_skeleton_hash(person->name);
    return !people_find_by_name(person->people, person->key.skeleton) &&
           person->people->hooks->may_have_name(person);
}

/* Small numbers read best. After those comes the id, which is nearly always free, so that a crowd
 * with one name costs a few tries each. */
static void choose_name(struct person *person, const char *name, uint32_t small_max)
{
    char suffix[16] = "";
    for (uint32_t number = 2; !take_name(person, name, suffix); number++) {
        if (number > small_max && number < (uint32_t)person->id) {
            number = (uint32_t)person->id;
        }
        snprintf(suffix, sizeof suffix, "-%u", number);
    }
    list_append(bucket_of(person->people, person->key.skeleton), &person->in_by_name);
}

static struct person *create_nameless(struct people *people, struct person_key key)
{
    struct person *person = must_alloc(1, sizeof *person);
    person->people = people;
    people->last_id = people->last_id % INT32_MAX + 1;
    person->id = people->last_id;
    person->key = key;
    list_append(&people->all, &person->in_people);
    return person;
}

struct person *person_restore(struct people *people, const char *name, struct person_key key)
{
    struct person *person = create_nameless(people, key);
    person->key.skeleton = name_skeleton_hash(name);
    text_copy_safe(person->name, sizeof person->name, name);
    list_append(bucket_of(person->people, person->key.skeleton), &person->in_by_name);
    return person;
}

struct person *person_create(struct people *people, const char *name, struct person_key key)
{
    struct person *person = create_nameless(people, key);
    choose_name(person, name, SMALL_SUFFIX_MAX);
    if (strcmp(person->name, name) != 0) {
        person->numbered = must_alloc(1, sizeof *person->numbered);
        *person->numbered = PHRASE(name_numbered, name, person->name);
    }
    return person;
}

struct person *person_create_bot(struct people *people, const char *name, struct bot bot)
{
    struct person *person = create_nameless(people, (struct person_key){0});
    choose_name(person, name, SMALL_BOT_SUFFIX_MAX);
    person->bot = bot;
    return person;
}

bool person_rename(struct person *person, const char *name, struct identity identity)
{
    const struct identity identity_before = person->key.identity;
    person->key.identity = identity;
    const struct words before = words_of("%s", person->name);
    list_remove(&person->in_by_name);
    const bool is_free = take_name(person, name, "");
    if (is_free) {
        person->key.asked = person->key.skeleton;
        free(person->numbered);
        person->numbered = NULL;
    } else {
        person->key.identity = identity_before;
        take_name(person, before.text, "");
    }
    list_append(bucket_of(person->people, person->key.skeleton), &person->in_by_name);
    return is_free;
}

void person_claim(struct person *person, struct person_key key)
{
    key.skeleton = person->key.skeleton;
    person->key = key;
    person->released = false;
    person->token[0] = person->token_hash[0] = '\0';
}

struct person_key person_single_out(const struct person *person)
{
    struct person_key key = person->key;
    LIST_EACH (other, &person->people->all, struct person, in_people) {
        if (other != person && person_key_matches(&key, &other->key)) {
            key.asked = 0;
        }
    }
    return key;
}

void person_release(struct person *person)
{
    assert(!person->peer);
    counted_list_remove(&person->people->away, &person->in_away);
    person->people->hooks->leaving(person);
    if (person->refcount == 0) {
        list_remove(&person->in_people);
        list_remove(&person->in_by_name);
        buffer_free(&person->missed);
        free(person->numbered);
        free(person->forms);
        free(person);
    }
}

void person_ref(struct person *person)
{
    person->refcount++;
}

void person_unref(struct person *person)
{
    if (--person->refcount == 0 && !person->peer && !person->member) {
        person_release(person);
    }
}

void person_connect(struct person *person, struct peer *peer)
{
    struct peer *old = person->peer;
    if (old) {
        person_disconnect(person);
        peer_fail(old, PHRASE(replaced));
    }
    counted_list_remove(&person->people->away, &person->in_away);
    if (!person->token[0]) {
        secret_token(person->token, sizeof person->token);
        COPY_TEXT(person->token_hash, digest_for_storing(DIGEST_KIND_TOKEN, person->token).text);
    }
    person->peer = peer;
    person->shut_out = false;
    person->key.address = peer->address;
    peer->person = person;
}

void person_disconnect(struct person *person)
{
    topic_unsubscribe(&person->visit.tournament);
    topic_unsubscribe(&person->visit.overview);
    person->visit = (struct visit_state){0};
    person->heard_at = person->peer->since;
    person->peer->person = NULL;
    person->peer = NULL;
    person->people->hooks->disconnected(person);
}

void person_hold_seat(struct person *person, int64_t since)
{
    struct people *people = person->people;
    person->away_since = since;
    counted_list_append(&people->away, &person->in_away);
    if (people->away.count > HELD_SEATS_MAX) {
        person_release(LIST_FIRST(&people->away.head, struct person, in_away));
    }
}

struct maybe person_wait_ms(const struct person *person, bool in_play)
{
    const struct people *people = person->people;
    const int grace = people->grace_seconds * 1000;
    int64_t until = 0;
    if (person->in_away.next) {
        until = person->away_since + (in_play ? grace : SEAT_HELD_MS);
    } else if (in_play && person->peer && person->peer->lagging) {
        until = person->peer->since + max_int(grace, SILENCE_TIMEOUT_MS);
    } else {
        return (struct maybe){0};
    }
    return SOME(max_int(0, (int)(until - people->clock->now)));
}

void person_notify_with_next(struct person *person, struct phrase notice, struct phrase next)
{
    struct reply reply = {.type = REPLY_NOTICE, .notice = notice};
    if (person->peer) {
        reply.next = next;
        reply_encode(&reply, peer_output_deferred(person->peer, 0)); /* a whole crowd may be told */
    } else if (!person_is_bot(person)) {
        if (person->missed.length > MISSED_BYTES_MAX) {
            buffer_free(&person->missed); /* the newest matter most */
        }
        reply_encode(&reply, &person->missed);
    }
}

void person_notify(struct person *person, struct phrase notice)
{
    person_notify_with_next(person, notice, (struct phrase){0});
}

void person_catch_up(struct person *person)
{
    buffer_append(peer_output(person->peer), person->missed.bytes, person->missed.length);
    buffer_free(&person->missed);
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
    for (int i = 0; i < NAME_BUCKETS; i++) {
        list_init(&people->by_name[i]);
    }
    counted_list_init(&people->away);
}

void people_sweep(struct people *people)
{
    LIST_EACH (person, &people->away.head, struct person, in_away) {
        const int64_t gone = people->clock->now - person->away_since;
        if (gone > SEAT_HELD_MS) {
            person_release(person);
        } else if (gone > people->grace_seconds * 1000) {
            people->hooks->overdue(person);
        }
    }
}

void people_give_up_seats(struct people *people)
{
    LIST_EACH (person, &people->away.head, struct person, in_away) {
        person_release(person);
    }
}

bool people_are_gone(const struct people *people)
{
    LIST_EACH (person, &people->all, struct person, in_people) {
        if (person->peer) {
            return false;
        }
    }
    return people->away.count == 0;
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
    const struct words hash = digest_for_storing(DIGEST_KIND_TOKEN, token);
    LIST_EACH (person, &people->all, struct person, in_people) {
        if (strcmp(person->token_hash, hash.text) == 0) {
            return person;
        }
    }
    return NULL;
}

/* One user may run two clients under one name, so a secret takes over a healthy connection only
 * where a tournament is waiting for that very person. An SSH guest has no token to come back with,
 * and may find their last connection still standing. */
static bool gives_way(const struct person *person)
{
    switch (person->key.identity.proof) {
    case PROOF_SSH_KEY:
        return true;
    case PROOF_SECRET:
        return !person->peer || person->peer->lagging || person->refcount > 0;
    default:
        return person->refcount > 0;
    }
}

struct person *people_find_returning(struct people *people, const struct person_key *key)
{
    struct person *found = NULL;
    LIST_EACH (person, &people->all, struct person, in_people) {
        const bool has_name = person->key.skeleton == key->asked;
        if ((has_name || (!found && person->key.asked == key->asked)) &&
            identity_is_same(&key->identity, &person->key.identity) && gives_way(person)) {
            found = person;
        }
    }
    return found;
}

struct person *people_next_claimant(struct people *people, const struct person *last)
{
    for (struct list *at = (last ? &last->in_people : &people->all)->next; at != &people->all;
         at = at->next) {
        struct person *person = CONTAINER_OF(at, struct person, in_people);
        if (person->visit.awaits_organiser) {
            return person;
        }
    }
    return NULL;
}
