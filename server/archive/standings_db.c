#include "server/archive/standings_db.h"

#include <math.h>
#include <stdlib.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/archive/rating.h"
#include "server/support/limits.h"

/* True once the last rated round is ?1 seconds old. */
#define EVENING_IS_OVER "(SELECT max(played) FROM tonight) + ?1 < strftime('%s') + 0"

static bool counts(const struct setup *setup, const struct result *result)
{
    bool fair = settings_are_ranked(&setup->settings) && result->reason != END_ABORTED;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const bool spared =
            setup->seats[seat].handicap > 0 && mode_table[setup->settings.mode].battle;
        fair &= !setup->seats[seat].bot && !spared;
    }
    return fair;
}

struct tally *tally_of(const struct setup *setup, const struct result *result)
{
    if (!counts(setup, result)) {
        return NULL;
    }
    struct tally *tally =
        must_alloc(1, sizeof *tally + (size_t)result->ranking_count * sizeof *tally->lines);
    tally->rules = setup->settings.rules;
    tally->mode = setup->settings.mode;
    tally->round = result->round;
    tally->count = result->ranking_count;
    for (int i = 0; i < tally->count; i++) {
        struct tally_line *line = &tally->lines[i];
        line->placing = result->ranking[i];
        line->seat = setup->seats[setup_find_seat(setup, line->placing.id)];
        line->placing.name = line->seat.name;
    }
    return tally;
}

static double rating_of(struct database *database, const char *name)
{
    char key[FOLDED_NAME_SIZE];
    name_fold(name, key);
    sqlite3_stmt *row =
        database_query(database, "SELECT rating FROM players WHERE key = ?", "t", key);
    const double rating =
        database_step(database, row) ? sqlite3_column_double(row, 0) : (double)RATING_START;
    sqlite3_finalize(row);
    return rating;
}

static void add_placing(struct database *database, struct tally_line *line, double before,
                        double rating)
{
    const struct placing *placing = &line->placing;
    line->rating = (int32_t)lround(rating);
    line->rating_change = line->rating - (int32_t)lround(before);
    char key[FOLDED_NAME_SIZE];
    name_fold(placing->name, key);
    database_run(database,
                 database_query(database,
                                "INSERT INTO players VALUES (?1, ?2, ?3, 1, ?4, ?5, ?6, ?7)"
                                " ON CONFLICT (key) DO UPDATE SET name = ?2, rating = ?3,"
                                " rounds = rounds + 1, wins = wins + ?4, pieces = pieces + ?5,"
                                " attack = attack + ?6, ticks = ticks + ?7",
                                "ttdiiii", key, placing->name, rating, (int32_t)placing->won,
                                placing->pieces, placing->attack, placing->ticks));
    database_run(database,
                 database_query(database,
                                "INSERT INTO tonight VALUES (?1, ?2, 1, ?3, ?4, strftime('%s'))"
                                " ON CONFLICT (key) DO UPDATE SET name = ?2, rounds = rounds + 1,"
                                " wins = wins + ?3, change = change + ?4, played = strftime('%s')",
                                "ttii", key, placing->name, (int32_t)placing->won,
                                line->rating_change));
}

static void add_versus(struct database *database, struct tally *tally)
{
    database_run(database, database_query(database, "DELETE FROM tonight WHERE " EVENING_IS_OVER,
                                          "i", (int32_t)EVENING_GAP_SECONDS));
    struct rated players[ROOM_PLAYERS_MAX] = {0};
    for (int i = 0; i < tally->count; i++) {
        const struct tally_line *line = &tally->lines[i];
        players[i] = (struct rated){rating_of(database, line->seat.name), line->placing.place,
                                    line->seat.team};
    }
    for (int i = 0; i < tally->count; i++) {
        add_placing(database, &tally->lines[i], players[i].rating,
                    players[i].rating + rating_change(players, tally->count, i));
    }
}

struct best tally_best(const struct tally *tally, const struct tally_line *line)
{
    const struct placing *placing = &line->placing;
    return (struct best){.name = placing->name,
                         .rules = tally->rules,
                         .mode = tally->mode,
                         .score = placing->score,
                         .lines = placing->lines,
                         .ticks = placing->ticks};
}

static void add_solo(struct database *database, const struct tally *tally, struct tally_line *line)
{
    const struct best best = tally_best(tally, line);
    const bool by_time = mode_table[best.mode].ranked_by_time;
    const char *rules = rules_names[best.rules];
    const char *mode = mode_names[best.mode];
    char key[FOLDED_NAME_SIZE];
    name_fold(best.name, key);
    sqlite3_stmt *row = database_query(
        database, "SELECT score, ticks FROM bests WHERE key = ? AND rules = ? AND mode = ?", "ttt",
        key, rules, mode);
    line->previous = database_step(database, row)
                         ? SOME(max_int(0, sqlite3_column_int(row, by_time ? 1 : 0)))
                         : (struct maybe){0};
    sqlite3_finalize(row);

    const bool faster = !line->previous.given || best.ticks < line->previous.value;
    line->set_best = by_time ? line->placing.finished && faster
                             : !line->placing.forfeit && best.score > line->previous.value;
    if (line->set_best) {
        database_run(database,
                     database_query(database, "REPLACE INTO bests VALUES (?, ?, ?, ?, ?, ?, ?)",
                                    "ttttiii", key, rules, mode, best.name, best.score, best.lines,
                                    best.ticks));
    }
}

