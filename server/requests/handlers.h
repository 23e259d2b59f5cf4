/* The handlers in dispatch.c's table. Each is called only when its sender has what its row
 * needs. One that refuses says why in `refusal`, and changes nothing. */
#ifndef SERVER_REQUESTS_HANDLERS_H
#define SERVER_REQUESTS_HANDLERS_H

#include "protocol/wire/message.h"
#include "server/records/query.h"
#include "server/requests/services.h"

struct call {
    const struct services *services;
    struct peer *peer;
    struct person *person; /* NULL in `hello` */
    struct room *room;     /* the sender's, their side board's, or one that is named; or NULL */
    struct member *member; /* the sender's place in that room, or NULL */
    const struct request *request;
    const char *line;
    struct phrase *refusal; /* sent after the call, if it then says anything */
};

#define SERVE(type, handler, needs, cost) void handler(const struct call *call);
#include "server/requests/request_table.h"

/* After PASSWORD_POSTPONED, the line will be handled again. */
enum password_check call_check_password(const struct call *call, struct padlock *lock,
                                        const char *attempt);

bool call_is_from_owner(const struct call *call);

/* Passes a question to the disk, whose answer is sent when it comes. */
void call_ask_archive(const struct call *call, const struct query *question);
void call_ask_for_past_tournament(const struct call *call);

/* Uses the code up, if that is what was typed. If not, it refuses or postpones the call. */
bool call_redeem_code(const struct call *call, struct one_time_code *code, const char *typed);

/* Where a browser reaches this server over https. */
struct words call_secure_url(const struct call *call);

/* Whether a round can be played with these settings. If not, it refuses the call. */
bool call_accepts_settings(const struct call *call, const struct settings *settings);

#endif
