/* Finesse is checked against a search of this file's own. It shares no code with the product's: it
 * plays every sequence of presses through a real engine, and compares the boards that they leave.
 */
#include <string.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    PRESSES_MAX = 4, /* that any placement needs, as the count of those found shows */
    PLACEMENTS_MAX = 34,
};

static const enum action presses[] = {ACTION_LEFT,       ACTION_RIGHT, ACTION_LEFT_WALL,
                                      ACTION_RIGHT_WALL, ACTION_CW,    ACTION_CCW,
                                      ACTION_FLIP};

/* The columns that each of a kind's outlines can lie in, added up. */
static const int placement_counts[KIND_COUNT] = {
    [KIND_I] = 7 + 10,      [KIND_O] = 9,     [KIND_T] = 2 * (8 + 9), [KIND_J] = 2 * (8 + 9),
    [KIND_L] = 2 * (8 + 9), [KIND_S] = 8 + 9, [KIND_Z] = 8 + 9,
};

struct placements {
    struct {
        char cells[SHAPE_CELLS][FIELD_WIDTH];
        int fewest;
    } all[PLACEMENTS_MAX];
    int count;
};

/* The first of `length` presses to leave this board, as shorter sequences are tried first. */
static int fewest_for(struct placements *found, const struct engine *engine, int length)
{
    for (int i = 0; i < found->count; i++) {
        if (memcmp(found->all[i].cells, engine->board.cells, sizeof found->all[i].cells) == 0) {
            return found->all[i].fewest;
        }
    }
    ck_assert_int_lt(found->count, PLACEMENTS_MAX);
    memcpy(found->all[found->count].cells, engine->board.cells, sizeof found->all[0].cells);
    found->all[found->count++].fewest = length;
    return length;
}

/* The digits of `sequence` choose the presses. */
static struct engine play_sequence(struct engine engine, int sequence, int length)
{
    for (int i = 0; i < length; i++, sequence /= COUNT_OF(presses)) {
        rig_try(&engine, presses[sequence % COUNT_OF(presses)]);
    }
    rig_try(&engine, ACTION_DROP);
    return engine;
}

static void assert_route_leads_there(const struct engine *start, const struct engine *end)
{
    struct engine advised = *start;
    for (int i = 0; i < end->tally.last.fewest.length; i++) {
        rig_try(&advised, end->tally.last.fewest.actions[i]);
    }
    rig_try(&advised, ACTION_DROP);
    if (memcmp(advised.board.cells, end->board.cells, sizeof end->board.cells) != 0) {
        ck_abort_msg("the keys for a %s lead elsewhere", shape_name(start->falling.piece.shape));
    }
}

static void check_every_placement(const struct engine *start)
{
    const struct shape shape = start->falling.piece.shape;
    struct placements found = {0};
    for (int length = 0, sequences = 1; length <= PRESSES_MAX;
         length++, sequences *= COUNT_OF(presses)) {
        for (int sequence = 0; sequence < sequences; sequence++) {
            const struct engine end = play_sequence(*start, sequence, length);
            const int fewest = fewest_for(&found, &end, length);
            assert_route_leads_there(start, &end);
            if (end.tally.last.fewest.length != fewest) {
                ck_abort_msg("%s, sequence %d of length %d: %d, not %d", shape_name(shape),
                             sequence, length, end.tally.last.fewest.length, fewest);
            }
        }
    }
    ck_assert_int_eq(found.count, placement_counts[shape.kind]);
}

TEST_EACH(the_fewest_presses_agree_with_a_search_for_every_piece_turn_and_column, RULES_COUNT)
{
    static const int dealt_counts[RULES_COUNT] = {
        [RULES_MODERN] = 7, [RULES_CLASSIC] = 19, [RULES_LEAGUE] = 7};
    struct setup setup = {RULES_VERSION, rig_settings((enum rules)index, MODE_SPRINT)};
    bool dealt[KIND_COUNT][SHAPE_TURNS] = {0};
    for (int count = 0; count < dealt_counts[index]; setup.seed++) {
        struct engine engine;
        engine_start(&engine, &setup);
        const struct shape shape = engine.falling.piece.shape;
        if (!dealt[shape.kind][shape.turn]) {
            dealt[shape.kind][shape.turn] = true;
            check_every_placement(&engine);
            count++;
        }
    }
}

