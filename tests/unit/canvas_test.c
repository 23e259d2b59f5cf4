/* Drawing without a terminal: text, typing, themes and boards. */
#include "client/ui/board_widget.h"
#include "client/ui/editor.h"
#include "client/ui/field_tiles.h"
#include "client/ui/font.h"
#include "common/util/text.h"
#include "tests/support/feed.h"
#include "tests/support/test.h"

static struct canvas canvas;
static struct theme theme;

static struct scene start_scene(int width, int height, int64_t now)
{
    canvas_resize(&canvas, width, height);
    theme = theme_make(THEME_MONO, (struct abilities){0, false});
    return (struct scene){&canvas, &theme, now, 0};
}

static const char *drawn(void)
{
    static struct buffer text;
    buffer_truncate(&text, 0);
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        const struct cell *cell = &canvas.cells[i];
        char bytes[5];
        const bool is_painted = cell->character == ' ' && cell->style.flags == STYLE_REVERSE;
        buffer_append(&text, bytes,
                      cell->width ? text_encode(is_painted ? '#' : cell->character, bytes) : 0);
        for (int mark = 0; mark < CELL_MARKS_MAX && cell->marks[mark]; mark++) {
            buffer_append(&text, bytes, text_encode(cell->marks[mark], bytes));
        }
        buffer_append_text(&text, (i + 1) % canvas.width ? "" : "\n");
    }
    return text.bytes;
}

TEST(text_keeps_its_columns_and_cannot_steer_the_terminal)
{
    start_scene(6, 2, 1);
    ck_assert_int_eq(canvas_write(&canvas, 0, 0, 6, "e\u0301世\x1B\n界", STYLE_PLAIN), 5);
    canvas_write(&canvas, -1, 1, 99, "世界界界", STYLE_PLAIN);
    ck_assert_str_eq(drawn(), "e\u0301世?? \n 界界 \n");
}

TEST(overwriting_half_a_wide_character_blanks_the_other_half)
{
    start_scene(6, 1, 1);
    canvas_write(&canvas, 0, 0, 6, "世界世", STYLE_PLAIN);
    canvas_write(&canvas, 1, 0, 6, "名", STYLE_PLAIN);
    canvas_put(&canvas, 5, 0, 'x', STYLE_PLAIN);
    ck_assert_str_eq(drawn(), " 名  x\n");
}

TEST(long_text_wraps_at_spaces_or_ends_in_an_ellipsis)
{
    struct scene scene = start_scene(6, 4, 1);
    ck_assert_int_eq(scene_paragraph(&scene, canvas_area(&canvas), INK_PLAIN, "to be unbroken"), 3);
    scene_line(&scene, canvas_area(&canvas), 3, ALIGN_RIGHT, INK_PLAIN, "%s", "abcdefg");
    ck_assert_str_eq(drawn(), "to be \nunbrok\nen    \nabcde~\n");
}

TEST(a_scene_wakes_for_the_earliest_change_and_not_at_all_without_one)
{
    struct scene scene = start_scene(1, 1, 1050);
    ck_assert_int_eq(scene_age(&scene, 100, 40, 5), -1);
    ck_assert_int_eq(scene.wake_at, 0);
    ck_assert_int_eq(scene_seconds_until(&scene, 3500), 3);
    ck_assert_int_eq(scene.wake_at, 1500);
    ck_assert_int_eq(scene_age(&scene, 1000, 40, 5), 1);
    ck_assert_int_eq(scene.wake_at, 1080);
}

static void press(struct editor *editor, int32_t code, unsigned modifiers)
{
    editor_key(editor, &(struct stroke){.code = code, .modifiers = modifiers});
}

TEST(the_editor_works_on_whole_characters_and_stops_at_its_limit)
{
    struct editor editor = {0};
    editor_insert(&editor, "one 世e\u0301!");
    press(&editor, KEYCODE_LEFT, 0);
    press(&editor, KEYCODE_BACKSPACE, 0);
    ck_assert_str_eq(editor.text, "one 世!");
    press(&editor, 'w', MODIFIER_CTRL);
    press(&editor, KEYCODE_HOME, 0);
    press(&editor, KEYCODE_DELETE, 0);
    ck_assert_str_eq(editor.text, "ne !");
    for (int i = 0; i < CHAT_CHARACTERS_MAX; i++) {
        editor_insert(&editor, "😀");
    }
    ck_assert_uint_eq(strlen(editor.text), 4 + 4 * (CHAT_CHARACTERS_MAX - 4));
}

TEST(the_editor_scrolls_to_its_cursor)
{
    struct scene scene = start_scene(6, 1, 1);
    struct editor editor = {0};
    struct pen pen = scene_pen(&scene, canvas_area(&canvas), 0);
    editor_insert(&editor, "abcdefgh");
    editor_draw(&editor, &pen);
    ck_assert_str_eq(drawn(), "efgh# \n");
}

