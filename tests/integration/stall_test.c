/* Things that stop for a while: the server's process, a link, and the reader of the log. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/support/limits.h"
#include "tests/support/process.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

/* Nothing moves but by a key, so the boards do not depend on how long anything takes. */
static void start_still_duel(int adas_port, int lins_port, struct client **ada, struct client **lin)
{
    *ada = client_join(client_hello(client_connect(adas_port), "ada"), "main", "player",
                       "'gravity':false");
    *lin = client_join(client_hello(client_connect(lins_port), "lin"), "main", "player", "");
    client_ready(*ada);
    client_ready(*lin);
    client_view(*ada, (*lin)->id);
    client_view(*lin, (*ada)->id);
}

static bool agree_on(struct client *ada, struct client *lin, int32_t id)
{
    return !oracle_difference(client_oracle(ada), id, client_view(lin, id));
}

static int32_t current_tick(struct client *client)
{
    client_play(client, "cw");
    return client->last[REPLY_FRAME].frame.tick;
}

/* Returns how long the server was surely stopped for. */
static int64_t stop_for(const struct process *server, int milliseconds)
{
    kill(server->pid, SIGSTOP);
    ck_assert_int_eq(waitpid(server->pid, NULL, WUNTRACED), server->pid);
    const int64_t start = test_now_ms();
    poll(NULL, 0, milliseconds);
    const int64_t stopped = test_now_ms() - start;
    kill(server->pid, SIGCONT);
    return stopped;
}

TEST(time_in_which_the_server_was_stopped_counts_neither_as_play_nor_against_the_grace)
{
    struct process *server = server_start(WORDS("--grace", "60"));
    struct client *ada = NULL;
    struct client *lin = NULL;
    start_still_duel(server->port, server->port, &ada, &lin);
    const int64_t start = test_now_ms();
    const int32_t before = current_tick(ada);
    client_close(lin);
    WAIT_UNTIL(!client_player(ada, lin->id)->connected);
    const int64_t stopped = stop_for(server, 2500);
    current_tick(ada); /* the timers have had their turn by the second answer */
    const int32_t after = current_tick(ada);
    client_join(ada, "main", "player", ""); /* for a fresh `room` */
    client_sync(ada);
    const int64_t ran = test_now_ms() - start - stopped;
    /* A second is allowed for catching up. */
    ck_assert_int_le(after - before, (ran + 1000) * TICKS_PER_SECOND / 1000);
    ck_assert_int_le(60 * 1000 - client_player(ada, lin->id)->wait_ms.value, ran + 1000);
    server_stop(server);
}

TEST(a_link_that_stalls_for_3_seconds_shows_as_lagging_holds_up_nobody_and_loses_no_key)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    struct client *ada = NULL;
    struct client *lin = NULL;
    start_still_duel(proxy_port(proxy), server->port, &ada, &lin);
    client_say(ada, "{'type':'ping','id':1}");
    client_await(ada, REPLY_PONG);
    proxy_stall(proxy, true);
    client_say(ada, "{'type':'input','seq':%d,'action':'drop'}", ++ada->seq);
    WAIT_UNTIL(client_player(lin, ada->id)->lagging);
    client_play(lin, "left_wall drop right_wall drop");
    ck_assert_int_eq(client_view(lin, lin->id)->pieces, 2);
    ck_assert_int_eq(client_view(lin, ada->id)->pieces, 0);
    proxy_stall(proxy, false);
    WAIT_UNTIL(ada->acked == 1 && !client_player(lin, ada->id)->lagging);
    WAIT_UNTIL(agree_on(ada, lin, ada->id) && agree_on(ada, lin, lin->id));
    ck_assert_int_eq(client_view(lin, ada->id)->pieces, 1);
    server_stop(server);
}

TEST(keys_over_a_delayed_link_build_the_same_stack_as_over_a_quick_one)
{
    static const char keys[] = "left left cw drop hold right_wall ccw drop flip left_wall drop";
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    struct client *ada = NULL;
    struct client *lin = NULL;
    start_still_duel(proxy_port(proxy), server->port, &ada, &lin);
    proxy_delay(proxy, 150);
    client_play(lin, keys);
    client_play(ada, keys);
    WAIT_UNTIL(agree_on(ada, lin, ada->id) && agree_on(ada, lin, lin->id));
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 3);
    const struct view adas = *client_view(ada, ada->id);
    ck_assert_mem_eq(adas.cells, client_view(ada, lin->id)->cells, sizeof adas.cells);
    server_stop(server);
}

/* Valid until the next call. */
static const char *drain(int pipe_end)
{
    static char text[1024 * 1024];
    text[max_int(0, (int)read(pipe_end, text, sizeof text - 1))] = '\0';
    return text;
}

static void open_full_pipe(int ends[2])
{
    ck_assert_int_eq(pipe(ends), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    while (write(ends[1], "unread, ", 8) > 0) {
    }
    fcntl(ends[1], F_SETFL, 0); /* it blocks, as standard error does */
}

TEST(a_log_that_nobody_reads_holds_up_nothing_and_later_says_what_it_dropped)
{
    int ends[2];
    open_full_pipe(ends);
    world_start()->log.fd = ends[1];
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("", &ada, &lin);
    client_play(ada, "drop");
    ck_assert_ptr_null(strstr(drain(ends[0]), "ada"));
    world_spectator("eve");
    const char *text = drain(ends[0]);
    assert_contains(text, "(3 lines were dropped)");
    assert_contains(text, "eve (3) is here");
}

TEST(a_log_file_that_blocks_holds_up_no_key_and_catches_up)
{
    int ends[2];
    open_full_pipe(ends);
    struct world *world = world_start();
    world->log = (struct log){.fd = ends[1]};
    log_write_off_loop(&world->log, &world->loop);
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("", &ada, &lin);
    client_play(ada, "drop");
    struct buffer text = {0};
    buffer_append_text(&text, drain(ends[0]));
    WAIT_UNTIL(world->log.file.writing.length == 0);
    buffer_append_text(&text, drain(ends[0]));
    const char *first = strstr(text.bytes, "ada (1) is here");
    ck_assert(first && strstr(first, "lin (2) is here"));
    buffer_free(&text);
}

TEST(the_log_takes_100_notes_a_second_and_they_cannot_hide_a_problem)
{
    struct log log = {0};
    for (time_t second = -1; log.second != second;) { /* again, if the second turned meanwhile */
        log = (struct log){.fd = open(test_path("log"), O_WRONLY | O_CREAT | O_TRUNC, 0600)};
        second = time(NULL);
        for (int i = 1; i <= LOG_LINES_PER_SECOND + 1; i++) {
            log_note(&log, "note %d", i);
        }
        log_problem(&log, "the disk is full");
    }
    struct buffer text = scratch_load(test_path("log"));
    assert_contains(text.bytes, "note 100\n");
    ck_assert_ptr_null(strstr(text.bytes, "note 101"));
    assert_contains(text.bytes, "problem: the disk is full");
    buffer_free(&text);
}
