/* Which of the six basic keys a player has used, in this run or an earlier one. A zeroed newcomer
 * has used none. */
#ifndef CLIENT_APP_NEWCOMER_H
#define CLIENT_APP_NEWCOMER_H

#include "common/action.h"

enum {
    BASIC_COUNT = 6
};

struct basic {
    const char *word;
    enum action action; /* whose key is shown */
    enum action twin;   /* using this one counts too */
};

extern const struct basic basics[BASIC_COUNT];

struct newcomer {
    bool used[BASIC_COUNT];
    bool unsaved;
    bool is_new; /* they have never played on this machine */
};

void newcomer_note(struct newcomer *newcomer, enum action action);

/* Both block, and fail silently: at worst the keys are shown again. */
void newcomer_load(struct newcomer *newcomer);
void newcomer_save(struct newcomer *newcomer);

#endif
