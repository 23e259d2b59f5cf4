/* A running round: its match, who or what plays each board, its broadcast and its recording. */
#ifndef SERVER_ROOM_PLAY_H
#define SERVER_ROOM_PLAY_H

#include "server/room/room.h"
#include "server/support/outcome.h"

struct play {
    struct room *room;
    struct match *match;
    struct broadcast *broadcast;
    struct recording *recording; /* or NULL */
    struct driver **drivers;     /* one for each bot */
    int32_t driver_count;
    /* Bots that have left the room. Their boards and processes stay, so they count against the
     * lobby's limits until the round ends. */
    int32_t gone_bots, gone_outside_bots;
    int32_t boards_in_play;
    uint32_t beats;       /* ticks, paused ones too */
    enum sharing sharing; /* for the next flush */
};

/* Seats the room's entrants, and sends every board at the next flush. */
struct play *play_begin(struct room *room);

/* Broadcasts a match that someone else drives, and takes it over. */
struct play *play_show(struct room *room, struct match *match);

void play_destroy(struct play *play);

/* Applies a command to the person's own board, filling in its seat. Returns whether it had any
 * effect, which it never has for someone without a board in play. */
bool play_command(struct play *play, const struct person *person, struct command command);

/* Applies and acknowledges an `input`. */
void play_input(struct play *play, struct person *person, const struct request *request);

/* A member has connected or changed role, has lost their link, or is leaving. */
void play_greet(struct play *play, struct person *person);
void play_note_absence(struct play *play, struct person *person);
void play_part(struct play *play, struct person *person);

/* One tick. Returns whether the round is over. */
bool play_step(struct play *play);

/* Has the `room` message sent again if any board has stopped since the last call. */
void play_notice_knockouts(struct play *play);

/* One tick of a pause. */
void play_idle(struct play *play);

void play_abort(struct play *play);
void play_flush(struct play *play);

/* Once the round is over: sends the last frames, and fills in all of the result but `round` and
 * `series_over`. */
void play_conclude(struct play *play, struct outcome *outcome);

/* Hands a concluded round to the archive. It must be called before play_destroy(), for a round from
 * play_begin(). */
void play_archive(struct play *play, const struct result *result);

enum player_status play_status(const struct play *play, const struct person *person);

#endif
