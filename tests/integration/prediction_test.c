/* The client's model against the real lobby, over a link whose delays are counted in ticks. */
#include <stdio.h>

#include "client/model/model.h"
#include "server/room/round.h"
#include "tests/support/greedy.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

enum {
    IN_FLIGHT_MAX = 4096
};

/* Lines on their way in one direction. */
struct lane {
    struct framing lines;
    int32_t due[IN_FLIGHT_MAX]; /* the tick at which each arrives */
    int sent, arrived;
};

/* It does with its model what a session does. */
struct remote {
    struct client *client;
    struct model model;
    struct lane up, down;
    int32_t tick;
    int delay; /* each way */
    int32_t stalled_until;
    bool ignores_confirm;
};

static struct remote ada;

static void lane_add(struct lane *lane, const char *text)
{
    buffer_append_text(&lane->lines.input, text);
    for (; (text = strchr(text, '\n')); text++) {
        lane->due[lane->sent++ % IN_FLIGHT_MAX] = ada.tick + ada.delay;
    }
}

/* The next line that has arrived by this tick, or NULL. */
static const char *lane_take(struct lane *lane, int32_t tick)
{
    const char *line = NULL;
    size_t length = 0;
    if (lane->arrived < lane->sent && lane->due[lane->arrived % IN_FLIGHT_MAX] <= tick &&
        ada.stalled_until <= tick) {
        lane->arrived++;
        framing_next(&lane->lines, &line, &length);
    }
    return line;
}

static void send_request(struct request request)
{
    struct buffer line = {0};
    request_encode(&request, &line);
    lane_add(&ada.up, line.bytes);
    buffer_free(&line);
}

static void receive(const char *line)
{
    struct reply reply;
    struct failure why = {""};
    if (reply_decode(line, strlen(line), &reply, &why) != DECODED ||
        !model_receive(&ada.model, &reply, 1 + ada.tick, &why)) {
        ck_abort_msg("%s", why.text);
    }
    if (reply.type == REPLY_FRAME && reply.frame.steering.confirm && !ada.ignores_confirm) {
        send_request((struct request){.type = REQUEST_SEEN, .seen.tick = reply.frame.tick});
    }
    reply_free(&reply);
}

/* Delivers whatever is due by this tick, and the answers to it that are. */
static void deliver(int32_t tick)
{
    for (bool busy = true; busy;) {
        const char *line = NULL;
        busy = false;
        while ((line = lane_take(&ada.up, tick))) {
            client_say(ada.client, "%s", line);
        }
        world_settle();
        if (ada.client->transcript.length > 0) {
            lane_add(&ada.down, ada.client->transcript.bytes);
            buffer_truncate(&ada.client->transcript, 0);
        }
        while ((line = lane_take(&ada.down, tick))) {
            receive(line);
            busy = true;
        }
    }
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        deliver(ada.tick);
        world_tick(1);
        deliver(++ada.tick);
    }
}

static void press(enum action action)
{
    const int32_t seq = ++ada.client->seq;
    send_request(
        (struct request){.type = REQUEST_INPUT, .input = {seq, action, SOME(ada.model.tick)}});
    model_predict(&ada.model, seq, action, 1 + ada.tick);
}

/* Starts a round of ada against an idle player who does not predict, and returns that one. */
static struct client *start(const char *settings)
{
    ada.client = world_connect();
    ada.client->keeps_transcript = true;
    ada.up.lines.limit = ada.down.lines.limit = SERVER_LINE_MAX;
    client_say(ada.client,
               "{'type':'hello','protocol':2,'name':'ada','predicts':true,'forecasts':true}");
    client_join(ada.client, "main", "player", settings);
    struct client *lin = world_player("lin", "");
    lin->keeps_transcript = true;
    client_ready(ada.client);
    client_ready(lin);
    deliver(0);
    return lin;
}

static struct engine *engine(void)
{
    return rig_seat(world_room("main")->round->match, 0);
}

