/* What an organiser decides, kept in the database for later runs: bans and kept rooms.
 * The functions that write go through the backlog, and do nothing with a NULL
 * archive. */
#ifndef SERVER_RECORDS_EVENT_DB_H
#define SERVER_RECORDS_EVENT_DB_H

#include "server/records/member_db.h"

struct ban {
    struct person_key key;
    bool by_address; /* it holds for everyone at the key's address too */
    char name[NAME_BYTES_MAX + 1];
};

struct kept_room {
    const char *name;
    const char *password, *password_hash; /* either may be "". Only a hash is ever written. */
    struct settings settings;
    uint64_t key; /* that marks its replays; 0 if none was stored */
};

struct event_db_reader {
    void (*ban)(void *context, const struct ban *ban);
    bool (*room)(void *context, const struct kept_room *room, struct failure *why);
    void (*proof)(void *context, const char *name, enum proof_kind kind, const char *value);
    void *context;
};

/* Fills the archive's roll of names, and passes on each ban, kept room and proof. It blocks, so
 * call it before the server listens. A failure is logged, and then event_db_sweep() tries again off
 * the loop until it works, so the reader must last as long as the archive. */
void event_db_load(struct archive *archive, const struct event_db_reader *reader);
void event_db_sweep(struct archive *archive);

void event_db_add_ban(struct archive *archive, const struct ban *ban);
void event_db_remove_ban(struct archive *archive, const struct ban *ban);

void event_db_add_room(struct archive *archive, const struct kept_room *room);
void event_db_remove_room(struct archive *archive, const char *name);

#endif
