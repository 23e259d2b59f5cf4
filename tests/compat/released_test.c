/* Earlier releases' programs with today's. `make test-compat` builds them and runs this.
 * In a test that runs both ways, `one` and `other` are a release and today's, in either order. */
#include "tests/support/greedy.h"
#include "tests/support/player.h"
#include "tests/support/proxy.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"

struct build {
    const char *client, *server; /* for test_program() */
};

enum release {
    RELEASE_1_0,
    RELEASE_1_2,
    RELEASE_COUNT
};

static const struct build releases[RELEASE_COUNT] = {
    [RELEASE_1_0] = {"../release-1.0/build/linefall", "../release-1.0/build/linefall-server"},
    [RELEASE_1_2] = {"../release-1.2/build/linefall", "../release-1.2/build/linefall-server"},
};
static const struct build *const today = &(const struct build){"linefall", "linefall-server"};

#define TEST_BOTH_WAYS(name)                                                                       \
    static void name##_with(const struct build *one, const struct build *other);                   \
    TEST_EACH(name, 2 * RELEASE_COUNT)                                                             \
    {                                                                                              \
        const struct build *pair[] = {&releases[index / 2], today};                                \
        name##_with(pair[index % 2], pair[1 - index % 2]);                                         \
    }                                                                                              \
    static void name##_with(const struct build *one, const struct build *other)

static const struct build *serving;

/* The flag that this client needs for the server that runs, or NULL. */
static const char *flag_for(const struct build *client)
{
    return client == today && serving != today ? "--plain" : NULL;
}

static struct process *serve(const struct build *build)
{
    serving = build;
    return server_start_program(test_program(build->server), WORDS("--name", "den"));
}

/* The main room, kept by a scripted spectator. */
static struct client *make_room(const struct process *server, const char *settings)
{
    return client_join(client_hello(client_connect(server->port), "keeper"), "main", "spectator",
                       settings);
}

static struct screen *enter(const struct build *build, const char *command, const char *address,
                            const char *name)
{
    struct screen *screen = screen_start(
        (struct screen_options){.argv = WORDS(test_program(build->client), command, address,
                                              "--name", name, flag_for(build))});
    screen_wait_for(screen, "T chat");
    return screen;
}

/* Runs a program that must succeed, and returns what it printed. */
static const char *output_of(const char *const *argv)
{
    struct process *process = process_start(argv);
    ck_assert_msg(process_wait(process) == 0, "%s failed: %s", argv[0], process_errors(process));
    return process_output(process);
}

static const char *standings_json(const struct build *build, const struct process *server)
{
    return output_of(WORDS(test_program(build->client), "standings", server->address, "--json",
                           flag_for(build)));
}

/* Scripted players leave two replays, a rated duel that ada wins and a best of kim's. */
static void play_for_the_records(const struct process *server)
{
    static const char *const names[] = {"ada", "lin", "kim"};
    struct client *players[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        const bool alone = i == 2;
        players[i] =
            client_join(client_hello(client_connect(server->port), names[i]),
                        alone ? "alone" : "main", "player", alone ? "'mode':'endless'" : "");
        client_ready(players[i]);
    }
    for (int i = 1; i < COUNT_OF(names); i++) {
        client_view(players[i], players[i]->id);
        client_play(players[i], "hold cw left_wall drop ccw right drop flip");
        while (players[i]->counts[REPLY_RESULT] == 0) {
            client_play(players[i], "drop");
        }
    }
    client_await(players[2], REPLY_BEST);
    records_replay(1);
}