static const struct board_state *drawn(void)
{
    return boards_find(&ada.model.boards, ada.model.self);
}

static void assert_drawn(const char *shape, int x, int y)
{
    ck_assert_str_eq(shape_name(drawn()->view.piece.shape), shape);
    ck_assert_int_eq(drawn()->view.piece.x, x);
    ck_assert_int_eq(drawn()->view.piece.y, y);
}

static void assert_settled(void)
{
    struct view truth;
    engine_view(engine(), &truth);
    const struct view *view = &drawn()->view;
    ck_assert(view->has_piece == truth.has_piece);
    ck_assert(!truth.has_piece ||
              (piece_equal(view->piece, truth.piece) && view->ghost == truth.ghost));
    ck_assert_mem_eq(view->cells, truth.cells, sizeof truth.cells);
    ck_assert_int_eq(view->next_count, truth.next_count);
    ck_assert_mem_eq(view->next, truth.next, truth.next_count * sizeof *truth.next);
    ck_assert(view->has_hold == truth.has_hold && view->hold_used == truth.hold_used);
    ck_assert(!truth.has_hold || shape_equal(view->hold, truth.hold));
    ck_assert_int_eq(view->pieces, truth.pieces);
}

TEST(keys_are_drawn_in_a_stall_up_to_the_second_drop)
{
    world_start();
    start("'seed':'1'");
    ada.stalled_until = 10;
    press(ACTION_CW);
    press(ACTION_LEFT_WALL);
    press(ACTION_DOWN);
    press(ACTION_RIGHT);
    assert_drawn("J1", 1, 18);
    ck_assert_int_eq(drawn()->view.ghost, 1);
    press(ACTION_DROP);
    ck_assert_mem_eq(drawn()->view.cells, ".J.........J.........JJ.......", 30);
    ck_assert_int_eq(drawn()->view.next_count, PREVIEWS_MAX - 1);
    ck_assert_int_eq(drawn()->landing.rows, 17);
    press(ACTION_LEFT);
    assert_drawn("T0", 3, 19);
    ck_assert_int_eq(drawn()->view.ghost, 3);
    press(ACTION_HOLD);
    ck_assert_str_eq(shape_name(drawn()->view.hold), "T0");
    press(ACTION_FLOOR);
    ck_assert_int_eq(drawn()->view.piece.y, drawn()->view.ghost);
    press(ACTION_DROP);
    ck_assert_int_eq(drawn()->view.pieces, 1);
    assert_piece(engine(), "J0", 4, 19);
    run(10);
    ck_assert_int_eq(drawn()->view.pieces, 2);
    assert_settled();
}

TEST(with_no_previews_a_drop_is_drawn_and_the_next_piece_is_not_given_away)
{
    world_start();
    start("'seed':'1','previews':0");
    ada.stalled_until = 10;
    press(ACTION_DROP);
    ck_assert_int_eq(drawn()->view.pieces, 1);
    ck_assert(!drawn()->view.has_piece);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        ck_assert_int_eq(ada.model.prediction.spawn_tables[kind][0].count > 0, kind == KIND_J);
    }
    run(10);
    assert_drawn("T0", 4, 19);
}

TEST(without_hold_its_key_keeps_nothing_from_being_drawn)
{
    world_start();
    start("'seed':'1','hold':false");
    ada.stalled_until = 10;
    press(ACTION_HOLD);
    press(ACTION_LEFT);
    assert_drawn("J0", 3, 19);
}

TEST(a_program_that_asks_for_no_forecasts_gets_each_table_of_moves_whole)
{
    world_start();
    struct client *bot = world_connect();
    client_say(bot, "{'type':'hello','protocol':2,'name':'bot','predicts':true}");
    client_join(bot, "main", "player", "'mode':'sprint','seed':'1'");
    client_ready(bot);
    client_play(bot, "drop");
    const struct steering *steering = &bot->last[REPLY_FRAME].frame.steering;
    ck_assert_ptr_null(steering->forecast);
    ck_assert_int_eq(steering->moves->count, 34);
    ck_assert(piece_equal(steering->moves->poses[0].piece, (struct piece){{KIND_T, 0}, 4, 19}));
    ck_assert_int_eq(steering->moves->poses[0].ghost, 2);
}

