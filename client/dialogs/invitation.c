#include "client/dialogs/invitation.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/qr_widget.h"
#include "client/widgets/bars.h"
#include "client/widgets/page.h"
#include "common/language.h"
#include "common/util/text.h"
#include "protocol/wire/room_link.h"
#include "protocol/wire/ssh_command.h"

enum {
    WRAP_INDENT = 4, /* which lines the ways up after "To join: " */
};

/* NULL unless others can join. */
static const struct reply *welcome_of(const struct app *app)
{
    const struct session *session = app->session;
    return session->plan.server_kind == SERVER_KIND_PRIVATE
               ? NULL
               : model_latest(&session->model, REPLY_WELCOME);
}

/* The server's best address, or else the one that we came by. */
static struct words first_address(const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    return welcome->welcome.address_count > 0 ? words_of("%s", welcome->welcome.addresses[0])
                                              : address_format(&app->session->plan.address);
}

/* Our room; or NULL for one that a newcomer could not play in: a tournament
 * match's, or whichever a projector happens to show. */
static const struct room_info *open_room(const struct app *app)
{
    const struct room_info *room = model_room(&app->session->model);
    return room && !room->match && !app->session->plan.follows ? room : NULL;
}

/* "" for the main one. */
static const char *room_name(const struct app *app)
{
    const struct room_info *room = open_room(app);
    return room && strcmp(room->name, PLAN_DEFAULT_ROOM) != 0 ? room->name : "";
}

struct words invitation_url(const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    if (!welcome || !welcome->welcome.web) {
        return (struct words){""};
    }
    const char *given = welcome->welcome.url;
    return room_link(given ? given : FORMAT("http://%s", first_address(app).text), room_name(app));
}

/* As one word of a shell's command line, since people will copy it into one. */
static void append_quoted(struct buffer *out, const char *text)
{
    const char *quote = strpbrk(text, " !\"#$&'()*;<=>?[\\]^`{|}~") ? "'" : "";
    buffer_append_text(out, quote);
    for (const char *mark; (mark = strchr(text, '\'')); text = mark + 1) {
        buffer_append(out, text, (size_t)(mark - text));
        buffer_append_text(out, "'\\''");
    }
    buffer_append_text(out, text);
    buffer_append_text(out, quote);
}

/* Lays out the ways in, one after another, and starts a new row for one that does not fit. */
struct flow {
    struct scene *scene; /* or NULL, only to count rows */
    struct rect area;
    int row, column;
};

/* With `may_wrap`, it always takes its place. Otherwise it is left out unless it fits the row. */
static void flow_add(struct flow *flow, const char *joint, enum ink ink, const char *text,
                     bool may_wrap)
{
    const int width = text_width(joint) + text_width(text);
    if (flow->column > 0 && flow->column + width > flow->area.width) {
        if (!may_wrap) {
            return;
        }
        flow->row++;
        flow->column = WRAP_INDENT;
    }
    if (flow->scene) {
        struct pen pen = scene_pen(flow->scene, flow->area, flow->row);
        pen.x += flow->column;
        pen_write(&pen, INK_QUIET, joint);
        pen_write(&pen, ink, text);
    }
    flow->column += width;
}

static void add_command(struct flow *flow, const struct app *app, const char *joint)
{
    struct buffer command = {0};
    buffer_append_text(&command, "linefall join ");
    append_quoted(&command, first_address(app).text);
    if (*room_name(app)) {
        buffer_append_text(&command, " --room ");
        append_quoted(&command, room_name(app));
    }
    flow_add(flow, joint, INK_ACCENT, command.bytes, true);
    buffer_free(&command);
}

/* ssh asks a new guest whether the key is right, and the host is the one to ask. */
static void add_ssh(struct flow *flow, const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    flow_add(flow, FORMAT("  %s ", tr("or")), INK_ACCENT,
             ssh_command(first_address(app).text, welcome->welcome.ssh_port.value).text, true);
    if (welcome->welcome.ssh_fingerprint) {
        const bool hosting = app->session->plan.server_kind == SERVER_KIND_HOSTED;
        flow_add(flow, FORMAT("  %s ", tr("host key")), INK_QUIET, welcome->welcome.ssh_fingerprint,
                 hosting);
    }
}

static void lay_out(struct flow *flow, const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    if (!welcome) {
        return;
    }
    const struct room_info *room = open_room(app);
    const struct words url = invitation_url(app);
    if (url.text[0]) {
        flow_add(flow, FORMAT("%s ", tr("To join:")), INK_ACCENT, url.text, true);
    } else {
        add_command(flow, app, FORMAT("%s ", tr("To join:")));
    }
    if (welcome->welcome.locked || (room && room->locked)) {
        flow_add(flow, " ", INK_WARNING, tr("(password needed)"), true);
    }
    if (welcome->welcome.web) {
        add_command(flow, app, FORMAT("  %s ", tr("or")));
    }
    if (welcome->welcome.ssh_port.given) {
        add_ssh(flow, app);
    }
    for (int i = 1; i < welcome->welcome.address_count; i++) {
        flow_add(flow, FORMAT("  %s ", tr("also at")), INK_PLAIN, welcome->welcome.addresses[i],
                 false);
    }
}

int invitation_height(const struct app *app, int width)
{
    struct flow flow = {.area.width = width};
    lay_out(&flow, app);
    return flow.row + 1;
}

void invitation_draw(const struct app *app, struct scene *scene, struct rect area)
{
    lay_out(&(struct flow){.scene = scene, .area = area}, app);
}

struct qr_code invitation_qr_code(const struct app *app)
{
    struct qr_code code = {0};
    const struct words url = invitation_url(app);
    if (url.text[0]) {
        qr_code_make(url.text, &code);
    }
    return code;
}

static void draw(struct app *app, struct scene *scene)
{
    struct rect area = rect_inset(bars_body(scene), 1, 0);
    const struct qr_code code = invitation_qr_code(app);
    scene_clear(scene, bars_body(scene));
    invitation_draw(app, scene, rect_take_top(&area, invitation_height(app, area.width)));
    qr_widget_draw(scene, &code, area);
    struct pen pen = bars_footer(scene);
    pen_hint(&pen, "Esc", tr("back"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == KEYCODE_ESCAPE || stroke->code == KEYCODE_ENTER ||
        bars_pressed(stroke, control, CONTROL_LEAVE)) {
        app_close(app);
    }
}

const struct page invitation_page = {.draw = draw, .key = key};
