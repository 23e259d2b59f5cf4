/* The whole client but its terminal, with a server that says anything. The digit 0 is the client:
 *
 *     >0TEXT   the server says a line    ~0N  its next line is changed, by seed N
 *     k0BYTES  the player types          x0   the server hangs up
 *     l0N      the player types byte N   dN   the terminal takes its Nth size
 *     u0TEXT   a LAN search is answered  m0X  Enter, on the menu row labelled X or X rows down
 *     b0N      the player drops N pieces
 *
 * If the server is a real one, any other cue is for its stage: see support/stage.h. The options are
 * those of support/network.h, those of `commands`, ssh Guest, and Organiser.
 * With FUZZ_SHOW set, the screen is printed after each cue, which helps in writing a seed. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/input/decoder.h"
#include "client/screens/screens.h"
#include "client/widgets/menu.h"
#include "common/util/text.h"
#include "tests/fuzz/support/forms.h"
#include "tests/fuzz/support/lan.h"
#include "tests/fuzz/support/network.h"
#include "tests/fuzz/support/stand_ins.h"

enum {
    TYPED_BYTES_MAX = 256, /* in one cue */
    MENU_STEPS_MAX = 24,
    DROPS_MAX = 20,
    JUMP_MS_MAX = 20 * 60 * 1000,
    WORK_MAX = 8000, /* in about microseconds */
    CELLS_PER_WORK = 16,
    BYTES_PER_WORK = 12,
};

static const struct {
    int columns, rows;
    struct abilities abilities;
} terminals[] = {
    {80, 24, {256, true}},  {80, 24, {0, false}},  {60, 23, {8, true}},
    {200, 50, {256, true}}, {121, 31, {8, false}}, {5, 2, {0, false}},
};

/* Without any of these it joins. A digit among the options chooses the solo game. */
static const struct {
    char letter;
    enum subcommand subcommand;
} commands[] = {
    {'M', SUBCOMMAND_MENU}, {'W', SUBCOMMAND_WATCH}, {'S', SUBCOMMAND_SOLO},
    {'H', SUBCOMMAND_HOST}, {'D', SUBCOMMAND_DEMO},
};

/* clang-format off */
static const char *const keys[] = {
    "\\r", "\\x1b[27u", "\\x1b[27u", "\\x1b[A", "\\x1b[B", "\\x1b[C", "\\x1b[D", "\\x1b[F", "\\x1b[H",
    "\\x1b[6~", "\\x09", " ", "?", "ada\\r", "\\x1b[200~v115@vhAAgH\\x1b[201~", NULL};
/* clang-format on */

static const struct cue_form cues[] = {
    {'>', 20, .forms = forms_of_replies, .digits = "0"},
    {'~', 8, .max = 1000, .digits = "0"},
    {'k', 60, .words = keys, .digits = "0"},
    {'m', 50, .max = 15, .digits = "0"},
    {'b', 6, .max = DROPS_MAX, .digits = "0"},
    {'l', 30, .max = 127, .digits = "0"},
    {'d', 6},
    {0},
};

struct visit {
    struct app app;
    struct options options;
    struct decoder decoder;
    struct canvas canvas;
    int terminal;
    int work;
};

static void draw(struct visit *visit)
{
    struct app *app = &visit->app;
    const struct theme theme = theme_make(app->config.theme, terminals[visit->terminal].abilities);
    struct scene scene = {&visit->canvas, &theme, app_now(app), 0};
    if (!app->finished && !screens_draw_moves(app, &scene)) {
        screens_draw(app, &scene);
        visit->work += visit->canvas.width * visit->canvas.height / CELLS_PER_WORK;
    }
}

static void check_canvas(const struct canvas *canvas)
{
    for (const struct cell *cell = canvas->cells;
         cell < canvas->cells + canvas->width * canvas->height; cell++) {
        const bool is_ascii = cell->character >= ' ' && cell->character <= '~';
        FUZZ_REQUIRE(is_ascii || cell->width == 0 || text_character_is_safe(cell->character),
                     "U+%04X is on the screen", cell->character);
    }
}

static void show_screen(const struct canvas *canvas, const struct cue *cue)
{
    printf("After %c%d%s\n", cue->verb, cue->digit, cue->text);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const struct cell *cell = &canvas_row(canvas, y)[x];
            char bytes[5];
            fwrite(bytes, 1, cell->width > 0 ? text_encode(cell->character, bytes) : 0, stdout);
        }
        putchar('\n');
    }
}

static void use_terminal(struct visit *visit, int terminal)
{
    visit->terminal = terminal;
    canvas_resize(&visit->canvas, terminals[terminal].columns, terminals[terminal].rows);
    visit->app.dirty = true;
}

static void on_input(void *context, const struct input *input)
{
    struct visit *visit = context;
    if (!visit->app.finished) {
        screens_input(&visit->app, input);
    }
}

static void type(struct visit *visit, const char *bytes, size_t length)
{
    decoder_feed(&visit->decoder, bytes, length < TYPED_BYTES_MAX ? length : TYPED_BYTES_MAX,
                 app_now(&visit->app));
}

static bool is_on_row(struct app *app, const char *label)
{
    static struct menu menu;
    struct page_state *top = app_top(app);
    if (app->finished || !top->page->fill) {
        return true; /* there is nowhere else to go */
    }
    menu_make(app, top, &menu);
    const struct menu_row *row = menu_chosen(&menu, top->cursor);
    return !row || strstr(row->label, label);
}

