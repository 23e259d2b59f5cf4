#include "client/ui/lettering.h"

#include <string.h>

enum {
    FONT_PITCH = 4
};

/* Letters stand side by side in the order of `alphabet`, each in FONT_PITCH columns. */
static const char alphabet[] = "0123456789LIEFAN";
static const char *const font[LETTERING_HEIGHT] = {
    "###  #  ### ### # # ### ### ### ### ### #   #   ### ### ### #  #",
    "# # ##    #   # # # #   #     # # # # # #   #   #   #   # # ## #",
    "# #  #  ###  ## ### ### ###   # ### ### #   #   ##  ##  ### # ##",
    "# #  #  #     #   #   # # #   # # #   # #   #   #   #   # # #  #",
    "### ### ### ###   # ### ###   # ### ### ### #   ### #   # # #  #",
};

/* In tiles, with the gap that follows. */
static int advance(char letter)
{
    return letter == 'I' ? 2 : FONT_PITCH + (letter == 'N');
}

static void draw_letter(struct scene *scene, int x, int y, char letter, enum tile tile)
{
    const char *found = strchr(alphabet, letter);
    for (int row = 0; found && row < LETTERING_HEIGHT; row++) {
        for (int column = 0; column < FONT_PITCH; column++) {
            if (font[row][FONT_PITCH * (found - alphabet) + column] == '#') {
                scene_tile(scene, x + 2 * column, y + row, tile);
            }
        }
    }
}

void lettering_draw(struct scene *scene, struct rect area, const char *text, enum kind kind)
{
    int tiles = -1;
    for (const char *letter = text; *letter; letter++) {
        tiles += advance(*letter);
    }
    const struct rect box = rect_centred(area, 2 * tiles, LETTERING_HEIGHT);
    int x = box.x;
    for (int i = 0; text[i]; i++) {
        draw_letter(scene, x, box.y, text[i], (enum tile)(((int)kind + i) % KIND_COUNT));
        x += 2 * advance(text[i]);
    }
}