/* Soft-drops, waits 350 ms, and turns 100 ms into a stall of that many ticks. */
static void turn_in_a_stall(int stall)
{
    world_start();
    start("'seed':'1'");
    press(ACTION_FLOOR);
    run(21);
    ada.stalled_until = ada.tick + stall;
    run(6);
    press(ACTION_CW);
    assert_drawn("J1", 3, 1);
    run(stall - 6);
}

TEST(a_turn_made_in_time_counts_after_a_stall_of_200_ms)
{
    turn_in_a_stall(12);
    assert_piece(engine(), "J1", 3, 1);
    assert_drawn("J1", 3, 1);
    ck_assert_int_eq(drawn()->discarded_at, 0);
}

TEST(a_turn_that_comes_over_250_ms_late_is_discarded_and_shown_to_be)
{
    turn_in_a_stall(24);
    assert_board(engine(), "...J......"
                           "...JJJ....");
    assert_drawn("T0", 4, 19);
    ck_assert_int_gt(drawn()->discarded_at, 0);
}

TEST(a_key_that_a_lock_has_overtaken_is_not_drawn_on_the_next_piece)
{
    world_start();
    start("'seed':'1'");
    press(ACTION_FLOOR);
    run(1);
    ada.delay = 3;
    while (drawn()->view.pieces == 0) {
        if (engine()->pieces == 1) {
            press(ACTION_LEFT);
        }
        assert_drawn("J0", 4, 0);
        run(1);
    }
    ck_assert_int_lt(ada.up.arrived, ada.up.sent);
    assert_drawn("T0", 4, 19);
}

static const struct {
    int delay;
    bool ignores_confirm;
    int32_t lock_tick;
} landings[] = {{0, false, 30}, {2, false, 34}, {20, false, 45}, {0, true, 45}};

TEST_EACH(a_lock_waits_for_one_round_trip_and_at_most_250_ms, COUNT_OF(landings))
{
    world_start();
    struct client *lin = start("");
    client_play(lin, "floor");
    press(ACTION_FLOOR);
    deliver(0);
    ada.delay = landings[index].delay;
    ada.ignores_confirm = landings[index].ignores_confirm;
    run(50);
    ck_assert_int_eq(engine()->last_self_lock, landings[index].lock_tick);
    ck_assert_int_eq(match_last_self_lock(world_room("main")->round->match, 1), 30);
    ck_assert_ptr_null(strstr(lin->transcript.bytes, "steering"));
}

static bool round_is_on(void)
{
    return world_room("main")->round != NULL;
}

struct drawn_keys {
    int moves, drops;
};

/* Random keys over a link whose delay wanders and stalls. Now and then the link is emptied, and
 * the drawn board must be the server's. Returns how many keys were drawn at once. */
static struct drawn_keys play_randomly(struct rng *rng, bool garbage)
{
    struct drawn_keys predicted = {0};
    while (round_is_on() && ada.tick < 1200) {
        const int dice = rng_below(rng, 100);
        if (dice < 25) {
            const struct view before = drawn()->view;
            const enum action change = dice % 3 == 0 ? ACTION_HOLD : ACTION_DROP;
            press(dice < 4 ? change : (enum action)rng_below(rng, MOVES_ACTIONS));
            predicted.moves += !piece_equal(before.piece, drawn()->view.piece);
            predicted.drops += drawn()->view.pieces - before.pieces;
        } else if (dice < 30) {
            ada.delay = rng_below(rng, 10);
        } else if (dice == 30) {
            ada.stalled_until = ada.tick + rng_below(rng, 40);
        } else if (dice == 31 && garbage) {
            engine_receive(engine(), 1, rng_below(rng, FIELD_WIDTH), 1);
        }
        run(1);
        if (rng_below(rng, 20) == 0) {
            deliver(INT32_MAX);
            if (round_is_on()) {
                assert_settled();
            }
        }
    }
    return predicted;
}

