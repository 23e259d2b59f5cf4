/* The names that have standings, in memory, so that a `hello` never waits for the disk: who owns
 * each, and its rating. Names that look alike share an entry. Start zeroed. */
#ifndef SERVER_DATABASE_NAME_ROLL_H
#define SERVER_DATABASE_NAME_ROLL_H

#include "server/support/identity.h"

struct roll_entry {
    uint64_t skeleton; /* 0 in a free slot */
    int32_t rating;
    bool listed;                    /* false once it has been removed from the standings */
    bool released;                  /* in this run, which overrules what was stored before */
    char owner[IDENTITY_HASH_SIZE]; /* or "" */
};

struct name_roll {
    struct roll_entry *slots;
    size_t capacity, count;
};

/* NULL if the name has no standings. An entry is valid until the next is added. */
struct roll_entry *name_roll_find(const struct name_roll *roll, uint64_t skeleton);

/* Finds the entry, or adds one with no owner and a newcomer's rating. */
struct roll_entry *name_roll_add(struct name_roll *roll, uint64_t skeleton);

/* Grows now, so that the names can double before it has to again. Growing takes a while. */
void name_roll_make_room(struct name_roll *roll);

/* Takes over what earlier runs stored, and keeps what this one has added or released since. It
 * takes time only for the latter. `stored` is left empty. */
void name_roll_merge(struct name_roll *roll, struct name_roll *stored);

void name_roll_free(struct name_roll *roll);

#endif