static bool look_alike(const struct tile_art *a, const struct tile_art *b)
{
    return a->left == b->left && a->right == b->right && a->color == b->color;
}

TEST_EACH(every_theme_tells_kinds_garbage_and_the_ghost_apart, THEME_COUNT * 6)
{
    static const int colors[] = {256, 8, 0};
    static const int tiles[] = {0,          1,          2,         3, 4, 5, 6, TILE_GARBAGE,
                                TILE_SOLID, TILE_GHOST, TILE_EMPTY};
    const struct abilities abilities = {colors[index % 3], index / 3 % 2};
    theme = theme_make((enum theme_choice)(index / 6), abilities);
    for (int i = 0; i < COUNT_OF(tiles); i++) {
        const struct tile_art *art = &theme.tiles[tiles[i]];
        ck_assert(art->color < abilities.colors && (abilities.blocks || art->left < 0x80));
        for (int j = 0; j < i; j++) {
            ck_assert(!look_alike(art, &theme.tiles[tiles[j]]));
        }
    }
    ck_assert_int_eq(theme.tiles[TILE_EMPTY].style.background, COLOR_DEFAULT);
}

static struct model *model_with_board(const char *events)
{
    struct model *model = feed_start();
    feed_room(model, 1000, "playing", 2, "");
    feed_frame(model, 1000, 600,
               "{'id':2,'rows':[[0,'GGGG.GGGGG'],[1,'JJJ.....OO'],[2,'J.......OO']],'pending':4,"
               "'pieces':21,'attack':8,'piece':{'shape':'T0','x':4,'y':20,'ghost':1}}",
               events);
    return model;
}

static const char *draw_card(const struct model *model, enum board_size size, bool blocks,
                             int64_t now)
{
    static const struct rect boxes[SIZE_COUNT] = {
        [SIZE_FULL] = {0, 1, 41, 22}, [SIZE_HALF] = {0, 0, 13, 12}, [SIZE_THUMB] = {0, 0, 8, 6}};
    const struct slot slot = {boxes[size], size, 1, boxes[size].y};
    const struct config config = config_default();
    struct scene scene = start_scene(slot.box.width, slot.box.y + slot.box.height, now);
    theme = theme_make(THEME_MONO, (struct abilities){0, blocks});
    board_widget_draw(&scene, &(struct board_widget){model, &config, &model->boards.all[1], &slot});
    return drawn();
}

TEST(a_board_is_drawn_in_three_sizes)
{
    const struct model *model = model_with_board("");
    const char *full = draw_card(model, SIZE_FULL, false, 1000);
    assert_contains(full, "                   <>                    \n"
                          "          +------<><><>--------+         \n");
    assert_contains(full, "         !|{} . . .:: . . .()()|         \n"
                          "  2.1 pps!|{}{}{}::::::    ()()| SCORE   \n"
                          "   48 apm!|XXXXXXXX  XXXXXXXXXX| 0       \n"
                          "         4+-------- p2 --------+         \n");
    assert_contains(draw_card(model, SIZE_HALF, true, 1000), "▐│▄       ▄▄│\n"
                                                             "▐│███▄ ▄▄▄██│\n"
                                                             "4╰─── p2 ───╯\n"
                                                             "  2.1p   48a \n");
    assert_contains(draw_card(model, SIZE_THUMB, true, 1000), "▐│⣦⣄⢀⣀⣶│\n");
    assert_contains(draw_card(model, SIZE_THUMB, false, 1000), "!|o.__o|\n");
}

TEST(a_clear_flashes_and_is_named_for_a_moment)
{
    const struct model *model =
        model_with_board("{'event':'clear','id':2,'lines':2,'spin':'full','b2b':true,'combo':3,"
                         "'all_clear':false,'b2b_count':2,'cleared':48}");
    const char *text = draw_card(model, SIZE_FULL, false, 1030);
    assert_contains(text, "|  ****************  |");
    assert_contains(text, "T-SPIN |");
    assert_contains(text, "DOUBLE |");
    assert_contains(text, "B2B x2 |");
    assert_contains(text, "COMBO 3 |");
    text = draw_card(model, SIZE_FULL, false, 5000);
    ck_assert(!strstr(text, "**") && !strstr(text, "DOUBLE"));
}

TEST(a_dropped_piece_leaves_a_streak_for_a_moment)
{
    struct model *model = model_with_board("");
    feed_frame(model, 2000, 660,
               "{'id':2,'rows':[[1,'JJJTTT..OO'],[2,'J...T...OO']],'pieces':22,'piece':null}", "");
    assert_contains(draw_card(model, SIZE_FULL, false, 2010), "|{} . .||<>|| . .()()|");
    assert_contains(draw_card(model, SIZE_FULL, false, 2100), "|{} . . .<> . . .()()|");
}

