#include "common/game/engine.h"

#include <string.h>

_Static_assert(sizeof(struct engine) <= 1280, "a server steps thousands of engines on each tick");

enum {
    REST_TICKS = 3 * TICKS_PER_SECOND / 2
};

struct physics engine_physics(const struct engine *engine)
{
    return (struct physics){engine->rules, &engine->board.grid, engine->row_time,
                            (enum spin_rule)engine->house.spins,
                            engine->rules->is_lenient && engine->streak.clears > 0};
}

static bool has_gravity(const struct engine *engine)
{
    return engine->row_time > 0;
}

static bool is_playing(const struct engine *engine)
{
    return engine->state == ENGINE_PLAYING;
}

static int32_t levels_gained(const struct engine *engine)
{
    if (engine->rules->level_points > 0) {
        return engine->score / engine->rules->level_points;
    }
    if (engine->mode->level_ticks > 0) {
        return engine->tick / engine->mode->level_ticks;
    }
    return engine->mode->level_lines > 0 ? engine->lines / engine->mode->level_lines : 0;
}

static void update_level(struct engine *engine)
{
    if (!engine->mode->practice) {
        engine->level = engine->house.start_level + levels_gained(engine);
    }
    if (has_gravity(engine)) {
        engine->row_time = (int32_t)((int64_t)engine->rules->row_time(engine->level) *
                                     engine->row_time_percent / 100);
    }
}

static struct shape deal(struct engine *engine)
{
    const char queued = engine->queue.pieces[engine->queue_dealt];
    if (!queued) {
        return engine->rules->deal(&engine->randomizer);
    }
    engine->queue_dealt++;
    return (struct shape){.kind = (uint8_t)kind_from_letter(queued)};
}

void engine_foresee(const struct engine *engine, struct shape *shapes, int count)
{
    struct engine later = *engine;
    for (int i = 0; i < count; i++) {
        shapes[i] = deal(&later);
    }
}

static int queue_length(const struct engine *engine)
{
    return max_int(engine->house.previews, 1);
}

static struct shape take_next(struct engine *engine)
{
    struct shape *next = engine->supply.next;
    const struct shape first = next[0];
    const size_t last = (size_t)queue_length(engine) - 1;
    memmove(next, next + 1, last * sizeof *next);
    next[last] = deal(engine);
    return first;
}

/* In practice and in a party, the game goes on with an empty field. */
static void top_out(struct engine *engine)
{
    if (!engine->mode->practice && !engine->mode->party) {
        engine_stop(engine, ENGINE_OUT);
        return;
    }
    board_clear(&engine->board);
    engine_waive_garbage(engine);
    scoring_add(&engine->wipes, 1);
    engine->rest_ticks = engine->mode->party ? REST_TICKS : 0;
}

static void spawn(struct engine *engine, struct shape shape)
{
    const struct physics physics = engine_physics(engine);
    while (!falling_spawn(&engine->falling, &physics, shape) && is_playing(engine)) {
        top_out(engine);
    }
    tally_spawn(&engine->tally, shape);
    engine->leeway = (struct leeway){0};
    leeway_mark(&engine->leeway, &engine->falling, engine->tick);
}

bool engine_can_start(const struct settings *settings)
{
    const struct ruleset *rules = ruleset_for(settings->rules, RULES_VERSION);
    const int first = kind_from_letter(settings->queue.pieces[0]);
    const uint8_t turns =
        first < 0 && rules_table[settings->rules].deals_any_turn ? SHAPE_TURNS : 1;
    struct board board;
    board_fill(&board, &settings->board);
    bool fits = true;
    for (uint8_t kind = 0; kind < (uint8_t)KIND_COUNT; kind++) {
        for (uint8_t turn = 0; turn < turns && (first < 0 || first == kind); turn++) {
            fits &= grid_fits(&board.grid, (struct piece){{kind, turn}, SPAWN_X, rules->spawn_y});
        }
    }
    return fits;
}

