#include "server/records/event_db.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "protocol/schema/game_codecs.h"
#include "server/archive/backlog.h"
#include "server/database/columns.h"
#include "server/support/limits.h"
#include "server/support/name_skeleton.h"
#include "server/support/secret.h"

#define OWNER struct kept_room
static const struct message_table room_forms[] = {{"room", FIELDS({FIELD(settings, settings)})},
                                                  {0}};

/* One try at reading what earlier runs left, of which all is used or none. */
struct load {
    struct job job;
    struct archive *archive;
    const struct event_db_reader *reader;
    bool failed;
    struct failure why;
    struct name_roll roll;
    struct ban bans[BANS_MAX];
    struct stored_room {
        char *name, *password, *password_hash, *settings;
        uint64_t key;
    } rooms[KEPT_ROOMS_MAX];
    struct stored_proof {
        char name[NAME_BYTES_MAX + 1], value[PASSWORD_HASH_SIZE];
        int kind;
    } * proofs;
    int ban_count, room_count, proof_count;
    int strays; /* names that were taken under another key of the server's */
};

static void load_roll(struct database *database, struct name_roll *roll)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT name, round(rating), NULL FROM players"
                                       " UNION ALL SELECT name, NULL, NULL FROM bests"
                                       " UNION ALL SELECT name, NULL, identity FROM owners",
                                       "");
    while (database_step(database, row)) {
        struct roll_entry *entry = name_roll_add(roll, name_skeleton_hash(database_text(row, 0)));
        if (sqlite3_column_type(row, 1) != SQLITE_NULL) {
            entry->rating = sqlite3_column_int(row, 1);
        }
        if (sqlite3_column_type(row, 2) != SQLITE_NULL) {
            text_copy_safe(entry->owner, sizeof entry->owner, database_text(row, 2));
        }
    }
    name_roll_make_room(roll);
}

static void load_bans(struct database *database, struct load *load)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT name, identity, address, by_address, asked FROM bans ORDER BY rowid LIMIT ?", "i",
        (int32_t)BANS_MAX);
    while (database_step(database, row)) {
        struct ban ban = {.by_address = sqlite3_column_int(row, 3) != 0};
        struct identity *identity = &ban.key.identity;
        text_copy_safe(ban.name, sizeof ban.name, database_text(row, 0));
        text_copy_safe(identity->hash, sizeof identity->hash, database_text(row, 1));
        identity->proof = identity->hash[0] ? PROOF_SECRET : PROOF_NONE;
        decimal_parse(database_text(row, 2), &ban.key.address);
        ban.key.asked = ban.key.skeleton = name_skeleton_hash(ban.name);
        decimal_parse(database_text(row, 4), &ban.key.asked);
        load->bans[load->ban_count++] = ban;
    }
}

static void load_rooms(struct database *database, struct load *load)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT name, password, settings, replay_key, password_hash "
                                       "FROM rooms ORDER BY rowid LIMIT ?",
                                       "i", (int32_t)KEPT_ROOMS_MAX);
    while (database_step(database, row)) {
        struct stored_room *room = &load->rooms[load->room_count++];
        room->name = must_copy(database_text(row, 0));
        room->password = must_copy(database_text(row, 1));
        room->settings = must_copy(database_text(row, 2));
        decimal_parse(database_text(row, 3), &room->key);
        room->password_hash = must_copy(database_text(row, 4));
    }
}

static void load_proofs(struct database *database, struct load *load)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT name, kind, value FROM proofs ORDER BY rowid", "");
    while (database_step(database, row)) {
        load->proofs = must_grow(load->proofs, load->proof_count, sizeof *load->proofs);
        struct stored_proof *proof = &load->proofs[load->proof_count];
        text_copy_safe(proof->name, sizeof proof->name, database_text(row, 0));
        text_copy_safe(proof->value, sizeof proof->value, database_text(row, 2));
        proof->kind = names_find(proof_kind_names, database_text(row, 1));
        load->proof_count += proof->kind >= 0;
    }
}

#define UNDER_ANOTHER_KEY " WHERE server_key NOT IN (?, '')"

static void count_strays(struct database *database, struct load *load)
{
    sqlite3_stmt *row = database_query(database, "SELECT count(*) FROM owners" UNDER_ANOTHER_KEY,
                                       "t", load->archive->options.server_key);
    load->strays = database_step(database, row) ? sqlite3_column_int(row, 0) : 0;
}

/* It is said once, as a browser's name is none the worse and may never be released. */
static void report_strays(const struct load *load)
{
    archive_report_loss(load->archive,
                        "server.key is not the one under which %d names were taken. Put the old "
                        "one back, or release those of terminal players",
                        load->strays);
    backlog_add_statement(load->archive, "UPDATE owners SET server_key = NULL" UNDER_ANOTHER_KEY,
                          VALUES(load->archive->options.server_key));
}

static void read_all(struct job *job)
{
    struct load *load = CONTAINER_OF(job, struct load, job);
    struct database *database = &load->archive->database;
    database_begin(database, false);
    load_roll(database, &load->roll);
    load_bans(database, load);
    load_rooms(database, load);
    load_proofs(database, load);
    count_strays(database, load);
    load->failed = !database_end(database, &load->why);
}

