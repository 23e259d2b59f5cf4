/* Parties and bosses in a room: settings, help between rounds, results and replays. */
#include "server/room/round.h"
#include "tests/support/process.h"
#include "tests/support/records.h"
#include "tests/support/world.h"

#define STILL "'seed':'1','gravity':false,'surprises':false,'seconds':10"

static const char *verdict_for(const struct client *client)
{
    static struct words words;
    words = phrase_words(client->last[REPLY_RESULT].verdict.watcher);
    return words.text;
}

static void assert_replay_verifies(int index)
{
    struct process *check =
        process_start(WORDS(test_program("linefall-server"), "--verify", records_replay(index)));
    ck_assert_msg(process_wait(check) == 0, "%s", process_errors(check));
}

TEST(a_party_learns_from_a_round_shows_its_help_rates_nobody_and_replays)
{
    world_start();
    world_keep_records();
    struct client *ada;
    struct client *lin;
    world_duel("'mode':'party'," STILL, &ada, &lin);
    client_play(ada, CLIENT_DOUBLE);
    client_play(lin, "drop");
    world_tick(10 * TICKS_PER_SECOND);
    ck_assert_str_eq(verdict_for(lin), "ada wins with 51 points");
    ck_assert_int_eq(client_player(ada, ada->id)->help, 0);
    ck_assert_int_eq(client_player(ada, lin->id)->help, 2000);
    ck_assert_str_eq(phrase_words(client_room(lin)->aim).text,
                     "Fill rows to score. Most points in 0:10 wins.");
    client_ready(ada);
    client_ready(lin);
    client_play(lin, CLIENT_DOUBLE);
    world_tick(1);
    world_assert_in_step(ada);
    ck_assert_int_eq(client_view(ada, lin->id)->help, 2000);
    world_tick(10 * TICKS_PER_SECOND);
    ck_assert_str_eq(verdict_for(ada), "lin wins with 1,001 points");
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.ranking[1].praise.sentence, SAY_praise_joined);
    ck_assert_int_eq(ada->counts[REPLY_RATINGS] + ada->counts[REPLY_BEST], 0);
    assert_replay_verifies(0);
    assert_replay_verifies(1);
}

TEST(a_long_lost_link_costs_a_player_only_the_time_away)
{
    world_start();
    struct client *ada;
    struct client *lin;
    world_duel("'mode':'party','seed':'1','gravity':false", &ada, &lin);
    const int32_t id = lin->id;
    client_close(lin);
    world_settle();
    world_jump(60 * 1000);
    world_tick(1);
    ck_assert(client_view(ada, id)->alive);
}

TEST(bots_start_no_round_while_the_only_person_is_away)
{
    world_start();
    struct client *ada = world_player("ada", "'mode':'party'");
    client_say(ada, "{'type':'add_bot','level':1,'count':2}");
    client_close(ada);
    struct client *projector = world_spectator("projector");
    world_jump(60 * 1000);
    client_sync(projector);
    ck_assert_int_eq(client_room(projector)->state, ROOM_WAITING);
    ck_assert_int_eq(client_room(projector)->status.watcher.sentence, SAY_awaits_return);
}

TEST(one_player_can_face_the_boss_and_its_win_ends_the_series)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "'mode':'boss','first_to':3," STILL);
    client_ready(ada);
    ck_assert_int_eq(client_view(ada, BOSS_ID)->health, 63);
    client_play(ada, CLIENT_DOUBLE);
    ck_assert_int_eq(client_view(ada, BOSS_ID)->health, 12);
    world_tick(10 * TICKS_PER_SECOND);
    ck_assert_int_gt(client_view(ada, BOSS_ID)->pieces, 0);
    ck_assert_str_eq(verdict_for(ada), "The boss got away this time");
    ck_assert(ada->last[REPLY_RESULT].result.series_over);
    client_say(ada, "{'type':'configure','settings':{'first_to':1}}");
    client_ready(ada);
    client_play(ada, CLIENT_DOUBLE);
    for (world_tick(TICKS_PER_SECOND); world_room("main")->round; world_tick(TICKS_PER_SECOND)) {
        client_play(ada, ada->seq % 4 < 2 ? "left_wall drop" : "right_wall drop");
    }
    assert_contains(verdict_for(ada), "The boss is beaten");
    ck_assert_int_eq(client_player(ada, ada->id)->wins, 1);
    assert_replay_verifies(0);
    assert_replay_verifies(1);
}

static const struct {
    const char *settings, *words;
} refused[] = {
    {"'mode':'party','seconds':9", "seconds"},
    {"'mode':'party','seconds':601", "seconds"},
    {"'mode':'boss','difficulty':'brutal'", "difficulty"},
    {"'mode':'boss','difficulty':3", "difficulty"},
};

TEST_EACH(a_length_or_difficulty_out_of_range_is_refused_by_name, COUNT_OF(refused))
{
    world_start();
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'configure','settings':{%s}}", refused[index].settings);
    client_expect_error(ada, ERROR_BAD_FIELD, false, refused[index].words);
    ck_assert_int_eq(world_room("main")->settings.mode, MODE_VERSUS);
}

TEST(a_boss_keeps_a_seat_for_itself_and_a_partys_settings_lapse_in_versus)
{
    world_start();
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'configure','settings':{'mode':'boss','difficulty':'hard'}}");
    client_sync(ada);
    ck_assert_int_eq(client_room(ada)->settings.max_players, ROOM_PLAYERS_MAX - 1);
    client_say(ada, "{'type':'configure','settings':{'mode':'versus','help':true}}");
    client_sync(ada);
    ck_assert_int_eq(world_room("main")->settings.difficulty, DIFFICULTY_EASY);
    ck_assert_int_eq(client_room(ada)->unrated.sentence, SAY_unrated_help);
}
