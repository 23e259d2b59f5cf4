/* Everyone whom a server knows: those who are connected, those whose seats are held, bots, and a
 * tournament's entrants. */
#ifndef SERVER_PEOPLE_PERSON_H
#define SERVER_PEOPLE_PERSON_H

#include "common/os/tls.h"
#include "server/bots/bot.h"
#include "server/net/peer.h"
#include "server/people/topic.h"
#include "server/support/limits.h"

enum {
    TOKEN_SIZE = 33,
    NAME_BUCKETS = 2039,
};

struct member;

/* How the layers above hear of a person, and have their say. */
struct person_hooks {
    void (*overdue)(struct person *person);      /* away past the grace; called at each sweep */
    void (*leaving)(struct person *person);      /* they must now be taken out of any room */
    void (*disconnected)(struct person *person); /* they have just been parted from their peer */
    /* Whether the name that they are trying is not somebody else's property. */
    bool (*may_have_name)(const struct person *person);
};

struct people {
    /* Set before people_init(). */
    const struct server_clock *clock;
    const struct person_hooks *hooks;
    int32_t grace_seconds;
    char server_key[TLS_FINGERPRINT_SIZE]; /* "" for a server that has none */

    int32_t last_id;
    struct list all;
    struct list
        by_name[NAME_BUCKETS]; /* the same people, by the remainder of their name's skeleton */
    struct counted_list away;  /* whose seats are held, longest gone first */
};

/* The boards that someone wants live in a large round, by their players' ids. */
struct watch_list {
    int32_t ids[WATCHED_BOARDS_MAX];
    int32_t count;
};

/* What lasts only as long as one of a person's connections. */
struct visit_state {
    int64_t connected_at;
    struct maybe sent_at;   /* from its `hello` */
    struct identity device; /* what it showed, where the person's key has who that is */
    bool awaits_organiser;  /* to agree to the person's claim */
    bool organiser;
    bool signed_in; /* which is how they are that */
    bool follows;   /* a viewer who is moved to the featured room */
    struct subscription tournament, overview;
};

struct person {
    struct people *people;
    struct peer *peer;         /* NULL for a bot, and while the link is down */
    struct member *member;     /* their place in a room, or NULL. This layer never looks inside. */
    struct member *side_board; /* the same in the room where they warm up, or NULL */
    struct bot bot;            /* zeroed for a human */
    struct list in_people, in_by_name, in_away;
    int32_t id;
    int32_t form;     /* as in help.h */
    int32_t refcount; /* see person_ref() */
    int64_t away_since;
    int64_t heard_at; /* the last time, on the connection before this one */
    struct person_key key;
    bool released; /* their name and place are for the next identity that asks */
    bool shut_out; /* by a ban on somebody else at their address */
    struct visit_state visit;
    struct open_forms *forms; /* or NULL. This layer only frees it. */
    struct buffer missed;     /* notices from while they were away */
    struct phrase *numbered;  /* why they lack the name that they asked for, until told; or NULL */
    int64_t chat_times[CHAT_LINES_MAX]; /* a ring */
    int64_t chat_count;
    struct watch_list watched;
    char token[TOKEN_SIZE];              /* "" until they have been let in, and for a bot */
    char token_hash[DIGEST_STORED_SIZE]; /* of that, or of their token from before a restart */
    char name[NAME_BYTES_MAX + 1];
    char claim[NAME_BYTES_MAX + 1]; /* a member's name that they asked for in vain, or "" */
};

void people_init(struct people *people);

/* Acts on the deadlines of held seats. */
void people_sweep(struct people *people);

/* Releases everyone whose seat is held. */
void people_give_up_seats(struct people *people);

/* Whether nobody is connected and no seat is held. */
bool people_are_gone(const struct people *people);

struct person *people_find(struct people *people, int32_t id);
struct person *people_find_by_token(struct people *people, const char *token);

/* The person whose name has this skeleton, or NULL. */
struct person *people_find_by_name(struct people *people, uint64_t skeleton);

/* Whoever has this key's identity, and has or asked for its name, if a new connection that shows
 * no more than that may take their place. */
struct person *people_find_returning(struct people *people, const struct person_key *key);

/* The next after `last`, or the first, who waits for the organiser to recognise them; or NULL. */
struct person *people_next_claimant(struct people *people, const struct person *last);

/* `name` must be valid. If it looks like one in use, or belongs to another, it gets a number. */
struct person *person_create(struct people *people, const char *name, struct person_key key);
struct person *person_create_bot(struct people *people, const char *name, struct bot bot);

/* Brings back someone from before a restart, under exactly this name. */
struct person *person_restore(struct people *people, const char *name, struct person_key key);

/* Fails, and changes nothing, if the name is somebody else's. It must be valid. `identity` is who
 * they are under it. */
bool person_rename(struct person *person, const char *name, struct identity identity);

/* Gives a released person to whoever has this key. Their old token stops working. */
void person_claim(struct person *person, struct person_key key);

/* The key for a kick, a mute or a ban. It fits no other identity that is here. */
struct person_key person_single_out(const struct person *person);

/* Takes someone who has no peer out of their room, and frees them unless they are kept. */
void person_release(struct person *person);

/* A person who is kept stays known, with their id and name, however long they are gone. Undo each
 * call to the first with one to the second, which may free them. */
void person_ref(struct person *person);
void person_unref(struct person *person);

/* Gives the person this connection, ending any other that they have. */
void person_connect(struct person *person, struct peer *peer);

/* Parts the person from their peer. Then either release them or hold their seat. */
void person_disconnect(struct person *person);

/* Holds a disconnected person's seat for a while, counted from `since`. That may release whoever
 * has been away longest. */
void person_hold_seat(struct person *person, int64_t since);

/* For someone who is silent or gone: how long until they lose their board, if they have one in
 * play, or else their seat. */
struct maybe person_wait_ms(const struct person *person, bool in_play);

/* Tells somebody of what has happened to them unasked, and perhaps what comes `next`. Somebody who
 * is away gets the notice alone, from person_catch_up(). */
void person_notify(struct person *person, struct phrase notice);
void person_notify_with_next(struct person *person, struct phrase notice, struct phrase next);
void person_catch_up(struct person *person);

bool person_is_bot(const struct person *person);

/* Whether they are a bot or connected. */
bool person_is_present(const struct person *person);

/* Counts a line of chat, unless it comes too fast. */
bool person_may_chat(struct person *person);

#endif
