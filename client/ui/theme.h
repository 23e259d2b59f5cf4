/* The game's look: its colours and glyphs, fitted to what the terminal can do. Text and empty
 * cells always lie on the terminal's own background. */
#ifndef CLIENT_UI_THEME_H
#define CLIENT_UI_THEME_H

#include "client/config/config.h"
#include "client/ui/canvas.h"
#include "common/shape.h"

struct abilities {
    int colors;  /* 256, 8 or 0 */
    bool blocks; /* box, block and braille characters */
    bool light;  /* the background is */
};

/* What a piece of text is for. */
enum ink {
    INK_PLAIN,
    INK_STRONG,
    INK_QUIET,
    INK_BORDER,
    INK_ACCENT,
    INK_GOOD,
    INK_WARNING,
    INK_DANGER,
    INK_SPECIAL,
    INK_SELECTED,
    INK_ALERT, /* a banner that must not be missed */
    INK_PRINT, /* black on white, for a camera to read */
    INK_TEAM,  /* the first team's; the others follow */
    INK_COUNT = INK_TEAM + TEAMS_MAX
};

/* What a cell of a field shows. The first KIND_COUNT tiles are the kinds, and have their values. */
enum tile {
    TILE_GARBAGE = KIND_COUNT,
    TILE_SOLID,
    TILE_RISING, /* garbage that has just come */
    TILE_SPENT,  /* of a board that is out, or a hold that is used */
    TILE_FLASH,
    TILE_EMPTY,
    TILE_FALLING,                           /* the first kind, not yet locked; the others follow */
    TILE_GHOST = TILE_FALLING + KIND_COUNT, /* likewise */
    TILE_TRAIL = TILE_GHOST + KIND_COUNT,   /* likewise: where a dropped piece has just been */
    TILE_OUTLINE = TILE_TRAIL + KIND_COUNT, /* likewise: where the guide wants one */
    TILE_GRID = TILE_OUTLINE + KIND_COUNT,  /* an empty cell with a dot, to count columns by */
    TILE_HINT,
    TILE_HINT_MET, /* the piece would land in it */
    TILE_COUNT
};

enum glyph {
    GLYPH_ACROSS,
    GLYPH_UPRIGHT,
    GLYPH_TOP_LEFT,
    GLYPH_TOP_RIGHT,
    GLYPH_BOTTOM_LEFT,
    GLYPH_BOTTOM_RIGHT,
    GLYPH_BRANCH,
    GLYPH_BOTTOM_BRANCH,
    GLYPH_UPPER_HALF,
    GLYPH_LOWER_HALF,
    GLYPH_BLOCK,
    GLYPH_METER,
    GLYPH_TARGET,
    GLYPH_ATTACKER,
    GLYPH_ON,
    GLYPH_OFF,
    GLYPH_DOT,
    GLYPH_LESS,
    GLYPH_MORE,
    GLYPH_ABOVE,
    GLYPH_BELOW,
    GLYPH_ELLIPSIS,
    GLYPH_PROGRESS,
    GLYPH_COUNT
};

/* A tile at full size, two columns wide. Where hue is enough it is a blank on a background, which
 * no font leaves gaps in, and neighbours take turns with a second shade so that each reads as a
 * square. */
struct tile_art {
    int32_t left, right;
    struct style style;
    int16_t color; /* for the smaller sizes */
    int16_t shade; /* the background on every other square */
};

struct theme {
    struct style inks[INK_COUNT];
    struct tile_art tiles[TILE_COUNT];
    int32_t glyphs[GLYPH_COUNT];
    bool blocks;
};

struct theme theme_make(enum theme_choice choice, struct abilities abilities);

static inline enum ink ink_of_team(int32_t team, enum ink otherwise)
{
    return team > 0 ? (enum ink)(INK_TEAM + team - 1) : otherwise;
}

#endif
