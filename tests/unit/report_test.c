#include "client/commands/report.h"

#include "tests/support/test.h"

static void expect(struct buffer *out, const char *text)
{
    ck_assert_str_eq(out->bytes, text);
    buffer_free(out);
}

static const struct room_summary rooms[] = {
    {"漢字", "playing", {"modern", "versus"}, .players = 12, .max_players = 256, .spectators = 3},
    {"e\xCC\x81lite %n", "waiting", {"modern", "versus"}, .players = 2, .locked = true},
};

static const struct listing servers[] = {
    {"den", {"10.0.0.2", 7719}, 1260, {true, 17}, 5, rooms, 2, false},
    {"attic", {"::1", 80}, 100, .locked = true},
};

TEST(rooms_line_up_whatever_the_width_of_their_names)
{
    struct buffer out = {0};
    report_servers(servers, COUNT_OF(servers), false, &out);
    expect(&out, "den  10.0.0.2:7719  1.3 ms\n"
                 "  ROOM        STATE    GAME           PLAYERS  WATCHING\n"
                 "  漢字        playing  modern versus   12/256         3\n"
                 "  e\xCC\x81lite %n    locked                        2         0\n"
                 "  and 3 more\n"
                 "\n"
                 "attic  [::1]:80  0.1 ms  needs a password\n");
}

TEST(servers_as_json_are_one_array_even_when_there_are_none)
{
    struct buffer out = {0};
    report_servers(servers + 1, 1, true, &out);
    expect(&out,
           "[{\"name\":\"attic\",\"address\":\"[::1]:80\",\"host\":\"::1\",\"port\":80,"
           "\"ping_us\":100,\"locked\":true,\"people\":null,\"rooms_total\":0,\"rooms\":[]}]\n");
    report_servers(NULL, 0, true, &out);
    expect(&out, "[]\n");
}

TEST(standings_show_ratings_and_then_bests)
{
    const struct standing players[] = {{"漢字漢字", 1532, 12, 9, 215, 483},
                                       {"lin", 968, 3, 0, 5, 0}};
    const struct best best = {.name = "lin",
                              .game = {"modern", "sprint"},
                              .score = 9100,
                              .lines = 40,
                              .ticks = 62 * 60 + 30};
    const struct reply reply = {.type = REPLY_STANDINGS, .standings = {players, 2, &best, 1}};
    struct buffer out = {0};
    report_standings(&reply, "den", &out);
    expect(&out, "Standings of den\n"
                 "\n"
                 "#  PLAYER    RATING  ROUNDS  WINS   PPS   APM\n"
                 "1  漢字漢字    1532      12     9  2.15  48.3\n"
                 "2  lin          968       3     0  0.05   0.0\n"
                 "\n"
                 "GAME           PLAYER  SCORE  LINES     TIME\n"
                 "modern sprint  lin      9100     40  1:02.50\n");
}
