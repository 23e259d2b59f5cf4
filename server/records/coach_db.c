#include "server/records/coach_db.h"

#include <string.h>

#include "common/name.h"
#include "server/archive/backlog.h"
#include "server/records/history_db.h"

struct accuracy_change {
    struct db_change change;
    enum rules rules;
    int32_t accuracy;
    struct placing placing;
    char name[NAME_BYTES_MAX + 1], file[NAME_BYTES_MAX + 1];
};

static void write_accuracy(struct db_change *change, struct database *database)
{
    const struct accuracy_change *it = CONTAINER_OF(change, struct accuracy_change, change);
    history_db_add_accuracy(database, it->rules, &it->placing, it->file, it->accuracy);
}

void coach_db_add_accuracy(struct archive *archive, const struct replay *replay, const char *file,
                           int seat, const char *name, int32_t accuracy)
{
    const struct setup *setup = &replay->first.header.setup;
    const struct result *result = &replay->last.end.result;
    const struct seat *own = &setup->seats[seat];
    if (own->bot || name_key_of(own->name) != name_key_of(name) ||
        mode_table[setup->settings.mode].practice) {
        return;
    }
    struct accuracy_change *it = must_alloc(1, sizeof *it);
    *it = (struct accuracy_change){
        {.write = write_accuracy}, setup->settings.rules, accuracy, .name = ""};
    for (int i = 0; i < result->ranking_count; i++) {
        it->placing = result->ranking[i].id == own->id ? result->ranking[i] : it->placing;
    }
    it->placing.name = it->name;
    COPY_TEXT(it->name, name);
    COPY_TEXT(it->file, file);
    backlog_add(archive, &it->change);
}

void coach_db_note_puzzle(struct archive *archive, const char *name, const char *puzzle,
                          bool missed)
{
    const struct words key = name_fold(name);
    backlog_add_statement(archive,
                          missed ? "REPLACE INTO puzzles VALUES (?, ?)"
                                 : "DELETE FROM puzzles WHERE key = ? AND puzzle = ?",
                          VALUES(key.text, puzzle));
    backlog_add_statement(
        archive,
        "DELETE FROM puzzles WHERE rowid IN (SELECT rowid FROM puzzles WHERE key = ?"
        " ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        VALUES(key.text, NUMBER(PUZZLES_KEPT)));
}

void coach_db_list_puzzles(struct database *database, const char *name, struct buffer *out)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT puzzle FROM puzzles WHERE key = ? ORDER BY rowid LIMIT ?",
                       "ki", name, (int32_t)PUZZLES_RETURNING);
    while (database_step(database, row)) {
        buffer_append_text(out, database_text(row, 0));
        buffer_append_text(out, "\n");
    }
}
