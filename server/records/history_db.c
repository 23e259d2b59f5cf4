#include "server/records/history_db.h"

#include <string.h>

#include "common/name.h"
#include "server/database/columns.h"

#define ENDED_AS_UTC "strftime('%Y-%m-%dT%H:%M:%SZ', ended, 'unixepoch')"

/* Where a history stands after its last run. All 0 if it has none. */
struct ending {
    int32_t runs, best;
    double total;
};

static struct ending ending_of(struct database *database, int32_t history)
{
    struct ending ending = {0};
    sqlite3_stmt *row = database_query(
        database,
        "SELECT number, best, total FROM runs WHERE history = ? ORDER BY number DESC LIMIT 1", "i",
        history);
    if (database_step(database, row)) {
        ending = (struct ending){min_int(column_number(row, 0), INT32_MAX - 1),
                                 column_number(row, 1), sqlite3_column_double(row, 2)};
    }
    return ending;
}

/* Makes the history if it is new, marks it as the last played, and returns its id. The mark, in
 * days, is later than the name's others even if the clock has stood still or been set back. */
static int32_t open_history(struct database *database, const char *name, const char *rules,
                            const char *mode, int32_t goal, int32_t unranked)
{
    database_run(database,
                 "INSERT INTO histories"
                 " VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, max(julianday('now'),"
                 "  (SELECT ifnull(max(played), 0) + 1e-8"
                 "   FROM histories WHERE key = ?1)))"
                 " ON CONFLICT (key, rules, mode, goal, unranked)"
                 " DO UPDATE SET name = ?6, played = excluded.played",
                 "kttiit", name, rules, mode, goal, unranked, name);
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id FROM histories WHERE key = ? AND rules = ?"
                                       " AND mode = ? AND goal = ? AND unranked = ?",
                                       "kttii", name, rules, mode, goal, unranked);
    return database_step(database, row) ? sqlite3_column_int(row, 0) : 0;
}

static int32_t result_of(enum measure measure, const struct placing *placing)
{
    if (measure == MEASURE_APM_X10) {
        const double minutes =
            max_int(placing->ticks, TICKS_PER_SECOND) / (60 * (double)TICKS_PER_SECOND);
        return column_clamp(10.0 * placing->attack / minutes);
    }
    return measure == MEASURE_TICKS ? placing->ticks : placing->score;
}

static void add_run(struct database *database, int32_t history, enum measure measure,
                    int32_t result, const struct placing *placing, const char *replay)
{
    const struct ending before = ending_of(database, history);
    const bool is_best = before.runs == 0 || measure_prefers(measure, result, before.best);
    const struct figures *figures = &placing->figures;
    database_run(database,
                 "REPLACE INTO runs VALUES"
                 " (?, ?, strftime('%s'), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))",
                 "iiidiiiiiiiiiiitt", history, before.runs + 1, result, before.total + result,
                 is_best ? result : before.best, placing->score, placing->lines, placing->ticks,
                 placing->pieces, placing->attack, figures->keys, figures->finesse_faults,
                 figures->quads, figures->t_spins, figures->longest_combo,
                 column_of_splits(figures).text, replay);
}

void history_db_add(struct database *database, const struct round_record *record)
{
    for (int i = 0; i < record->count; i++) {
        if (record->lines[i].is_run) {
            const struct placing *placing = &record->lines[i].placing;
            const enum measure measure = measure_of(record->mode);
            const int32_t history =
                open_history(database, placing->name, rules_names[record->rules],
                             mode_names[record->mode], record->goal, !record->ranked);
            add_run(database, history, measure, result_of(measure, placing), placing, "");
        }
    }
}

void history_db_add_accuracy(struct database *database, enum rules rules,
                             const struct placing *placing, const char *replay, int32_t accuracy)
{
    const int32_t history =
        open_history(database, placing->name, rules_names[rules], ACCURACY_MODE, 0, 0);
    sqlite3_stmt *row = database_query(
        database, "SELECT 1 FROM runs WHERE history = ? AND replay = ?", "it", history, replay);
    if (!database_step(database, row)) {
        add_run(database, history, MEASURE_ACCURACY, accuracy, placing, replay);
    }
}

static void list_points(struct database *database, int32_t history, struct history_game *game,
                        struct message_memory *memory)
{
    const int32_t wanted = min_int(game->runs, HISTORY_POINTS_MAX);
    struct history_point *points = message_memory_alloc(memory, (size_t)wanted, sizeof *points);
    sqlite3_stmt *row = database_query(
        database,
        "WITH RECURSIVE point(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM point WHERE n < ?3)"
        " SELECT number, best, total FROM point CROSS JOIN runs"
        " WHERE history = ?1 AND number = n * ?2 / ?3 ORDER BY n",
        "iii", history, game->runs, wanted);
    struct ending before = {0};
    while (game->point_count < wanted && database_step(database, row)) {
        const struct ending at = {column_number(row, 0), column_number(row, 1),
                                  sqlite3_column_double(row, 2)};
        const double mean = (at.total - before.total) / (at.runs - before.runs);
        points[game->point_count++] = (struct history_point){at.runs, column_clamp(mean), at.best};
        before = at;
    }
    game->points = points;
}

