/* One round over N engines: garbage, targets, sudden death, places and the ending.
 *
 * A match is a pure function of its setup and of the order of match_apply() and match_step()
 * calls. Seats are indexes into the setup's seats; views, events and placings name players by
 * id. */
#ifndef COMMON_GAME_MATCH_H
#define COMMON_GAME_MATCH_H

#include "common/action.h"
#include "common/game/scoring.h"
#include "common/round.h"
#include "common/seat_set.h"
#include "common/view.h"

struct engine;
struct lock_watcher;
struct match;

/* Copies the setup and its seats. The first pieces are in play, at tick 0. */
struct match *match_create(const struct setup *setup);
void match_destroy(struct match *match);

/* A match that goes on as this one would, without its untaken events; and the memory it takes. */
struct match *match_copy(const struct match *match);
size_t match_bytes(const struct match *match);

const struct setup *match_setup(const struct match *match);

/* The shapes that a new round with these settings and this seed shows first: the one in play, then
 * the previews. Returns how many. */
int match_first_shapes(const struct settings *settings, uint64_t seed,
                       struct shape shapes[1 + PREVIEWS_MAX]);

/* Carries out a command between two ticks. Returns whether it had any effect: leaving out those
 * that had none gives the same match. A seat out of range or out of play has none. */
bool match_apply(struct match *match, struct command command);

/* Advances one tick, then settles places and the ending. Does nothing once the match is over. */
void match_step(struct match *match);

/* How many steps have been taken. */
int32_t match_tick(const struct match *match);

/* Becomes true in a step, or at once on COMMAND_ABORT. */
bool match_is_over(const struct match *match);

/* Whether the seat still plays: it is not out, has not reached a goal, and the match is on. */
bool match_in_play(const struct match *match, int seat);
int32_t match_count_in_play(const struct match *match);

/* The tick at which the seat's piece last locked without a drop, or 0. */
int32_t match_last_self_lock(const struct match *match, int seat);

void match_view(const struct match *match, int seat, struct view *view);

/* The seat's own game, to read. It lives as long as the match. */
const struct engine *match_engine(const struct match *match, int seat);

/* The seat that this one's next attack would go to, or -1. */
int match_target(const struct match *match, int seat);

/* As engine_take_up(), for a match at its start that is not recorded. */
void match_take_up(struct match *match, int seat, struct streak streak, int pending);

/* From now on, shows the seat's locks to the watcher, which must outlive the match. */
void match_watch_locks(struct match *match, int seat, struct lock_watcher *watcher);

/* The seats whose views may have changed since the last call. */
struct seat_set match_take_changes(struct match *match);

/* The events since the last call, valid until the match next changes. Events that nobody takes
 * are dropped beyond a fixed number. */
const struct event *match_take_events(struct match *match, int *count);

/* Once the match is over: fills one placing for each seat, best first. Names and lists point
 * into the match. */
enum end_reason match_ranking(const struct match *match, struct placing *ranking);

/* A digest of the whole state and of every command that had an effect, with its tick, but not of
 * the figures. It is the same on every machine, and in every release for a version of the rules. */
uint64_t match_checksum(const struct match *match);

#endif
