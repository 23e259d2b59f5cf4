/* A run's figures, from the keys to the result, the replay and its review. */
#include <unistd.h>

#include "server/room/playback.h"
#include "server/room/round.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

#define STILL_SPRINT "'mode':'sprint','gravity':false,'seed':'1'"

static struct client *start_sprint(void)
{
    world_start();
    world_keep_records();
    struct client *ada = world_connect();
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada'}");
    client_await(ada, REPLY_WELCOME);
    client_join(ada, "main", "player", STILL_SPRINT);
    client_ready(ada);
    world_settle();
    return ada;
}

static const struct result *give_up(struct client *client)
{
    client_say(client, "{'type':'abort'}");
    world_settle();
    return &client->last[REPLY_RESULT].result;
}

/* Four pieces in one tick, of which the second and the last have faults; then a press in vain. */
static const struct result *play_with_faults(struct client *ada)
{
    client_play(ada, "left");
    for (int i = 0; i < 9; i++) {
        client_say(ada, "{'type':'input','seq':%d,'action':'left','repeat':true}", ++ada->seq);
    }
    client_play(ada, "drop right_wall right right drop drop left right drop left_wall left");
    return give_up(ada);
}

/* Turns the world's server into one that shows the replay that it has recorded. */
static struct client *review(struct client *player)
{
    static struct replay_index indexed;
    struct failure why;
    struct server *server = CONTAINER_OF(world_room("main")->rooms, struct server, rooms);
    client_say(player, "{'type':'leave'}");
    client_await(player, REPLY_LEFT);
    ck_assert_msg(replay_index_load(records_replay(0), &indexed, &why), "%s", why.text);
    server->services.replay = &indexed;
    return world_spectator("fan");
}

static struct playback_info steer(struct client *fan, const char *fields)
{
    client_say(fan, "{'type':'playback',%s}", fields);
    world_settle();
    return client_room(fan)->playback;
}

TEST(presses_count_even_in_vain_and_the_replay_gives_the_same_figures)
{
    struct client *ada = start_sprint();
    const struct result *result = play_with_faults(ada);
    ck_assert_int_eq(result->ranking[0].figures.keys, 12);
    ck_assert_int_eq(result->ranking[0].figures.finesse_faults, 4);
    assert_contains(records_replay(0), result->replay);
    assert_contains(scratch_read(records_replay(0)), "\"miss\"");

    struct client *fan = review(ada);
    steer(fan, "'seek':1");
    const struct figures *figures = &fan->last[REPLY_RESULT].result.ranking[0].figures;
    ck_assert_int_eq(figures->keys, 12);
    ck_assert_int_eq(figures->finesse_faults, 4);
}

TEST(hundreds_of_misses_all_reach_the_replay)
{
    struct client *ada = start_sprint();
    client_play(ada, "left_wall");
    for (int i = 0; i < 2 * REPLAY_LINE_MISSES_MAX; i++) {
        client_play(ada, "left");
    }
    ck_assert_int_eq(give_up(ada)->ranking[0].figures.keys, 1 + 2 * REPLAY_LINE_MISSES_MAX);
    struct replay replay;
    struct failure why;
    ck_assert_msg(replay_runner_load(records_replay(0), &replay, &why), "%s", why.text);
    replay_free(&replay);
}

