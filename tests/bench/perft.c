/* Counts the placements of IOLJSZ from an empty board under `modern`, and times the strongest
 * planner at a fixed depth and width. Prints both as JSON. It also builds against release 1.3's
 * sources, with -DRELEASE_1_3, so that both are measured alike. */
#include <stdio.h>
#include <time.h>

#include "common/bot/flood.h"
#include "common/bot/planner.h"
#include "common/bot/route.h"

enum {
    DEPTH = 6,
    WIDTH = 72,
    GAMES = 4,
    PIECES = 100,
    ATTACK_EVERY = 12, /* pieces */
    ATTACK_ROWS = 4,
};

static const uint8_t pieces_to_count[] = {KIND_I, KIND_O, KIND_L,    KIND_J,
                                          KIND_S, KIND_Z, KIND_COUNT};
static struct flood_rules rules;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// NOLINTBEGIN(misc-no-recursion): it goes as deep as the queue is long
#ifdef RELEASE_1_3
static int64_t perft(const struct grid *grid, const uint8_t *queue)
{
    struct placement_set set;
    int64_t leaves = 0;
    flood_list(&rules, grid, (struct shape){.kind = *queue}, &set);
    if (queue[1] == KIND_COUNT) { /* only a T has spins */
        for (uint64_t slots = set.slots[SPIN_NONE]; slots; slots &= slots - 1) {
            leaves += rows_count(set.rows[SPIN_NONE][__builtin_ctzll(slots)]);
        }
        return leaves;
    }
    for (struct placement placement; placement_set_pop(&set, &placement);) {
        struct grid after = *grid;
        grid_lock(&after, placement.piece);
        leaves += perft(&after, queue + 1);
    }
    return leaves;
}

static int64_t count_leaves(const struct physics *physics)
{
    flood_prepare(&rules, physics->rules, false);
    return perft(physics->grid, pieces_to_count);
}
#else
static int64_t perft(const struct stack *stack, const uint8_t *queue)
{
    struct placement_set set;
    flood_list(&rules, stack, (struct shape){.kind = *queue}, &set);
    if (queue[1] == KIND_COUNT) {
        return placement_set_count(&set);
    }
    struct placement all[PLACEMENTS_MAX];
    const int count = placement_set_list(&set, all);
    int64_t leaves = 0;
    for (int i = 0; i < count; i++) {
        struct stack after = *stack;
        stack_lock(&after, stack_cells(all[i].piece));
        leaves += perft(&after, queue + 1);
    }
    return leaves;
}

static int64_t count_leaves(const struct physics *physics)
{
    const struct stack stack = stack_of_grid(physics->grid);
    flood_prepare(&rules, physics, false);
    return perft(&stack, pieces_to_count);
}
#endif
// NOLINTEND(misc-no-recursion)

static struct engine new_game(uint64_t seed)
{
    struct engine engine;
    struct setup setup = {
        .rules_version = RULES_VERSION, .settings = settings_default(), .seed = seed};
    setup.settings.gravity = false;
    engine_start(&engine, &setup);
    return engine;
}

/* Returns the seconds that were spent thinking. Garbage comes as it would in a duel. */
static double play(struct engine *engine, const struct bot_level *level)
{
    double seconds = 0;
    while (engine->state == ENGINE_PLAYING && engine->pieces < PIECES) {
        struct engine_report report = {0};
        if (engine->pieces % ATTACK_EVERY == 0) {
            engine_receive(engine, ATTACK_ROWS, engine->pieces % FIELD_WIDTH, 0);
        }
        for (int tick = 0; tick < level->piece_ticks; tick++) {
            engine_step(engine, &report);
        }
        const struct bot_position position = bot_position_of(engine);
        const double start = cpu_seconds();
        const struct placement placement = planner_think(&position, level, 1);
        seconds += cpu_seconds() - start;
        struct route route;
        route_find(&position, 0, placement, &route);
        while (route.length > 0) {
            report = (struct engine_report){0};
            engine_act(engine, route.actions[--route.length], &report);
        }
    }
    return seconds;
}

int main(void)
{
    const struct engine fresh = new_game(1);
    const struct bot_position position = bot_position_of(&fresh);
    const struct physics physics = bot_position_physics(&position);
    const double start = cpu_seconds();
    const int64_t leaves = count_leaves(&physics);
    const double listing = cpu_seconds() - start;

    struct bot_level level = *bot_level(BOT_LEVEL_MAX);
    level.depth = DEPTH;
    level.width = WIDTH;
    double thinking = 0;
    int pieces = 0;
    int attack = 0;
    for (int seed = 1; seed <= GAMES; seed++) {
        struct engine engine = new_game((uint64_t)seed);
        thinking += play(&engine, &level);
        pieces += engine.pieces;
        attack += (int)engine.ledger.attack;
    }
    printf("{\"leaves\": %lld, \"seconds\": %f, \"piece_ms\": %f, \"attack\": %d}\n",
           (long long)leaves, listing, 1000 * thinking / pieces, attack);
    return 0;
}
