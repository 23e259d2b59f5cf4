/* What was last filled in under "Host a game". Its file is private, as it has the password.
 * These calls block. */
#ifndef CLIENT_APP_HOST_ANSWERS_H
#define CLIENT_APP_HOST_ANSWERS_H

#include "client/app/plan.h"

/* Leaves the plan as it is unless there is a sound file. */
void host_answers_load(struct plan *plan);

bool host_answers_save(const struct plan *plan, struct failure *why);

#endif
