/* Draws a QR code, dark on light, with its margin. */
#ifndef CLIENT_UI_QR_WIDGET_H
#define CLIENT_UI_QR_WIDGET_H

#include "client/ui/scene.h"
#include "common/util/qr_code.h"

/* The largest size at which the code fits `area`, or an empty rectangle. Its position is 0, 0. */
struct rect qr_widget_size(const struct scene *scene, const struct qr_code *code, struct rect area);

/* Draws it in the middle of `area` at that size, if it fits. */
void qr_widget_draw(struct scene *scene, const struct qr_code *code, struct rect area);

#endif
