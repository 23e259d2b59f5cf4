/* The organiser's key, and what they have decided about people and rooms. Bans and kept rooms are
 * in the database too; the rest lasts until the server stops. Start zeroed, apart from the first
 * three members. */
#ifndef SERVER_ORGANISER_ORGANISER_H
#define SERVER_ORGANISER_ORGANISER_H

#include "server/organiser/keyrings.h"
#include "server/records/event_db.h"
#include "server/room/room.h"

enum {
    SIGN_INS_MAX = 16 /* browsers */
};

/* What the bans mean for somebody, the mildest first. */
enum ban_reach {
    BAN_MISSES,
    BAN_SHUTS_OUT, /* they only share an address with somebody who is banned */
    BAN_HITS,
};

/* What somebody whom they keep out is told. */
struct phrase ban_phrase(enum ban_reach reach);

struct organiser {
    struct people *people;
    struct rooms *rooms;
    struct keyrings keyrings;

    char key[TOKEN_BYTES_MAX + 1]; /* "" while nobody can be the organiser */
    struct one_time_code sign_in_code;
    struct sign_in {
        char key[TOKEN_SIZE];
        uint64_t address;
    } sign_ins[SIGN_INS_MAX];
    int32_t sign_in_count;
    struct numbered_ban {
        struct ban ban;
        int32_t number;
    } * bans;
    int32_t ban_count, last_ban_number;
    struct person_key *mutes;
    int32_t mute_count;
    struct event_db_reader reader;
    char announcement[CHAT_BYTES_MAX + 1]; /* the latest, or "" */
    int64_t announced_at;
    bool chat_hidden;
    bool wants_stop;
};

/* Reads organiser.key, making it if it is missing, and what earlier runs decided. It blocks, and
 * logs any failure. */
void organiser_load(struct organiser *organiser, struct archive *archive);
void organiser_free(struct organiser *organiser);

/* `attempt` is the key, or its digest for this server, or NULL. */
bool organiser_has_key(const struct organiser *organiser, const char *attempt);

/* Whether it is the key of a browser that has signed in. */
bool organiser_has_signed_in(const struct organiser *organiser, const char *attempt);

/* Whether a browser at that address may be coming to sign in, or has. */
bool organiser_expects_browser(const struct organiser *organiser, uint64_t address);

/* These three fail at their limits, and a ban also if it needs an address that is not known. */
bool organiser_ban(struct organiser *organiser, const struct person *person, bool by_address,
                   struct phrase *why);
bool organiser_mute(struct organiser *organiser, const struct person *person, bool muted,
                    struct phrase *why);
bool organiser_keep_room(struct organiser *organiser, struct room *room, struct phrase *why);

/* Returns whether there was such a ban. */
bool organiser_unban(struct organiser *organiser, int32_t number);

/* This closes the room if it is empty. */
void organiser_free_room(struct organiser *organiser, struct room *room);

enum ban_reach organiser_ban_reach(const struct organiser *organiser, const struct person_key *key);
bool organiser_has_muted(const struct organiser *organiser, const struct person *person);

/* For somebody who has just connected, and may have missed it. */
void organiser_repeat_announcement(const struct organiser *organiser, struct peer *peer);

/* Appends an `organiser`. */
void organiser_report(const struct organiser *organiser, struct buffer *out);

/* Names the others whom a ban on this person would keep out, and returns how many. */
int32_t organiser_preview_ban(const struct organiser *organiser, const struct person *person,
                              bool by_address, const char *names[LISTED_PEOPLE_MAX]);

/* The first tells every organiser who is here of one trouble with the disk, and the second tells
 * one of them of all that there is. */
void organiser_warn(const struct organiser *organiser, const char *trouble);
void organiser_warn_of_all(const struct organiser *organiser, struct peer *peer);

#endif