TEST(a_big_attack_lights_the_walls_and_is_called_out)
{
    static const char clear[] = "{'event':'clear','id':2,'lines':3,'spin':'none','b2b':false,"
                                "'combo':0,'all_clear':false}";
    struct model *model = model_with_board(clear);
    feed_frame(model, 1000, 600, "", "{'event':'attack','from':2,'to':1,'rows':3}");
    assert_contains(draw_card(model, SIZE_FULL, false, 1200), "|XXXXXXXX  XXXXXXXXXX|");
    feed_frame(model, 1000, 600, "", "{'event':'attack','from':2,'to':1,'rows':4}");
    assert_contains(draw_card(model, SIZE_FULL, false, 1200), "#XXXXXXXX  XXXXXXXXXX#");
    assert_contains(draw_card(model, SIZE_FULL, false, 1400), "|XXXXXXXX  XXXXXXXXXX|");
    assert_contains(draw_card(model, SIZE_FULL, false, 1400), "SENT 4");
    feed_frame(model, 5000, 840, "", "{'event':'attack','from':1,'to':2,'rows':5}");
    assert_contains(draw_card(model, SIZE_FULL, false, 5000), "#XXXXXXXX  XXXXXXXXXX#");
}

TEST(the_largest_numbers_that_a_server_can_send_stay_inside_their_card)
{
    struct model *model = model_with_board("");
    feed_frame(model, 1000, INT32_MAX,
               "{'id':2,'pending':2147483647,'ripe':2147483647,'score':2147483647,"
               "'lines':2147483647,'level':2147483647,'pieces':2147483647,'attack':2147483647,"
               "'ended':1}",
               "{'event':'garbage','id':2,'rows':40},{'event':'clear','id':2,'lines':4,"
               "'spin':'mini','b2b':true,'combo':2147483647,'all_clear':true}");
    assert_contains(draw_card(model, SIZE_FULL, false, 1000),
                    " 214~ pps!#{}{}{}::::::    ()()# SCORE   \n");
}

TEST(large_letters_cover_latin_names_and_say_when_they_cannot)
{
    const char *const names[] = {"Bjørn", "Łukasz", "Zoë", "Đức", "Cæsar", "Œil", "Þóra"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        ck_assert_msg(font_width(names[i]) > 0, "%s", names[i]);
    }
    ck_assert_int_eq(font_width("花子"), -1);
}

static const struct {
    const char *event, *word;
} moments[] = {
    {"{'event':'clear','id':2,'lines':4,'spin':'none','b2b':false,'combo':0,'all_clear':false}",
     "QUAD"},
    {"{'event':'clear','id':2,'lines':2,'spin':'full','b2b':false,'combo':0,'all_clear':false}",
     "SPIN"},
    {"{'event':'clear','id':2,'lines':4,'spin':'none','b2b':false,'combo':0,'all_clear':true}",
     "CLEAR"},
    {"{'event':'out','id':1,'by':2,'place':2}", "KO!"},
};

TEST_EACH(a_moment_shows_in_the_well_behind_the_stack_and_then_goes, COUNT_OF(moments))
{
    struct model *model = model_with_board(moments[index].event);
    const char *during = draw_card(model, SIZE_FULL, false, 1400);
    assert_contains(during,
                    FORMAT("#%*s", 10 + (int)strlen(moments[index].word) / 2, moments[index].word));
    assert_contains(during, "#XXXXXXXX  XXXXXXXXXX#");
    assert_contains(draw_card(model, SIZE_FULL, false, 2000), "|XXXXXXXX  XXXXXXXXXX|");
    feed_frame(model, 1000, 600, "{'id':2,'rows':[[14,'GGGGGGGGG.'],[10,'GGGGGGGGG.']]}", "");
    assert_contains(draw_card(model, SIZE_FULL, false, 1400), "#XXXXXXXXXXXXXXXXXX  #");
}

TEST(a_name_that_is_cut_keeps_both_of_its_ends)
{
    const struct scene scene = start_scene(1, 1, 1);
    theme = theme_make(THEME_MONO, (struct abilities){0, true});
    ck_assert_str_eq(scene_fit_name(&scene, "Christopher Lee", 15).text, "Christopher Lee");
    ck_assert_str_eq(scene_fit_name(&scene, "Christopher Lee", 10).text, "Chris… Lee");
    ck_assert_str_eq(scene_fit_name(&scene, "Christopher Lim", 7).text, "Chr…Lim");
    ck_assert_str_eq(scene_fit_name(&scene, "名前名前界", 6).text, "名…界");
}
