/* Sets up positions for tests of the rules and the bots, and checks them.
 *
 * A drawing is a field's lowest rows, top first, ten cells each in a view's letters, such as
 * "GG........" "GGGG.GGGGG". A script is action names with spaces between. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "common/game/engine.h"
#include "common/game/match.h"

enum {
    RIG_SEED = 1,
    RIG_FIRST_ID = 100, /* seat n is player RIG_FIRST_ID + n */
};

struct settings rig_settings(enum rules rules, enum mode mode);
struct engine rig_engine(enum rules rules, enum mode mode);

/* Replaces the board. */
void rig_draw(struct engine *engine, const char *drawing);

/* Replaces the board with `count` copies of a row. */
void rig_stack(struct engine *engine, const char *row, int count);

/* Replaces the piece in play with a new one, such as ("T0", 4, 19), which must fit. */
void rig_put(struct engine *engine, const char *shape, int x, int y);

/* Sets up a board and piece such that a drop clears 1 to 4 lines, but not all. */
void rig_prepare_clear(struct engine *engine, int lines);

/* Every action must have an effect. Returns the last one's report. */
struct engine_report rig_play(struct engine *engine, const char *script);

/* Whether the action has an effect. */
bool rig_try(struct engine *engine, enum action action);

void rig_wait(struct engine *engine, int ticks);

void assert_board(const struct engine *engine, const char *drawing);
void assert_piece(const struct engine *engine, const char *shape, int x, int y);

/* Only the teams and handicaps of `seats` count, and it may be NULL. */
struct match *rig_match(struct settings settings, uint64_t seed, int count,
                        const struct seat *seats);

/* A versus match under modern rules, with the default settings. */
struct match *rig_versus(int count);

/* A seat's engine, to set up. */
struct engine *rig_seat(struct match *match, int seat);

struct view rig_view(const struct match *match, int seat);
bool rig_command(struct match *match, int seat, enum command_type type);
bool rig_act(struct match *match, int seat, enum action action);
void rig_steps(struct match *match, int ticks);

/* Replaces the seat's board and clears that many lines, with no combo or back-to-back bonus. */
void rig_clear_lines(struct match *match, int seat, int lines);

/* Drops pieces until the seat is out. */
void rig_top_out(struct match *match, int seat);

#endif
