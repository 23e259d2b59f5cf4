#include "client/model/labels.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

struct words label_game(struct game_names game, int32_t goal)
{
    return words_of("%s%s%s%s%s", game.rules, *game.rules ? " " : "", game.mode,
                    goal > 0 ? " " : "", goal > 0 ? figure_count(goal).text : "");
}

struct words label_history(const struct history_game *game)
{
    const bool usual = strcmp(game->rules, rules_names[settings_default().rules]) == 0;
    const struct game_names names = {usual ? "" : game->rules, game->mode};
    return words_of("%s%s", label_game(names, game->goal).text, game->unranked ? " unranked" : "");
}

/* POSIX has no way to read a time as UTC, so it is read as local and the zone's offset undone. */
static time_t from_utc(struct tm parts)
{
    const time_t misread = mktime(&parts);
    return gmtime_r(&misread, &parts) ? misread + (misread - mktime(&parts)) : misread;
}

static bool read_time(const char *utc, struct tm *local)
{
    struct tm parts = {0};
    if (!utc || !strptime(utc, "%Y-%m-%dT%H:%M:%SZ", &parts)) {
        return false;
    }
    const time_t time = from_utc(parts);
    return localtime_r(&time, local) != NULL;
}

struct words label_time(const char *utc)
{
    struct words figure = {""};
    struct tm local;
    if (read_time(utc, &local)) {
        strftime(figure.text, sizeof figure.text, "%b %d %H:%M", &local);
    }
    return figure;
}

struct words label_date(const char *utc)
{
    struct words figure = {""};
    struct tm local;
    if (read_time(utc, &local)) {
        strftime(figure.text, sizeof figure.text, "%Y-%m-%d", &local);
    }
    return figure;
}

struct words label_result(enum measure measure, int32_t result)
{
    if (measure != MEASURE_APM_X10) {
        return measure == MEASURE_TICKS ? figure_stopwatch(result) : figure_count(result);
    }
    return words_of("%d.%d apm", result / 10, result % 10);
}

struct words label_best(const struct best *best)
{
    const int mode = names_find(mode_names, best->game.mode);
    if (mode >= 0) {
        return figure_record((enum mode)mode,
                             mode_table[mode].ranked_by_time ? best->ticks : best->score);
    }
    return words_of("%s in %s", figure_count(best->score).text, figure_stopwatch(best->ticks).text);
}