void standings_db_add(struct database *database, struct tally *tally)
{
    if (mode_table[tally->mode].battle) {
        add_versus(database, tally);
        return;
    }
    for (int i = 0; i < tally->count; i++) {
        add_solo(database, tally, &tally->lines[i]);
    }
}

/* Anyone can edit the file, so what comes out of it is made fit for the wire. */

static const char *name_in(sqlite3_stmt *row, int column, struct message_memory *memory)
{
    char *name = message_memory_alloc(memory, NAME_BYTES_MAX + 1, 1);
    text_copy_safe(name, NAME_BYTES_MAX + 1, database_text(row, column));
    return name;
}

static int32_t number_in(sqlite3_stmt *row, int column)
{
    return (int32_t)lround(fmax(0, fmin(sqlite3_column_double(row, column), INT32_MAX)));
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
        players[count++] =
            (struct standing){name_in(row, 0, memory), number_in(row, 1), number_in(row, 2),
                              number_in(row, 3),       number_in(row, 4), number_in(row, 5)};
    }
    sqlite3_finalize(row);
    return count;
}

/* Each race under each rule set has an equal share of the list. */
static int32_t bests_per_game(void)
{
    int races = 0;
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        races += !mode_table[mode].battle;
    }
    return LISTED_BESTS_MAX / (RULES_COUNT * max_int(races, 1));
}

static int32_t list_bests(struct database *database, enum rules rules, enum mode mode,
                          struct best *bests, struct message_memory *memory)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT name, score, lines, ticks FROM bests WHERE rules = ? AND mode = ?"
                       " ORDER BY CASE WHEN ? THEN ticks ELSE -score END, key LIMIT ?",
                       "ttii", rules_names[rules], mode_names[mode],
                       (int32_t)mode_table[mode].ranked_by_time, bests_per_game());
    int32_t count = 0;
    while (database_step(database, row)) {
        bests[count++] = (struct best){.name = name_in(row, 0, memory),
                                       .rules = rules,
                                       .mode = mode,
                                       .score = number_in(row, 1),
                                       .lines = number_in(row, 2),
                                       .ticks = number_in(row, 3)};
    }
    sqlite3_finalize(row);
    return count;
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
        players[count++] = (struct evening_standing){name_in(row, 0, memory), number_in(row, 1),
                                                     number_in(row, 2), sqlite3_column_int(row, 3)};
    }
    sqlite3_finalize(row);
    return count;
}

static int32_t list_tournaments(struct database *database, struct past_tournament *tournaments,
                                struct message_memory *memory)
{
    sqlite3_stmt *row =
        database_query(database,
                       "SELECT name, format, ended, winner, entrants FROM tournaments"
                       " ORDER BY ended DESC, rowid DESC LIMIT ?",
                       "i", (int32_t)LISTED_TOURNAMENTS_MAX);
    int32_t count = 0;
    while (database_step(database, row)) {
        tournaments[count++] = (struct past_tournament){
            name_in(row, 0, memory), name_in(row, 1, memory), name_in(row, 2, memory),
            name_in(row, 3, memory), number_in(row, 4)};
    }
    sqlite3_finalize(row);
    return count;
}

void standings_db_list(struct database *database, const struct dialect *dialect, struct buffer *out)
{
    struct standing players[LISTED_STANDINGS_MAX];
    struct best bests[LISTED_BESTS_MAX];
    struct evening_standing tonight[LISTED_STANDINGS_MAX];
    struct past_tournament tournaments[LISTED_TOURNAMENTS_MAX];
    struct reply reply = {
        .type = REPLY_STANDINGS,
        .standings = {
            .players = players, .bests = bests, .tonight = tonight, .tournaments = tournaments}};
    reply.standings.tonight_count = list_tonight(database, tonight, &reply.memory);
    reply.standings.tournament_count = list_tournaments(database, tournaments, &reply.memory);
    reply.standings.player_count = list_players(database, players, &reply.memory);
    int32_t *count = &reply.standings.best_count;
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
            if (!mode_table[mode].battle) {
                *count += list_bests(database, rules, mode, bests + *count, &reply.memory);
            }
        }
    }
    dialect_encode(dialect, &reply, out);
    reply_free(&reply);
}
