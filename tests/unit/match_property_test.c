/* Seeded random matches, with the invariants checked after every command and tick. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    FIRST_SEEDS = 40, /* for modern and classic as they are */
    PLAIN_SEEDS = 64, /* up to here they are for league and house rules too */
    SEEDS = 82,       /* and the rest for parties, bosses and help */
    SEATS_MAX = 5,
    FORM_SPREAD = 30000,
    TICKS_MAX = 2500,
};

/* ck_assert() writes to a pipe even when it passes, which is too slow for millions of checks. */
#define REQUIRE(condition) ((condition) ? (void)0 : (void)ck_abort_msg("%s", #condition))

static struct match *random_match(int seed)
{
    struct rng rng = rng_start(seed, RNG_BOTS);
    struct settings settings =
        rig_settings(seed % (seed < FIRST_SEEDS ? RULES_LEAGUE : RULES_COUNT), MODE_VERSUS);
    settings.mode = seed % 5 == 4 ? 1 + rng_below(&rng, MODE_ENDLESS) : MODE_VERSUS;
    if (seed >= PLAIN_SEEDS) {
        settings.mode = (const enum mode[]){MODE_PARTY, MODE_BOSS, MODE_VERSUS}[seed / 3 % 3];
        settings.help = true;
        settings.seconds = 40;
        settings.difficulty = DIFFICULTY_HARD;
    }
    settings.gravity = seed % 7 != 6;
    settings.sudden_death = rng_below(&rng, 20);
    for (enum setting_id id = SETTING_PREVIEWS;
         seed >= FIRST_SEEDS && seed % 2 && id < SETTING_COUNT; id++) {
        const struct setting *row = &setting_table[id];
        settings_set(&settings, id, row->min + rng_below(&rng, row->max - row->min + 1));
    }
    settings_apply(&settings, &(struct settings_patch){0});
    struct seat seats[SEATS_MAX] = {0};
    for (int i = 1; i < SEATS_MAX; i++) {
        seats[i].team = rng_below(&rng, 3);
        seats[i].handicap = 45 * rng_below(&rng, 3);
        seats[i].form = seed >= PLAIN_SEEDS ? 1 + rng_below(&rng, FORM_SPREAD) : 0;
    }
    return rig_match(settings, seed, 2 + rng_below(&rng, SEATS_MAX - 1), seats);
}

static struct command random_command(struct rng *rng, int seats)
{
    struct command command = {.seat = rng_below(rng, seats + 1)};
    command.action = rng_below(rng, ACTION_COUNT);
    command.mode = rng_below(rng, TARGET_MODE_COUNT);
    command.chosen = rng_below(rng, seats + 1);
    const int dice = rng_below(rng, 2000);
    if (dice == 0) {
        command.type = COMMAND_FORFEIT;
    } else if (dice < 200) {
        static const enum command_type rarer[] = {COMMAND_TARGET, COMMAND_AWAY, COMMAND_BACK,
                                                  COMMAND_BACK};
        command.type = rarer[dice % COUNT_OF(rarer)];
    }
    return command;
}

/* Told after each command and each tick. */
struct observer {
    void (*after_change)(struct match *match, void *context);
    void *context;
    struct match *twin; /* if not NULL, gets only the commands that had an effect */
};

static void change_made(struct match *match, const struct observer *observer)
{
    if (observer->after_change) {
        observer->after_change(match, observer->context);
    }
}

/* Random keys seldom clear a line, so now and then a seat is handed a clear. */
static void hand_out_clear(struct match *match, struct rng *rng, const struct observer *observer)
{
    const int seat = rng_below(rng, match_setup(match)->seat_count);
    const int lines = 1 + rng_below(rng, 4);
    if (match_in_play(match, seat) && !rig_view(match, seat).resting) {
        rig_clear_lines(match, seat, lines);
        if (observer->twin) {
            rig_clear_lines(observer->twin, seat, lines);
        }
        change_made(match, observer);
    }
}

/* Returns the final checksum. */
static uint64_t play_randomly(int seed, struct observer observer)
{
    struct match *match = random_match(seed);
    struct rng rng = rng_start(seed, RNG_BOTS);
    const int idleness = 1 + seed % 3 * 8;
    while (!match_is_over(match) && match_tick(match) < TICKS_MAX) {
        if (rng_below(&rng, 25) == 0) {
            hand_out_clear(match, &rng, &observer);
        }
        const struct command command = random_command(&rng, match_setup(match)->seat_count);
        if (rng_below(&rng, idleness) == 0 && match_apply(match, command) && observer.twin) {
            REQUIRE(match_apply(observer.twin, command));
        }
        change_made(match, &observer);
        if (rng_below(&rng, 3) > 0) {
            match_step(match);
            change_made(match, &observer);
            if (observer.twin) {
                match_step(observer.twin);
            }
        }
    }
    const uint64_t checksum = match_checksum(match);
    match_destroy(match);
    return checksum;
}

static void check_no_overlap(struct match *match, void *context)
{
    (void)context;
    for (int seat = 0; seat < match_setup(match)->seat_count; seat++) {
        const struct view view = rig_view(match, seat);
        REQUIRE(!view.has_piece || (piece_in_field(view.piece) && view.ghost <= view.piece.y));
        const struct offset *cells = shape_cells(view.piece.shape);
        for (int i = 0; i < SHAPE_CELLS && view.has_piece; i++) {
            const int x = view.piece.x + cells[i].x;
            REQUIRE(view.cells[view.piece.y + cells[i].y][x] == CELL_EMPTY);
            REQUIRE(view.cells[view.ghost + cells[i].y][x] == CELL_EMPTY);
        }
    }
}

