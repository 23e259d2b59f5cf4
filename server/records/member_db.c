#include "server/records/member_db.h"

#include "server/archive/backlog.h"
#include "server/database/rating.h"
#include "server/records/standings_db.h"
#include "server/support/name_skeleton.h"
#include "server/support/secret.h"

const char *const proof_kind_names[] = {"device", "pin", "became", NULL};

struct member_change {
    struct db_change change;
    enum proof_kind kind;
    char name[NAME_BYTES_MAX + 1];
    char value[PASSWORD_HASH_SIZE];
    char pin[PASSWORD_BYTES_MAX + 1]; /* of which the value is to be the hash, or "" */
};

static void hash_pin(struct db_change *change)
{
    struct member_change *member = CONTAINER_OF(change, struct member_change, change);
    if (member->pin[0] && !member->value[0]) {
        secret_hash_password(member->pin, member->value);
    }
}

static void write_proof(struct db_change *change, struct database *database)
{
    const struct member_change *member = CONTAINER_OF(change, struct member_change, change);
    const struct words likeness = name_skeleton_of(member->name);
    const char *kind = proof_kind_names[member->kind];
    if (member->kind != KEPT_DEVICE) {
        database_run(database, "DELETE FROM proofs WHERE likeness = ? AND kind = ?", "tt",
                     likeness.text, kind);
    }
    database_run(database, "INSERT INTO proofs VALUES (?, ?, ?, ?)", "tttt", likeness.text,
                 member->name, kind, member->value);
}

static struct member_change *make_change(const char *name, enum proof_kind kind, const char *value)
{
    struct member_change *member = must_alloc(1, sizeof *member);
    member->change = (struct db_change){.prepare = hash_pin, .write = write_proof};
    member->kind = kind;
    COPY_TEXT(member->name, name);
    COPY_TEXT(member->value, value);
    return member;
}

void member_db_add(struct archive *archive, const char *name, enum proof_kind kind,
                   const char *value)
{
    backlog_add(archive, &make_change(name, kind, value)->change);
}

void member_db_set_pin(struct archive *archive, const char *name, const char *pin)
{
    struct member_change *member = make_change(name, KEPT_PIN, "");
    COPY_TEXT(member->pin, pin);
    backlog_add(archive, &member->change);
}

void member_db_forget_device(struct archive *archive, const char *name, const char *hash)
{
    backlog_add_statement(archive, "DELETE FROM proofs WHERE likeness = ? AND value = ?",
                          VALUES(name_skeleton_of(name).text, hash));
}

void member_db_forget(struct archive *archive, const char *name)
{
    backlog_add_statement(archive, "DELETE FROM proofs WHERE likeness = ? AND kind != 'became'",
                          VALUES(name_skeleton_of(name).text));
}

/* Each takes as many as it needs of: the old key, the new key, the new name, a newcomer's rating.
 * Only a game that is ranked by time has a goal. The two names' runs are numbered afresh, under a
 * negative history until the old ones have gone. */
static const struct {
    const char *types, *sql;
} moves[] = {
    {"kkti", "INSERT INTO players SELECT ?2, ?3, rating, rounds, wins, pieces, attack, ticks"
             " FROM players WHERE key = ?1 ON CONFLICT (key) DO UPDATE SET"
             " rating = rating + excluded.rating - ?4, rounds = rounds + excluded.rounds,"
             " wins = wins + excluded.wins, pieces = pieces + excluded.pieces,"
             " attack = attack + excluded.attack, ticks = ticks + excluded.ticks"},
    {"kkt", "INSERT INTO tonight SELECT ?2, ?3, rounds, wins, change, played"
            " FROM tonight WHERE key = ?1 ON CONFLICT (key) DO UPDATE SET"
            " rounds = rounds + excluded.rounds, wins = wins + excluded.wins,"
            " change = change + excluded.change, played = max(played, excluded.played)"},
    {"kkt",
     "INSERT INTO bests SELECT ?2, rules, mode, ?3, score, lines, ticks, goal, splits, replay"
     " FROM bests WHERE key = ?1 ON CONFLICT (key, rules, mode, goal) DO UPDATE SET"
     " (score, lines, ticks, splits, replay) = (excluded.score, excluded.lines,"
     " excluded.ticks, excluded.splits, excluded.replay)"
     " WHERE iif(goal > 0, excluded.ticks < ticks, excluded.score > score)"},
    {"kkt", "INSERT INTO event_places SELECT tournament, ?2, ?3, place, points"
            " FROM event_places WHERE key = ?1 ON CONFLICT (tournament, key) DO UPDATE SET"
            " place = min(place, excluded.place), points = max(points, excluded.points)"},
    {"kkt", "INSERT INTO histories SELECT NULL, ?2, rules, mode, goal, unranked, ?3, played"
            " FROM histories WHERE key = ?1 ON CONFLICT (key, rules, mode, goal, unranked)"
            " DO UPDATE SET played = max(played, excluded.played)"},
    {"kk", "INSERT INTO runs SELECT -joint.id, row_number() OVER so_far, ended, result,"
           " sum(result) OVER so_far,"
           " iif(goal > 0, min(result) OVER so_far, max(result) OVER so_far), score, lines, ticks,"
           " pieces, attack, keys, finesse_faults, quads, t_spins, longest_combo, splits, replay"
           " FROM histories own JOIN histories joint USING (rules, mode, goal, unranked)"
           " JOIN runs ON history = own.id WHERE own.key IN (?1, ?2) AND joint.key = ?2"
           " WINDOW so_far AS (PARTITION BY joint.id ORDER BY ended, history, number)"},
    {"kk", "DELETE FROM runs WHERE history IN (SELECT id FROM histories WHERE key IN (?1, ?2))"},
    {"", "UPDATE runs SET history = -history WHERE history < 0"},
    {"kk", "UPDATE OR IGNORE puzzles SET key = ?2 WHERE key = ?1"},
};

/* The organiser may have typed a look-alike of the name that has the rows. */
static struct words as_owned(struct database *database, const char *name)
{
    sqlite3_stmt *row = database_query(database, "SELECT name FROM owners WHERE likeness = ?", "t",
                                       name_skeleton_of(name).text);
    return words_of("%s", database_step(database, row) ? database_text(row, 0) : name);
}

static void write_move(struct db_change *change, struct database *database)
{
    const struct member_change *member = CONTAINER_OF(change, struct member_change, change);
    const struct words from = as_owned(database, member->name);
    const struct words to = as_owned(database, member->value);
    for (int i = 0; i < COUNT_OF(moves); i++) {
        database_run(database, moves[i].sql, moves[i].types, from.text, to.text, to.text,
                     (int32_t)RATING_START);
    }
    standings_db_remove(database, from.text);
}

void member_db_move_standings(struct archive *archive, const char *from, const char *to)
{
    struct member_change *member = make_change(from, KEPT_BECAME, to);
    member->change.write = write_move;
    backlog_add(archive, &member->change);
}
