/* A room's data, and the questions that can be asked of it. The modules that change it build on
 * one another in this order:
 *
 *     round        runs a round               flow         moves the room from phase to phase
 *     playback     shows a replay             membership   lets people in and out
 *     room_update  sends the `room` message   rooms        all the rooms of a server
 *     side_board   runs side boards           outside_bot  keeps such a bot's process */
#ifndef SERVER_ROOM_ROOM_H
#define SERVER_ROOM_ROOM_H

#include "protocol/wire/request.h"
#include "server/archive/archive.h"
#include "server/bots/search_queue.h"
#include "server/people/person.h"
#include "server/room/broadcast.h"
#include "server/room/padlock.h"

struct guide;
struct room;

/* How whoever owns the rooms hears of results. None may change the room's members or phase
 * before it returns. */
struct room_hooks {
    void (*round_ended)(struct room *room, const struct setup *setup, const struct result *result);
    /* It was won, ran out of players or was called off. The wins are still there to read. */
    void (*series_ended)(struct room *room);
    /* A round of a tournament match is over, and nobody is told until flow_release_result(). */
    void (*save_result)(struct room *room, const struct result *result);
    void (*closing_saved)(struct room *room); /* one that has a file is about to be freed */
    void (*called)(struct person *person);    /* a countdown is for them; called again and again */
};

/* What the rooms of one server share. */
struct rooms {
    /* Set before rooms_init(). */
    const struct server_clock *clock;
    const struct room_hooks *hooks;
    struct turns *turns;
    struct log *log;
    struct search_queue *searches;
    struct transcript *transcript; /* of outside bots */
    struct archive *archive;       /* to record rounds in, or NULL */
    struct archive *notebook;      /* of side boards, for what the coach keeps; or NULL */
    int32_t countdown_seconds;
    bool side; /* these are the rooms of side_board.h, which nobody can find or join */

    bool starts_blocked; /* by the organiser: no round starts by itself, anywhere */
    struct list all;
    struct list running; /* those that need ticks */
    struct list touched; /* those that may have something to send */
    struct list unsaved; /* those that have changed since they were last saved */
    struct forecaster forecaster;
};

enum room_phase {
    PHASE_WAITING,
    PHASE_COUNTDOWN,
    PHASE_ROUND,
    PHASE_REST,   /* between two rounds of a series */
    PHASE_REPLAY, /* for as long as the room lasts */
};

/* A round that is over stays in PHASE_ROUND until its result goes out. */
enum ending {
    ENDING_NONE,
    ENDING_NEXT_TICK, /* a crowd's, whose last frames go first */
    ENDING_SAVING,    /* a tournament's, until flow_release_result() */
};

/* A person's place in a room. It starts afresh when they change room or role. */
struct member {
    struct person *person;
    struct room *room;
    enum role role;
    int32_t seat; /* in the running round, or NO_SEAT */
    struct receiver receiver;
    struct hint *hint;           /* or NULL */
    uint64_t guide_digest;       /* of the last `guide` that they were sent, or 0 */
    struct bot_process *process; /* of an outside bot, else NULL */
    struct list in_room;
    int32_t team, handicap;
    bool ready;
    bool quick; /* they asked for a short countdown when they became ready */
    bool came_mid_round;
    int32_t wins;               /* in the series */
    bool in_series;             /* they had a board in its first round */
    bool has_result;            /* the room's `result` is of a round that they had a board in */
    enum sentence parting;      /* the news of their going, unless it is their own choice */
    bool is_restored;           /* from before a restart, and yet to come back */
    struct subscription update; /* from when they are first shown the room */
};

/* A tournament's match, as its room sees it. Whoever opened the room keeps it up to date. */
struct tournament_match {
    int32_t id;
    const struct person *players[2]; /* nobody else may sit */
    int32_t wins[2];
    const struct person *winner; /* or NULL */
    int32_t no_show_ms;          /* what is left */
    const char *shut_out;        /* a player who is kept away by a ban on somebody else, or NULL */
    const char *stage;
    bool is_for_bronze;
};

/* A run of rounds. Its members' wins stay on show after it ends, until the next begins. */
struct series {
    bool under_way; /* so the next round adds to the wins, rather than clearing them */
    bool is_duel;   /* it began with two players and takes several wins, so nobody else joins in */
};

/* Where its file stands; see saved_rooms.h. */
struct room_saving {
    struct list in_unsaved;
    uint64_t digest; /* of what was last sent to the disk, or 0 */
};

struct kick {
    struct person_key key;
    int64_t at;
};