TEST(piece_never_overlaps_the_board)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        play_randomly(seed, (struct observer){.after_change = check_no_overlap});
    }
}

static void check_ledgers(struct match *match, void *context)
{
    struct ledger *sum = context;
    *sum = (struct ledger){0};
    for (int seat = 0; seat < match_setup(match)->seat_count; seat++) {
        const struct engine *engine = match_engine(match, seat);
        const struct ledger *ledger = &engine->ledger;
        REQUIRE(ledger->attack == ledger->cancelled + ledger->sent + ledger->discarded);
        REQUIRE(ledger->received ==
                ledger->risen + ledger->cancelled + ledger->waived + engine->garbage.pending);
        sum->sent += ledger->sent;
        sum->received += ledger->received;
        sum->risen += ledger->risen;
        sum->cancelled += ledger->cancelled;
        sum->discarded += ledger->discarded;
    }
    REQUIRE(sum->sent == sum->received);
}

TEST(garbage_rows_add_up)
{
    int eventful = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct ledger sum = {0};
        play_randomly(seed, (struct observer){.after_change = check_ledgers, .context = &sum});
        eventful += sum.risen > 0 && sum.cancelled > 0 && sum.discarded > 0;
    }
    ck_assert_int_gt(eventful, SEEDS / 2);
}

static void check_changes(struct match *match, void *context)
{
    unsigned char(*shown)[sizeof(struct view)] = context;
    const struct seat_set changed = match_take_changes(match);
    for (int seat = 0; seat < match_setup(match)->seat_count; seat++) {
        struct view view; /* match_view() zeroes the padding too */
        match_view(match, seat, &view);
        const unsigned char *bytes = (const unsigned char *)&view;
        REQUIRE(seat_set_has(&changed, seat) || memcmp(shown[seat], bytes, sizeof view) == 0);
        memcpy(shown[seat], bytes, sizeof view);
    }
}

TEST(seat_that_is_not_reported_has_an_unchanged_view)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        unsigned char shown[SEATS_MAX][sizeof(struct view)] = {0};
        play_randomly(seed, (struct observer){.after_change = check_changes, .context = shown});
    }
}

TEST(same_seed_and_effective_commands_give_the_same_match)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct match *twin = random_match(seed);
        const uint64_t checksum = play_randomly(seed, (struct observer){.twin = twin});
        ck_assert_uint_eq(match_checksum(twin), checksum);
        match_destroy(twin);
    }
}

TEST(checksum_tells_apart_commands_that_lead_to_the_same_state)
{
    struct match *first = rig_versus(2);
    struct match *second = rig_versus(2);
    ck_assert(rig_act(first, 0, ACTION_LEFT) && rig_act(first, 0, ACTION_RIGHT));
    ck_assert(rig_act(second, 0, ACTION_RIGHT) && rig_act(second, 0, ACTION_LEFT));
    ck_assert_uint_ne(match_checksum(first), match_checksum(second));
    match_destroy(first);
    match_destroy(second);
}

/* Saved replays verify only while this holds. A change that breaks it needs a new RULES_VERSION. */
TEST(checksums_of_rules_version_1_never_change)
{
    uint64_t digest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        ck_assert(seed != FIRST_SEEDS || digest == UINT64_C(16683445982230123296));
        ck_assert(seed != PLAIN_SEEDS || digest == UINT64_C(2102177608951227952));
        digest = digest_add(digest, play_randomly(seed, (struct observer){0}));
    }
    ck_assert_uint_eq(digest, UINT64_C(14461499006939447835));
}

static void scatter_cells(struct engine *engine, struct rng *rng)
{
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint64_t gaps = rng_below(rng, 2) ? rng_next(rng) : 0;
        engine->board.grid.columns[x] = rows_below(rng_below(rng, 2) * rng_below(rng, 18)) & ~gaps;
    }
}

/* Repeats a short random loop of inputs, with ticks as part of it, until the piece locks. */
static void check_loop_ends(enum rules rules, struct rng *rng)
{
    struct engine engine = rig_engine(rules, MODE_SPRINT);
    scatter_cells(&engine, rng);
    rig_put(&engine, shape_name(classic_shapes[rng_below(rng, CLASSIC_SHAPE_COUNT)]), 4, 20);
    enum action loop[6] = {0};
    const int length = 1 + rng_below(rng, COUNT_OF(loop));
    for (int i = 0; i < length; i++) {
        loop[i] = rng_below(rng, ACTION_DROP);
    }
    const int pause = 1 + rng_below(rng, 29);
    /* Each row can take a second to fall and buys fifteen lock delays. */
    const int limit = 22 * (60 + (LOCK_RESETS + 1) * LOCK_DELAY_TICKS);
    for (int i = 0; engine.pieces == 0; i++) {
        REQUIRE(engine.tick < limit);
        rig_try(&engine, loop[i % length]);
        rig_wait(&engine, i % length == 0 ? pause : 0);
    }
}

TEST_EACH(no_loop_of_inputs_keeps_a_piece_alive, RULES_COUNT)
{
    struct rng rng = rng_start(RIG_SEED, RNG_BOTS);
    for (int i = 0; i < 3000; i++) {
        check_loop_ends(index, &rng);
    }
}