void engine_start(struct engine *engine, const struct setup *setup)
{
    const struct settings *settings = &setup->settings;
    const struct ruleset *rules = ruleset_for(settings->rules, setup->rules_version);
    const struct house_rules house = settings_house_rules(settings);
    const int32_t level = max_int(settings->level, house.start_level);
    *engine = (struct engine){
        .rules = rules,
        .mode = &mode_table[settings->mode],
        .row_time = settings->gravity ? rules->row_time(level) : 0,
        .row_time_percent = 100,
        .goal_ticks = (uint16_t)settings_goal_ticks(settings),
        .singles_attack = mode_table[settings->mode].party,
        .house = house,
        .randomizer = randomizer_start(setup->seed),
        .goal_lines = settings_goal_lines(settings),
        .level = level,
        .last_sender = NO_SEAT,
        .queue = settings->queue,
    };
    board_fill(&engine->board, &settings->board);
    if (settings->queue.hold && house.hold) {
        engine->supply.hold.kind = (uint8_t)kind_from_letter(settings->queue.hold);
        engine->supply.has_hold = true;
    }
    if (engine->mode->digs) {
        engine->dig = dig_start(setup->seed, engine->goal_lines);
        dig_refill(&engine->dig, &engine->board);
    }
    for (int i = 0; i < queue_length(engine); i++) {
        engine->supply.next[i] = deal(engine);
    }
    spawn(engine, take_next(engine));
}

void engine_restore(struct engine *engine, const struct engine *earlier)
{
    const struct engine now = *engine;
    *engine = *earlier;
    engine->tick = now.tick;
    engine->last_self_lock = now.last_self_lock;
    engine->watcher = now.watcher;
    leeway_mark(&engine->leeway, &engine->falling, engine->tick);
}

void engine_stop(struct engine *engine, enum engine_state state)
{
    engine->state = state;
}

/* Raises one row, and the piece with it if one is in play. */
static void raise_row(struct engine *engine, int hole, bool in_play, struct engine_report *report)
{
    const struct physics physics = engine_physics(engine);
    report->risen++;
    if (!board_raise(&engine->board, hole) ||
        (in_play && !falling_ride(&engine->falling, &physics))) {
        top_out(engine);
        if (in_play && is_playing(engine)) {
            spawn(engine,
                  (struct shape){engine->falling.piece.shape.kind, engine->tally.dealt_turn});
        }
    }
    leeway_mark(&engine->leeway, &engine->falling, engine->tick);
}

int engine_garbage_due(const struct engine *engine)
{
    return min_int(engine->garbage.ripe, engine->house.garbage_cap);
}

static void raise_garbage(struct engine *engine, bool in_play, struct engine_report *report)
{
    for (int due = engine_garbage_due(engine);
         due > 0 && is_playing(engine) && engine->rest_ticks == 0; due--) {
        const struct garbage_row row = engine->garbage.rows[0];
        engine->ledger.risen += garbage_remove(&engine->garbage, 1);
        engine->last_sender = row.sender;
        raise_row(engine, row.hole, in_play, report);
    }
}

/* Cancels pending rows with an attack, and returns how many of its rows are left to send. */
static int spend_attack(struct engine *engine, int rows)
{
    struct ledger *ledger = &engine->ledger;
    engine->attack_hundredths += rows * engine->house.attack_percent;
    rows = engine->attack_hundredths / 100;
    engine->attack_hundredths %= 100;

    const bool is_doubled = engine->pieces <= engine->rules->opening_pieces &&
                            engine->garbage.pending >= ledger->attack - ledger->cancelled;
    const int cancelled = garbage_remove(&engine->garbage, rows);
    ledger->attack += rows;
    ledger->cancelled += cancelled;
    ledger->waived += garbage_remove(&engine->garbage, is_doubled ? rows : 0);
    return rows - cancelled;
}