static void pass_on_room(const struct load *load, const struct stored_room *stored)
{
    struct kept_room room = {.name = stored->name,
                             .password = stored->password,
                             .password_hash = stored->password_hash,
                             .key = stored->key};
    struct message_memory memory = {0};
    struct failure why;
    if (!name_check(room.name, ROOM_NAME_COLUMNS_MAX, &why) ||
        schema_decode(room_forms, stored->settings, strlen(stored->settings), &(int){0}, &room,
                      &memory, &why) != DECODED ||
        !load->reader->room(load->reader->context, &room, &why)) {
        archive_report_loss(load->archive, "the kept room %s stays shut: %s", room.name, why.text);
    }
    message_memory_free(&memory);
}

static void pass_on(struct load *load)
{
    name_roll_merge(&load->archive->roll, &load->roll);
    load->archive->has_just_loaded = true;
    if (load->strays > 0 && load->archive->options.server_key[0]) {
        report_strays(load);
    }
    for (int i = 0; i < load->ban_count; i++) {
        load->reader->ban(load->reader->context, &load->bans[i]);
    }
    for (int i = 0; i < load->room_count; i++) {
        pass_on_room(load, &load->rooms[i]);
    }
    for (int i = 0; i < load->proof_count; i++) {
        const struct stored_proof *proof = &load->proofs[i];
        load->reader->proof(load->reader->context, proof->name, (enum proof_kind)proof->kind,
                            proof->value);
    }
}

static void on_read(struct job *job)
{
    struct load *load = CONTAINER_OF(job, struct load, job);
    struct archive *archive = load->archive;
    if (load->failed) {
        failure_prefix(&load->why, "bans, kept rooms and owners of names wait for ");
        archive->unread = load->reader;
        archive->load_at = archive->options.clock->now + DISK_RETRY_MS;
    } else if (!archive->closing) {
        pass_on(load);
    }
    backlog_note_use(archive, load->failed ? &load->why : NULL);
    for (int i = 0; i < load->room_count; i++) {
        free(load->rooms[i].name);
        free(load->rooms[i].password);
        free(load->rooms[i].password_hash);
        free(load->rooms[i].settings);
    }
    free(load->proofs);
    name_roll_free(&load->roll);
    free(load);
}

static struct job *begin_load(struct archive *archive, const struct event_db_reader *reader)
{
    struct load *load = must_alloc(1, sizeof *load);
    load->job = (struct job){.work = read_all, .done = on_read};
    load->archive = archive;
    load->reader = reader;
    archive->unread = NULL;
    return &load->job;
}

void event_db_load(struct archive *archive, const struct event_db_reader *reader)
{
    struct job *job = begin_load(archive, reader);
    read_all(job);
    on_read(job);
}

void event_db_sweep(struct archive *archive)
{
    if (archive && archive->unread && archive->options.clock->now >= archive->load_at) {
        worker_read(&archive->standings.worker, begin_load(archive, archive->unread));
    }
}

static void write_ban(struct archive *archive, const char *sql, const struct ban *ban)
{
    const struct identity *identity = &ban->key.identity;
    backlog_add_statement(archive, sql,
                          VALUES(ban->name, identity_is_firm(identity) ? identity->hash : "",
                                 column_of_key(ban->key.address).text, ban->by_address ? "1" : "0",
                                 column_of_key(ban->key.asked).text));
}

void event_db_add_ban(struct archive *archive, const struct ban *ban)
{
    write_ban(archive, "INSERT INTO bans VALUES (?, ?, ?, ?, ?)", ban);
}

void event_db_remove_ban(struct archive *archive, const struct ban *ban)
{
    write_ban(archive,
              "DELETE FROM bans WHERE name = ? AND identity = ? AND address = ? AND by_address = ?"
              " AND ifnull(asked, ?5) = ?5",
              ban);
}

struct room_change {
    struct db_change change;
    char name[NAME_BYTES_MAX + 1];
    char password[PASSWORD_BYTES_MAX + 1];
    char password_hash[PASSWORD_HASH_SIZE];
    uint64_t replay_key;
    char settings[];
};

static void write_room(struct db_change *change, struct database *database)
{
    struct room_change *room = CONTAINER_OF(change, struct room_change, change);
    database_run(database, "REPLACE INTO rooms VALUES (?, ?, '', ?, ?, ?)", "ktttt", room->name,
                 room->name, room->settings, column_of_key(room->replay_key).text,
                 room->password_hash);
}

/* It is slow, so it is done once, and before the database is locked. */
static void hash_password(struct db_change *change)
{
    struct room_change *room = CONTAINER_OF(change, struct room_change, change);
    if (room->password[0] && !room->password_hash[0]) {
        secret_hash_password(room->password, room->password_hash);
    }
}

void event_db_add_room(struct archive *archive, const struct kept_room *room)
{
    struct buffer json = {0};
    json_print_and_delete(schema_build(&room_forms[0], room), &json);
    struct room_change *change = must_alloc(1, sizeof *change + json.length + 1);
    change->change = (struct db_change){.prepare = hash_password, .write = write_room};
    change->replay_key = room->key;
    COPY_TEXT(change->name, room->name);
    COPY_TEXT(change->password, room->password);
    COPY_TEXT(change->password_hash, room->password_hash);
    memcpy(change->settings, json.bytes, json.length);
    buffer_free(&json);
    backlog_add(archive, &change->change);
}

void event_db_remove_room(struct archive *archive, const char *name)
{
    backlog_add_statement(archive, "DELETE FROM rooms WHERE key = ?", VALUES(name_fold(name).text));
}
