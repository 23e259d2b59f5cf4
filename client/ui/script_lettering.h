/* Large letters for text that font.h lacks, such as a Chinese name on a projector. */
#ifndef CLIENT_UI_SCRIPT_LETTERING_H
#define CLIENT_UI_SCRIPT_LETTERING_H

#include "client/ui/scene.h"

/* The most of `area` that the text can fill, in its middle. It is empty if the text would be too
 * small to read, or cannot be drawn. */
struct rect script_lettering_fit(const struct scene *scene, struct rect area, const char *text);

/* `box` has the size that was returned. */
void script_lettering_draw(struct scene *scene, struct rect box, enum ink ink, const char *text);

#endif