/* Makes the piece part of the board, and pays for what that clears. */
static void place(struct engine *engine, struct engine_report *report)
{
    const struct physics physics = engine_physics(engine);
    report->clear.spin = falling_spin(&physics, engine->falling.piece, engine->falling.kick);
    tally_lock(&engine->tally, &physics, &engine->falling);
    const uint64_t garbage_rows =
        board_garbage_rows(&engine->board, piece_bottom_row(engine->falling.piece), SHAPE_CELLS);
    report->cleared_rows = board_lock(&engine->board, engine->falling.piece);
    report->has_locked = true;
    report->clear.kind = engine->falling.piece.shape.kind;
    report->clear.dug = rows_count(report->cleared_rows & garbage_rows);
    report->clear.lines = rows_count(report->cleared_rows);
    dig_clear(&engine->dig, report->cleared_rows);
    dig_refill(&engine->dig, &engine->board);
    report->clear.all_clear = grid_is_clear(&engine->board.grid);
    report->award =
        scoring_judge(engine->rules->scoring, report->clear, engine->level, &engine->streak);

    scoring_add(&engine->score, report->award.points);
    scoring_add(&engine->lines, report->clear.lines);
    scoring_add(&engine->pieces, 1);
    update_level(engine);
    tally_clear(&engine->tally, report->clear, report->award.combo);
    tally_progress(&engine->tally, engine_goal_progress(engine), engine->goal_lines, engine->tick);
    if (engine->singles_attack && report->clear.lines > 0 && report->award.attack_count == 0) {
        report->award.attacks[report->award.attack_count++] = 1;
    }
    for (int i = 0; i < report->award.attack_count; i++) {
        report->surpluses[i] = spend_attack(engine, report->award.attacks[i]);
    }
}

int32_t engine_goal_progress(const struct engine *engine)
{
    return engine->mode->digs ? engine->goal_lines - engine->dig.left : engine->lines;
}

static void lock(struct engine *engine, struct engine_report *report)
{
    if (engine->watcher) {
        engine->watcher->locking(engine->watcher, engine);
    }
    place(engine, report);
    engine->garbage.waited = 0;
    engine->supply.hold_used = false;
    if (engine->goal_lines > 0 && engine_goal_progress(engine) >= engine->goal_lines) {
        engine_stop(engine, ENGINE_FINISHED);
    } else if (report->clear.lines == 0 &&
               falling_locks_out(engine->rules, engine->falling.piece)) {
        top_out(engine);
    } else if (report->clear.lines == 0) {
        raise_garbage(engine, false, report);
    }
    if (is_playing(engine)) {
        spawn(engine, take_next(engine));
    }
}

static void lock_if_due(struct engine *engine, struct engine_report *report)
{
    if (is_playing(engine) && engine->falling.must_lock) {
        engine->last_self_lock = engine->tick;
        lock(engine, report);
    }
}

static bool hold(struct engine *engine)
{
    struct supply *supply = &engine->supply;
    if (!engine->house.hold || supply->hold_used) {
        return false;
    }
    const struct shape incoming = supply->has_hold ? supply->hold : take_next(engine);
    supply->hold = (struct shape){.kind = engine->falling.piece.shape.kind};
    supply->has_hold = true;
    supply->hold_used = true;
    spawn(engine, incoming);
    return true;
}

/* Pays `row_points` for each row that the piece has not reached before. */
static bool move(struct engine *engine, enum action action, int row_points)
{
    const struct physics physics = engine_physics(engine);
    const int lowest = engine->falling.lowest;
    const bool moved = falling_move(&engine->falling, &physics, action);
    scoring_add(&engine->score, (lowest - engine->falling.lowest) * row_points);
    if (moved) {
        leeway_mark(&engine->leeway, &engine->falling, engine->tick);
        leeway_catch_up(&engine->leeway, &engine->falling, &physics);
    }
    return moved;
}

