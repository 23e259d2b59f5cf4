#include "client/ui/guide_panel.h"

enum {
    FRAME_WIDTH = 4,
    TEXT_ROWS_MIN = 2, /* so that what is under the panel does not jump about */
};

void guide_panel_draw(struct scene *scene, struct rect *area, const struct guide_info *guide)
{
    const struct words text = phrase_words(guide->text);
    struct words note = {""};
    for (int i = 0; i < guide->note_count; i++) {
        note = words_of("%s%s%s", note.text, i > 0 ? " " : "", phrase_words(guide->notes[i]).text);
    }
    const int width = area->width - FRAME_WIDTH;
    const int text_rows = max_int(scene_count_lines(text.text, width), TEXT_ROWS_MIN);
    const int note_rows = note.text[0] ? scene_count_lines(note.text, width) : 0;
    struct rect inside = scene_panel(scene, rect_take_top(area, text_rows + note_rows + 2),
                                     phrase_words(guide->title).text);
    scene_paragraph(scene, rect_take_top(&inside, text_rows), INK_ACCENT, text.text);
    scene_paragraph(scene, inside, INK_PLAIN, note.text);
}
