/* A board's great moments: a win, a knockout, an all clear, a spin or a quad. Each is a large word
 * behind the pieces and a light that climbs the walls, so nothing is hidden and no key waits. */
#ifndef CLIENT_UI_MOMENT_H
#define CLIENT_UI_MOMENT_H

#include "client/model/model.h"
#include "client/ui/scene.h"

struct moment {
    const char *words; /* NULL if there is no moment */
    enum ink ink;
    int step; /* of MOMENT_STEPS */
};

enum {
    MOMENT_STEPS = 12
};

/* The greatest that is going on now. */
struct moment moment_of(struct scene *scene, const struct model *model,
                        const struct board_state *board);

/* `field` is the inside of a well. */
void moment_draw_words(struct scene *scene, struct moment moment, struct rect field);
void moment_draw_walls(struct scene *scene, struct moment moment, struct rect field);

#endif
