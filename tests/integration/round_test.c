/* Rounds and series: input, endings, lost links and resuming. */
#include <stdio.h>

#include "server/support/limits.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

enum {
    REST_TICKS = 3 * TICKS_PER_SECOND
};

static struct client *ada;
static struct client *lin;

static const struct result *only_result(struct client *client)
{
    world_tick(2);
    ck_assert_int_eq(client->counts[REPLY_RESULT], 1);
    return &client->last[REPLY_RESULT].result;
}

static struct client *resume(const struct client *old)
{
    struct client *client = world_connect();
    client_say(client, "{'type':'hello','protocol':2,'name':'other','resume':'%s'}",
               old->last[REPLY_WELCOME].welcome.token);
    client_await(client, REPLY_WELCOME);
    world_settle();
    return client;
}

TEST(input_is_answered_without_a_tick_and_even_when_it_changes_nothing)
{
    world_start();
    world_duel("", &ada, &lin);
    const int x = client_view(ada, ada->id)->piece.x;
    client_play(ada, "left");
    ck_assert_int_eq(client_view(ada, ada->id)->piece.x, x - 1);
    world_settle();
    ck_assert_int_eq(client_view(lin, ada->id)->piece.x, x - 1);
    ck_assert(!lin->last[REPLY_FRAME].frame.ack.given);

    client_play(ada, "left_wall");
    world_settle();
    const int frames = lin->counts[REPLY_FRAME];
    client_play(ada, "left");
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.board_count, 0);
    world_tick(5);
    ck_assert_int_eq(lin->counts[REPLY_FRAME], frames);
}

TEST(a_spectator_moves_no_board_and_learns_no_token_or_seed)
{
    world_start();
    struct client *fan = world_spectator("fan");
    fan->keeps_transcript = true;
    world_duel("", &ada, &lin);
    client_say(fan, "{'type':'input','seq':1,'action':'drop','id':%d}", ada->id);
    world_tick(1);
    ck_assert_int_eq(client_view(fan, ada->id)->pieces + client_view(fan, lin->id)->pieces, 0);
    ck_assert_int_eq(fan->counts[REPLY_ERROR], 0);
    ck_assert(!strstr(fan->transcript.bytes, "seed"));
    client_say(ada, "{'type':'abort'}");
    ck_assert_uint_ne(only_result(fan)->seed, 0);
    ck_assert(!strstr(fan->transcript.bytes, ada->last[REPLY_WELCOME].welcome.token));
}

TEST(keys_delayed_past_a_lock_do_not_hit_the_next_piece)
{
    world_start();
    world_duel("", &ada, &lin);
    client_play(ada, "floor");
    world_tick(30);
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 1);
    client_say(ada, "{'type':'input','seq':7,'action':'drop','tick':29}");
    WAIT_UNTIL(ada->acked == 7);
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 1);
    client_say(ada, "{'type':'input','seq':8,'action':'drop','tick':30}");
    client_say(ada, "{'type':'input','seq':9,'action':'drop','tick':30}");
    WAIT_UNTIL(ada->acked == 9);
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 3);
}

TEST(a_series_goes_on_by_itself_takes_in_latecomers_and_clears_ready_at_its_end)
{
    world_start();
    world_party("'first_to':2", &ada, &lin);
    struct client *kim = world_player("kim", "");
    ck_assert_int_eq(client_player(kim, kim->id)->status, STATUS_QUEUED);
    world_top_out(lin);
    ck_assert(!only_result(kim)->series_over);
    ck_assert_int_eq(client_player(kim, ada->id)->wins, 1);
    world_tick(REST_TICKS);
    ck_assert_int_eq(client_player(kim, kim->id)->status, STATUS_PLAYING);
    world_top_out(lin);
    world_top_out(kim);
    world_tick(1);
    ck_assert(kim->last[REPLY_RESULT].result.series_over);
    ck_assert_int_eq(client_room(kim)->state, ROOM_WAITING);
    ck_assert_int_eq(client_player(kim, ada->id)->wins, 2);
    ck_assert(!client_player(kim, ada->id)->ready);

    world_jump(START_INTERVAL_MS);
    client_ready(ada);
    client_ready(lin);
    client_ready(kim);
    ck_assert_int_eq(client_player(kim, ada->id)->wins, 0);
}

TEST(a_double_top_out_is_one_draw)
{
    world_start();
    world_duel("", &ada, &lin);
    world_top_out(ada);
    world_top_out(lin);
    ck_assert_int_eq(only_result(ada)->reason, END_DRAW);
    ck_assert_int_eq(only_result(lin)->winner_count, 0);
}