bool engine_act(struct engine *engine, enum action action, struct engine_report *report)
{
    if (engine->rest_ticks > 0) {
        return false;
    }
    if (action == ACTION_HOLD) {
        return hold(engine);
    }
    if (action == ACTION_DROP) {
        move(engine, ACTION_FLOOR, engine->rules->hard_drop_points);
        lock(engine, report);
        return true;
    }
    const bool soft_drop = action == ACTION_DOWN || action == ACTION_FLOOR;
    const bool moved = move(engine, action, soft_drop ? engine->rules->soft_drop_points : 0);
    lock_if_due(engine, report);
    return moved;
}

bool engine_may_wait(const struct engine *engine)
{
    const struct physics physics = engine_physics(engine);
    return leeway_may_wait(&engine->leeway, &engine->falling, &physics);
}

bool engine_wait(struct engine *engine)
{
    if (!engine_may_wait(engine)) {
        return false;
    }
    engine->leeway.waiting = true;
    return true;
}

int engine_ticks_ago(const struct engine *engine, int32_t seen)
{
    const struct physics physics = engine_physics(engine);
    return leeway_ticks_ago(&engine->leeway, &engine->falling, &physics, engine->tick, seen);
}

bool engine_act_late(struct engine *engine, enum action action, int ago,
                     struct engine_report *report)
{
    /* The other actions end the same from any height. */
    if (action == ACTION_FLOOR || action == ACTION_DROP || action == ACTION_HOLD) {
        return false;
    }
    struct engine then = *engine;
    const struct physics physics = engine_physics(engine);
    if (!leeway_rewind(&then.leeway, &then.falling, &physics, then.tick, ago) ||
        !engine_act(&then, action, report)) {
        return false;
    }
    *engine = then;
    return true;
}

/* Returns whether the level may have changed. */
static bool step_clock(struct engine *engine)
{
    engine->tick++;
    /* Levels that go by time last whole seconds; a constant divisor keeps the idle tick cheap. */
    if (engine->tick % TICKS_PER_SECOND != 0) {
        return false;
    }
    const int32_t before = engine->level;
    update_level(engine);
    return engine->level != before;
}

bool engine_step(struct engine *engine, struct engine_report *report)
{
    const bool new_level = step_clock(engine);
    bool changed = new_level;
    changed |= engine->garbage.pending > 0 && garbage_step(&engine->garbage, engine->tick);

    const struct physics physics = engine_physics(engine);
    const bool rests = engine->rest_ticks > 0;
    changed |= rests ? --engine->rest_ticks == 0
                     : leeway_step(&engine->leeway, &engine->falling, &physics);
    if (new_level || rests) {
        leeway_mark(&engine->leeway, &engine->falling, engine->tick);
    }
    if (engine->garbage.waited >= GARBAGE_STALL_TICKS && has_gravity(engine) &&
        !engine->falling.must_lock) {
        engine->garbage.waited = 0;
        raise_garbage(engine, true, report);
        changed = true;
    }
    changed |= engine->falling.must_lock;
    lock_if_due(engine, report);

    if (is_playing(engine) && engine->tick == engine->goal_ticks) {
        engine_stop(engine, ENGINE_FINISHED);
        changed = true;
    }
    return changed;
}

void engine_raise_solid(struct engine *engine, struct engine_report *report)
{
    raise_row(engine, NO_HOLE, true, report);
    lock_if_due(engine, report);
}

int engine_receive(struct engine *engine, int rows, int hole, int sender)
{
    const struct garbage_row row = {
        .ripe_at = scoring_saturate((int64_t)engine->tick + engine->house.garbage_delay),
        .sender = (int16_t)sender,
        .hole = (int16_t)hole,
    };
    const int queued = garbage_add(&engine->garbage, row, engine->rest_ticks > 0 ? 0 : rows);
    engine->ledger.received += queued;
    return queued;
}

void engine_take_up(struct engine *engine, struct streak streak, int pending, int hole)
{
    const struct garbage_row row = {.sender = NO_SEAT, .hole = (int16_t)hole};
    engine->streak = streak;
    engine->ledger.received += garbage_add(&engine->garbage, row, pending);
}

