#include "server/archive/event_db.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/util/text.h"
#include "protocol/game_codecs.h"
#include "server/archive/backlog.h"
#include "server/support/likeness.h"

#define OWNER struct kept_room
static const struct form room_forms[] = {{"room", FIELDS({FIELD(settings, settings)})}, {0}};

/* SQLite's integers are signed, so 64 random bits are kept as text. */
struct decimal {
    char text[SEED_TEXT_SIZE];
};

static struct decimal decimal_of(uint64_t number)
{
    struct decimal decimal;
    snprintf(decimal.text, sizeof decimal.text, "%" PRIu64, number);
    return decimal;
}

static void load_roll(struct database *database, struct name_roll *roll)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT name, round(rating), NULL FROM players"
                                       " UNION ALL SELECT name, NULL, NULL FROM bests"
                                       " UNION ALL SELECT name, NULL, identity FROM owners",
                                       "");
    while (database_step(database, row)) {
        struct roll_entry *entry = name_roll_add(roll, likeness_key(database_text(row, 0)));
        if (sqlite3_column_type(row, 1) != SQLITE_NULL) {
            entry->rating = sqlite3_column_int(row, 1);
        }
        if (sqlite3_column_type(row, 2) != SQLITE_NULL) {
            text_copy_safe(entry->owner, sizeof entry->owner, database_text(row, 2));
        }
    }
    sqlite3_finalize(row);
}

static void load_bans(struct database *database, const struct event_db_reader *reader)
{
    sqlite3_stmt *row = database_query(
        database, "SELECT name, identity, address, by_address FROM bans ORDER BY rowid LIMIT ?",
        "i", (int32_t)BANS_MAX);
    while (database_step(database, row)) {
        struct ban ban = {.by_address = sqlite3_column_int(row, 3) != 0};
        struct identity *identity = &ban.mark.identity;
        text_copy_safe(ban.name, sizeof ban.name, database_text(row, 0));
        text_copy_safe(identity->hash, sizeof identity->hash, database_text(row, 1));
        identity->proof = identity->hash[0] ? PROOF_SECRET : PROOF_NONE;
        decimal_parse(database_text(row, 2), &ban.mark.address);
        ban.mark.likeness = likeness_key(ban.name);
        reader->ban(reader->context, &ban);
    }
    sqlite3_finalize(row);
}

static void load_rooms(struct archive *archive, const struct event_db_reader *reader)
{
    struct database *database = &archive->database;
    sqlite3_stmt *row = database_query(
        database, "SELECT name, password, settings FROM rooms ORDER BY rowid LIMIT ?", "i",
        (int32_t)KEPT_ROOMS_MAX);
    while (database_step(database, row)) {
        struct kept_room room = {.name = database_text(row, 0), .password = database_text(row, 1)};
        const char *json = database_text(row, 2);
        struct message_memory memory = {0};
        struct failure why;
        int form = 0;
        if (name_check(room.name, ROOM_NAME_COLUMNS_MAX, &why) &&
            schema_decode(room_forms, json, strlen(json), &form, &room, &memory, &why) == DECODED) {
            reader->room(reader->context, &room);
        } else {
            log_problem(archive->options.log, "the kept room %s stays shut: %s", room.name,
                        why.text);
        }
        message_memory_free(&memory);
    }
    sqlite3_finalize(row);
}

void event_db_load(struct archive *archive, const struct event_db_reader *reader)
{
    struct database *database = &archive->database;
    if (access(database->path, F_OK) != 0) { /* looking must not create it */
        return;
    }
    struct failure why;
    database_begin(database, false);
    load_roll(database, &archive->roll);
    load_bans(database, reader);
    load_rooms(archive, reader);
    if (!database_end(database, &why)) {
        failure_prefix(&why, "this run lacks the bans, kept rooms and owners of names in ");
        archive_report(archive, &archive->standings, &why);
    }
}

static void write_ban(struct archive *archive, const char *sql, const struct ban *ban)
{
    const struct identity *identity = &ban->mark.identity;
    const struct decimal address = decimal_of(ban->mark.address);
    backlog_add_statement(archive, sql,
                          VALUES(ban->name, identity_is_firm(identity) ? identity->hash : "",
                                 address.text, ban->by_address ? "1" : "0"));
}

void event_db_add_ban(struct archive *archive, const struct ban *ban)
{
    write_ban(archive, "INSERT INTO bans VALUES (?, ?, ?, ?)", ban);
}

void event_db_remove_ban(struct archive *archive, const struct ban *ban)
{
    write_ban(archive,
              "DELETE FROM bans WHERE name = ? AND identity = ? AND address = ? AND by_address = ?",
              ban);
}

void event_db_add_room(struct archive *archive, const struct kept_room *room)
{
    char key[FOLDED_NAME_SIZE];
    name_fold(room->name, key);
    struct buffer json = {0};
    json_print_and_delete(schema_build(&room_forms[0], room), &json);
    backlog_add_statement(
        archive, "REPLACE INTO rooms VALUES (?, ?, ?, ?)",
        VALUES(key, room->name, room->password ? room->password : "", json.bytes));
    buffer_free(&json);
}

void event_db_remove_room(struct archive *archive, const char *name)
{
    char key[FOLDED_NAME_SIZE];
    name_fold(name, key);
    backlog_add_statement(archive, "DELETE FROM rooms WHERE key = ?", VALUES(key));
}

void event_db_add_tournament(struct archive *archive, uint64_t key,
                             const struct past_tournament *tournament)
{
    const struct decimal id = decimal_of(key);
    const struct decimal entrants = decimal_of((uint64_t)tournament->entrants);
    backlog_add_statement(
        archive,
        "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, strftime('%Y-%m-%dT%H:%M:%SZ'))"
        " ON CONFLICT (key) DO UPDATE SET winner = ?4",
        VALUES(id.text, tournament->name, tournament->format, tournament->winner, entrants.text));
}

void event_db_remove_tournament(struct archive *archive, uint64_t key)
{
    const struct decimal id = decimal_of(key);
    backlog_add_statement(archive, "DELETE FROM tournaments WHERE key = ?", VALUES(id.text));
}
