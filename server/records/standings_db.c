#include "server/records/standings_db.h"

#include <math.h>

#include "common/name.h"
#include "server/database/columns.h"
#include "server/database/rating.h"
#include "server/records/past_events.h"
#include "server/support/limits.h"
#include "server/support/name_skeleton.h"

enum {
    BESTS_PER_GAME = 20
};

/* True if the last rated round is over ?1 seconds away, in either direction: clocks can be wrong.
 */
#define EVENING_IS_OVER "abs((SELECT max(played) FROM tonight) - strftime('%s')) > ?1"

static double rating_of(struct database *database, const char *name)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT rating FROM players WHERE key = ?", "k", name);
    return database_step(database, row) ? sqlite3_column_double(row, 0) : (double)RATING_START;
}

static void add_placing(struct database *database, struct record_line *line, double before,
                        double rating)
{
    const struct placing *placing = &line->placing;
    line->rating = (int32_t)lround(rating);
    line->rating_change = line->rating - (int32_t)lround(before);
    database_run(database,
                 "INSERT INTO players VALUES (?1, ?2, ?3, 1, ?4, ?5, ?6, ?7)"
                 " ON CONFLICT (key) DO UPDATE SET name = ?2, rating = ?3,"
                 " rounds = rounds + 1, wins = wins + ?4, pieces = pieces + ?5,"
                 " attack = attack + ?6, ticks = ticks + ?7",
                 "ktdiiii", placing->name, placing->name, rating, (int32_t)placing->won,
                 placing->pieces, placing->attack, placing->ticks);
    database_run(database,
                 "INSERT INTO tonight VALUES (?1, ?2, 1, ?3, ?4, strftime('%s'))"
                 " ON CONFLICT (key) DO UPDATE SET name = ?2, rounds = rounds + 1,"
                 " wins = wins + ?3, change = change + ?4, played = strftime('%s')",
                 "ktii", placing->name, placing->name, (int32_t)placing->won, line->rating_change);
}

static void add_versus(struct database *database, struct round_record *record)
{
    database_run(database, "DELETE FROM tonight WHERE " EVENING_IS_OVER, "i",
                 (int32_t)EVENING_GAP_SECONDS);
    struct rated players[ROOM_PLAYERS_MAX] = {0};
    for (int i = 0; i < record->count; i++) {
        const struct record_line *line = &record->lines[i];
        players[i] = (struct rated){rating_of(database, line->seat.name), line->placing.place,
                                    line->seat.team};
    }
    for (int i = 0; i < record->count; i++) {
        add_placing(database, &record->lines[i], players[i].rating,
                    players[i].rating + rating_change(players, record->count, i));
    }
}

bool standings_db_find_best(struct database *database, struct best *best, struct figures *figures)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT score, lines, ticks, splits FROM bests"
                       " WHERE key = ? AND rules = ? AND mode = ? AND goal = ?",
                       "ktti", best->name, best->game.rules, best->game.mode, best->goal);
    const bool found = database_step(database, row);
    if (found) {
        best->score = column_number(row, 0);
        best->lines = column_number(row, 1);
        best->ticks = column_number(row, 2);
        figures->split_count = column_splits(row, 3, figures->splits);
    }
    return found;
}

static void add_solo(struct database *database, const struct round_record *record,
                     struct record_line *line)
{
    const struct best best = round_record_best(record, line);
    const bool by_time = mode_table[record->mode].ranked_by_time;
    struct best old = best;
    line->previous = (struct maybe){0};
    if (standings_db_find_best(database, &old, &(struct figures){0})) {
        line->previous = SOME(by_time ? old.ticks : old.score);
    }

    const bool faster = !line->previous.given || best.ticks < line->previous.value;
    line->set_best = by_time ? line->placing.finished && faster
                             : !line->placing.forfeit && best.score > line->previous.value;
    if (line->set_best) {
        database_run(database,
                     "REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))",
                     "ktttiiiitt", best.name, best.game.rules, best.game.mode, best.name,
                     best.score, best.lines, best.ticks, best.goal,
                     column_of_splits(&line->placing.figures).text, record->replay);
    }
}

void standings_db_add(struct database *database, struct round_record *record)
{
    if (!record->ranked) {
        return;
    }
    if (mode_table[record->mode].battle) {
        add_versus(database, record);
        return;
    }
    for (int i = 0; i < record->count; i++) {
        add_solo(database, record, &record->lines[i]);
    }
}

static bool has_standings_like(struct database *database, const char *name)
{
    const uint64_t skeleton = name_skeleton_hash(name);
    sqlite3_stmt *row =
        database_query(database, "SELECT name FROM players UNION ALL SELECT name FROM bests", "");
    bool found = false;
    while (!found && database_step(database, row)) {
        found = name_skeleton_hash(database_text(row, 0)) == skeleton;
    }
    return found;
}

