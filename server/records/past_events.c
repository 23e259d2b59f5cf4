#include "server/records/past_events.h"

#include <string.h>

#include "server/archive/backlog.h"
#include "server/database/columns.h"

struct event_change {
    struct db_change change;
    uint64_t key;
    char record[]; /* "" to remove it */
};

/* Whoever left without having won a match gets none. */
static int32_t points_for(int32_t place, bool took_part)
{
    static const struct {
        int32_t last_place, points;
    } bands[] = {{1, 10}, {2, 7}, {3, 5}, {4, 4}, {8, 3}, {16, 2}, {ENTRANTS_MAX, 1}};
    int band = 0;
    while (place > bands[band].last_place) {
        band++;
    }
    return took_part ? bands[band].points : 0;
}

static void add_places(struct database *database, const char *key, const cJSON *entrants)
{
    for (const cJSON *entrant = entrants->child; entrant; entrant = entrant->next) {
        const char *name = json_member(entrant, "name")->valuestring;
        const int32_t place = json_member(entrant, "place")->valueint;
        const bool took_part = !json_member(entrant, "withdrawn") || json_member(entrant, "wins");
        if (!json_member(entrant, "bot")) {
            database_run(database, "INSERT INTO event_places VALUES (?, ?, ?, ?, ?)", "tktii", key,
                         name, name, place, points_for(place, took_part));
        }
    }
}

static void add_replays(struct database *database, const char *key, const cJSON *matches)
{
    for (const cJSON *match = matches->child; match; match = match->next) {
        const cJSON *replay = NULL;
        cJSON_ArrayForEach (replay, json_member(match, "replays")) {
            database_run(database, "INSERT OR IGNORE INTO event_replays VALUES (?, ?)", "tt", key,
                         replay->valuestring);
        }
    }
}

static void add_record(struct database *database, const char *key, const char *text)
{
    cJSON *record = cJSON_Parse(text);
    const cJSON *entrants = json_member(record, "entrants");
    database_run(database,
                 "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5,"
                 " strftime('%Y-%m-%dT%H:%M:%SZ'), (SELECT max(id) FROM seasons))"
                 " ON CONFLICT (key) DO UPDATE"
                 " SET winner = ?4, season = ifnull(season, excluded.season)",
                 "tttti", key, json_member(record, "name")->valuestring,
                 json_member(record, "format")->valuestring,
                 json_member(record, "champion")->valuestring,
                 (int32_t)cJSON_GetArraySize(entrants));
    database_run(database, "INSERT INTO event_records VALUES (?, ?)", "tt", key, text);
    add_places(database, key, entrants);
    add_replays(database, key, json_member(record, "matches"));
    cJSON_Delete(record);
}

/* A server that starts adds its last tournament again, which must not undo a merging of names. */
static void write_event(struct db_change *change, struct database *database)
{
    static const char *const deletions[] = {
        "DELETE FROM event_records WHERE tournament = ?",
        "DELETE FROM event_places WHERE tournament = ?",
        "DELETE FROM event_replays WHERE tournament = ?",
    };
    const struct event_change *event = CONTAINER_OF(change, struct event_change, change);
    const struct words key = column_of_key(event->key);
    if (database_run(database, "SELECT 1 FROM event_records WHERE tournament = ? AND record = ?",
                     "tt", key.text, event->record)) {
        return;
    }
    for (int i = 0; i < COUNT_OF(deletions); i++) {
        database_run(database, deletions[i], "t", key.text);
    }
    if (event->record[0]) {
        add_record(database, key.text, event->record);
    } else {
        database_run(database, "DELETE FROM tournaments WHERE key = ?", "t", key.text);
    }
}

static void add_change(struct archive *archive, uint64_t key, const char *record)
{
    const size_t size = strlen(record) + 1;
    struct event_change *event = must_alloc(1, sizeof *event + size);
    event->change.write = write_event;
    event->key = key;
    memcpy(event->record, record, size);
    backlog_add(archive, &event->change);
}

