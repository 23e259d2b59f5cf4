#include "client/ui/ambiguous_width.h"

#include <curses.h>
#include <stdio.h>
#include <term.h>
#include <wchar.h>

#undef columns /* term.h takes the word for a macro */

#include "common/util/text.h"

/* What every terminal draws alike, once it has been seen to draw symbols narrow. */
static const struct {
    int32_t first, last;
} agreed[] = {
    {0x00A1, 0x00AC}, {0x00AE, 0x02FF}, /* Latin, without the soft hyphen */
    {0x0370, 0x052F},                   /* Greek and Cyrillic */
    {0x2010, 0x203A}, {0x2190, 0x2193}, /* punctuation and arrows */
    {0x2500, 0x25FC}, {0x2800, 0x28FF}, /* boxes, blocks, shapes and braille */
    {0x3041, 0x30FF}, {0x4E00, 0x9FA5}, /* kana and Han */
    {0x3001, 0x3011}, {0xFF01, 0xFF5E}, /* their punctuation */
    {0xAC00, 0xD7A3},                   /* Hangul */
};

static bool is_agreed(int32_t character)
{
    for (int i = 0; i < COUNT_OF(agreed); i++) {
        if (character >= agreed[i].first && character <= agreed[i].last) {
            return true;
        }
    }
    return false;
}

bool ambiguous_width_cell(const struct cell *cell)
{
    return cell->marks[0] ||
           (cell->character >= 0x80 &&
            (!is_agreed(cell->character) || wcwidth((wchar_t)cell->character) != cell->width));
}

static void put_capability(const char *name, int first, int second)
{
    const char *pattern = tigetstr(name);
    if (pattern) {
        putp(tiparm(pattern, first, second));
    }
}

static void start_cell(int x, int y, struct style style)
{
    put_capability("sgr0", 0, 0);
    put_capability("cup", y, x);
    if (style.foreground != COLOR_DEFAULT) {
        put_capability("setaf", style.foreground, 0);
    }
    if (style.background != COLOR_DEFAULT) {
        put_capability("setab", style.background, 0);
    }
    if (style.flags & STYLE_BOLD) {
        put_capability("bold", 0, 0);
    }
    if (style.flags & STYLE_REVERSE) {
        put_capability("rev", 0, 0);
    }
}

static void put_character(int32_t character)
{
    char encoded[5];
    text_encode(character, encoded);
    fputs(encoded, stdout);
}

bool ambiguous_width_write_row(const struct canvas *canvas, int y)
{
    const struct cell *row = canvas_row(canvas, y);
    bool any = false;
    for (int x = 0; x < canvas->width; x++) {
        if (!ambiguous_width_cell(&row[x])) {
            continue;
        }
        any = true;
        start_cell(x, y, row[x].style);
        if (row[x].width == 2) {
            fputs("  \b\b", stdout); /* in case the terminal fills only one of them */
        }
        put_character(row[x].character);
        for (int i = 0; i < CELL_MARKS_MAX && row[x].marks[i]; i++) {
            put_character(row[x].marks[i]);
        }
    }
    if (any) {
        put_capability("sgr0", 0, 0);
    }
    return any;
}
