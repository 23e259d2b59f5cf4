#include "client/dialogs/invitation.h"

#include <stdio.h>
#include <string.h>

#include "common/util/text.h"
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

struct words invitation_url(const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    if (!welcome || !welcome->welcome.web) {
        return (struct words){""};
    }
    const char *given = welcome->welcome.url;
    return given ? words_of("%s", given) : words_of("http://%s", first_address(app).text);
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

/* Our room; or NULL, for the main one, if a newcomer could not play in ours: it has a tournament's
 * match, or a series between two. */
static const struct room_info *open_room(const struct app *app)
{
    const struct room_info *room = model_room(app_model(app));
    int contenders = 0;
    int32_t most_wins = 0;
    for (int i = 0; room && i < room->player_count; i++) {
        contenders += !room->players[i].benched;
        most_wins = max_int(most_wins, room->players[i].wins);
    }
    if (!room || room->match) {
        return NULL;
    }
    const int32_t first_to = room->settings.first_to;
    const bool under_way = room->state != ROOM_WAITING || (most_wins > 0 && most_wins < first_to);
    return contenders == 2 && first_to > 1 && under_way ? NULL : room;
}

static void add_command(struct flow *flow, const struct app *app, const char *joint)
{
    const struct room_info *room = open_room(app);
    struct buffer command = {0};
    buffer_append_text(&command, "linefall join ");
    append_quoted(&command, first_address(app).text);
    if (room && strcmp(room->name, PLAN_DEFAULT_ROOM) != 0) {
        buffer_append_text(&command, " --room ");
        append_quoted(&command, room->name);
    }
    flow_add(flow, joint, INK_ACCENT, command.bytes, true);
    buffer_free(&command);
}

/* ssh asks a new guest whether the key is right, and the host is the one to ask. */
static void add_ssh(struct flow *flow, const struct app *app)
{
    const struct reply *welcome = welcome_of(app);
    flow_add(flow, "  or ", INK_ACCENT,
             ssh_command(first_address(app).text, welcome->welcome.ssh_port.value).text, true);
    if (welcome->welcome.ssh_fingerprint) {
        const bool hosting = app->session->plan.server_kind == SERVER_KIND_HOSTED;
        flow_add(flow, "  host key ", INK_QUIET, welcome->welcome.ssh_fingerprint, hosting);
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
        flow_add(flow, "To join: ", INK_ACCENT, url.text, true);
    } else {
        add_command(flow, app, "To join: ");
    }
    if (welcome->welcome.locked || (room && room->locked)) {
        flow_add(flow, " ", INK_WARNING, "(password needed)", true);
    }
    if (welcome->welcome.web) {
        add_command(flow, app, "  or ");
    }
    if (welcome->welcome.ssh_port.given) {
        add_ssh(flow, app);
    }
    for (int i = 1; i < welcome->welcome.address_count; i++) {
        flow_add(flow, "  also at ", INK_PLAIN, welcome->welcome.addresses[i], false);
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
    const struct model *model = app_model(app);
    struct qr_code code = {0};
    const struct words url = invitation_url(app);
    if (url.text[0] && !model_player(model, model->self)) {
        qr_code_make(url.text, &code);
    }
    return code;
}
