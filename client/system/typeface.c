#include "client/system/typeface.h"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "client/system/library.h"
#include "common/util/text.h"

#ifdef __APPLE__
#define LIBRARY(name, version) "lib" name "." version ".dylib"
#else
#define LIBRARY(name, version) "lib" name ".so." version
#endif

enum {
    CHARACTERS_MAX = 64,
    BASELINE_PERCENT = 85, /* of the height, from the top */
    INK_FROM = 100,        /* of a pixel's 255 */
    SUBPIXELS = 64,        /* FreeType's unit */
};

static struct {
    bool is_tried;
    FT_Library freetype;
    FcFontSet *fonts; /* the best first */
    FT_Face *faces;   /* by font; NULL until it is needed */
    LIBRARY_FUNCTION(FcNameParse);
    LIBRARY_FUNCTION(FcPatternDestroy);
    LIBRARY_FUNCTION(FcConfigSubstitute);
    LIBRARY_FUNCTION(FcFontSort);
    LIBRARY_FUNCTION(FcPatternGet);
    LIBRARY_FUNCTION(FcCharSetHasChar);
    LIBRARY_FUNCTION(FT_Init_FreeType);
    LIBRARY_FUNCTION(FT_New_Face);
    LIBRARY_FUNCTION(FT_Set_Pixel_Sizes);
    LIBRARY_FUNCTION(FT_Load_Char);
    LIBRARY_FUNCTION(fribidi_log2vis);
} loaded;

static void load_fonts(void)
{
    static const char config[] = LIBRARY("fontconfig", "1");
    static const char type[] = LIBRARY("freetype", "6");
    if (LIBRARY_LOAD(config, &loaded, FcNameParse) &&
        LIBRARY_LOAD(config, &loaded, FcPatternDestroy) &&
        LIBRARY_LOAD(config, &loaded, FcConfigSubstitute) &&
        LIBRARY_LOAD(config, &loaded, FcFontSort) && LIBRARY_LOAD(config, &loaded, FcPatternGet) &&
        LIBRARY_LOAD(config, &loaded, FcCharSetHasChar) &&
        LIBRARY_LOAD(type, &loaded, FT_Init_FreeType) && LIBRARY_LOAD(type, &loaded, FT_New_Face) &&
        LIBRARY_LOAD(type, &loaded, FT_Set_Pixel_Sizes) &&
        LIBRARY_LOAD(type, &loaded, FT_Load_Char) &&
        LIBRARY_LOAD(LIBRARY("fribidi", "0"), &loaded, fribidi_log2vis) &&
        loaded.FT_Init_FreeType(&loaded.freetype) == 0) {
        FcPattern *wish = loaded.FcNameParse((const FcChar8 *)"sans-serif:regular");
        FcResult result = FcResultMatch;
        loaded.FcConfigSubstitute(NULL, wish, FcMatchPattern);
        loaded.fonts = loaded.FcFontSort(NULL, wish, FcTrue, NULL, &result);
        loaded.FcPatternDestroy(wish);
    }
    loaded.faces = must_alloc(loaded.fonts ? (size_t)loaded.fonts->nfont + 1 : 1, sizeof(FT_Face));
    loaded.is_tried = true;
}

static FcValue property(int font, const char *name)
{
    FcValue value = {0};
    loaded.FcPatternGet(loaded.fonts->fonts[font], name, 0, &value);
    return value;
}

/* The best that has an outline for the character, or NULL. */
static FT_Face face_for(FriBidiChar character)
{
    for (int i = 0; i < loaded.fonts->nfont; i++) {
        if (property(i, FC_OUTLINE).u.b &&
            loaded.FcCharSetHasChar(property(i, FC_CHARSET).u.c, character) &&
            (loaded.faces[i] ||
             loaded.FT_New_Face(loaded.freetype, (const char *)property(i, FC_FILE).u.s,
                                property(i, FC_INDEX).u.i, &loaded.faces[i]) == 0)) {
            return loaded.faces[i];
        }
    }
    return NULL;
}

/* From left to right, and with Arabic's letters joined. */
struct line {
    FriBidiChar characters[CHARACTERS_MAX];
    int count;
};

/* It is empty if the text is too long. */
static struct line line_of(const char *text)
{
    FriBidiChar written[CHARACTERS_MAX];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    struct line line = {0};
    while (*text && line.count < CHARACTERS_MAX) {
        written[line.count++] = (FriBidiChar)text_next(&text);
    }
    if (*text || !loaded.fribidi_log2vis(written, line.count, &direction, line.characters, NULL,
                                         NULL, NULL)) {
        line.count = 0;
    }
    return line;
}

int typeface_width(const char *text)
{
    if (!loaded.is_tried) {
        load_fonts();
    }
    const struct line line = loaded.fonts ? line_of(text) : (struct line){0};
    int width = 0;
    for (int i = 0; i < line.count; i++) {
        FT_Face face = face_for(line.characters[i]);
        if (!face || loaded.FT_Load_Char(face, line.characters[i], FT_LOAD_NO_SCALE) != 0) {
            return 0;
        }
        width += (int)(100 * face->glyph->advance.x / face->units_per_EM);
    }
    return width;
}

static void copy_glyph(FT_GlyphSlot glyph, int left, struct dots dots)
{
    const int top = (dots.height * BASELINE_PERCENT + 50) / 100 - glyph->bitmap_top;
    left += glyph->bitmap_left;
    for (int y = max_int(top, 0); y < min_int(top + (int)glyph->bitmap.rows, dots.height); y++) {
        for (int x = max_int(left, 0); x < min_int(left + (int)glyph->bitmap.width, dots.width);
             x++) {
            dots.all[y * dots.width + x] |=
                glyph->bitmap.buffer[(y - top) * glyph->bitmap.pitch + x - left] >= INK_FROM;
        }
    }
}

void typeface_draw(const char *text, struct dots dots)
{
    const struct line line = line_of(text);
    long pen = 0;
    for (int i = 0; i < line.count; i++) {
        FT_Face face = face_for(line.characters[i]);
        if (loaded.FT_Set_Pixel_Sizes(face, 0, (FT_UInt)dots.height) == 0 &&
            loaded.FT_Load_Char(face, line.characters[i],
                                FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_FORCE_AUTOHINT |
                                    FT_LOAD_TARGET_LIGHT) == 0) {
            copy_glyph(face->glyph, (int)(pen / SUBPIXELS), dots);
            pen += face->glyph->linearHoriAdvance * SUBPIXELS >> 16;
        }
    }
}
