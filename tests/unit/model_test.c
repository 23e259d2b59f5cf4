/* The client's model, its lineup of boards, and its words and figures. */
#include <stdio.h>

#include "client/model/lineup.h"
#include "common/figures.h"
#include "tests/support/feed.h"
#include "tests/support/test.h"

#define PIECE_AT(x) "{'id':2,'piece':{'shape':'T0','x':" #x ",'y':19,'ghost':0}}"
#define PLACING(id, place, more)                                                                   \
    "{'id':" #id ",'name':'p" #id "','place':" #place ",'score':1200,'lines':4,'pieces':9,"        \
    "'attack':1,'ticks':3723" more "}"

static struct model *start_round(int players)
{
    struct model *model = feed_start();
    feed_room(model, 1000, "playing", players, "'round':1,");
    return model;
}

static void feed_result(struct model *model, const char *reason, const char *winners,
                        const char *ranking)
{
    feed(model, 9000,
         "{'type':'result','round':1,'reason':'%s','winners':[%s],'series_over':true,'ticks':3723,"
         "'seed':'1','ranking':[%s]}",
         reason, winners, ranking);
}

TEST(a_move_damages_one_board_and_anything_else_the_screen)
{
    struct model *model = start_round(2);
    feed_frame(model, 1000, 0, PIECE_AT(4), "");
    model->damage = (struct damage){0};
    feed_frame(model, 1001, 1, PIECE_AT(3), "");
    feed(model, 1002, "{'type':'pong','id':1}");
    ck_assert(!model->damage.other && seat_set_has(&model->damage.moved, 1));
    ck_assert(!seat_set_has(&model->damage.moved, 0));
    feed_frame(model, 1003, 2, "{'id':2,'score':2}", "");
    ck_assert(model->damage.other);
}

TEST(a_frame_outside_any_room_is_ignored)
{
    struct model *model = start_round(2);
    feed(model, 1001, "{'type':'left','reason':'left'}");
    feed_frame(model, 1002, 1, PIECE_AT(4), "");
    ck_assert_int_eq(model->boards.count, 0);
}

TEST(the_clock_runs_between_frames_and_stands_while_paused)
{
    struct model *model = start_round(1);
    feed_frame(model, 2000, 60, "", "");
    ck_assert_int_eq(model_clock(model, 2500), 90);
    feed_room(model, 2500, "playing", 1, "'round':1,'paused':true,");
    ck_assert_int_eq(model_clock(model, 9000), 90);
    feed_room(model, 9000, "playing", 1, "'round':1,");
    ck_assert_int_eq(model_clock(model, 9500), 120);
    feed_frame(model, 9500, INT32_MAX, "", "");
    ck_assert_int_eq(model_clock(model, 99999), INT32_MAX);
}

TEST(boards_and_the_result_last_until_the_next_round)
{
    struct model *model = start_round(2);
    feed_frame(model, 1000, 0, "{'id':2,'score':7}", "");
    feed_result(model, "draw", "", PLACING(1, 1, ""));
    feed_room(model, 9001, "waiting", 2, "'round':1,");
    ck_assert(model_result(model) && boards_find(&model->boards, 2)->view.score == 7);
    ck_assert(!model_is_playing(model));
    feed_room(model, 9002, "countdown", 3, "'round':2,'starts_in_ms':3000,");
    ck_assert(!model_result(model) && boards_find(&model->boards, 2)->view.score == 0);
    ck_assert(model_is_playing(model) && !model_is_running(model));
    ck_assert_int_eq(model->boards.count, 3);
    ck_assert_int_eq(model_starts_at(model), 12002);
}

TEST(a_round_whose_countdown_was_missed_still_replaces_the_last_one)
{
    struct model *model = start_round(2);
    feed_frame(model, 1000, 0, "{'id':2,'score':7}", "");
    feed_result(model, "draw", "", PLACING(1, 1, ""));
    feed_room(model, 9001, "playing", 2, "'round':1,");
    ck_assert(model_result(model) && boards_find(&model->boards, 2)->view.score == 7);
    feed_room(model, 9002, "playing", 2, "'round':2,");
    ck_assert(!model_result(model) && boards_find(&model->boards, 2)->view.score == 0);
}

