/* What the organiser can do to a room from outside it. The rest is in the room's own menu. */
#include <stdio.h>

#include "client/dialogs/leave.h"
#include "client/dialogs/organiser.h"
#include "client/dialogs/rooms.h"
#include "client/widgets/confirm.h"

static void act(struct app *app, int32_t type, enum press press)
{
    const struct room_summary *room = rooms_find_listed(app, app->drafts.managed_room);
    struct session *session = app_foreground(app);
    struct request request = {.type = (enum request_type)type, .room = room->name};
    if (type == REQUEST_JOIN) {
        session_enter(session, room->name, ROLE_SPECTATOR);
        app_close_all(app);
        return;
    }
    if (type == REQUEST_ABORT) {
        confirm_open(app, request.type, "Call off the round in", room->name,
                     "Nobody wins it. Outside a tournament, the series ends.")
            ->room = app->question.name;
        return;
    }
    if (type == REQUEST_HOLD) {
        request.hold.held = menu_step(app, press, room->held, 0, 1, 1);
    } else if (type == REQUEST_KEEP_ROOM) {
        request.keep_room.kept = menu_step(app, press, room->kept, 0, 1, 1);
    }
    session_send(session, request);
    session_send(session, (struct request){.type = REQUEST_LIST_ROOMS});
}

static void fill_room(struct app *app, struct menu *menu)
{
    const struct room_summary *room = rooms_find_listed(app, app->drafts.managed_room);
    menu_set_title(menu, "%s", app->drafts.managed_room);
    if (!room) {
        menu_add(menu, "This room has closed.", NULL, 0);
        return;
    }
    menu_add_choice(menu, "Hold its starts", act, REQUEST_HOLD, room->held ? "held" : "no");
    if (!room->match) {
        menu_add_choice(menu, "Keep it for good", act, REQUEST_KEEP_ROOM,
                        room->kept ? "kept" : "no")
            ->help = "It lasts, with settings that only you can change";
    }
    menu_add(menu, "Start now", act, REQUEST_START)->help = "With those who are ready";
    menu_add(menu, "Call off the round", act, REQUEST_ABORT);
    if (!leave_would_forfeit(app_model(app))) {
        menu_add(menu, "Go there to watch", act, REQUEST_JOIN)->help =
            "Its menu then has its settings, players and bots";
    }
}

static const struct page room_page = {
    .fill = fill_room, .width = 56, .poll = REQUEST_LIST_ROOMS, .poll_ms = ORGANISER_POLL_MS};

static void open_room(struct app *app, int32_t index, enum press press)
{
    (void)press;
    snprintf(app->drafts.managed_room, sizeof app->drafts.managed_room, "%s",
             model_latest(app_model(app), REPLY_ROOMS)->rooms.rooms[index].name);
    app_open(app, &room_page, 0);
}

static void fill_list(struct app *app, struct menu *menu)
{
    const struct reply *list = model_latest(app_model(app), REPLY_ROOMS);
    menu_set_title(menu, "Rooms");
    for (int i = 0; list && i < list->rooms.count; i++) {
        rooms_add_row(menu, &list->rooms.rooms[i], "", open_room, i)->other = NULL;
    }
    if (menu->count == 0) {
        menu_add(menu, list ? "There are no rooms." : "Asking the server...", NULL, 0);
    }
}

const struct page managed_rooms_page = {
    .fill = fill_list, .width = 78, .poll = REQUEST_LIST_ROOMS, .poll_ms = ORGANISER_POLL_MS};
