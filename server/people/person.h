/* An identity on the server: someone connected, someone whose seat is held, or a bot. */
#ifndef SERVER_PEOPLE_PERSON_H
#define SERVER_PEOPLE_PERSON_H

#include "common/util/list.h"
#include "protocol/request.h"
#include "server/bots/bot.h"
#include "server/room/broadcast.h"
#include "server/support/limits.h"

enum {
    TOKEN_SIZE = 33
};

struct lobby;

/* All that starts afresh in each room. */
struct membership {
    enum role role;
    int32_t seat; /* in the running round, or NO_SEAT */
    int32_t wins, team, handicap;
    bool ready;
    bool came_mid_round;
    int64_t updated_to; /* the version of the room that they were last sent */
};

struct person {
    struct lobby *lobby;
    struct peer *peer; /* NULL for a bot, and while the seat is held */
    struct bot bot;    /* zeroed for a human */
    struct room *room; /* or NULL */
    struct membership member;
    struct receiver receiver;
    struct list in_lobby, in_away, in_room;
    int32_t id;
    uint64_t name_key;
    int64_t away_since;
    uint64_t kicked_from; /* a room's key */
    int64_t kicked_at;
    int64_t chat_times[CHAT_LINES_MAX]; /* a ring */
    int64_t chat_count;
    char token[TOKEN_SIZE];
    char name[NAME_BYTES_MAX + 1];
};

/* `name` must be valid. If it is in use, in any letter case, it gets a number. */
struct person *person_create(struct lobby *lobby, const char *name);

struct person *person_create_bot(struct lobby *lobby, const char *name, struct bot bot);

/* Takes the person out of their room, and frees them. They must have no peer. */
void person_destroy(struct person *person);

struct person *person_find(struct lobby *lobby, int32_t id);
struct person *person_find_by_token(struct lobby *lobby, const char *token);

/* Gives the person this connection, ending any other that they have. */
void person_connect(struct person *person, struct peer *peer);

/* Holds a player's seat; anyone else is destroyed. */
void person_lose_link(struct person *person);

/* Acts on the deadlines of a held seat, which may destroy the person. */
void person_sweep(struct person *person);

bool person_is_bot(const struct person *person);

/* Whether they are a bot or connected. */
bool person_is_present(const struct person *person);

/* Counts a line of chat, unless it comes too fast. */
bool person_may_chat(struct person *person);

#endif
