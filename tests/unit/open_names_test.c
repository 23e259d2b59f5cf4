/* A server may use names from a later release. Requests and replays may not. */
#include <stdio.h>

#include "client/commands/report.h"
#include "client/model/labels.h"
#include "client/net/download.h"
#include "protocol/replay/replay.h"
#include "tests/support/feed.h"
#include "tests/support/test.h"

#define ROOM(state, settings)                                                                      \
    "{'type':'room','name':'main','state':" state ",'owner':1,'settings':" settings                \
    ",'spectators':0,'players':[]}"
#define BEST(mode)                                                                                 \
    "{'name':'lin','rules':'zen','mode':" mode ",'score':1200,'lines':10,'ticks':3750}"
#define STANDINGS(mode) "{'type':'standings','players':[],'bests':[" BEST(mode) "]}"
#define TEN "0123456789"

static struct failure why;

/* Write ' for ". Valid until the next call. */
static const char *json(const char *text)
{
    static char line[1024];
    snprintf(line, sizeof line, "%s\n", text);
    for (char *quote = strchr(line, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return line;
}

static enum decoding decode(const char *text, struct reply *reply)
{
    const char *line = json(text);
    return reply_decode(line, strlen(line), reply, &why);
}

static const char *const lists[] = {
    STANDINGS("'dig'"),
    "{'type':'best','id':1,'best':" BEST("'dig'") ",'previous':9}",
    "{'type':'rooms','rooms':[{'name':'r','state':'voting','rules':'zen','mode':'dig','players':1,"
    "'max_players':2,'spectators':0,'locked':false}]}",
    "{'type':'replays','replays':[{'name':'a','started':'b','room':'r','rules':'modern',"
    "'mode':'dig','players':1,'ticks':2,'bytes':3}]}",
};

TEST_EACH(newer_names_in_lists_are_written_as_they_were_read, COUNT_OF(lists))
{
    struct reply reply;
    struct buffer out = {0};
    ck_assert_msg(decode(lists[index], &reply) == DECODED, "%s", why.text);
    reply_encode(&reply, &out);
    ck_assert_str_eq(out.bytes, json(lists[index]));
    reply_free(&reply);
    buffer_free(&out);
}

static const char *const malformed[][2] = {
    {STANDINGS("7"), "mode: must be a string"},
    {STANDINGS("'\\u001b[2J'"), "mode: holds a control"},
    {STANDINGS("'" TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN "'"), "mode: is longer than"},
    {ROOM("null", "{}"), "state: must be a string"},
    {ROOM("'waiting'", "[]"), "settings: must be an object"},
    {ROOM("'waiting'", "{'mode':3}"), "mode: must be"},
    {ROOM("'waiting'", "{'mode':'\\u001b'}"), "mode: holds a control"},
    {ROOM("'waiting'", "{'mode':'dig','first_to':0}"), "first_to: must be"},
};

TEST_EACH(a_malformed_value_is_not_taken_for_a_newer_name, COUNT_OF(malformed))
{
    struct reply reply;
    ck_assert_int_eq(decode(malformed[index][0], &reply), DECODE_BAD_FIELD);
    assert_contains(why.text, malformed[index][1]);
    reply_free(&reply);
}

TEST(requests_and_replays_refuse_newer_names)
{
    const char *line = json("{'type':'configure','settings':{'mode':'newer'}}");
    struct request request;
    ck_assert_int_eq(request_decode(line, strlen(line), &request, &why), DECODE_BAD_FIELD);
    assert_contains(why.text, "mode: must be");
    request_free(&request);

    line = json("{'type':'header','format':1,'rules_version':1,'started':'s','room':'r','round':1,"
                "'seed':'1','settings':{'rules':'newer'},'players':[]}");
    struct replay_line header;
    ck_assert_int_eq(replay_line_decode(line, strlen(line), NULL, &header, &why), DECODE_BAD_FIELD);
    assert_contains(why.text, "rules: must be");
    replay_line_free(&header);
}

TEST(a_newer_game_keeps_its_names_and_claims_no_goal_or_battle)
{
    struct model *model = feed_start();
    feed(model, 2,
         ROOM("'waiting'", "{'rules':'zen','mode':'newer','first_to':3,'wind':12,"
                           "'fog':true,'motto':'a\\nb','decks':[1,2]}"));
    const struct room_info *room = model_room(model);
    ck_assert_str_eq(room->game.rules, "zen");
    ck_assert_str_eq(room->game.mode, "newer");
    ck_assert_int_eq(room->settings.first_to, 3);
    ck_assert(!model_mode(model)->battle && model_has_hold(model));
    ck_assert(!model_mode(model)->goal_lines && !model_mode(model)->goal_ticks);
}

TEST(a_round_goes_on_through_a_newer_state_spin_target_mode_and_ending)
{
    struct model *model = feed_start();
    feed_room(model, 1000, "playing", 2, "'round':1,");
    feed_frame(model, 1001, 1, "{'id':1,'score':7,'target_mode':'newer'}",
               "{'event':'clear','id':1,'lines':2,'spin':'newer','b2b':false,'combo':0,"
               "'all_clear':false}");
    feed_room(model, 1002, "overtime", 2, "'round':1,");
    const struct board_state *own = boards_find(&model->boards, 1);
    ck_assert(model_is_playing(model) && model_is_running(model));
    ck_assert_int_eq(own->view.score, 7);
    ck_assert_int_eq(own->view.target_mode, TARGET_CHOSEN);
    ck_assert_int_eq(own->last[EVENT_CLEAR].event.rows, 2);
    ck_assert_int_eq(own->last[EVENT_CLEAR].event.spin, SPIN_NONE);

    feed(model, 1003,
         "{'type':'result','round':1,'reason':'newer','winners':[],'series_over':true,'ticks':9,"
         "'seed':'1','ranking':[],'verdict':{'watcher':{'reason':'newer','message':'Fog won'}}}");
    ck_assert_str_eq(model_verdict(model).text, "Fog won");
}

TEST(a_best_in_a_newer_mode_shows_both_its_score_and_its_time)
{
    struct model *model = feed_start();
    feed(model, 2, "{'type':'best','id':1,'best':" BEST("'newer'") ",'previous':9}");
    ck_assert_str_eq(label_best(&model_latest(model, REPLY_BEST)->best.best).text,
                     "1,200 in 1:02.50");

    struct buffer out = {0};
    feed(model, 3, STANDINGS("'newer'"));
    report_standings(model_latest(model, REPLY_STANDINGS), "den", &out);
    assert_contains(out.bytes, "zen newer  lin      1200     10  1:02.50\n");
    buffer_free(&out);
}

TEST(a_download_ends_only_at_an_error_that_answers_it)
{
    struct download download = {0};
    struct reply error = {.type = REPLY_ERROR,
                          .error = {ERROR_UNAVAILABLE, "no", .request = "list_standings"}};
    ck_assert(download_begin(&download, "final.jsonl", test_path("saved"), &why));
    ck_assert_int_eq(download_take(&download, &error, &why), DOWNLOAD_UNRELATED);
    error.error.code = ERROR_TOO_FAST;
    error.error.request = "get_replay";
    ck_assert_int_eq(download_take(&download, &error, &why), DOWNLOAD_FAILED);
}
