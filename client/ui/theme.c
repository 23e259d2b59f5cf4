#include "client/ui/theme.h"

enum {
    NONE = COLOR_DEFAULT,
    PALETTE_TILES = TILE_EMPTY,
    GRID_COLOR = 8, /* the terminal's own grey, which takes the fewest bytes to ask for */
};

struct text_colors {
    int16_t quiet, border, accent, good, warning, danger, special;
    int16_t on_color; /* for marks that lie on a colour */
};

struct palette {
    int16_t tiles[PALETTE_TILES]; /* I, O, T, J, L, S, Z, garbage, solid, rising, spent, flash */
    struct text_colors text;
};

/* For the themes whose tiles are painted. */
struct paints {
    int16_t landed[PALETTE_TILES][2];
    int16_t falling[KIND_COUNT][2];
};

// clang-format off
static const struct paints paints[THEME_AUTO] = {
    [THEME_DARK] = {
        {{44, 37}, {220, 178}, {135, 98}, {33, 26}, {208, 166}, {41, 35}, {197, 161},
         {246, 244}, {241, 240}, {167, 131}, {239, 238}, {255, 253}},
        {{87, 80}, {227, 221}, {177, 141}, {75, 69}, {215, 209}, {84, 78}, {210, 203}}},
    [THEME_LIGHT] = {
        {{37, 30}, {178, 136}, {98, 61}, {26, 25}, {202, 166}, {35, 29}, {161, 125},
         {246, 244}, {241, 240}, {167, 131}, {251, 250}, {222, 221}},
        {{44, 38}, {220, 214}, {141, 135}, {69, 33}, {209, 208}, {77, 41}, {204, 197}}},
};
// clang-format on

static const struct palette palettes[THEME_MONO] = {
    [THEME_DARK] = {{80, 221, 141, 69, 209, 78, 204, 245, 240, 167, 239, 253},
                    {245, 240, 80, 78, 221, 203, 141, 16}},
    [THEME_LIGHT] = {{37, 178, 98, 26, 202, 35, 161, 245, 240, 167, 250, 222},
                     {242, 247, 30, 28, 130, 160, 91, 231}},
    /* After Okabe and Ito's set. Each kind has its own mark too. */
    [THEME_COLORBLIND] = {{117, 227, 175, 32, 214, 36, 166, 247, 241, 230, 240, 231},
                          {245, 242, 74, 74, 214, 202, 175, 16}},
};

/* Of these, only red and magenta text can be read on both black and white. */
static const struct palette eight_colors = {{6, 3, 5, 4, NONE, 2, 1, NONE, NONE, 1, NONE, NONE},
                                            {NONE, NONE, 5, NONE, NONE, 1, 5, 0}};

static const struct palette no_colors = {
    {NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE},
    {NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE}};

/* What tells tiles apart where colour does not. */
static const char marks[PALETTE_TILES][3] = {
    [KIND_I] = "[]",     [KIND_O] = "()",      [KIND_T] = "<>",     [KIND_J] = "{}",
    [KIND_L] = "==",     [KIND_S] = "//",      [KIND_Z] = "\\\\",   [TILE_GARBAGE] = "XX",
    [TILE_SOLID] = "##", [TILE_RISING] = "XX", [TILE_SPENT] = "..", [TILE_FLASH] = "**",
};

static const int32_t glyphs[GLYPH_COUNT][2] = {
    [GLYPH_ACROSS] = {'-', U'─'},      [GLYPH_UPRIGHT] = {'|', U'│'},
    [GLYPH_TOP_LEFT] = {'+', U'╭'},    [GLYPH_TOP_RIGHT] = {'+', U'╮'},
    [GLYPH_BOTTOM_LEFT] = {'+', U'╰'}, [GLYPH_BOTTOM_RIGHT] = {'+', U'╯'},
    [GLYPH_BRANCH] = {'+', U'├'},      [GLYPH_BOTTOM_BRANCH] = {'+', U'┴'},
    [GLYPH_UPPER_HALF] = {'"', U'▀'},  [GLYPH_LOWER_HALF] = {'o', U'▄'},
    [GLYPH_BLOCK] = {'#', U'█'},       [GLYPH_METER] = {'!', U'▐'},
    [GLYPH_TARGET] = {'>', U'►'},      [GLYPH_ATTACKER] = {'*', U'◆'},
    [GLYPH_ON] = {'*', U'●'},          [GLYPH_OFF] = {'.', U'○'},
    [GLYPH_DOT] = {'-', U'·'},         [GLYPH_LESS] = {'<', U'‹'},
    [GLYPH_MORE] = {'>', U'›'},        [GLYPH_ABOVE] = {'^', U'↑'},
    [GLYPH_BELOW] = {'v', U'↓'},       [GLYPH_ELLIPSIS] = {'~', U'…'},
    [GLYPH_PROGRESS] = {'=', U'━'},
};

static struct style text_in(int16_t color, uint16_t flags)
{
    return (struct style){color, NONE, flags};
}

static struct style marks_on(int16_t color, const struct palette *palette)
{
    if (color == NONE) {
        return text_in(NONE, STYLE_REVERSE);
    }
    return (struct style){palette->text.on_color, color, 0};
}