TEST_EACH(top_out_and_disconnect_in_either_order_give_one_result, 2)
{
    world_start()->server.people.grace_seconds = 0;
    struct client *fan = world_spectator("fan");
    world_duel("", &ada, &lin);
    if (index) {
        client_close(lin);
    }
    world_top_out(ada);
    if (!index) {
        client_close(lin);
    }
    world_tick(1);
    world_jump(1);
    ck_assert_int_eq(only_result(fan)->winners[0], lin->id);
}

TEST_EACH(everyone_leaving_gives_one_result, 2)
{
    world_start();
    struct client *fan = index ? world_spectator("fan") : NULL;
    world_duel("", &ada, &lin);
    client_say(ada, "{'type':'leave'}");
    client_say(lin, "{'type':'leave'}");
    world_tick(REST_TICKS + 1);
    ck_assert(!fan || only_result(fan)->series_over);
    struct buffer log = scratch_load(test_path("log"));
    const char *ending = strstr(log.bytes, "round 1 ends: draw");
    ck_assert(ending && !strstr(ending + 10, " ends"));
    buffer_free(&log);
}

TEST(a_cut_link_resumes_the_same_seat_and_everyone_sees_it)
{
    world_start();
    world_duel("", &ada, &lin);
    client_play(lin, "drop");
    client_close(lin);
    world_tick(90);
    ck_assert(!client_player(ada, lin->id)->connected);
    ck_assert_int_eq(client_view(ada, ada->id)->target, 0);

    struct client *back = resume(lin);
    ck_assert_int_eq(back->id, lin->id);
    ck_assert_str_eq(back->last[REPLY_WELCOME].welcome.name, "lin");
    ck_assert_str_eq(back->last[REPLY_WELCOME].welcome.room, "main");
    ck_assert(client_player(ada, lin->id)->connected);
    world_assert_in_step(back);
    client_play(back, "drop");
    ck_assert_int_eq(client_view(back, lin->id)->pieces, 2);
    ck_assert_int_eq(client_view(back, ada->id)->target, lin->id);
}

TEST(a_token_replaces_a_connection_that_is_still_open)
{
    world_start();
    world_duel("", &ada, &lin);
    struct client *back = resume(lin);
    client_expect_error(lin, ERROR_REPLACED, true, "taken over");
    client_play(back, "drop");
    world_assert_in_step(back);
}

static void say_resume(struct client *client, const char *more)
{
    client_say(client, "{'type':'hello','protocol':2,'name':'lin','resume':'%s'%s}",
               lin->last[REPLY_WELCOME].welcome.token, more);
}

TEST_EACH(a_late_hello_on_an_older_connection_displaces_nobody, 2)
{
    world_start();
    const int port = world_open_web();
    world_duel("", &ada, &lin);
    client_close(lin);
    struct client *abandoned = index ? client_connect_browser(port) : client_connect(port);
    world_jump(8000);
    struct client *back = resume(lin);
    say_resume(abandoned, "");
    client_expect_error(abandoned, ERROR_TIMEOUT, true, "newer connection");
    client_play(back, "drop");
    world_assert_in_step(back);
}

static const struct {
    const char *live, *arriving;
    bool displaces;
} attempts[] = {
    {",'sent_at':9000", ",'sent_at':1000", false},
    {",'sent_at':9000", ",'sent_at':9001", true},
    {",'sent_at':5", ",'sent_at':2147483000", false}, /* the clock has wrapped round */
    {",'sent_at':2147483000", ",'sent_at':5", true},
    {",'sent_at':900000", ",'sent_at':1000", true}, /* too early to be of the same client's */
};

TEST_EACH(of_two_hellos_the_later_sent_keeps_the_seat_whichever_connects_first, COUNT_OF(attempts))
{
    world_start();
    world_duel("", &ada, &lin);
    struct client *live = world_connect();
    say_resume(live, attempts[index].live);
    client_await(live, REPLY_WELCOME);
    world_jump(1000);
    struct client *arriving = world_connect();
    say_resume(arriving, attempts[index].arriving);
    if (attempts[index].displaces) {
        client_expect_error(live, ERROR_REPLACED, true, "taken over");
    } else {
        client_expect_error(arriving, ERROR_TIMEOUT, true, "newer connection");
    }
    client_play(attempts[index].displaces ? arriving : live, "drop");
}

