/* What a person is told of something that happened to them unasked. Clients show the sentence as it
 * comes, so a new notice is one row in notice.c. */
#ifndef SERVER_PEOPLE_NOTICE_H
#define SERVER_PEOPLE_NOTICE_H

#include "server/people/person.h"

enum notice_reason {
    NOTICE_KICKED,
    NOTICE_ROOM_GONE,
    NOTICE_ROOM_IS_OPEN,
    NOTICE_SEAT_LOST,
    NOTICE_RESTARTED,
    NOTICE_CANCELLED,
};

/* `name` is what the sentence is about. Somebody who is not connected is told nothing. */
void notice_send(const struct person *person, enum notice_reason notice, const char *name);

#endif
