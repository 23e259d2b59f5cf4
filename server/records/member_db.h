/* What the database has of a member beside their standings, and moving all of it to another name.
 * These go through the backlog, and do nothing with a NULL archive. */
#ifndef SERVER_RECORDS_MEMBER_DB_H
#define SERVER_RECORDS_MEMBER_DB_H

#include "server/archive/archive.h"

enum proof_kind {
    KEPT_DEVICE, /* the hash of a further identity */
    KEPT_PIN,    /* its hash */
    KEPT_BECAME, /* the name that this one was changed to */
};

extern const char *const proof_kind_names[];

/* A device is added to any others. The rest replace what there was. */
void member_db_add(struct archive *archive, const char *name, enum proof_kind kind,
                   const char *value);
void member_db_set_pin(struct archive *archive, const char *name, const char *pin);
void member_db_forget_device(struct archive *archive, const char *name, const char *hash);
void member_db_forget(struct archive *archive, const char *name);

/* Adds one name's rating, bests, runs and season's points to another's, which may have none. */
void member_db_move_standings(struct archive *archive, const char *from, const char *to);

#endif