TEST(grace_forfeits_after_30_seconds_and_the_series_waits_for_the_held_seat)
{
    world_start();
    world_duel("'first_to':3", &ada, &lin);
    client_close(lin);
    world_jump(30000);
    ck_assert(client_view(ada, lin->id)->alive);
    world_jump(1);
    ck_assert(only_result(ada)->ranking[1].forfeit);
    world_tick(REST_TICKS);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    resume(lin);
    ck_assert_int_eq(client_room(ada)->state, ROOM_PLAYING);
    ck_assert_int_eq(client_player(ada, ada->id)->wins, 1);
}

TEST_EACH(a_seat_is_held_ten_minutes_and_then_its_token_starts_afresh, 2)
{
    const struct world *world = world_start();
    ada = world_player("ada", "");
    client_close(ada);
    world_jump(10 * 60 * 1000 + index);
    ck_assert_int_eq(list_is_empty(&world->server.rooms.all), index);
    ck_assert_int_eq(resume(ada)->id == ada->id, !index);
}

TEST(a_solo_game_pauses_and_restarts)
{
    world_start();
    ada = world_player("ada", "'mode':'marathon'");
    client_ready(ada);
    const struct piece piece = client_view(ada, ada->id)->piece;
    client_say(ada, "{'type':'pause','paused':true}");
    client_play(ada, "drop");
    world_tick(300);
    ck_assert(client_room(ada)->paused);
    ck_assert(piece_equal(client_view(ada, ada->id)->piece, piece));
    client_say(ada, "{'type':'abort'}\n{'type':'ready','ready':true}");
    ck_assert_int_eq(only_result(ada)->reason, END_ABORTED);
    ck_assert_int_eq(client_room(ada)->round, 2);
    ck_assert(!client_room(ada)->paused);
}

TEST_EACH(a_pause_ends_with_the_grace_of_whoever_made_it_in_play_or_out, 2)
{
    const int grace_ms = world_start()->options.grace * 1000;
    ada = world_player("ada", "");
    client_say(ada, "{'type':'add_bot','level':1,'count':2}");
    client_ready(ada);
    if (index) {
        world_top_out(ada);
    }
    lin = world_spectator("lin");
    client_say(ada, "{'type':'pause','paused':true}");
    client_sync(ada);
    client_close(ada);
    world_jump(grace_ms);
    ck_assert(client_room(lin)->paused);
    world_jump(1);
    ck_assert(!client_room(lin)->paused);
    ck_assert_int_eq(client_room(lin)->state, ROOM_PLAYING);
}

TEST(a_round_with_other_people_cannot_be_paused)
{
    world_start();
    world_duel("", &ada, &lin);
    client_say(ada, "{'type':'pause','paused':true}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "other people");
}

TEST(a_pause_that_follows_a_forfeit_at_once_does_not_hold_up_the_win)
{
    world_start();
    world_duel("", &ada, &lin);
    client_say(lin, "{'type':'leave'}");
    client_sync(lin);
    client_say(ada, "{'type':'pause','paused':true}");
    client_sync(ada);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 0);
    world_tick(1);
    ck_assert_int_eq(only_result(ada)->winners[0], ada->id);
}

TEST(a_chosen_target_is_shown_to_everyone)
{
    world_start();
    struct client *kim = world_player("kim", "");
    ada = world_player("ada", "");
    lin = world_player("lin", "");
    client_ready(kim);
    client_ready(ada);
    client_ready(lin);
    for (int i = 0; i < 2; i++) {
        const int32_t chosen = i ? kim->id : lin->id;
        client_say(ada, "{'type':'target','mode':'chosen','id':%d}", chosen);
        world_settle();
        ck_assert_int_eq(client_view(kim, ada->id)->target, chosen);
        ck_assert_int_eq(client_view(kim, ada->id)->target_mode, TARGET_CHOSEN);
    }
    client_say(ada, "{'type':'target','mode':'chosen','id':99}");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "in this round");
}

TEST(a_round_that_sits_out_quiet_ticks_keeps_time_through_keys_and_pauses)
{
    world_start();
    struct client *ada = world_player("ada", "'mode':'sprint'");
    client_ready(ada);
    world_tick(10);
    ck_assert_int_gt(world_room("main")->skipped_ticks, 0);
    client_play(ada, "left");
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.tick, 10);
    const int y = client_view(ada, ada->id)->piece.y;
    world_tick(10);
    client_say(ada, "{'type':'pause','paused':true}");
    world_tick(100);
    client_say(ada, "{'type':'pause','paused':false}");
    world_tick(39);
    ck_assert_int_eq(client_view(ada, ada->id)->piece.y, y);
    world_tick(1);
    ck_assert_int_eq(client_view(ada, ada->id)->piece.y, y - 1);
}
