/* The part of a session that decides which room it is in: it enters the plan's, goes where the
 * server moves it, and comes back after a lost link. For session.c. */
#ifndef CLIENT_APP_SESSION_PLAN_H
#define CLIENT_APP_SESSION_PLAN_H

#include "client/app/session.h"

/* The model has taken this message in. It calls no hook. */
void session_plan_follow(struct session *session, const struct reply *reply);

#endif
