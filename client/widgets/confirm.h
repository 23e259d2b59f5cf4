/* A dialog that asks before a request is sent. */
#ifndef CLIENT_WIDGETS_CONFIRM_H
#define CLIENT_WIDGETS_CONFIRM_H

#include "client/widgets/menu.h"

/* Opens it with the cursor on the answer that changes nothing. `yes` labels the other, and `detail`
 * says what it does; both must last. `name`, which may be NULL, goes after the verb in the title,
 * and is kept in the question. The caller fills in the rest of the request that is returned. */
struct request *confirm_open(struct app *app, enum request_type type, const char *yes,
                             const char *name, const char *detail);

/* For a `row_action` that only closes the top dialog. */
void confirm_decline(struct app *app, int32_t argument, enum press press);

#endif