enum removal standings_db_remove(struct database *database, const char *name)
{
    static const char *const deletions[] = {
        "DELETE FROM players WHERE key = ?",
        "DELETE FROM bests WHERE key = ?",
        "DELETE FROM tonight WHERE key = ?",
        "DELETE FROM event_places WHERE key = ?",
        "DELETE FROM runs WHERE history IN (SELECT id FROM histories WHERE key = ?)",
        "DELETE FROM histories WHERE key = ?",
        "DELETE FROM puzzles WHERE key = ?",
    };
    bool found = false;
    for (int i = 0; i < COUNT_OF(deletions); i++) {
        database_run(database, deletions[i], "k", name);
        found |= !database->failed && sqlite3_changes(database->handle) > 0;
    }
    if (!found || has_standings_like(database, name)) {
        return found ? REMOVED_ROWS : REMOVED_NOTHING;
    }
    database_run(database, "DELETE FROM owners WHERE likeness = ?", "t",
                 name_skeleton_of(name).text);
    return REMOVED_WITH_OWNER;
}

static int32_t list_players(struct database *database, struct standing *players,
                            struct message_memory *memory)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT name, rating, rounds, wins, pieces * 100.0 * ?1 / ticks, attack * "
                       "600.0 * ?1 / ticks"
                       " FROM players ORDER BY rating DESC, key LIMIT ?2",
                       "ii", (int32_t)TICKS_PER_SECOND, (int32_t)LISTED_STANDINGS_MAX);
    int32_t count = 0;
    while (database_step(database, row)) {
        players[count++] = (struct standing){column_name(row, 0, memory), column_number(row, 1),
                                             column_number(row, 2),       column_number(row, 3),
                                             column_number(row, 4),       column_number(row, 5)};
    }
    return count;
}

/* Adds one game's bests to a list that has `count` so far. Returns its new count. */
static int32_t list_bests(struct database *database, enum mode mode, struct best best,
                          struct best *bests, int32_t count, struct message_memory *memory)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT name, score, lines, ticks FROM bests WHERE rules = ? AND mode = ? AND goal = ?"
        " ORDER BY CASE WHEN ? THEN ticks ELSE -score END, key LIMIT ?",
        "ttiii", best.game.rules, best.game.mode, best.goal,
        (int32_t)mode_table[mode].ranked_by_time,
        (int32_t)min_int(BESTS_PER_GAME, LISTED_BESTS_MAX - count));
    while (database_step(database, row)) {
        best.name = column_name(row, 0, memory);
        best.score = column_number(row, 1);
        best.lines = column_number(row, 2);
        best.ticks = column_number(row, 3);
        bests[count++] = best;
    }
    return count;
}

/* Adds a mode's bests to the reply, whose two lists these are. */
static void list_mode(struct database *database, enum rules rules, enum mode mode,
                      struct best *bests, struct best *goal_bests, struct reply *reply)
{
    struct best best = {.game = game_names(rules, mode), .goal = mode_goal(mode, 0)};
    reply->standings.best_count =
        list_bests(database, mode, best, bests, reply->standings.best_count, &reply->memory);
    for (int i = 0; i < MODE_GOALS; i++) {
        best.goal = mode_table[mode].goals[i];
        if (!mode_goal_is_usual(mode, best.goal)) {
            reply->standings.goal_best_count = list_bests(
                database, mode, best, goal_bests, reply->standings.goal_best_count, &reply->memory);
        }
    }
}

static int32_t list_tonight(struct database *database, struct evening_standing *players,
                            struct message_memory *memory)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT name, rounds, wins, change FROM tonight WHERE NOT " EVENING_IS_OVER
                       " ORDER BY wins DESC, change DESC, key LIMIT ?2",
                       "ii", (int32_t)EVENING_GAP_SECONDS, (int32_t)LISTED_STANDINGS_MAX);
    int32_t count = 0;
    while (database_step(database, row)) {
        players[count++] =
            (struct evening_standing){column_name(row, 0, memory), column_number(row, 1),
                                      column_number(row, 2), sqlite3_column_int(row, 3)};
    }
    return count;
}

void standings_db_list(struct database *database, struct buffer *out)
{
    struct standing players[LISTED_STANDINGS_MAX];
    struct best bests[LISTED_BESTS_MAX];
    struct best goal_bests[LISTED_BESTS_MAX];
    struct evening_standing tonight[LISTED_STANDINGS_MAX];
    struct past_tournament tournaments[RECENT_TOURNAMENTS_MAX];
    struct reply reply = {.type = REPLY_STANDINGS,
                          .standings = {.players = players,
                                        .bests = bests,
                                        .goal_bests = goal_bests,
                                        .tonight = tonight,
                                        .tournaments = tournaments}};
    reply.standings.tonight_count = list_tonight(database, tonight, &reply.memory);
    reply.standings.tournament_count =
        past_events_list(database, tournaments, RECENT_TOURNAMENTS_MAX, &reply.memory);
    const struct season_info season = past_events_season(database, 0, &reply.memory);
    reply.standings.season = season.count > 0 ? season : (struct season_info){0};
    reply.standings.player_count = list_players(database, players, &reply.memory);
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
            list_mode(database, rules, mode, bests, goal_bests, &reply);
        }
    }
    reply_encode(&reply, out);
    reply_free(&reply);
}
