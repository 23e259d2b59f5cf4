/* Tournaments as they are drawn, from the smallest terminal to a projector. */
#include <stdio.h>

#include "client/ui/bracket_widget.h"
#include "common/util/text.h"
#include "tests/support/test.h"

static char names[ENTRANTS_MAX][16];
static struct entrant_info entrants[ENTRANTS_MAX];
static struct match_info matches[LISTED_MATCHES_MAX];
static struct tournament_info tournament = {.entrants = entrants, .matches = matches};

static void enter(enum tournament_format format, int count)
{
    tournament.format = format_names[format];
    tournament.state = TOURNAMENT_RUNNING;
    tournament.entrant_count = count;
    for (int i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "p%d", i + 1);
        entrants[i].name = names[i];
    }
}

/* Its players are `stride` apart in the list of entrants, or unknown if that is 0. */
static struct match_info *add_round(enum bracket bracket, int round, int count, int stride)
{
    struct match_info *first = &matches[tournament.match_count];
    for (int i = 0; i < count; i++) {
        const int seat = 2 * i * stride;
        first[i] = (struct match_info){
            .id = ++tournament.match_count,
            .bracket = bracket,
            .round = round,
            .number = i + 1,
            .tree = bracket == BRACKET_FINAL ? BRACKET_WINNERS : bracket,
            .column = bracket < BRACKET_ROUND_ROBIN ? round + 4 * (bracket == BRACKET_FINAL) : 0,
            .slots = count,
            .stage = count == 1 ? "Final" : "Round",
            .players = {stride ? names[seat] : NULL, stride ? names[seat + stride] : NULL}};
        if (stride) {
            entrants[seat].match = entrants[seat + stride].match = first[i].id;
        }
    }
    return first;
}

/* The upper player has won every match of the first `decided` rounds. */
static void add_knockout(int decided)
{
    for (int round = 1, stride = 1; stride < tournament.entrant_count; round++, stride *= 2) {
        const int count = tournament.entrant_count / stride / 2;
        struct match_info *first =
            add_round(BRACKET_WINNERS, round, count, round <= decided + 1 ? stride : 0);
        for (int i = 0; round <= decided && i < count; i++) {
            first[i].winner = first[i].players[0];
            first[i].wins[0] = 2;
        }
    }
}

/* Fails if anything is drawn in the margin of one cell around the area. */
static const char *draw(int width, int height, const char *self, int64_t now)
{
    static struct buffer text;
    const struct theme theme = theme_make(THEME_MONO, (struct abilities){.blocks = true});
    struct canvas canvas = {0};
    canvas_resize(&canvas, width + 2, height + 2);
    bracket_widget_draw(&(struct scene){.canvas = &canvas, .theme = &theme, .now = now},
                        rect_inset(canvas_area(&canvas), 1, 1),
                        &(struct bracket_widget){&tournament, self, 0});
    buffer_truncate(&text, 0);
    buffer_append_text(&text, "");
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            char bytes[5];
            const int32_t character = canvas_row(&canvas, y)[x].character;
            if (x > 0 && x <= width && y > 0 && y <= height) {
                buffer_append(&text, bytes, text_encode(character, bytes));
                buffer_append_text(&text, x == width ? "\n" : "");
            } else if (character != ' ') {
                ck_abort_msg("%dx%d is drawn on at %d,%d", width, height, x - 1, y - 1);
            }
        }
    }
    canvas_free(&canvas);
    return text.bytes;
}

static void assert_shows_entrants(const char *drawn, int first, int last)
{
    for (int i = first; i <= last; i++) {
        char name[16];
        snprintf(name, sizeof name, " p%d ", i);
        assert_contains(drawn, name);
    }
}

static void add_double_of_16(void)
{
    enter(FORMAT_DOUBLE, 16);
    add_knockout(1);
    for (int round = 1; round <= 6; round++) {
        add_round(BRACKET_LOSERS, round, 4 >> ((round - 1) / 2), 0)->stage = "Losers";
    }
    add_round(BRACKET_FINAL, 1, 1, 0)->stage = "Grand final";
}

TEST(a_knockout_is_a_tree_that_leads_to_its_winner)
{
    enter(FORMAT_SINGLE, 4);
    add_knockout(2);
    ck_assert_str_eq(draw(42, 9, NULL, 1), " Round         Final                      \n"
                                           "                                          \n"
                                           " p1 ────── 2 ╮                            \n"
                                           "             ├ p1 ────── 2 ╮              \n"
                                           " p2 ────── 0 ╯             │              \n"
                                           "                           ├ p1           \n"
                                           " p3 ────── 2 ╮             │              \n"
                                           "             ├ p3 ────── 0 ╯              \n"
                                           " p4 ────── 0 ╯                            \n");
}

TEST(sixteen_entrants_fit_the_smallest_usual_terminal_whole)
{
    enter(FORMAT_SINGLE, 16);
    add_knockout(1);
    assert_shows_entrants(draw(78, 19, NULL, 1), 1, 16);
    assert_contains(draw(78, 19, NULL, 1), "Final");
}

TEST(a_projector_shows_both_sides_of_a_double_elimination)
{
    add_double_of_16();
    assert_shows_entrants(draw(200, 56, NULL, 1), 1, 16);
    assert_contains(draw(200, 56, NULL, 1), "Losers");
    assert_contains(draw(200, 56, NULL, 1), "Grand final");
}

TEST(a_round_too_tall_for_a_tree_keeps_our_match_in_view_or_turns_its_pages)
{
    enter(FORMAT_SINGLE, 256);
    add_knockout(0);
    assert_shows_entrants(draw(200, 56, NULL, 1), 1, 256);
    assert_shows_entrants(draw(78, 19, "p200", 1), 199, 200);
    assert_shows_entrants(draw(78, 19, NULL, 1), 1, 48);
    assert_shows_entrants(draw(78, 19, NULL, 8000), 49, 96);
}

TEST(a_round_robin_is_a_table_beside_its_round)
{
    enter(FORMAT_ROUND_ROBIN, 6);
    add_round(BRACKET_ROUND_ROBIN, 1, 3, 1);
    entrants[0] = (struct entrant_info){"p1", .points = SOME(4), .wins = 2, .losses = 1};
    assert_contains(draw(78, 19, NULL, 1), "2-1   4 pt");
    assert_contains(draw(78, 19, NULL, 1), " p6 ─");
}

TEST_EACH(a_bracket_stays_inside_any_area, FORMAT_COUNT)
{
    add_double_of_16();
    for (int i = 0; index >= FORMAT_ROUND_ROBIN && i < tournament.match_count; i++) {
        matches[i].column = 0;
    }
    matches[5].slots = index == FORMAT_SINGLE ? ENTRANTS_MAX : matches[5].slots;
    matches[3].round = matches[4].number = INT32_MAX;
    for (int width = 0; width < 100; width += 7) {
        for (int height = 0; height < 30; height++) {
            draw(width, height, "p9", 1);
        }
    }
}
