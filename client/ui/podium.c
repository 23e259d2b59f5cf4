#include "client/ui/podium.h"

#include "client/ui/lettering.h"
#include "common/figures.h"
#include "common/language.h"

enum {
    UNITS = 8, /* of height, in the whole picture */
    STEP_TILES_MAX = 30,
};

/* From left to right. */
static const struct step {
    int32_t place;
    int units;
    enum tile tile;
    enum ink ink;
} steps[] = {
    {2, 3, TILE_GARBAGE, INK_STRONG},
    {1, 4, (enum tile)KIND_O, INK_WARNING},
    {3, 2, (enum tile)KIND_L, INK_STRONG},
};

/* A wall of tiles, with a window for the place. */
static void draw_step(struct scene *scene, struct rect box, const struct step *step)
{
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x += 2) {
            scene_tile(scene, x, y, step->tile, 1);
        }
    }
    const struct rect window =
        rect_centred(box, box.width / 6 * 4, min_int(box.height - 2, LETTERING_HEIGHT + 2));
    scene_clear(scene, window);
    lettering_write(scene, rect_centred(window, window.width - 2, LETTERING_HEIGHT), ALIGN_CENTRE,
                    step->ink, figure_place(step->place).text);
}

/* Those who share a place stand one above the other, as many as fit. */
static void draw_names(struct scene *scene, struct rect area, int rows, const struct step *step,
                       const struct tournament_info *tournament)
{
    for (int i = 0; i < tournament->entrant_count && area.height >= rows; i++) {
        if (tournament->entrants[i].place == step->place) {
            struct rect line = rect_take_bottom(&area, rows);
            line.height--;
            lettering_write(scene, line, ALIGN_CENTRE, step->ink, tournament->entrants[i].name);
        }
    }
}

static bool is_taken(const struct tournament_info *tournament, int32_t place)
{
    bool taken = false;
    for (int i = 0; i < tournament->entrant_count; i++) {
        taken |= tournament->entrants[i].place == place;
    }
    return taken;
}

void podium_draw(struct scene *scene, struct rect area, const struct tournament_info *tournament)
{
    const int unit = area.height / UNITS;
    const int width = 2 * min_int(area.width / COUNT_OF(steps) / 2, STEP_TILES_MAX);
    struct rect top = rect_centred(area, area.width, unit * UNITS);
    struct rect stand = rect_take_bottom(&top, unit * UNITS / 2);
    stand = rect_centred(stand, width * COUNT_OF(steps), stand.height);
    lettering_write(scene, rect_take_top(&top, unit), ALIGN_CENTRE, INK_STRONG, tr("Champion"));
    for (int i = 0; i < COUNT_OF(steps); i++) {
        const struct step *step = &steps[i];
        struct rect column = rect_take_left(&stand, width);
        if (is_taken(tournament, step->place)) {
            draw_step(scene, rect_take_bottom(&column, step->units * unit), step);
        }
        if (step->place == 1) {
            draw_names(scene, rect_inset(top, 1, 0), top.height, step, tournament);
        } else {
            draw_names(scene, rect_inset(column, 1, 0), unit, step, tournament);
        }
    }
}