static const char *date_in(sqlite3_stmt *row, int column, struct message_memory *memory)
{
    return *database_text(row, column) ? column_name(row, column, memory) : NULL;
}

static struct history_run run_in(sqlite3_stmt *row, struct message_memory *memory)
{
    struct history_run run = {
        .run = column_number(row, 0),
        .ended = date_in(row, 1, memory),
        .result = column_number(row, 2),
        .score = column_number(row, 3),
        .lines = column_number(row, 4),
        .ticks = column_number(row, 5),
        .pieces = column_number(row, 6),
        .attack = column_number(row, 7),
        .figures = {.keys = column_number(row, 8),
                    .finesse_faults = column_number(row, 9),
                    .quads = column_number(row, 10),
                    .t_spins = column_number(row, 11),
                    .longest_combo = column_number(row, 12)},
    };
    run.figures.split_count = column_splits(row, 13, run.figures.splits);
    return run;
}

static void list_recent(struct database *database, int32_t history, struct history_game *game,
                        struct message_memory *memory)
{
    struct history_run *runs = message_memory_alloc(memory, HISTORY_RECENT_MAX, sizeof *runs);
    sqlite3_stmt *row = database_query(
        database,
        "SELECT number, " ENDED_AS_UTC ", result, score, lines, ticks, pieces, attack, keys,"
        " finesse_faults, quads, t_spins, longest_combo, splits"
        " FROM runs WHERE history = ? AND number >= 1 ORDER BY number DESC LIMIT ?",
        "ii", history, (int32_t)HISTORY_RECENT_MAX);
    double total = 0;
    while (database_step(database, row)) {
        struct history_run *run = &runs[game->recent_count++];
        *run = run_in(row, memory);
        run->best = run->result == game->best;
        total += run->result;
    }
    game->recent = runs;
    game->average = column_clamp(total / max_int(game->recent_count, 1));
}

static const char *first_date(struct database *database, int32_t history,
                              struct message_memory *memory)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT " ENDED_AS_UTC " FROM runs"
                       " WHERE history = ? AND ended NOT NULL ORDER BY number LIMIT 1",
                       "i", history);
    return database_step(database, row) ? date_in(row, 0, memory) : NULL;
}

/* Returns false for a history that has no runs, or whose mode this release does not know. */
static bool sum_up(struct database *database, sqlite3_stmt *row, struct history_game *game,
                   struct message_memory *memory)
{
    const int32_t history = sqlite3_column_int(row, 0);
    const int mode = names_find(mode_names, database_text(row, 2));
    const struct ending ending = ending_of(database, history);
    const bool is_accuracy = strcmp(database_text(row, 2), ACCURACY_MODE) == 0;
    if ((mode < 0 && !is_accuracy) || ending.runs == 0) {
        return false;
    }
    *game = (struct history_game){
        .rules = column_name(row, 1, memory),
        .mode = column_name(row, 2, memory),
        .goal = column_number(row, 3),
        .unranked = column_number(row, 4) != 0,
        .measure = is_accuracy ? MEASURE_ACCURACY : measure_of((enum mode)mode),
        .runs = ending.runs,
        .best = ending.best,
        .since = first_date(database, history, memory),
    };
    list_points(database, history, game, memory);
    list_recent(database, history, game, memory);
    return true;
}

static int32_t list_games(struct database *database, const char *name, struct history_game *games,
                          struct message_memory *memory)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id, rules, mode, goal, unranked FROM histories"
                                       " WHERE key = ? ORDER BY played DESC, id DESC LIMIT ?",
                                       "ki", name, (int32_t)HISTORY_GAMES_MAX);
    int32_t count = 0;
    while (database_step(database, row)) {
        count += sum_up(database, row, &games[count], memory);
    }
    return count;
}

static int32_t list_names(struct database *database, const char **names,
                          struct message_memory *memory)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT name, max(played) FROM histories GROUP BY key ORDER BY 2 DESC, key LIMIT ?", "i",
        (int32_t)HISTORY_NAMES_MAX);
    int32_t count = 0;
    while (database_step(database, row)) {
        names[count++] = column_name(row, 0, memory);
    }
    return count;
}

void history_db_list(struct database *database, const char *name, bool with_names,
                     struct buffer *out)
{
    struct history_game games[HISTORY_GAMES_MAX];
    const char *names[HISTORY_NAMES_MAX];
    struct reply reply = {.type = REPLY_HISTORY,
                          .history = {.name = name, .games = games, .names = names}};
    reply.history.game_count = list_games(database, name, games, &reply.memory);
    reply.history.name_count = with_names ? list_names(database, names, &reply.memory) : 0;
    reply_encode(&reply, out);
    reply_free(&reply);
}
