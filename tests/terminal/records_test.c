/* Bots, replays and standings, as a player at a terminal meets them. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define REPLAY "tests/data/replay-v1-modern.jsonl"

static const struct screen_options plain = {0};

TEST(two_presses_of_enter_start_a_match_against_a_bot)
{
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    screen_wait_for(ada, "► Play against bots");
    screen_send(ada, SCREEN_ENTER SCREEN_ENTER);
    screen_wait_for(ada, " L1 ─");
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, "p");
    screen_wait_for(ada, "PAUSED");
    screen_send(ada, "qy");
    screen_wait_for(ada, "► Play against bots");
}

TEST(the_owner_adds_and_removes_bots_outside_ones_too)
{
    const struct process *server = server_start(WORDS("--bot", "Guest=cat"));
    struct screen *ada = player_enter("join", server->address, "ada");
    player_choose(ada, "Bots");
    screen_wait_for(ada, "Bots: 0 in the room");
    player_select(ada, "How many");
    screen_send(ada, SCREEN_RIGHT SCREEN_RIGHT SCREEN_UP SCREEN_ENTER);
    screen_wait_for(ada, "Bots: 3 in the room");
    player_choose(ada, "Add an outside bot");
    screen_wait_for(ada, "Bots: 6 in the room");
    player_choose(ada, "Remove the newest");
    screen_wait_for(ada, "Bots: 3 in the room");
    player_choose(ada, "Remove all");
    screen_wait_for(ada, "Bots: 0 in the room");
}

TEST(the_demo_shows_four_bots_to_a_spectator)
{
    struct screen *screen = player_start(plain, WORDS("demo"));
    screen_wait_for(screen, "4 of 4 left");
    screen_wait_for(screen, "[][]");
    screen_send(screen, "q");
    player_expect_exit(screen, 0, NULL);
}

TEST(a_replay_pauses_steps_changes_speed_and_seeks_both_ways)
{
    struct screen *screen = player_start(plain, WORDS("replay", REPLAY));
    screen_wait_for(screen, "0:25  1x");
    screen_send(screen, ".0");
    screen_wait_for(screen, "Replay 0:00.00");
    screen_send(screen, SCREEN_RIGHT);
    screen_wait_for(screen, "Replay 0:05.00");
    screen_send(screen, ",,," SCREEN_UP);
    screen_wait_for(screen, "Replay 0:04.95");
    screen_wait_for(screen, "2x  paused");
    screen_send(screen, "\x1B[F");
    screen_wait_for(screen, "gear L5 wins");
    ck_assert(!screen_contains(screen, "You ")); /* one of its players has the viewer's id */
    screen_send(screen, SCREEN_LEFT);
    screen_wait_for(screen, "Replay 0:20.68");
    screen_wait_gone(screen, "gear L5 wins");
    screen_send(screen, " ");
    screen_wait_for(screen, "gear L5 wins");
    screen_send(screen, "q");
    player_expect_exit(screen, 0, NULL);
}

TEST(a_cut_replay_says_so_and_a_missing_one_is_refused)
{
    const char *path = scratch_write_bytes("cut.jsonl", scratch_read(REPLAY), 20000);
    screen_wait_for(player_start(plain, WORDS("replay", path)), "the file is cut short");
    player_expect_exit(player_start(plain, WORDS("replay", test_path("absent.jsonl"))), 1,
                       "absent.jsonl");
}

static int count_entries(const char *path)
{
    int count = 0;
    DIR *directory = opendir(path);
    for (const struct dirent *entry; (entry = readdir(directory));) {
        count += entry->d_name[0] != '.';
    }
    closedir(directory);
    return count;
}

TEST(a_round_enters_the_standings_and_can_be_watched_and_saved_from_the_lobby)
{
    const struct process *server = server_start(NULL);
    struct client *lin = player_rival(server, "");
    char program[PATH_MAX];
    ck_assert(realpath(test_program("linefall"), program));
    const char *folder = test_path("here");
    ck_assert(mkdir(folder, 0700) == 0 && chdir(folder) == 0 && setenv("TMPDIR", folder, 1) == 0);
    struct screen *ada = screen_start((struct screen_options){
        .argv = WORDS(program, "join", server->address, "--name", "ada", "--ready")});
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "You lose. lin wins");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, " 1 lin              1516");

    player_choose(ada, "Replays");
    screen_wait_for(ada, "lin won");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "Replay 0:");
    client_sync(lin);
    ck_assert(client_room(lin)->player_count == 2 && client_room(lin)->players[1].connected);
    ck_assert_int_eq(count_entries(folder), 0);
    screen_send(ada, "q");
    screen_wait_for(ada, "2 players");

    player_choose(ada, "Replays");
    screen_wait_for(ada, "lin won");
    screen_send(ada, "s");
    screen_wait_for(ada, "Saved as ./");
    ck_assert_int_eq(count_entries(folder), 1);
}

TEST(a_personal_best_is_announced_on_the_result)
{
    const struct process *server = server_start(NULL);
    struct client *keeper = client_hello(client_connect(server->port), "keeper");
    client_join(keeper, "main", "spectator", "'mode':'endless'");
    struct screen *ada =
        player_start(plain, WORDS("join", server->address, "--name", "ada", "--ready"));
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "Game over");
    screen_wait_for(ada, "New personal best for ada: ");
    screen_wait_for(ada, " 1 ada ");
}
