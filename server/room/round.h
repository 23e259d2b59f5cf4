/* A running round: its match, who or what plays each board, its broadcast and its recording. */
#ifndef SERVER_ROOM_ROUND_H
#define SERVER_ROOM_ROUND_H

#include "server/room/room.h"
#include "server/support/outcome.h"

enum {
    BOSS_ID = INT32_MAX
};

struct round {
    struct room *room;
    struct match *match;
    struct broadcast *broadcast;
    struct recording *recording; /* or NULL */
    struct driver **drivers;     /* by seat, for bots that are still here; NULL if none sat down */
    int32_t bot_seats;
    int32_t boards_in_play;
    int32_t aborter;          /* the id of whoever ended it early, or 0 */
    struct phrase called_off; /* by whom or why, for the verdict, if there is more to say */
    bool cut_short;           /* see membership_excuse() */
    bool had_input;           /* set by each key; whoever times idleness clears it */
    bool last_frames_sent;
    int32_t paused_by;         /* the id of whoever last paused it */
    bool has_new_forfeit;      /* which may decide it at the next step, so a pause waits for that */
    uint32_t beats;            /* ticks, paused ones too */
    enum sharing sharing;      /* for the next flush */
    struct seat_set near_lock; /* whose pieces the next tick would lock */
};

/* Seats the room's entrants, and sends every board at the next flush, or a crowd's next tick. */
struct round *round_begin(struct room *room);

/* Broadcasts a match that someone else drives, and takes it over. */
struct round *round_show(struct room *room, struct match *match);

void round_destroy(struct round *round);

/* Applies a command to the member's own board, filling in its seat. Returns whether it had any
 * effect, which it never has for someone without a board in play. */
bool round_command(struct round *round, const struct member *member, struct command command);

/* Applies and acknowledges an `input`. */
void round_input(struct round *round, struct member *member, const struct request *request);

/* Takes a `seen`. */
void round_confirm(struct member *member, int32_t tick);

/* A member has connected or changed role, has lost their link, or is leaving. */
void round_greet(struct round *round, struct member *member);
void round_note_absence(struct round *round, struct member *member);
void round_part(struct round *round, struct member *member);

/* One tick. Returns whether the round is over. */
bool round_step(struct round *round);

/* Has the `room` message sent again if any board has stopped since the last call. */
void round_report_knockouts(struct round *round);

/* One tick of a pause. */
void round_idle(struct round *round);

void round_abort(struct round *round, int32_t aborter);
void round_flush(struct round *round);

/* After a flush: how many ticks the round can sit out, with nobody able to tell. */
int round_quiet_ticks(const struct round *round);

/* Once the round is over: the first part of round_conclude(), for doing ahead of the rest. */
void round_send_last_frames(struct round *round);

/* Once the round is over: sends the last frames, finishes the recording, and fills in all of the
 * result but `round` and `series_over`. A round from round_begin() must be concluded. */
void round_conclude(struct round *round, struct outcome *outcome);

enum player_status round_status(const struct round *round, const struct member *member);

/* Whether the member, which may be NULL, has a board in play. */
bool member_is_in_play(const struct member *member);

#endif