void past_events_add(struct archive *archive, const struct tournament_info *tournament)
{
    struct buffer record = {0};
    reply_encode(&(struct reply){.type = REPLY_TOURNAMENT, .tournament = *tournament}, &record);
    add_change(archive, tournament->key, record.bytes);
    buffer_free(&record);
}

void past_events_remove(struct archive *archive, uint64_t key)
{
    add_change(archive, key, "");
}

void past_events_begin_season(struct archive *archive, const char *name)
{
    backlog_add_statement(archive, "INSERT INTO seasons (name) VALUES (?)", VALUES(name));
}

int32_t past_events_list(struct database *database, struct past_tournament *list, int32_t most,
                         struct message_memory *memory)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT name, format, ended, winner, entrants, tournament FROM tournaments"
        " LEFT JOIN event_records ON tournament = key ORDER BY tournaments.rowid DESC LIMIT ?",
        "i", most);
    int32_t count = 0;
    for (; database_step(database, row); count++) {
        list[count] = (struct past_tournament){
            column_name(row, 0, memory), column_name(row, 1, memory), column_name(row, 2, memory),
            column_name(row, 3, memory), column_number(row, 4),       0};
        decimal_parse(database_text(row, 5), &list[count].key);
    }
    return count;
}

struct season_info past_events_season(struct database *database, int32_t ago,
                                      struct message_memory *memory)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT id, name FROM seasons ORDER BY id DESC LIMIT 1 OFFSET ?", "i", ago);
    if (!database_step(database, row)) {
        return (struct season_info){0};
    }
    struct season_standing *table = message_memory_alloc(memory, LISTED_SEASON_MAX, sizeof *table);
    struct season_info season = {column_name(row, 1, memory), table, 0};
    row =
        database_query(database,
                       "SELECT places.name, sum(points), count(*), sum(place = 1)"
                       " FROM tournaments JOIN event_places places ON tournament = tournaments.key"
                       " WHERE season = ? GROUP BY places.key"
                       " ORDER BY 2 DESC, 4 DESC, places.key LIMIT ?",
                       "ii", column_number(row, 0), (int32_t)LISTED_SEASON_MAX);
    while (database_step(database, row)) {
        table[season.count++] =
            (struct season_standing){column_name(row, 0, memory), column_number(row, 1),
                                     column_number(row, 2), column_number(row, 3)};
    }
    return season;
}

cJSON *past_events_read(struct database *database, uint64_t key)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT record FROM event_records WHERE tournament = ?", "t",
                       column_of_key(key).text);
    const char *text = database_step(database, row) ? database_text(row, 0) : "";
    return json_parse(text, strlen(text), NULL, NULL);
}

/* Anyone can edit the file, so only what reads as a message is sent. */
void past_events_send(struct database *database, uint64_t key, struct buffer *out)
{
    cJSON *record = past_events_read(database, key);
    cJSON *matches = cJSON_GetObjectItemCaseSensitive(record, "matches");
    struct buffer line = {0};
    for (int most = LISTED_MATCHES_MAX;
         record && most > 0 && (!line.length || line.length > SERVER_LINE_MAX); most /= 2) {
        for (int count = cJSON_GetArraySize(matches); count > most; count--) {
            cJSON_DeleteItemFromArray(matches, 0);
        }
        buffer_truncate(&line, 0);
        json_print_and_delete(cJSON_CreateObjectReference(record->child), &line);
    }
    struct reply reply = {0};
    if (record && reply_decode(line.bytes, line.length, &reply, NULL) == DECODED &&
        reply.type == REPLY_TOURNAMENT && reply.tournament.key == key) {
        buffer_append(out, line.bytes, line.length);
        buffer_append_text(out, "\n");
    }
    reply_free(&reply);
    buffer_free(&line);
    cJSON_Delete(record);
}
