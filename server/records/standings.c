#include "server/records/standings.h"

#include <string.h>

#include "server/archive/backlog.h"
#include "server/database/rating.h"
#include "server/records/history_db.h"
#include "server/records/member_db.h"
#include "server/records/standings_db.h"
#include "server/support/name_skeleton.h"

static void write_record(struct db_change *change, struct database *database)
{
    struct round_record *record = CONTAINER_OF(change, struct round_record, change);
    standings_db_add(database, record);
    history_db_add(database, record);
}

static void report_ratings(struct archive *archive, const struct round_record *record)
{
    struct rating_change changes[ROOM_PLAYERS_MAX];
    for (int i = 0; i < record->count; i++) {
        const struct record_line *line = &record->lines[i];
        changes[i] = (struct rating_change){line->seat.id, line->rating, line->rating_change};
        struct roll_entry *entry =
            name_roll_find(&archive->roll, name_skeleton_hash(line->seat.name));
        if (entry) {
            entry->rating = line->rating;
        }
    }
    archive->options.stored(
        archive, record->room_key,
        &(struct reply){.type = REPLY_RATINGS, .ratings = {record->round, changes, record->count}});
}

static struct phrase describe_best(const struct round_record *record,
                                   const struct record_line *line)
{
    const struct placing *placing = &line->placing;
    const struct words best = figure_record(
        record->mode, mode_table[record->mode].ranked_by_time ? placing->ticks : placing->score);
    return line->previous.given ? PHRASE(new_best, placing->name, best.text,
                                         figure_record(record->mode, line->previous.value).text)
                                : PHRASE(first_best, placing->name, best.text);
}

static void report_record(struct db_change *change, struct archive *archive)
{
    const struct round_record *record = CONTAINER_OF(change, struct round_record, change);
    if (record->ranked && mode_table[record->mode].battle) {
        report_ratings(archive, record);
    }
    for (const struct record_line *line = record->lines; line < record->lines + record->count;
         line++) {
        if (line->set_best) {
            const struct reply news = {.type = REPLY_BEST,
                                       .best = {line->seat.id, round_record_best(record, line),
                                                line->previous, describe_best(record, line)}};
            archive->options.stored(archive, record->room_key, &news);
        }
    }
}

void standings_add(struct archive *archive, const struct setup *setup, const struct result *result,
                   uint64_t room_key)
{
    struct round_record *record = archive ? round_record_of(setup, result) : NULL;
    if (!record) {
        return;
    }
    for (int seat = 0; record->ranked && seat < setup->seat_count; seat++) {
        name_roll_add(&archive->roll, name_skeleton_hash(setup->seats[seat].name));
    }
    record->change = (struct db_change){.write = write_record, .stored = report_record};
    record->room_key = room_key;
    backlog_add(archive, &record->change);
}

struct roll_entry *standings_find(const struct archive *archive, uint64_t skeleton)
{
    return archive ? name_roll_find(&archive->roll, skeleton) : NULL;
}

int32_t standings_rating(const struct archive *archive, uint64_t skeleton)
{
    const struct roll_entry *entry = standings_find(archive, skeleton);
    return entry ? entry->rating : RATING_START;
}

void standings_claim(struct archive *archive, const char *name, const struct identity *identity)
{
    struct roll_entry *entry = standings_find(archive, name_skeleton_hash(name));
    if (entry && !entry->owner[0] && identity_is_firm(identity) &&
        archive->options.names_have_owners) {
        memcpy(entry->owner, identity->hash, sizeof entry->owner);
        backlog_add_statement(
            archive, "INSERT OR IGNORE INTO owners VALUES (?, ?, ?, ?)",
            VALUES(name_skeleton_of(name).text, name, identity->hash, archive->options.server_key));
    }
}

void standings_enrol(struct archive *archive, const char *name, const struct identity *identity)
{
    if (archive) {
        name_roll_add(&archive->roll, name_skeleton_hash(name));
        standings_claim(archive, name, identity);
    }
}

bool standings_release(struct archive *archive, const char *name)
{
    struct roll_entry *entry = standings_find(archive, name_skeleton_hash(name));
    if (entry) {
        entry->owner[0] = '\0';
        entry->released = true;
        backlog_add_statement(archive, "DELETE FROM owners WHERE likeness = ?",
                              VALUES(name_skeleton_of(name).text));
    }
    return entry != NULL;
}

void standings_move(struct archive *archive, const char *from, const char *to)
{
    const struct roll_entry old = *standings_find(archive, name_skeleton_hash(from));
    name_roll_add(&archive->roll, name_skeleton_hash(to))->rating += old.rating - RATING_START;
    member_db_move_standings(archive, from, to);
    standings_release(archive, from);
    standings_forget(archive, from);
    if (old.owner[0]) {
        const struct identity owner = identity_from_hash(old.owner, archive->options.server_key);
        standings_claim(archive, to, &owner);
    }
}

void standings_forget(struct archive *archive, const char *name)
{
    if (!archive->closing) {
        const uint64_t skeleton = name_skeleton_hash(name);
        *name_roll_add(&archive->roll, skeleton) =
            (struct roll_entry){.skeleton = skeleton, .released = true};
    }
}
