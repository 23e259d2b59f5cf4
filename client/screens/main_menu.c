/* The first page: ways to play, and the live list of the LAN's servers. */
#include <stdio.h>

#include "client/dialogs/leave.h"
#include "client/dialogs/rooms.h"
#include "client/ui/lettering.h"
#include "client/widgets/bars.h"
#include "client/widgets/prompt.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/os/url.h"
#include "common/util/hash.h"
#include "common/version.h"

enum {
    MENU_WIDTH = 66,
    MENU_HEIGHT_MAX = 32,
    /* A row's argument is a server's index times this, plus 1 and a room's index if it has one. */
    SERVER_STRIDE = DISCOVERY_ROOMS_MAX + 1,
};

static void visit_server(struct app *app, int32_t argument, enum press press)
{
    const struct found_server *server = finder_server(app->finder, argument / SERVER_STRIDE);
    const int room = argument % SERVER_STRIDE - 1;
    struct plan plan = plan_from_options(app->options, SERVER_KIND_REMOTE);
    plan.address = server->address;
    if (room >= 0) {
        COPY_TEXT(plan.room.name, server->answer.rooms[room].name);
        plan.follows = false;
    }
    if (press == PRESS_OTHER) {
        plan.room.role = ROLE_SPECTATOR;
    }
    app_visit(app, &plan);
}

static bool visit_address(struct app *app, const char *text, struct failure *why)
{
    struct plan plan = plan_from_options(app->options, SERVER_KIND_REMOTE);
    if (!url_read_invitation(text, &plan.address, plan.room.name, why)) {
        return false;
    }
    app_visit(app, &plan);
    return true;
}

static void ask_address(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    prompt_open(app, tr("Address: HOST, HOST:PORT, or an invitation"), "", visit_address);
}

static void show_records(struct app *app, int32_t records, enum press press)
{
    (void)press;
    app_visit(app, &(struct plan){.server_kind = SERVER_KIND_PRIVATE,
                                  .records = (enum plan_records)records});
}

static void quit(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app_finish(app, EXIT_OK, "");
}

static void add_server(struct menu *menu, const struct found_server *server, int index)
{
    struct menu_row *row = menu_add(menu, server->answer.name, visit_server, index * SERVER_STRIDE);
    const uint64_t key = hash_text(HASH_START, server->answer.id);
    row->key = key;
    row->other = tr("watch");
    row->help = tr("Enter the server's main room");
    row_set_value(row, "%s%s  %s  %d ms", server->answer.locked ? FORMAT("%s  ", tr("locked")) : "",
                  address_format(&server->address).text,
                  TR("{0} here", NUMBER(server->answer.people)),
                  max_int(server->ping_us / 1000, 1));
    for (int i = 0; i < server->answer.room_count; i++) {
        rooms_add_row(menu, &server->answer.rooms[i], "  ", visit_server,
                      index * SERVER_STRIDE + 1 + i)
            ->key ^= key;
    }
}

static void fill(struct app *app, struct menu *menu)
{
    const int servers = app->finder ? finder_count(app->finder) : 0;
    menu->other_key = 'w';
    menu_add_link(menu, tr("Play against bots"), &bot_game_page)->help =
        tr("A match on this machine, as easy or as hard as you like");
    menu_add_link(menu, tr("Play solo"), &solo_page)->help =
        tr("Against the clock, or for a high score");
    menu_add_link(menu, tr("Host a game"), &host_page)->help =
        tr("Start a server that everyone on this network can find");
    menu_add(menu, tr("Join by address"), ask_address, 0)->help =
        tr("For a server that is not listed");
    menu_add(menu, tr("Progress"), show_records, RECORDS_PROGRESS)->help =
        tr("Your results on this machine, over time");
    menu_add(menu, tr("Replays"), show_records, RECORDS_REPLAYS)->help =
        tr("Watch the rounds that were played on this machine");
    menu_add_link(menu, tr("Settings"), &settings_page)->help =
        tr("Your name, language, keys, handling and theme");
    menu_add(menu, tr("Quit"), quit, 0);
    menu_add(menu, "", NULL, 0);
    row_set_value(menu_add(menu, tr("ON THIS NETWORK"), NULL, 0), "%s",
                  servers ? TRN("{0} server", "{0} servers", NUMBER(servers)) : tr("searching..."));
    for (int i = 0; i < servers; i++) {
        add_server(menu, finder_server(app->finder, i), i);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    struct menu menu;
    menu_make(app, &app->base, &menu);
    const struct menu_row *row = menu_chosen(&menu, app->base.cursor);
    struct rect area = rect_centred(bars_body(scene), MENU_WIDTH, MENU_HEIGHT_MAX);
    lettering_draw(scene, rect_take_top(&area, LETTERING_HEIGHT), "LINEFALL", KIND_I);
    scene_line(scene, rect_take_top(&area, 2), 1, ALIGN_CENTRE, INK_QUIET, "%s",
               tr("falling-block battles for the whole room"));
    scene_line(scene, rect_take_bottom(&area, 1), 0, ALIGN_CENTRE, INK_QUIET, "%s",
               row && row->help ? row->help : "");
    menu_draw(scene, scene_panel(scene, area, ""), &menu, app->base.cursor);

    struct pen pen = bars_footer(scene);
    pen_write_last(&pen, INK_BORDER, LINEFALL_VERSION);
    menu_hint(&pen, &menu, app->base.cursor);
    bars_hint(&pen, app, CONTROL_HELP, tr("help"));
    bars_hint(&pen, app, CONTROL_LEAVE, tr("quit"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    app->has_menu = true;
    if (bars_pressed(stroke, control, CONTROL_LEAVE)) {
        quit(app, 0, PRESS_ENTER);
    } else if (bars_pressed(stroke, control, CONTROL_HELP)) {
        app_open(app, &help_page, 0);
    } else {
        menu_key(app, stroke, control);
    }
}

const struct page main_menu_page = {.fill = fill, .draw = draw, .key = key};

static void draw_connecting(struct app *app, struct scene *scene)
{
    const struct plan *plan = &app->session->plan;
    struct rect area = rect_centred(bars_body(scene), MENU_WIDTH, LETTERING_HEIGHT + 2);
    lettering_draw(scene, rect_take_top(&area, LETTERING_HEIGHT), "LINEFALL", KIND_I);
    if (plan->server_kind == SERVER_KIND_REMOTE) {
        scene_line(scene, area, 1, ALIGN_CENTRE, INK_QUIET, "%s",
                   TR("Connecting to {0}...", address_format(&plan->address).text));
    } else {
        scene_line(scene, area, 1, ALIGN_CENTRE, INK_QUIET, "%s", tr("Starting..."));
    }
    struct pen pen = bars_footer(scene);
    pen_hint(&pen, "Esc", tr("cancel"));
}

static void key_connecting(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        leave_ask(app);
    }
}

const struct page connecting_page = {.draw = draw_connecting, .key = key_connecting};
