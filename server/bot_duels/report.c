#include "server/bot_duels/report.h"

#include <inttypes.h>
#include <math.h>

#include "common/util/text.h"
#include "protocol/schema/json.h"

enum {
    BAR_COLUMNS = 20
};

static double ratio(double part, int64_t whole)
{
    return whole > 0 ? part / (double)whole : 0;
}

static double game_seconds(const struct arena_score *score)
{
    return (double)score->ticks / (double)TICKS_PER_SECOND;
}

/* Wilson's score interval, which also holds for few rounds and for shares near 0 or 1. */
struct win_interval arena_report_interval(int64_t wins, int64_t rounds)
{
    const double z = 1.96;
    const double weight = (double)rounds + z * z;
    const double middle = ((double)wins + z * z / 2) / weight;
    const double variance = ratio((double)wins * (double)(rounds - wins), rounds);
    const double margin = z * sqrt(variance + z * z / 4) / weight;
    return (struct win_interval){fmax(middle - margin, 0), fmin(middle + margin, 1)};
}

void arena_report_progress(const struct arena_report *report, struct buffer *out)
{
    const struct arena_terms *terms = report->terms;
    const struct arena_score *score = &report->score;
    buffer_append_text(out, "[");
    for (int column = 0; column < BAR_COLUMNS; column++) {
        buffer_append_text(out, column < score->rounds * BAR_COLUMNS / terms->rounds ? "#" : ".");
    }
    buffer_print(out, "] %" PRId64 "/%d", score->rounds, terms->rounds);
    if (score->rounds > 0) {
        const long left =
            lround(ratio(report->seconds, score->rounds) * (double)(terms->rounds - score->rounds));
        buffer_print(out, ", %ld:%02ld left", left / 60, left % 60);
    }
    buffer_print(out, "  %s %" PRId64 "-%" PRId64 " %s", terms->sides[0].label,
                 score->sides[0].wins, score->sides[1].wins, terms->sides[1].label);
}

static void print_side(const struct arena_report *report, int side, struct buffer *out)
{
    const char *label = report->terms->sides[side].label;
    const struct side_score *score = &report->score.sides[side];
    const struct win_interval interval = arena_report_interval(score->wins, report->score.rounds);
    buffer_print(out, "%s%*s %6" PRId64 " %5.1f%%  %3.0f%% to %3.0f%% %13.3f %9" PRId64, label,
                 max_int(PLAYER_NAME_COLUMNS_MAX - text_width(label), 0), "", score->wins,
                 100 * ratio((double)score->wins, report->score.rounds), 100 * interval.low,
                 100 * interval.high, ratio((double)score->attack, score->pieces), score->forfeits);
    if (score->timed_pieces > 0) {
        buffer_print(out, " %7.2f ms\n", 1000 * ratio(score->cpu_seconds, score->timed_pieces));
    } else {
        buffer_print(out, " %10s\n", "unknown");
    }
    if (score->program[0]) {
        buffer_print(out, "  (%s)\n", score->program);
    }
}

void arena_report_text(const struct arena_report *report, struct buffer *out)
{
    const struct arena_score *score = &report->score;
    buffer_print(out, "Rounds: %" PRId64 " of %d, from seed %" PRIu64 ", at %d pieces a minute. ",
                 score->rounds, report->terms->rounds, report->terms->seed, report->terms->pace);
    buffer_print(out, "Draws: %" PRId64 ".\n%.1f minutes of play took %.1f s.\n\n", score->draws,
                 game_seconds(score) / 60, report->seconds);
    buffer_print(out, "%-*s   Wins  Share  95%% interval  Attack/piece  Forfeits  CPU/piece\n",
                 PLAYER_NAME_COLUMNS_MAX, "Bot");
    for (int side = 0; side < ARENA_SIDES; side++) {
        print_side(report, side, out);
    }
}

static cJSON *rounded(double value)
{
    return cJSON_CreateNumber(round(value * 10000) / 10000);
}

static cJSON *text_or_null(const char *text)
{
    return text && *text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

static cJSON *describe_side(const struct arena_report *report, int side)
{
    const struct side_score *score = &report->score.sides[side];
    const struct win_interval interval = arena_report_interval(score->wins, report->score.rounds);
    cJSON *bounds = cJSON_CreateArray();
    cJSON_AddItemToArray(bounds, rounded(interval.low));
    cJSON_AddItemToArray(bounds, rounded(interval.high));
    cJSON *bot = cJSON_CreateObject();
    json_add(bot, "name", cJSON_CreateString(report->terms->sides[side].name));
    json_add(bot, "program", text_or_null(score->program));
    json_add(bot, "wins", cJSON_CreateNumber((double)score->wins));
    json_add(bot, "interval", bounds);
    json_add(bot, "pieces", cJSON_CreateNumber((double)score->pieces));
    json_add(bot, "attack", cJSON_CreateNumber((double)score->attack));
    json_add(bot, "forfeits", cJSON_CreateNumber((double)score->forfeits));
    json_add(bot, "cpu_ms_per_piece",
             score->timed_pieces > 0
                 ? rounded(1000 * ratio(score->cpu_seconds, score->timed_pieces))
                 : cJSON_CreateNull());
    return bot;
}

void arena_report_json(const struct arena_report *report, struct buffer *out)
{
    cJSON *bots = cJSON_CreateArray();
    for (int side = 0; side < ARENA_SIDES; side++) {
        cJSON_AddItemToArray(bots, describe_side(report, side));
    }
    cJSON *all = cJSON_CreateObject();
    json_add(all, "rounds", cJSON_CreateNumber((double)report->score.rounds));
    json_add(all, "draws", cJSON_CreateNumber((double)report->score.draws));
    json_add(all, "bots", bots);
    json_add(all, "game_seconds", rounded(game_seconds(&report->score)));
    json_add(all, "seconds", rounded(report->seconds));
    json_add(all, "stopped", text_or_null(report->stopped));
    json_print_and_delete(all, out);
    buffer_append_text(out, "\n");
}