TEST(chat_keeps_the_latest_lines_and_is_left_behind_with_its_room)
{
    struct model *model = start_round(1);
    for (int i = 0; i < CHAT_LINES_KEPT + 5; i++) {
        feed(model, 1000, "{'type':'chat','from':2,'name':'p2','text':'%d'}", i);
    }
    ck_assert_str_eq(chat_recent(&model->chat, 0)->text, "204");
    ck_assert_str_eq(chat_recent(&model->chat, CHAT_LINES_KEPT - 1)->text, "5");
    ck_assert_ptr_null(chat_recent(&model->chat, CHAT_LINES_KEPT));
    feed(model, 1000, "{'type':'left','reason':'kicked'}");
    ck_assert(!chat_recent(&model->chat, 0) && !model_room(model) && model->boards.count == 0);
}

TEST(figures_read_as_people_write_them)
{
    ck_assert_str_eq(figure_count(999).text, "999");
    ck_assert_str_eq(figure_count(12040).text, "12,040");
    ck_assert_str_eq(figure_count(INT32_MAX).text, "2,147,483,647");
    ck_assert_str_eq(figure_place(22).text, "22nd");
    ck_assert_str_eq(figure_place(113).text, "113th");
    ck_assert_str_eq(figure_pps(125, 3600).text, "2.1");
    ck_assert_str_eq(figure_pps(1, 0).text, "1.0");
    ck_assert_str_eq(figure_apm(24, 1800).text, "48");
}

static int32_t id_at(const struct lineup *lineup, const struct model *model, int rank)
{
    return model->boards.all[lineup->seats[rank]].id;
}

TEST(the_target_takes_the_place_of_a_board_that_is_out_and_no_other_moves)
{
    struct model *model = start_round(9);
    struct lineup lineup = {0};
    feed_frame(model, 1000, 0, "{'id':1,'target':8},{'id':3,'alive':false}", "");
    lineup_update(&lineup, model, 3, 1000);
    ck_assert_int_eq(id_at(&lineup, model, 0), 1);
    ck_assert_int_eq(id_at(&lineup, model, 1), 2);
    ck_assert_int_eq(id_at(&lineup, model, 2), 8);
    ck_assert_int_eq(id_at(&lineup, model, 3), 4);
    ck_assert_int_eq(id_at(&lineup, model, 4), 5);
}

TEST(a_watcher_follows_the_action_without_flitting_unless_a_board_is_picked)
{
    struct model *model = start_round(6);
    struct lineup lineup = {0};
    model->self = 50;
    lineup_update(&lineup, model, 0, 1000);
    feed_frame(model, 1000, 0, "{'id':4,'pending':9}", "");
    lineup_update(&lineup, model, 0, 1000 + LINEUP_DWELL_MS - 1);
    ck_assert_int_eq(id_at(&lineup, model, 0), 1);
    lineup_update(&lineup, model, 0, 1000 + LINEUP_DWELL_MS);
    ck_assert_int_eq(id_at(&lineup, model, 0), 4);
    lineup.picked = 2;
    lineup_update(&lineup, model, 0, 99000);
    ck_assert_int_eq(id_at(&lineup, model, 0), 2);
}

TEST(choosing_a_target_passes_over_oneself_team_mates_and_those_who_are_out)
{
    struct model *model = start_round(5);
    model->boards.all[0].team = model->boards.all[1].team = 1;
    feed_frame(model, 1000, 0, "{'id':3,'alive':false}", "");
    ck_assert_int_eq(lineup_neighbour(model, 5, 1), 4);
    ck_assert_int_eq(lineup_neighbour(model, 4, -1), 5);
}
