/* Everyone whom a server knows: those who are connected, those whose seats are held, and bots. */
#ifndef SERVER_PEOPLE_PERSON_H
#define SERVER_PEOPLE_PERSON_H

#include "server/bots/bot.h"
#include "server/net/peer.h"
#include "server/support/limits.h"

enum {
    TOKEN_SIZE = 33
};

struct member;

/* How the rooms hear of a person's deadlines. */
struct person_hooks {
    void (*overdue)(struct person *person); /* away past the grace; called at each sweep */
    void (*leaving)(struct person *person); /* about to be freed */
};

struct people {
    /* Set before people_init(). */
    const struct server_clock *clock;
    const struct person_hooks *hooks;
    int32_t grace_seconds;

    int32_t last_id;
    struct list all;
    struct counted_list away; /* whose seats are held, longest gone first */
};

/* The boards that someone wants live in a large round, by their players' ids. */
struct watch_list {
    int32_t ids[WATCHED_BOARDS_MAX];
    int32_t count;
};

struct person {
    struct people *people;
    struct peer *peer;     /* NULL for a bot, and while the seat is held */
    struct member *member; /* their place in a room, or NULL. This layer never looks inside. */
    struct bot bot;        /* zeroed for a human */
    struct list in_people, in_away;
    int32_t id;
    uint64_t name_key;
    int64_t away_since;
    uint64_t kicked_from; /* a room's key */
    int64_t kicked_at;
    int64_t chat_times[CHAT_LINES_MAX]; /* a ring */
    int64_t chat_count;
    struct watch_list watched;
    char token[TOKEN_SIZE];
    char ssh_key[FINGERPRINT_BYTES_MAX + 1]; /* that they came with, or "" */
    uint64_t asked_name_key; /* of the name that they asked for, before any number was added */
    char name[NAME_BYTES_MAX + 1];
};

void people_init(struct people *people);

/* Acts on the deadlines of held seats. */
void people_sweep(struct people *people);

/* Destroys everyone whose seat is held. */
void people_give_up_seats(struct people *people);

struct person *people_find(struct people *people, int32_t id);
struct person *people_find_by_token(struct people *people, const char *token);

/* Whoever came with this SSH key and asked for this name. Nobody has the key "". */
struct person *people_find_by_ssh_key(struct people *people, const char *key, const char *name);

/* `name` must be valid. If it is in use, in any letter case, it gets a number. */
struct person *person_create(struct people *people, const char *name);
struct person *person_create_bot(struct people *people, const char *name, struct bot bot);

/* They must have no peer. */
void person_destroy(struct person *person);

/* Gives the person this connection, ending any other that they have. */
void person_connect(struct person *person, struct peer *peer);

/* Parts the person from their peer. Then either destroy them or hold their seat. */
void person_disconnect(struct person *person);

/* Keeps a disconnected person for a while. That may destroy whoever has been away longest. */
void person_hold_seat(struct person *person);

bool person_is_bot(const struct person *person);

/* Whether they are a bot or connected. */
bool person_is_present(const struct person *person);

/* Counts a line of chat, unless it comes too fast. */
bool person_may_chat(struct person *person);

#endif