struct room {
    struct rooms *rooms;
    struct list in_running;
    /* A round may sit out ticks in which nothing would happen, and takes them when it is next used:
     * how many more it may, and how many it has. So its match's tick can trail the clock. */
    int32_t quiet_ticks, skipped_ticks;
    struct list in_touched, in_rooms;
    struct turn hold_turn; /* to act on a change to the server's `starts_blocked` */
    enum room_phase phase;
    struct round *round;       /* in PHASE_ROUND and PHASE_REPLAY, else NULL */
    struct playback *playback; /* in PHASE_REPLAY, else NULL */
    struct lesson *lesson;     /* of the round being counted down to or played, or of the last */
    struct puzzles *puzzles;   /* on a side board, or NULL */
    /* Set by whichever of those three has something to say to a member; see guide.h. */
    bool (*guide)(const struct member *member, struct guide *guide);
    struct topic update; /* the `room` message */
    bool paused;
    enum ending ending;
    bool closing;       /* no further round may start */
    int32_t ticks_left; /* of the countdown or the rest */

    struct list members; /* in the order in which they took their roles */
    int32_t players, spectators, humans;
    struct settings settings;
    struct series series;
    int32_t round_number;
    uint64_t seed;           /* of the round being counted down to or played */
    bool idle_timer_running; /* enough players are ready, and will start at `idle_until` */
    int64_t idle_until;
    int64_t no_start_before;
    struct kick *kicks; /* a ring of KICKS_REMEMBERED, or NULL before the first */
    int32_t kick_count;
    struct buffer result; /* the last round's, with the ratings and bests that followed */
    int64_t result_at;
    struct room_saving saved;
    bool seeks_duel; /* a side board whose player has been looking for one */
    int64_t seeks_since;
    int64_t reserved_until; /* after a restart, for its spectators to come back */

    /* With either of these, it lasts with nobody in it, until membership_close(). */
    struct tournament_match *tournament_match; /* or NULL */
    bool kept;
    bool starts_blocked; /* by the organiser: no round starts by itself */
    uint64_t key;        /* random: tells this room from any other that has had its name */
    uint64_t name_key;
    uint64_t network; /* of whoever made it, as a peer has it */
    struct padlock lock;
    char name[NAME_BYTES_MAX + 1];
};

/* `name` must be valid, and `password` may be NULL. Admit someone straight away, or set `kept`
 * or `tournament_match`. */
struct room *room_create(struct rooms *rooms, const char *name, const char *password,
                         const struct settings *settings);

/* It must be waiting, with nobody in it. */
void room_free(struct room *room);

/* Sets the phase, and whether the room gets ticks. It tells nobody. */
void room_set_phase(struct room *room, enum room_phase phase);

/* The phase as clients know it. */
enum room_state room_state(const struct room *room);

/* What is left of the countdown, or of the timer that starts without idle players. */
struct maybe room_starts_in_ms(const struct room *room);

bool room_blocks_starts(const struct room *room);

/* Whether nobody is in it, and nothing else keeps it open. */
bool room_is_deserted(const struct room *room);

/* Whether the room has a tournament match, and this is one of its players. */
bool room_expects(const struct room *room, const struct person *person);

/* Whether a tournament match's no-show timer is running. */
bool room_awaits_players(const struct room *room);

/* A player's wins in the series or the tournament match. */
int32_t member_wins(const struct member *member);

/* Fills in the players who have most wins, and returns how many. */
int32_t room_scores(const struct room *room, struct score scores[LISTED_SCORES_MAX]);

/* Keeps somebody out for KICK_MS, and asks whether somebody is. */
void room_note_kick(struct room *room, const struct person *person);
bool room_has_kicked(const struct room *room, const struct person *person);

/* The connected human who has been a player longest, or NULL. A tournament match's room has none.
 */
struct member *room_owner(const struct room *room);

struct member *room_find_member(const struct room *room, int32_t id);

/* Whether this player must sit out, because two others are in the middle of a series. */
bool member_is_benched(const struct member *member);

/* Whether this member has a board if the round starts now. */
bool member_is_entrant(const struct member *member);

/* Adds a member to the room's list, and no more. The caller frees it. */
struct member *member_create(struct room *room, struct person *person, enum role role);

/* Whether they own their room, or are the organiser. */
bool member_manages(const struct member *member);

/* Whether the room is counting down to a round that this member is in. */
bool member_is_called(const struct member *member);

/* What marks its replays as for its members alone, or OPEN_ROOM. */
uint64_t room_archive_key(const struct room *room);

/* Appends a message about the room, which is marked if that is a side board. */
void room_encode(const struct room *room, struct reply reply, struct buffer *out);

/* Sends a message to every connected member, encoding it once. */
void room_announce(const struct room *room, const struct reply *reply);

/* The same for a result or what follows it, which is also kept for players who miss it. */
void room_announce_result(struct room *room, const struct reply *reply);

/* Sends news of a member to the rest of their room. */
void room_tell_others(const struct member *member, struct phrase news);

/* Something in the `room` message has changed. */
void room_changed(struct room *room);

/* There may be something to send at the next flush. */
void room_touch(struct room *room);

#endif