static void make_inks(struct theme *theme, const struct palette *palette)
{
    static const enum kind team_kinds[TEAMS_MAX] = {KIND_L, KIND_J, KIND_S, KIND_T};
    struct style *inks = theme->inks;
    inks[INK_PLAIN] = STYLE_PLAIN;
    inks[INK_STRONG] = text_in(NONE, STYLE_BOLD);
    inks[INK_QUIET] = text_in(palette->text.quiet, 0);
    inks[INK_BORDER] = text_in(palette->text.border, 0);
    inks[INK_ACCENT] = text_in(palette->text.accent, STYLE_BOLD);
    inks[INK_GOOD] = text_in(palette->text.good, STYLE_BOLD);
    inks[INK_WARNING] = text_in(palette->text.warning, STYLE_BOLD);
    inks[INK_DANGER] = text_in(palette->text.danger, STYLE_BOLD);
    inks[INK_SPECIAL] = text_in(palette->text.special, STYLE_BOLD);
    inks[INK_SELECTED] = marks_on(palette->text.accent, palette);
    inks[INK_ALERT] = marks_on(palette->text.warning, palette);
    for (int i = 0; i < TEAMS_MAX; i++) {
        inks[INK_TEAM + i] = text_in(palette->tiles[team_kinds[i]], STYLE_BOLD);
    }
}

/* Without colours, it takes the background to be dark. */
static struct style black_on_white(int colors)
{
    if (colors == 0) {
        return text_in(NONE, STYLE_REVERSE);
    }
    return colors == 256 ? (struct style){16, 231, 0} : (struct style){0, 7, 0};
}

static struct tile_art drawn_tile(int32_t left, int32_t right, struct style style, int16_t color)
{
    return (struct tile_art){left, right, style, color, style.background};
}

static struct tile_art plain_tile(int32_t glyph, int16_t color)
{
    return drawn_tile(glyph, glyph, text_in(color, 0), color);
}

static struct tile_art painted_tile(int16_t color, int16_t shade)
{
    return (struct tile_art){' ', ' ', {NONE, color, 0}, color, shade};
}

static void mark_tiles(struct theme *theme, const struct palette *palette)
{
    for (int tile = 0; tile < PALETTE_TILES; tile++) {
        const int16_t color = palette->tiles[tile];
        const struct style style = tile < KIND_COUNT ? marks_on(color, palette) : text_in(color, 0);
        theme->tiles[tile] = drawn_tile(marks[tile][0], marks[tile][1], style, color);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        theme->tiles[TILE_FALLING + kind] = theme->tiles[kind];
        theme->tiles[TILE_GHOST + kind] = plain_tile(':', NONE);
    }
}

static void paint_tiles(struct theme *theme, const struct paints *paint)
{
    for (int tile = 0; tile < PALETTE_TILES; tile++) {
        theme->tiles[tile] = painted_tile(paint->landed[tile][0], paint->landed[tile][1]);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        theme->tiles[TILE_FALLING + kind] =
            painted_tile(paint->falling[kind][0], paint->falling[kind][1]);
        theme->tiles[TILE_GHOST + kind] =
            drawn_tile('[', ']', text_in(paint->falling[kind][1], 0), NONE);
    }
}

static void make_guides(struct theme *theme, const struct palette *palette)
{
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        theme->tiles[TILE_TRAIL + kind] =
            plain_tile(theme->glyphs[GLYPH_UPRIGHT], palette->tiles[kind]);
        theme->tiles[TILE_OUTLINE + kind] = drawn_tile(
            kind_letter((uint8_t)kind), ' ', text_in(palette->tiles[kind], STYLE_BOLD), NONE);
    }
    theme->tiles[TILE_GRID] = plain_tile(' ', palette->text.border == NONE ? NONE : GRID_COLOR);
    theme->tiles[TILE_GRID].right = theme->blocks ? U'·' : '.';
    theme->tiles[TILE_HINT] = drawn_tile('+', '+', text_in(NONE, STYLE_BOLD), NONE);
    theme->tiles[TILE_HINT_MET] = drawn_tile('+', '+', marks_on(palette->text.good, palette), NONE);
    theme->tiles[TILE_EMPTY] = plain_tile(' ', NONE);
}

struct theme theme_make(enum theme_choice choice, struct abilities abilities)
{
    if (choice == THEME_AUTO) {
        choice = abilities.light ? THEME_LIGHT : THEME_DARK;
    }
    const struct palette *palette = &no_colors;
    if (choice != THEME_MONO && abilities.colors > 0) {
        palette = abilities.colors == 256 ? &palettes[choice] : &eight_colors;
    }
    struct theme theme = {.blocks = abilities.blocks};
    for (int i = 0; i < GLYPH_COUNT; i++) {
        theme.glyphs[i] = glyphs[i][abilities.blocks];
    }
    make_inks(&theme, palette);
    theme.inks[INK_PRINT] = black_on_white(palette == &no_colors ? 0 : abilities.colors);
    if (abilities.colors == 256 && abilities.blocks && choice < THEME_AUTO) {
        paint_tiles(&theme, &paints[choice]);
    } else {
        mark_tiles(&theme, palette);
    }
    make_guides(&theme, palette);
    return theme;
}