TEST(a_review_steps_by_piece_and_by_fault_even_within_one_tick)
{
    struct client *ada = start_sprint();
    const int32_t id = play_with_faults(ada)->ranking[0].id;
    struct client *fan = review(ada);
    struct playback_info at = steer(fan, "'pieces':2");
    ck_assert(client_room(fan)->paused);
    ck_assert(at.id == id && at.pieces == 4 && at.faulty == 2 && at.mark_count == 2);
    ck_assert(at.piece == 2 && at.presses == 3 && at.fewest.value == 1);
    ck_assert_int_eq(client_view(fan, id)->pieces, 1);
    ck_assert_int_ge(client_view(fan, id)->piece.x, 7);

    at = steer(fan, "'pieces':-1");
    ck_assert(at.piece == 1 && at.presses == 1 && at.fewest.value == 1);
    ck_assert_int_eq(steer(fan, "'faults':1").piece, 2);
    ck_assert_int_eq(steer(fan, "'faults':1").piece, 4);
    ck_assert_int_eq(steer(fan, "'faults':1").piece, 2);
    ck_assert_int_eq(steer(fan, "'faults':-1").piece, 4);
    world_assert_in_step(fan);
    ck_assert_int_eq(steer(fan, "'pieces':-2147483648").piece, 0);
    ck_assert_int_eq(fan->counts[REPLY_RESULT], 0);
    ck_assert_int_eq(steer(fan, "'pieces':2147483647").piece, 0);
    ck_assert_int_eq(fan->counts[REPLY_RESULT], 1);
    client_say(fan, "{'type':'playback','id':999}");
    client_expect_error(fan, ERROR_BAD_FIELD, false, "nobody in this replay");
}

TEST(a_replay_from_before_presses_were_kept_marks_no_faults)
{
    static struct replay_index indexed;
    struct failure why;
    ck_assert(replay_index_load("tests/data/replay-v1-modern.jsonl", &indexed, &why));
    world_start()->server.services.replay = &indexed;
    struct client *fan = world_spectator("fan");
    const struct playback_info at = steer(fan, "'id':3,'pieces':3");
    ck_assert(at.piece == 3 && at.faulty == 0 && !at.fewest.given);
    steer(fan, "'seek':2147483647");
    ck_assert_int_eq(fan->last[REPLY_RESULT].result.ranking[0].figures.keys, 0);
}

/* A full room of boards that stand still. */
static void make_long_replay(struct replay_index *indexed, int32_t ticks)
{
    static struct seat seats[ROOM_PLAYERS_MAX];
    struct failure why;
    for (int i = 0; i < ROOM_PLAYERS_MAX; i++) {
        seats[i] = (struct seat){.id = i + 1, .name = "idle"};
    }
    indexed->replay.first.header = (struct replay_header){
        .room = "long", .setup = {RULES_VERSION, settings_default(), 1, seats, ROOM_PLAYERS_MAX}};
    indexed->replay.first.header.setup.settings.gravity = false;
    indexed->replay.ticks = ticks;
    ck_assert_msg(replay_index_fill(indexed, &why), "%s", why.text);
}

TEST(a_long_seek_goes_in_slices_and_a_newer_one_replaces_it)
{
    static struct replay_index indexed;
    make_long_replay(&indexed, 6000);
    size_t bytes = 0;
    for (int i = 0; i < indexed.checkpoint_count; i++) {
        bytes += match_bytes(indexed.checkpoints[i].match);
    }
    ck_assert(indexed.checkpoint_count > 10 && bytes <= CHECKPOINT_BYTES_MAX);

    world_start()->server.services.replay = &indexed;
    struct client *fan = world_spectator("fan");
    const int32_t far = match_tick(indexed.checkpoints[5].match) - 1;
    world_take_control();
    client_say(fan, "{'type':'playback','seek':%d}", far);
    ck_assert(world_pass());
    ck_assert_int_eq(fan->last[REPLY_FRAME].frame.tick, 0);
    client_say(fan, "{'type':'playback','step':-100}");
    world_settle();
    ck_assert_int_eq(fan->last[REPLY_FRAME].frame.tick, far - 100);
}

TEST(a_race_tells_only_its_own_player_of_their_keys)
{
    world_start();
    struct client *ada = world_connect();
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada','predicts':true}");
    client_await(ada, REPLY_WELCOME);
    client_join(ada, "main", "player", STILL_SPRINT);
    struct client *fan = world_spectator("fan");
    fan->keeps_transcript = true;
    client_ready(ada);
    world_settle();
    client_play(ada, "left right drop");
    world_settle();
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.steering.figures.keys, 3);
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.steering.figures.finesse_faults, 2);
    ck_assert(!strstr(fan->transcript.bytes, "keys"));
}

