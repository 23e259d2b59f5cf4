/* Applies the bans to those who are known already. Call it after any change to them. Only somebody
 * who is banned loses their place in a tournament: the matches of one who is shut out wait. */
#ifndef SERVER_REQUESTS_EXPEL_H
#define SERVER_REQUESTS_EXPEL_H

#include "server/requests/services.h"

void expel_the_banned(const struct services *services);

/* Sends away whoever took a name before its owner had been read. They come back with a number. */
void expel_impostors(struct peers *peers);

#endif
