/* A room and who is in it. flow.h moves it from state to state, play.h runs its round, and
 * notice.h tells its members how it stands. */
#ifndef SERVER_ROOM_ROOM_H
#define SERVER_ROOM_ROOM_H

#include "protocol/reply.h"
#include "server/people/person.h"
#include "server/room/room_update.h"

struct room {
    struct lobby *lobby;
    struct list in_running, in_touched, in_lobby;
    enum room_state state;
    struct round *round;       /* the running round, or NULL */
    struct playback *playback; /* NULL unless the room shows a replay */
    struct room_update update;
    bool paused;
    int32_t ticks_left; /* of the countdown, or of the rest after a round */

    struct list members; /* in the order in which they took their roles */
    int32_t players, spectators, humans;
    struct settings settings;
    int32_t round_number;
    uint64_t seed;           /* of the round being counted down to or played */
    bool series_under_way;   /* so the next round adds to the wins, rather than clearing them */
    bool idle_timer_running; /* most players are ready, and have been since `idle_since` */
    int64_t idle_since;
    int64_t no_start_before;

    uint64_t key; /* random: tells this room from any other that has had its name */
    uint64_t name_key;
    char *password; /* or NULL */
    char name[NAME_BYTES_MAX + 1];
};

struct room *room_find(struct lobby *lobby, const char *name);

/* `name` must be valid, and `password` may be NULL. Someone must be admitted straight away. */
struct room *room_create(struct lobby *lobby, const char *name, const char *password,
                         const struct settings_patch *settings);

/* Moves the person here from wherever they are, or changes their role. The caller has checked
 * that they may. */
void room_admit(struct room *room, struct person *person, enum role role);

/* Adds a new bot. Call flow_settle() after the last one, so that all of them make the round. */
void room_seat_bot(struct room *room, struct person *bot);

/* Takes the person out of their room, if they are in one. When the last human goes, the room and
 * its bots are freed. */
void room_remove(struct person *person);

/* A member's link is gone, or is back. */
void room_note_absence(struct person *person);
void room_note_return(struct person *person);

/* Takes the member's board out of the running round, if it is in play. */
void room_forfeit(struct person *person);

/* Changes the settings of a waiting room, which ends any series. */
void room_configure(struct room *room, const struct settings *settings);

/* The connected human who has been a player longest, or NULL. */
struct person *room_owner(const struct room *room);

struct person *room_find_member(const struct room *room, int32_t id);

/* What marks its replays as for its members alone, or OPEN_ROOM. */
uint64_t room_archive_key(const struct room *room);

/* Sends a message to every connected member, encoding it once. */
void room_announce(const struct room *room, const struct reply *reply);

/* Something in the `room` message has changed. */
void room_changed(struct room *room);

/* There may be something to send at the next flush. */
void room_touch(struct room *room);
void room_flush(struct room *room);

/* Fills in the busiest rooms, and returns how many. `total` may be NULL. */
int room_list(struct lobby *lobby, struct room_summary *summaries, int capacity, int32_t *total);

#endif