void engine_help(struct engine *engine, const struct settings *settings, int attack_percent,
                 bool singles_attack)
{
    engine->house.attack_percent =
        settings_house_rules(settings).attack_percent * attack_percent / 100;
    engine->singles_attack = singles_attack || mode_table[settings->mode].party;
}

void engine_slow(struct engine *engine, int row_time_percent)
{
    if (row_time_percent != engine->row_time_percent) {
        engine->row_time_percent = (int16_t)row_time_percent;
        update_level(engine);
        leeway_mark(&engine->leeway, &engine->falling, engine->tick);
    }
}

void engine_waive_garbage(struct engine *engine)
{
    engine->ledger.waived += garbage_remove(&engine->garbage, engine->garbage.pending);
    engine->garbage.waited = 0;
}

void engine_deal_next(struct engine *engine, enum kind kind, int count)
{
    for (int i = 0; i < min_int(count, queue_length(engine)); i++) {
        engine->supply.next[i] = (struct shape){.kind = (uint8_t)kind};
    }
}

bool engine_lower(struct engine *engine)
{
    struct board lowered = engine->board;
    board_lower(&lowered);
    if (grid_is_clear(&engine->board.grid) || !falling_sink(&engine->falling, &lowered.grid)) {
        return false;
    }
    engine->board = lowered;
    engine->lowered++;
    leeway_mark(&engine->leeway, &engine->falling, engine->tick);
    return true;
}

void engine_account_attack(struct engine *engine, int surplus, int sent)
{
    engine->ledger.sent += sent;
    engine->ledger.discarded += surplus - sent;
}

void engine_account_extra(struct engine *engine, int sent)
{
    engine->ledger.attack += sent;
    engine->ledger.sent += sent;
}

void engine_view(const struct engine *engine, struct view *view)
{
    memset(view, 0, sizeof *view);
    memcpy(view->cells, engine->board.cells, sizeof view->cells);
    memcpy(view->next, engine->supply.next, (size_t)engine->house.previews * sizeof *view->next);
    if (is_playing(engine)) {
        view->has_piece = true;
        view->piece = engine->falling.piece;
        view->ghost =
            (int16_t)(view->piece.y - grid_drop_distance(&engine->board.grid, view->piece));
    } else {
        view->ended = max_int(engine->tick, 1);
    }
    view->next_count = (uint8_t)engine->house.previews;
    view->hold = engine->supply.hold;
    view->has_hold = engine->supply.has_hold;
    view->hold_used = engine->supply.hold_used;
    view->alive = engine->state != ENGINE_OUT;
    view->resting = is_playing(engine) && engine->rest_ticks > 0;
    view->pending = engine->garbage.pending;
    view->ripe = engine_garbage_due(engine);
    view->charge = scoring_charge(engine->rules->scoring, engine->streak);
    view->score = engine->score;
    view->lines = engine->lines;
    view->garbage_left = engine->dig.left;
    view->level = engine->level;
    view->pieces = engine->pieces;
    view->attack = scoring_saturate(engine->ledger.attack);
}

uint64_t engine_digest(const struct engine *engine, uint64_t digest)
{
    const struct supply *supply = &engine->supply;
    const struct ledger *ledger = &engine->ledger;
    digest = board_digest(&engine->board, digest);
    digest = falling_digest(&engine->falling, digest);
    digest = garbage_digest(&engine->garbage, digest);
    digest = digest_add(digest, engine->randomizer.rng.state);
    for (int i = 0; i < queue_length(engine); i++) {
        digest = DIGEST(digest, supply->next[i].kind, supply->next[i].turn);
    }
    digest = DIGEST(digest, engine->randomizer.bag, supply->hold.kind, supply->has_hold,
                    supply->hold_used, engine->streak.clears, engine->streak.hard);
    digest = DIGEST(digest, ledger->attack, ledger->cancelled, ledger->sent, ledger->discarded,
                    ledger->received, ledger->risen);
    return DIGEST(digest, engine->state, engine->tick, engine->score, engine->lines, engine->level,
                  engine->pieces, engine->last_self_lock, engine->last_sender);
}