/* A seed names its rows, so that it goes on working when a menu gains one. */
static void choose_row(struct visit *visit, const struct cue *cue)
{
    const bool counts = isdigit((uint8_t)cue->text[0]);
    for (int left = counts ? fuzz_cue_number(cue, MENU_STEPS_MAX) : MENU_STEPS_MAX;
         left > 0 && (counts || !is_on_row(&visit->app, cue->text)); left--) {
        type(visit, "\x1b[B", 3);
    }
    type(visit, "\r", 1);
}

static void pass_time(struct visit *visit, int milliseconds)
{
    stand_ins_pass_time(milliseconds);
    if (!visit->app.finished) {
        handling_advance(&visit->app.handling, app_now(&visit->app));
    }
    visit->app.dirty = true;
}

/* Any quicker, and the client would take them for one key that is held. */
static void drop_pieces(struct visit *visit, int count)
{
    for (; count > 0; count--) {
        pass_time(visit, 2 * HANDLING_DROP_REPEAT_MS);
        type(visit, " ", 1);
        visit->work += (int)(network_settle() / BYTES_PER_WORK);
    }
}

/* Returns false if it is not the client's cue. */
static bool follow_own(struct visit *visit, const struct cue *cue)
{
    if (cue->verb == 'k') {
        struct buffer bytes = {0};
        fuzz_cue_bytes(cue, &bytes);
        type(visit, bytes.bytes, bytes.length);
        buffer_free(&bytes);
    } else if (cue->verb == 'm') {
        choose_row(visit, cue);
    } else if (cue->verb == 'b') {
        drop_pieces(visit, fuzz_cue_number(cue, DROPS_MAX));
    } else if (cue->verb == 'l') {
        type(visit, &(char){(char)fuzz_cue_number(cue, 127)}, 1);
    } else if (cue->verb == '>') {
        network_forge(cue->text, cue->length);
    } else if (cue->verb == '~') {
        network_tamper(1 + (uint64_t)fuzz_cue_number(cue, INT32_MAX));
    } else if (cue->verb == 'u') {
        lan_answer(visit->app.loop, cue->text, cue->length);
    } else if (cue->verb == 'x') {
        network_cut();
    } else {
        return false;
    }
    return true;
}

/* Drawing may ask the server for a list, and so goes on both sides of the answer. */
static void settle(struct visit *visit)
{
    for (int i = 0; i < 2; i++) {
        visit->work += (int)(network_settle() / BYTES_PER_WORK);
        draw(visit);
    }
}

static void follow(struct visit *visit, const struct cue *cue)
{
    struct stage *stage = network_stage();
    if (cue->verb == 'd') {
        check_canvas(&visit->canvas);
        use_terminal(visit, cue->digit % COUNT_OF(terminals));
    } else if ((cue->digit != 0 || !follow_own(visit, cue)) && stage) {
        const int before = stage->work;
        stage_follow(stage, cue);
        visit->work += stage->work - before;
    }
    if (cue->verb == 'j') {
        pass_time(visit, fuzz_cue_number(cue, JUMP_MS_MAX));
    } else if (cue->verb == 't') {
        pass_time(visit, fuzz_cue_number(cue, TICKS_PER_SECOND - 1) * 1000 / TICKS_PER_SECOND);
    }
    settle(visit);
}

static struct options read_options(const char *letters)
{
    const char *digit = strpbrk(letters, "0123456789");
    struct options options = {.subcommand = SUBCOMMAND_JOIN,
                              .has_address = true,
                              .address = {"192.0.2.9", DEFAULT_PORT},
                              .solo = digit ? (*digit - '0') % SOLO_COUNT : 0,
                              .name = "ada",
                              .room = "main",
                              .port = -1,
                              .ssh_port = -1,
                              .guest = strchr(letters, 'G') != NULL};
    for (int i = 0; i < COUNT_OF(commands) && !options.guest; i++) {
        if (strchr(letters, commands[i].letter)) {
            options.subcommand = commands[i].subcommand;
        }
    }
    if (strchr(letters, 'O')) {
        memcpy(options.organiser_key, STAGE_ORGANISER_KEY, sizeof STAGE_ORGANISER_KEY);
    }
    return options;
}

static void set_up(struct visit *visit, const char *letters)
{
    fuzz_enter_scratch();
    setenv("LINEFALL_DISCOVERY", "127.0.0.1", 1);
    visit->options = read_options(letters);
    visit->decoder = (struct decoder){.callback = on_input, .context = visit};
    visit->app.loop = stand_ins_begin();
    visit->app.options = &visit->options;
    visit->app.config = config_default();
    network_open(visit->app.loop, letters);
    use_terminal(visit, 0);
    app_start(&visit->app, &screens_hooks);
    settle(visit);
}

static void tear_down(struct visit *visit)
{
    fuzz_require_safe(visit->app.exit_message.text);
    app_stop(&visit->app);
    network_close();
    while (stand_ins_run_job()) {
    }
    FUZZ_REQUIRE(stand_ins_turn_loop() == 0, "a handle is still open");
    canvas_free(&visit->canvas);
    fuzz_leave_scratch();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct visit visit;
    memset(&visit, 0, sizeof visit);
    mutator_learn(stage_cues);
    mutator_learn(cues);
    struct framing lines = fuzz_lines(data, size);
    set_up(&visit, fuzz_take_options(&lines));
    for (struct cue cue;
         !visit.app.finished && visit.work < WORK_MAX && fuzz_next_cue(&lines, &cue);) {
        follow(&visit, &cue);
        if (getenv("FUZZ_SHOW")) {
            show_screen(&visit.canvas, &cue);
        }
    }
    check_canvas(&visit.canvas);
    tear_down(&visit);
    stand_ins_end();
    framing_free(&lines);
    return 0;
}
