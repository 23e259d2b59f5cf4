#include "client/model/labels.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/language.h"

struct words label_game(struct game_names game, int32_t goal)
{
    return words_of("%s%s%s%s%s", tr(game.rules), *game.rules ? " " : "", tr(game.mode),
                    goal > 0 ? " " : "", goal > 0 ? figure_count(goal).text : "");
}

struct words label_history(const struct history_game *game)
{
    const bool usual = strcmp(game->rules, rules_names[settings_default().rules]) == 0;
    const struct game_names names = {usual ? "" : game->rules, game->mode};
    const struct words label = label_game(names, game->goal);
    return game->unranked ? tr_words("{0} unranked", label.text) : label;
}

/* POSIX has no way to read a time as UTC, so it is read as local and the zone's offset undone. */
static time_t from_utc(struct tm parts)
{
    const time_t misread = mktime(&parts);
    return gmtime_r(&misread, &parts) ? misread + (misread - mktime(&parts)) : misread;
}

/* "" for a time that cannot be read. */
static struct words in_local_time(const char *utc, bool is_date)
{
    struct words figure = {""};
    struct tm parts = {0};
    if (utc && strptime(utc, "%Y-%m-%dT%H:%M:%SZ", &parts) &&
        localtime_r(&(time_t){from_utc(parts)}, &parts)) {
        strftime(figure.text, sizeof figure.text, is_date ? "%Y-%m-%d" : "%m-%d %H:%M", &parts);
    }
    return figure;
}

struct words label_room(const char *stage, const char *name)
{
    return stage ? language_reword(stage) : words_of("%s", name);
}

struct words label_players(int32_t count)
{
    return trn_words("{0} player", "{0} players", NUMBER(count));
}

struct words label_time(const char *utc)
{
    return in_local_time(utc, false);
}

struct words label_date(const char *utc)
{
    return in_local_time(utc, true);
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
    return tr_words("{0} in {1}", figure_count(best->score).text,
                    figure_stopwatch(best->ticks).text);
}
