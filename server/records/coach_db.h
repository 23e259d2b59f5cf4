/* What the coach keeps for a name: the accuracy of rounds that were analysed, and puzzles that were
 * missed. A puzzle is one line of text. The changes do nothing with a NULL archive. */
#ifndef SERVER_RECORDS_COACH_DB_H
#define SERVER_RECORDS_COACH_DB_H

#include "protocol/replay/replay.h"
#include "server/archive/archive.h"

enum {
    PUZZLES_KEPT = 20,     /* for one name: the newest */
    PUZZLES_RETURNING = 3, /* of those, at a time: the oldest */
};

/* For a seat of a whole replay. It does nothing unless that seat was a person of this name. */
void coach_db_add_accuracy(struct archive *archive, const struct replay *replay, const char *file,
                           int seat, const char *name, int32_t accuracy);

/* Keeps a puzzle as the name's newest, or forgets it. */
void coach_db_note_puzzle(struct archive *archive, const char *name, const char *puzzle,
                          bool missed);

/* Appends those that are to return. It blocks, between database_begin() and database_end(). */
void coach_db_list_puzzles(struct database *database, const char *name, struct buffer *out);

#endif
