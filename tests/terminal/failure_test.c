/* Whatever stops the client is one clear line, a failing status and a restored terminal. */
#include <stdio.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"

static const struct screen_options wide = {.columns = 200};

TEST(a_server_that_is_not_there)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet_stop_listening(puppet);
    player_expect_exit(player_start(wide, WORDS("join", puppet->where)), 1, "cannot connect to");
}

TEST(a_port_that_is_taken)
{
    const struct process *server = server_start(NULL);
    const char *port = strchr(server->address, ':') + 1;
    player_expect_exit(player_start(wide, WORDS("host", "--bind", "127.0.0.1", "--port", port)), 1,
                       "in use. If your server still runs, join it");
}

TEST(a_broken_config_file)
{
    const char *path = scratch_write("broken.json", "{\n\"theme\": 7}");
    player_expect_exit(player_start(wide, WORDS("--config", path)), 1, "broken.json");
}

TEST(a_terminal_that_cannot_draw)
{
    const struct screen_options dumb = {.term = "dumb"};
    player_expect_exit(player_start(dumb, WORDS("solo", "sprint")), 1, "cannot place its cursor");
}

TEST(no_terminal_at_all)
{
    struct process *client = process_start(WORDS(test_program("linefall"), "solo", "sprint"));
    ck_assert_int_eq(process_wait(client), 1);
    assert_contains(process_errors(client), "needs a terminal");
    ck_assert_str_eq(process_output(client), "");
}

#define FRAME(board) "{\"type\":\"frame\",\"tick\":1,\"boards\":[" board "]}\n"

static const struct {
    const char *line, *complaint;
} nonsense[] = {
    {"HTTP/1.1 400 Bad Request\r\n", "does not speak Linefall's protocol"},
    {FRAME("{\"id\":-1}"), "id"},
    {FRAME("{\"id\":1,\"rows\":[[40,\"GGGGGGGGGG\"]]}"), "rows"},
    {FRAME("{\"id\":1,\"piece\":{\"shape\":\"I0\",\"x\":9,\"y\":0,\"ghost\":0}}"), "piece"},
    {"{\"type\":\"frame\",\"tick\":1,\"boards\":[],"
     "\"steering\":{\"moves\":{\"depth\":0,\"poses\":[\"T04j07........\"]}}}\n",
     "left leads to a pose that is not in the table"},
    {"{\"type\":\"chat\",\"from\":1,\"name\":\"\\u001b[2J\",\"text\":\"x\"}\n", "name"},
};

static void expect_refusal(const char *line, const char *complaint)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->answer = line;
    struct screen *screen = player_start(wide, WORDS("join", puppet->where));
    WAIT_UNTIL(screen_contains(screen, "linefall: "));
    player_expect_exit(screen, 1, complaint);
}

TEST_EACH(a_server_that_sends_nonsense, COUNT_OF(nonsense))
{
    expect_refusal(nonsense[index].line, nonsense[index].complaint);
}

TEST(a_server_that_sends_a_huge_string)
{
    struct buffer line = {0};
    buffer_append_text(&line, "{\"type\":\"chat\",\"from\":1,\"name\":\"a\",\"text\":\"");
    while (line.length <= SERVER_LINE_MAX) {
        buffer_append_text(&line, "0123456789abcdef");
    }
    expect_refusal(line.bytes, "a line is longer than");
    buffer_free(&line);
}

TEST(a_server_that_sends_endless_boards)
{
    struct buffer lines = {0};
    buffer_append_text(&lines,
                       "{\"type\":\"room\",\"name\":\"main\",\"state\":\"playing\",\"owner\":1,"
                       "\"settings\":{},\"spectators\":0,\"players\":[]}\n");
    for (int id = 1; id <= ROOM_PLAYERS_MAX + 1; id++) {
        char line[96];
        snprintf(line, sizeof line, FRAME("{\"id\":%d}"), id);
        buffer_append_text(&lines, line);
    }
    expect_refusal(lines.bytes, "more than 256 boards");
    buffer_free(&lines);
}
