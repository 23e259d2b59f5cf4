#include "client/dialogs/rooms.h"

#include <stdio.h>

#include "client/dialogs/leave.h"
#include "client/dialogs/passwords.h"
#include "client/model/bracket.h"
#include "client/model/labels.h"
#include "client/widgets/bars.h"
#include "common/language.h"
#include "common/name.h"

enum {
    ROOMS_POLL_MS = 2000
};

enum new_room_row {
    NEW_ROOM_CREATE,
    NEW_ROOM_NAME,
    NEW_ROOM_PASSWORD,
};

static const char *state_of(const struct room_summary *room)
{
    const int state = names_find(room_state_names, room->state);
    if (state == ROOM_WAITING && room->held) {
        return tr("on hold");
    }
    return tr(state == ROOM_COUNTDOWN ? room_state_names[ROOM_PLAYING] : room->state);
}

struct menu_row *rooms_add_row(struct menu *menu, const struct room_summary *room,
                               const char *indent, row_action *act, int32_t argument)
{
    const struct words scores = scores_describe(room->scores, room->score_count);
    struct menu_row *row = menu_add(
        menu, FORMAT("%s%s%s%s", indent, room->name, scores.text[0] ? ": " : "", scores.text), act,
        argument);
    const struct words players = label_players(room->players);
    row->key = name_key_of(room->name);
    row->other = tr("watch");
    if (room->locked) {
        row_set_value(row, "%s  %s", tr("locked"), players.text);
    } else if (room->stage) {
        row_set_value(row, "%s  %s", language_reword(room->stage).text, state_of(room));
    } else {
        row_set_value(row, "%s  %s  %s", label_game(room->game, room->goal).text,
                      room->players >= room->max_players ? tr("full") : players.text,
                      state_of(room));
    }
    return row;
}

static void enter(struct app *app, const struct room_choice *room)
{
    session_join(app->session, room);
    app_close_all(app);
    app->base.cursor = 0; /* so that Enter in the new lobby means ready */
}

static bool is_listed(const struct app *app, const char *name)
{
    const struct reply *list = model_latest(app_model(app), REPLY_ROOMS);
    for (int i = 0; list && i < list->rooms.count; i++) {
        if (name_key_of(list->rooms.rooms[i].name) == name_key_of(name)) {
            return true;
        }
    }
    return false;
}

/* With a name that is taken, the server would let us into that room and ignore our password. */
static bool set_name(struct app *app, const char *text, struct failure *why)
{
    char name[NAME_BYTES_MAX + 1];
    if (!prompt_read_name(text, ROOM_NAME_COLUMNS_MAX, name, why)) {
        return false;
    }
    if (is_listed(app, name)) {
        return FAIL(why, "%s", tr("There is a room of that name already"));
    }
    COPY_TEXT(app->drafts.room.name, name);
    return true;
}

static bool set_password(struct app *app, const char *text, struct failure *why)
{
    return passwords_read(text, app->drafts.room.password, why);
}

static void act_on_new(struct app *app, int32_t row, enum press press)
{
    (void)press;
    if (row == NEW_ROOM_CREATE) {
        enter(app, &app->drafts.room);
    } else if (row == NEW_ROOM_NAME) {
        prompt_open(app, tr("Room name"), app->drafts.room.name, set_name);
    } else {
        passwords_ask_for_new(app, set_password);
    }
}

static void fill_new(struct app *app, struct menu *menu)
{
    const struct room_choice *room = &app->drafts.room;
    menu_set_title(menu, "%s", tr("New room"));
    menu_add(menu, tr("Create it"), act_on_new, NEW_ROOM_CREATE)->help =
        tr("You will own it, and choose its game");
    row_set_value(menu_add(menu, tr("Name"), act_on_new, NEW_ROOM_NAME), "%s", room->name);
    row_set_value(menu_add(menu, tr("Password"), act_on_new, NEW_ROOM_PASSWORD), "%s",
                  room->password[0] ? tr("set") : tr("none"));
}

static const struct page new_room_page = {.fill = fill_new, .width = 48};

static bool name_new_room(struct app *app, const char *text, struct failure *why)
{
    app->drafts.room = (struct room_choice){.role = ROLE_PLAYER};
    if (!set_name(app, text, why)) {
        return false;
    }
    app_open(app, &new_room_page, 0);
    return true;
}

static void begin_new_room(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    prompt_open(app, tr("Room name"), "", name_new_room);
}

static bool is_others_match(const struct model *model, const struct room_summary *room)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct match_info *match = tournament ? bracket_match(tournament, room->match) : NULL;
    return room->match && !(match && bracket_match_has(match, model_name(model)));
}

static void enter_listed(struct app *app, int32_t index, enum press press)
{
    const struct room_summary *listed =
        &model_latest(app_model(app), REPLY_ROOMS)->rooms.rooms[index];
    const bool watches = press == PRESS_OTHER || is_others_match(app_model(app), listed);
    struct room_choice room = {.role =
                                   watches ? ROLE_SPECTATOR : plan_usual_role(&app->session->plan)};
    COPY_TEXT(room.name, listed->name);
    enter(app, &room);
}

static void fill(struct app *app, struct menu *menu)
{
    const struct reply *list = model_latest(app_model(app), REPLY_ROOMS);
    const struct reply *welcome = model_latest(app_model(app), REPLY_WELCOME);
    menu_set_title(menu, "%s", welcome ? TR("Rooms on {0}", welcome->welcome.server) : tr("Rooms"));
    menu->other_key = 'w';
    if (!app->session->plan.projector) {
        menu_add(menu, tr("Create a room"), begin_new_room, 0);
    }
    for (int i = 0; list && i < list->rooms.count; i++) {
        rooms_add_row(menu, &list->rooms.rooms[i], "", enter_listed, i);
    }
}

/* As the base page, it is hidden while one of its own dialogs is open. */
static void draw(struct app *app, struct scene *scene)
{
    if (app_top(app)->page == &rooms_page) {
        menu_dialog_draw(app, scene);
    }
}

const struct page rooms_page = {.fill = fill,
                                .width = 78,
                                .draw = draw,
                                .back = leave_ask,
                                .poll = REQUEST_LIST_ROOMS,
                                .poll_ms = ROOMS_POLL_MS};
