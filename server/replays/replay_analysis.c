#include "server/replays/replay_analysis.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/coach/analysis.h"
#include "protocol/wire/reply.h"
#include "server/replays/replay_dir.h"
#include "server/replays/replay_runner.h"

struct mistake {
    int32_t piece, tick, loss;
    const char *reason, *cause;
    struct hint_cell played[SHAPE_CELLS], better[SHAPE_CELLS];
    int32_t cell_count;
    char played_kind, better_kind;
    struct words words;
};

struct player_report {
    const char *name;
    int32_t accuracy;
    int32_t pieces, analysed;
    struct mistake mistakes[MISTAKES_MAX];
    int32_t mistake_count;
};

struct report {
    struct player_report *players;
    int32_t count;
    bool cut;
};

// clang-format off
#define OWNER struct mistake
static const struct field mistake_item = OBJECT(
    {FIELD(piece, int)},
    {FIELD(tick, int)},
    {FIELD(loss, int)},
    {FIELD(reason, text)},
    {FIELD(cause, text)},
    {ARRAY(played, cell_count, &hint_cell_item)},
    {ARRAY(better, cell_count, &hint_cell_item)});
#undef OWNER

#define OWNER struct player_report
static const struct field player_item = OBJECT(
    {FIELD(name, text)},
    {FIELD(accuracy, int)},
    {FIELD(pieces, int)},
    {FIELD(analysed, int)},
    {ARRAY(mistakes, mistake_count, &mistake_item)});
#undef OWNER

#define OWNER struct report
static const struct field report_fields[] = {
    {LIST("players", players, count, &player_item, ROOM_PLAYERS_MAX)},
    {FIELD(cut, flag), OPTIONAL},
    {0}};
// clang-format on

static void describe_mistake(const struct analysis *analysis, int32_t index,
                             struct mistake *mistake)
{
    const struct decision *decision = &analysis->decisions[index];
    const struct judgement *advice = &analysis->assessments[index].advice;
    *mistake = (struct mistake){.piece = index + 1,
                                .tick = decision->tick,
                                .loss = advice->loss,
                                .reason = mistake->words.text,
                                .cause = sentence_reasons[advice->reason],
                                .cell_count = SHAPE_CELLS,
                                .played_kind = kind_letter(decision->played.piece.shape.kind),
                                .better_kind = kind_letter(advice->better.piece.shape.kind),
                                .words = phrase_words(judgement_words(advice))};
    hint_cells_of(decision->played.piece, mistake->played);
    hint_cells_of(advice->better.piece, mistake->better);
}

static void analyse_seat(const struct replay *replay, int seat, struct player_report *player)
{
    struct replay_runner runner = replay_runner_start(replay);
    struct analysis analysis;
    int32_t worst[MISTAKES_MAX];
    analysis_begin(&analysis, runner.match, seat);
    while (!replay_runner_is_at_end(&runner) && match_in_play(runner.match, seat)) {
        replay_runner_step(&runner, NULL);
    }
    match_destroy(runner.match);
    analysis_complete(&analysis);
    player->name = replay->first.header.setup.seats[seat].name;
    player->accuracy = analysis.count > 0 ? analysis_accuracy(&analysis) : 0;
    player->pieces = analysis.pieces;
    player->analysed = analysis.count;
    player->mistake_count = analysis_mistakes(&analysis, worst);
    for (int i = 0; i < player->mistake_count; i++) {
        describe_mistake(&analysis, worst[i], &player->mistakes[i]);
    }
    analysis_free(&analysis);
}

/* Such as "T in columns 1-3, from row 2". Both count from 1. */
static struct words describe_place(char kind, const struct hint_cell cells[SHAPE_CELLS])
{
    struct hint_cell least = cells[0];
    int32_t right = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        least = (struct hint_cell){min_int(least.x, cells[i].x), min_int(least.y, cells[i].y)};
        right = max_int(right, cells[i].x);
    }
    return words_of("%c in columns %d-%d, from row %d", kind, least.x + 1, right + 1, least.y + 1);
}

static void write_player(const struct player_report *player, struct buffer *out)
{
    buffer_print(out, "%s: %s\n", player->name,
                 phrase_words(player->analysed > 0 ? PHRASE(accuracy, NUMBER(player->accuracy))
                                                   : PHRASE(nothing_to_analyse))
                     .text);
    if (player->pieces > player->analysed) {
        buffer_print(out, "  %s\n",
                     phrase_words(PHRASE(partly_analysed, NUMBER(player->analysed))).text);
    }
    for (int i = 0; i < player->mistake_count; i++) {
        const struct mistake *mistake = &player->mistakes[i];
        buffer_print(out, "  Piece %d, at %s, lost %d. %s\n    Played: %s. Better: %s.\n",
                     mistake->piece, figure_clock(mistake->tick).text, mistake->loss,
                     mistake->reason, describe_place(mistake->played_kind, mistake->played).text,
                     describe_place(mistake->better_kind, mistake->better).text);
    }
}

static bool print_report(const struct report *report, bool as_json)
{
    struct buffer out = {0};
    if (as_json) {
        cJSON *object = cJSON_CreateObject();
        schema_write(report_fields, report, object);
        json_print_and_delete(object, &out);
        buffer_append_text(&out, "\n");
    } else {
        buffer_print(&out, "%s%s", report->cut ? sentence_texts[SAY_analysed_until_cut] : "",
                     report->cut ? "\n" : "");
        for (int seat = 0; seat < report->count; seat++) {
            write_player(&report->players[seat], &out);
        }
    }
    const bool printed = fputs(out.bytes, stdout) != EOF && fflush(stdout) != EOF;
    buffer_free(&out);
    return printed;
}

bool replay_analysis_print(const char *path, bool as_json, struct failure *why)
{
    if (replay_dir_is_unfinished(path)) {
        return FAIL(why, "%s: %s", path, sentence_texts[SAY_still_played]);
    }
    struct replay replay;
    bool done = replay_runner_load(path, &replay, why);
    if (done) {
        struct report report = {.count = replay.first.header.setup.seat_count,
                                .cut = !replay.end_line};
        report.players = must_alloc((size_t)report.count, sizeof *report.players);
        for (int seat = 0; seat < report.count; seat++) {
            analyse_seat(&replay, seat, &report.players[seat]);
        }
        done = print_report(&report, as_json) ||
               FAIL(why, "cannot write the analysis: %s", strerror(errno));
        free(report.players);
    }
    replay_free(&replay);
    return done;
}
