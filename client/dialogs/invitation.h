/* How others can come in, for a server that is open to them. */
#ifndef CLIENT_DIALOGS_INVITATION_H
#define CLIENT_DIALOGS_INVITATION_H

#include "client/widgets/page.h"
#include "common/util/qr_code.h"

/* The address for browsers, or "". */
struct words invitation_url(const struct app *app);

/* The rows that it would like, at this width. */
int invitation_height(const struct app *app, int width);

/* The address for browsers comes first. With too few rows, what does not fit is left out. */
void invitation_draw(const struct app *app, struct scene *scene, struct rect area);

/* The address for browsers as a QR code. Its size is 0 if there is none. */
struct qr_code invitation_qr_code(const struct app *app);

#endif
