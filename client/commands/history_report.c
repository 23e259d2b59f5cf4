#include "client/commands/history_report.h"

#include "client/model/labels.h"
#include "client/ui/history_plot.h"
#include "client/ui/history_table.h"
#include "common/name.h"

enum {
    WIDTH = 76,
    PLOT_HEIGHT = 12,
};

/* The canvas must hold nothing but ASCII. */
static void append_canvas(const struct canvas *canvas, struct buffer *out)
{
    for (int y = 0; y < canvas->height; y++) {
        char line[WIDTH + 1];
        size_t length = 0;
        for (int x = 0; x < WIDTH; x++) {
            line[x] = (char)canvas_row(canvas, y)[x].character;
            length = line[x] == ' ' ? length : (size_t)x + 1;
        }
        line[length] = '\n';
        buffer_append(out, line, length + 1);
    }
}

static void append_game(const struct history_game *game, struct buffer *out)
{
    const struct theme theme = theme_make(THEME_MONO, (struct abilities){0});
    struct canvas canvas = {0};
    struct scene scene = {.canvas = &canvas, .theme = &theme};
    canvas_resize(&canvas, WIDTH, PLOT_HEIGHT + 1 + game->recent_count);
    struct rect area = canvas_area(&canvas);
    history_plot_draw(&scene, rect_take_top(&area, PLOT_HEIGHT), game);
    history_table_draw(&scene, area, game);
    buffer_print(out, "\n%s\n", label_history(game).text);
    append_canvas(&canvas, out);
    canvas_free(&canvas);
}

static void append_other_names(const struct history_info *history, struct buffer *out)
{
    int others = 0;
    for (int i = 0; i < history->name_count; i++) {
        if (name_key_of(history->names[i]) != name_key_of(history->name)) {
            buffer_append_text(out, others++ ? ", " : "\nOther names with runs, for --name: ");
            buffer_append_text(out, history->names[i]);
        }
    }
    buffer_append_text(out, others ? "\n" : "");
}

void history_report(const struct reply *reply, const char *source, struct buffer *out)
{
    const struct history_info *history = &reply->history;
    buffer_print(out, "History of %s on %s", history->name, source);
    buffer_append_text(out, history->game_count > 0 ? "\n" : "\n\nNo finished runs yet.\n");
    for (int i = 0; i < history->game_count; i++) {
        append_game(&history->games[i], out);
    }
    append_other_names(history, out);
}
