#include "server/archive/standings.h"

#include <string.h>

#include "server/archive/backlog.h"
#include "server/archive/rating.h"
#include "server/archive/standings_db.h"
#include "server/support/likeness.h"

static void write_tally(struct db_change *change, struct database *database)
{
    standings_db_add(database, CONTAINER_OF(change, struct tally, change));
}

static void report_ratings(struct archive *archive, const struct tally *tally)
{
    struct rating_change changes[ROOM_PLAYERS_MAX];
    for (int i = 0; i < tally->count; i++) {
        const struct tally_line *line = &tally->lines[i];
        changes[i] = (struct rating_change){line->seat.id, line->rating, line->rating_change};
        struct roll_entry *entry = name_roll_find(&archive->roll, likeness_key(line->seat.name));
        if (entry) {
            entry->rating = line->rating;
        }
    }
    archive->options.stored(
        archive, tally->room_key,
        &(struct reply){.type = REPLY_RATINGS, .ratings = {tally->round, changes, tally->count}});
}

static void report_tally(struct db_change *change, struct archive *archive)
{
    const struct tally *tally = CONTAINER_OF(change, struct tally, change);
    if (mode_table[tally->mode].battle) {
        report_ratings(archive, tally);
    }
    for (const struct tally_line *line = tally->lines; line < tally->lines + tally->count; line++) {
        if (line->set_best) {
            const struct reply news = {
                .type = REPLY_BEST,
                .best = {line->seat.id, tally_best(tally, line), line->previous}};
            archive->options.stored(archive, tally->room_key, &news);
        }
    }
}

bool standings_add(struct archive *archive, const struct setup *setup, const struct result *result,
                   uint64_t room_key)
{
    struct tally *tally = archive ? tally_of(setup, result) : NULL;
    if (!tally) {
        return false;
    }
    for (int seat = 0; seat < setup->seat_count; seat++) {
        name_roll_add(&archive->roll, likeness_key(setup->seats[seat].name));
    }
    tally->change = (struct db_change){.write = write_tally, .stored = report_tally};
    tally->room_key = room_key;
    backlog_add(archive, &tally->change);
    return true;
}

const struct roll_entry *standings_find(const struct archive *archive, uint64_t likeness)
{
    return archive ? name_roll_find(&archive->roll, likeness) : NULL;
}

int32_t standings_rating(const struct archive *archive, uint64_t likeness)
{
    const struct roll_entry *entry = standings_find(archive, likeness);
    return entry ? entry->rating : RATING_START;
}

static struct roll_entry *entry_for(struct archive *archive, const char *name,
                                    char likeness[FOLDED_NAME_SIZE])
{
    likeness_of(name, likeness);
    return archive ? name_roll_find(&archive->roll, likeness_key(name)) : NULL;
}

void standings_claim(struct archive *archive, const char *name, const struct identity *identity)
{
    char likeness[FOLDED_NAME_SIZE];
    struct roll_entry *entry = entry_for(archive, name, likeness);
    if (entry && !entry->owner[0] && identity_is_firm(identity) &&
        archive->options.names_have_owners) {
        memcpy(entry->owner, identity->hash, sizeof entry->owner);
        backlog_add_statement(archive, "INSERT OR IGNORE INTO owners VALUES (?, ?, ?)",
                              VALUES(likeness, name, identity->hash));
    }
}

bool standings_release(struct archive *archive, const char *name)
{
    char likeness[FOLDED_NAME_SIZE];
    struct roll_entry *entry = entry_for(archive, name, likeness);
    if (entry) {
        entry->owner[0] = '\0';
        entry->released = true;
        backlog_add_statement(archive, "DELETE FROM owners WHERE likeness = ?", VALUES(likeness));
    }
    return entry != NULL;
}

bool standings_remove(struct archive *archive, const char *name)
{
    if (!standings_release(archive, name)) {
        return false;
    }
    char key[FOLDED_NAME_SIZE];
    name_fold(name, key);
    name_roll_find(&archive->roll, likeness_key(name))->listed = false;
    backlog_add_statement(archive, "DELETE FROM players WHERE key = ?", VALUES(key));
    backlog_add_statement(archive, "DELETE FROM bests WHERE key = ?", VALUES(key));
    backlog_add_statement(archive, "DELETE FROM tonight WHERE key = ?", VALUES(key));
    return true;
}
