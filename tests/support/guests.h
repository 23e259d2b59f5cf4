/* Scripted clients that have an identity, and the requests of an event. */
#ifndef TESTS_SUPPORT_GUESTS_H
#define TESTS_SUPPORT_GUESTS_H

#include "tests/support/client.h"

/* Says hello in protocol 2, with an identity made from `secret`, and waits for the welcome. */
struct client *guest_hello(struct client *client, const char *name, const char *secret);

/* The same hello, with no wait. */
void guest_say_hello(struct client *client, const char *name, const char *secret);

/* Says hello with the key that is in the test's data directory. */
struct client *guest_organiser(struct client *client);

/* The path of a file in that directory. Valid until the next call. */
const char *guest_data_path(const char *name);

const char *guest_name(const struct client *client);

/* Sends a line as client_say() does, waits until it has been handled, and fails the test if it was
 * refused. */
void guest_ask(struct client *client, const char *format, ...) PRINTF_LIKE(2, 3);

/* The last `tournament`. These two fail the test if there is no such thing in it. */
const struct tournament_info *guest_tournament(const struct client *client);
const struct match_info *guest_match(const struct client *client, int32_t id);
const struct entrant_info *guest_entrant(const struct client *client, const char *name);

#endif