/* An action that ends in * is a held key's. One that cannot be done is a miss. */
static struct figures play(struct match *match, const char *script)
{
    while (*script) {
        char name[16] = "";
        const size_t length = strcspn(script, "* ");
        memcpy(name, script, length);
        struct command command = {.action = (enum action)names_find(action_names, name),
                                  .repeat = script[length] == '*'};
        if (!match_apply(match, command) && !command.repeat) {
            command.type = COMMAND_MISS;
            ck_assert(match_apply(match, command));
        }
        script += length + strspn(script + length, "* ");
    }
    return match_engine(match, 0)->tally.figures;
}

static struct match *sprint(void)
{
    return rig_match(rig_settings(RULES_MODERN, MODE_SPRINT), RIG_SEED, 1, NULL);
}

#define OVERHANG                                                                                   \
    "GG........"                                                                                   \
    ".........."
#define SPIN_SLOT                                                                                  \
    "G........."                                                                                   \
    "...GGGGGGG"                                                                                   \
    "G.GGGGGGGG"

static const struct {
    const char *board, *script;
    int keys, faults;
} scripts[] = {
    {"", "drop", 1, 0},
    {"", "left left left drop", 4, 2},
    {"", "left left* left* left* drop", 2, 0},
    {"", "left_wall left left drop", 4, 2},
    {"", "left_wall* drop", 1, 0},
    {"", "cw cw drop", 3, 1},
    {"", "flip drop", 2, 0},
    {"", "down down floor drop", 4, 0},
    {"", "floor left right drop", 4, 2},
    {"", "left right hold hold drop", 5, 0},
    {"", "left right drop left right drop", 6, 4},
    {OVERHANG, "floor left right left_wall drop", 5, 0},
    {SPIN_SLOT, "left left left cw floor cw drop", 7, 0},
};

TEST_EACH(faults_are_the_presses_beyond_the_fewest, COUNT_OF(scripts))
{
    struct match *match = sprint();
    rig_draw(rig_seat(match, 0), scripts[index].board);
    rig_put(rig_seat(match, 0), "T0", SPAWN_X, 19);
    const struct figures figures = play(match, scripts[index].script);
    ck_assert_int_eq(figures.keys, scripts[index].keys);
    ck_assert_int_eq(figures.finesse_faults, scripts[index].faults);
    ck_assert_int_eq(figures.t_spins, strcmp(scripts[index].board, SPIN_SLOT) == 0);
    match_destroy(match);
}

TEST_EACH(a_piece_that_the_stack_or_gravity_may_hinder_is_not_judged, 2)
{
    struct match *match = sprint();
    if (index == 0) {
        rig_stack(rig_seat(match, 0), "G.........", 18);
    } else {
        rig_seat(match, 0)->row_time = MICROTICKS_PER_TICK;
    }
    ck_assert_int_eq(play(match, "right left drop").finesse_faults, 0);
    match_destroy(match);
}

TEST(quads_combos_and_splits_are_counted)
{
    struct match *match = sprint();
    for (int lines = 4; lines >= 2; lines--) {
        rig_steps(match, 10);
        rig_prepare_clear(rig_seat(match, 0), lines);
        play(match, "drop");
    }
    const struct figures figures = play(match, "drop");
    ck_assert_int_eq(figures.quads, 1);
    ck_assert_int_eq(figures.longest_combo, 2);
    ck_assert_int_eq(figures.split_count, 2); /* 4, 7 and 9 lines of 40 */
    ck_assert_int_eq(figures.splits[0], 10);
    ck_assert_int_eq(figures.splits[1], 30);
    match_destroy(match);
}

TEST(misses_and_repeats_leave_the_checksum_alone)
{
    struct match *plain = sprint();
    struct match *marked = sprint();
    play(plain, "left_wall drop");
    play(marked, "left_wall* left drop");
    ck_assert(match_checksum(plain) == match_checksum(marked));
    match_destroy(plain);
    match_destroy(marked);
}