TEST_BOTH_WAYS(a_duel_across_versions_has_garbage_chat_a_result_and_a_replay_that_both_verify)
{
    struct process *server = serve(one);
    const struct client *keeper = make_room(server, PLAYER_SCRIPTED);
    struct screen *ada = enter(other, "join", server->address, "ada");
    struct screen *lin = enter(one, "join", server->address, "lin");
    struct screen *fan = enter(other, "watch", server->address, "fan");
    screen_send(ada, "tgood luck" SCREEN_ENTER);
    screen_wait_for(lin, "ada: good luck");
    screen_send(lin, "thave fun" SCREEN_ENTER);
    screen_wait_for(ada, "lin: have fun");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(lin, "1 of 2 ready");
    screen_send(lin, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");
    player_wait_for_board(lin, "lin", "...jjj....\n");

    screen_send(ada, PLAYER_DOUBLE);
    CLIENT_WAIT_UNTIL(keeper->board_count == 2 && keeper->boards[1].view.ripe == 1);
    player_finish_duel(ada, lin, fan);

    const char *ranking =
        output_of(WORDS(test_program(one->server), "--verify", records_replay(0)));
    assert_contains(ranking, "ada");
    ck_assert_str_eq(output_of(WORDS(test_program(other->server), "--verify", records_replay(0))),
                     ranking);
}

TEST_EACH(a_released_clients_cut_link_resumes, RELEASE_COUNT)
{
    struct process *server = serve(today);
    struct proxy *proxy = proxy_start(server->port);
    player_rival(server, PLAYER_SCRIPTED);
    struct screen *ada = enter(&releases[index], "join", proxy_address(proxy), "ada");
    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");
    proxy_cut(proxy, true);
    screen_wait_for(ada, "Reconnecting");
    proxy_cut(proxy, false);
    screen_wait_gone(ada, "Reconnecting");
    screen_send(ada, ", ");
    player_wait_for_board(ada, "ada", "JJJ:::....\n");
}

TEST_BOTH_WAYS(rooms_standings_and_replays_are_listed_across_versions)
{
    struct process *server = serve(one);
    play_for_the_records(server);
    const char *rooms = output_of(
        WORDS(test_program(other->client), "list", server->address, "--json", flag_for(other)));
    assert_contains(rooms, "[{\"name\":\"den\",");
    assert_contains(rooms, "{\"name\":\"main\",\"state\":\"waiting\",\"rules\":\"modern\","
                           "\"mode\":\"versus\",\"players\":2,");
    const char *standings = standings_json(other, server);
    assert_contains(standings, "{\"name\":\"ada\",\"rating\":1516,\"rounds\":1,\"wins\":1,");
    assert_contains(standings, "{\"name\":\"kim\",\"rules\":\"modern\",\"mode\":\"endless\",");

    struct screen *eve = enter(other, "join", server->address, "eve");
    screen_wait_for(eve, " 1 ada              1516");
    player_choose(eve, "Replays");
    screen_wait_for(eve, "ada won");
    screen_send(eve, SCREEN_ENTER);
    screen_wait_for(eve, "Replay 0:");
}

/* Kim sets a best in a sprint of one line, in the room "short". */
static struct client *play_short_sprint(const struct process *server)
{
    struct client *kim = client_connect(server->port);
    client_say(kim, "{'type':'hello','protocol':2,'name':'kim'}");
    client_await(kim, REPLY_WELCOME);
    client_ready(client_join(kim, "short", "player", "'mode':'sprint','goal':1"));
    struct greedy greedy = {0};
    while (client_view(kim, kim->id)->ended == 0) {
        client_play(kim, action_names[greedy_next(&greedy, client_view(kim, kim->id))]);
    }
    client_await(kim, REPLY_BEST);
    records_replay(0);
    return kim;
}

TEST(a_client_of_1_0_plays_on_beside_newer_modes_and_goals_and_sees_none_of_them)
{
    const struct build *released = &releases[RELEASE_1_0];
    struct process *server = serve(today);
    struct client *kim = play_short_sprint(server);
    assert_contains(standings_json(released, server), "\"bests\":[]");
    ck_assert_ptr_null(
        strstr(output_of(WORDS(test_program(released->client), "list", server->address)), "short"));

    client_join(kim, "main", "player", "");
    struct screen *eve = enter(released, "join", server->address, "eve");
    player_choose(eve, "Replays");
    screen_wait_for(eve, "No round has been recorded yet.");
    client_say(kim, "{'type':'configure','settings':{'mode':'dig'}}");
    screen_wait_for(eve, "newer client is needed");
}

TEST(a_client_of_1_2_digs_and_takes_no_other_goal_for_a_best_at_40_lines)
{
    const struct build *released = &releases[RELEASE_1_2];
    struct process *server = serve(today);
    struct client *kim = play_short_sprint(server);
    assert_contains(standings_json(released, server), "\"bests\":[]");

    client_join(kim, "main", "spectator", "'mode':'dig','goal':18");
    struct screen *eve = enter(released, "join", server->address, "eve");
    screen_wait_for(eve, "modern dig");
    screen_send(eve, SCREEN_ENTER);
    player_wait_for_board(eve, "eve", "GGGG");
    screen_send(eve, PLAYER_TOP_OUT);
    screen_wait_for(eve, "Game over");
}

TEST_EACH(progress_on_a_released_server_says_that_it_keeps_no_history, RELEASE_COUNT)
{
    struct process *server = serve(&releases[index]);
    struct screen *eve = enter(today, "join", server->address, "eve");
    player_choose(eve, "Progress");
    screen_wait_for(eve, "This server's release keeps no history.");
}

TEST_EACH(a_released_servers_standings_and_replays_open_unchanged, RELEASE_COUNT)
{
    const struct build *released = &releases[index];
    struct process *server = serve(released);
    play_for_the_records(server);
    const char *standings = standings_json(released, server);
    assert_contains(standings, "\"rating\":1516");
    server_stop(server);
    struct buffer replays[] = {scratch_load(records_replay(0)), scratch_load(records_replay(1))};

    server = serve(today);
    ck_assert_str_eq(standings_json(released, server), standings);
    struct client *eve = client_hello(client_connect(server->port), "eve");
    client_say(eve, "{'type':'list_replays'}");
    ck_assert_int_eq(client_await(eve, REPLY_REPLAYS)->replays.count, COUNT_OF(replays));
    server_stop(server);
    for (int i = 0; i < COUNT_OF(replays); i++) {
        const char *ranking =
            output_of(WORDS(test_program(released->server), "--verify", records_replay(i)));
        ck_assert_str_eq(
            output_of(WORDS(test_program(today->server), "--verify", records_replay(i))), ranking);
        ck_assert(strcmp(scratch_read(records_replay(i)), replays[i].bytes) == 0);
        buffer_free(&replays[i]);
    }
}

TEST_EACH(a_released_servers_bests_outlast_the_migration_and_begin_histories, RELEASE_COUNT)
{
    const struct build *released = &releases[index];
    struct process *server = serve(released);
    play_for_the_records(server);
    const char *standings = standings_json(released, server);
    server_stop(server);

    server = serve(today);
    play_short_sprint(server); /* the first write, which migrates the file */
    ck_assert_str_eq(standings_json(released, server), standings);
    assert_contains(output_of(WORDS(test_program(today->client), "history", server->address,
                                    "--name", "kim", "--json")),
                    "\"mode\":\"endless\",\"measure\":\"score\",\"runs\":1,");
}