TEST_EACH(the_drawn_board_settles_on_the_servers_through_drops_gravity_garbage_and_stalls, 12)
{
    char settings[80];
    snprintf(settings, sizeof settings, "'seed':'%d','rules':'%s','sudden_death':4", index,
             rules_names[index % RULES_COUNT]);
    world_start();
    start(settings);
    struct engine *own = engine();
    struct mode_traits hurried = *own->mode;
    hurried.level_ticks = TICKS_PER_SECOND; /* up to the fastest gravity in 20 s */
    own->mode = index % 4 == 0 ? &hurried : own->mode;
    struct rng rng = rng_start((uint64_t)index, RNG_BOTS);
    const struct drawn_keys predicted = play_randomly(&rng, true);
    ck_assert_int_gt(predicted.moves, 10);
    ck_assert_int_gt(predicted.drops, 0);
}

static bool shows(const struct view *view, const struct view *meant)
{
    return piece_equal(view->piece, meant->piece) && view->ghost == meant->ghost &&
           memcmp(view->cells, meant->cells, sizeof view->cells) == 0 &&
           memcmp(view->next, meant->next, view->next_count * sizeof *view->next) == 0 &&
           view->hold_used == meant->hold_used;
}

/* With no gravity or garbage, nothing that is drawn ahead may turn out otherwise. A twin of the
 * server's engine takes each key at once, and says what should be drawn. */
TEST_EACH(whatever_is_drawn_ahead_is_what_the_server_then_does, 2 * RULES_COUNT)
{
    char settings[80];
    snprintf(settings, sizeof settings, "'seed':'%d','rules':'%s','gravity':false", index,
             rules_names[index % RULES_COUNT]);
    world_start();
    start(settings);
    ada.delay = 4;
    struct rng rng = rng_start((uint64_t)index, RNG_BOTS);
    struct engine twin = *engine();
    struct greedy greedy = {0};
    int keys = 0;
    int at_once = 0;
    for (struct view meant; grid_height(&twin.board.grid) < 12 && twin.lines < 24; keys++) {
        engine_view(&twin, &meant);
        const bool holds = rng_below(&rng, 12) == 0 && twin.house.hold && !meant.hold_used;
        const enum action action = holds ? ACTION_HOLD : greedy_next(&greedy, &meant);
        greedy.planned &= !holds;
        const struct view before = drawn()->view;
        const bool was_level = shows(&before, &meant);
        rig_try(&twin, action);
        engine_view(&twin, &meant);
        press(action);
        at_once += shows(&drawn()->view, &meant);
        ck_assert(!was_level || shows(&drawn()->view, &meant) || shows(&drawn()->view, &before));
        run(4);
    }
    ck_assert_int_gt(keys, 40);
    ck_assert(twin.lines > 4 ||
              index % RULES_COUNT == RULES_CLASSIC); /* which greedy plays badly */
    ck_assert_int_gt(100 * at_once / keys, 90);
}

TEST(a_round_with_late_moves_and_waits_replays_to_the_same_end)
{
    world_start();
    world_keep_records();
    start("'seed':'3','rules':'classic'");
    struct rng rng = rng_start(3, RNG_BOTS);
    play_randomly(&rng, false);
    client_say(ada.client, "{'type':'leave'}");
    world_tick(1);
    struct buffer replay = scratch_load(records_replay(0));
    assert_contains(replay.bytes, "\"type\":\"late\"");
    assert_contains(replay.bytes, "\"type\":\"wait\"");
    buffer_free(&replay);
    struct process *check =
        process_start(WORDS(test_program("linefall-server"), "--verify", records_replay(0)));
    ck_assert_msg(process_wait(check) == 0, "%s", process_errors(check));
}