static void ask_to_review(struct client *client, const char *name)
{
    client_say(client, "{'type':'review','name':'%s'}", name);
    world_settle();
}

TEST(a_side_board_reviews_a_round_and_plays_on_from_it_until_the_next_countdown)
{
    struct client *ada = start_sprint();
    ask_to_review(ada, play_with_faults(ada)->replay);
    ck_assert(client_room(ada->side)->paused);
    client_say(ada, "{'type':'playback','side':true,'faults':2}");
    world_settle();
    ck_assert_int_eq(client_room(ada->side)->playback.piece, 4);
    const struct view then = *client_view(ada->side, ada->id);

    client_say(ada, "{'type':'play_on'}");
    world_settle();
    const struct view *now = client_view(ada->side, ada->id);
    ck_assert_int_eq(client_room(ada->side)->settings.mode, MODE_PRACTICE);
    ck_assert_mem_eq(now->cells, then.cells, sizeof then.cells);
    ck_assert_int_eq(now->piece.shape.kind, then.piece.shape.kind);
    ck_assert_mem_eq(now->next, then.next, sizeof then.next);
    client_say(ada, "{'type':'input','seq':99,'action':'drop','side':true}");
    client_say(ada, "{'type':'undo','side':true}\n{'type':'hint','side':true}");
    client_await(ada->side, REPLY_HINT);
    ck_assert_mem_eq(client_view(ada->side, ada->id)->cells, then.cells, sizeof then.cells);
    ck_assert_int_eq(ada->counts[REPLY_ERROR], 0);

    ask_to_review(ada, ada->last[REPLY_RESULT].result.replay);
    client_say(ada, "{'type':'playback','side':true,'paused':false}");
    world_tick(2);
    ck_assert_int_eq(ada->side->counts[REPLY_RESULT], 1);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 1);
    world_jump(START_INTERVAL_MS + 1);
    client_ready(ada);
    world_settle();
    ck_assert_ptr_null(world_peer(ada)->person->side_board);
    ck_assert_int_eq(records_count(), 1);
}

TEST(a_review_is_refused_with_its_cause)
{
    struct client *ada = start_sprint();
    const char *name = play_with_faults(ada)->replay;
    client_say(ada, "{'type':'play_on'}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "no replay on show");
    client_say(ada, "{'type':'review','name':'../standings.db'}");
    client_expect_error(ada, ERROR_UNAVAILABLE, false, "no replay named");

    for (int i = 0; i < REVIEWS_MAX; i++) {
        ask_to_review(client_hello(world_connect(), "fan"), name);
    }
    client_say(ada, "{'type':'review','name':'%s'}", name);
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "are reviewing already");

    ck_assert_int_eq(truncate(records_replay(0), REPLAY_BYTES_MAX + 1), 0);
    client_say(ada, "{'type':'review','name':'%s'}", name);
    client_expect_error(ada, ERROR_UNAVAILABLE, false, "larger than");
    ck_assert_int_eq(unlink(records_replay(0)), 0);
    client_say(ada, "{'type':'review','name':'%s'}", name);
    client_expect_error(ada, ERROR_UNAVAILABLE, false, "no longer kept");
}

TEST(playing_on_from_a_classic_replay_is_classic)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "'rules':'classic','mode':'endless'");
    client_ready(ada);
    world_tick(1);
    ask_to_review(ada, give_up(ada)->replay);
    client_say(ada, "{'type':'play_on'}");
    world_settle();
    ck_assert_int_eq(client_room(ada->side)->settings.mode, MODE_PRACTICE);
    ck_assert_int_eq(client_room(ada->side)->settings.rules, RULES_CLASSIC);
}
