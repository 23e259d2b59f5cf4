/* Applies the bans to those who are here already. */
#ifndef SERVER_REQUESTS_EXPEL_H
#define SERVER_REQUESTS_EXPEL_H

#include "server/requests/services.h"

void expel_the_banned(const struct services *services);

#endif
