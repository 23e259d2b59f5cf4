/* The organiser's lists of people and of bans. */
#include "client/dialogs/organiser.h"
#include "client/widgets/confirm.h"

static const struct guest_info *find_guest(const struct app *app, int32_t id)
{
    const struct organiser_info *view = organiser_view(app);
    for (int i = 0; i < view->people_count; i++) {
        if (view->people[i].id == id) {
            return &view->people[i];
        }
    }
    return NULL;
}

static void mute(struct app *app, int32_t id, enum press press)
{
    const bool muted = menu_step(app, press, find_guest(app, id)->muted, 0, 1, 1);
    session_send(app_foreground(app), (struct request){.type = REQUEST_MUTE, .mute = {id, muted}});
}

static void add_shut_out(struct app *app, struct menu *menu)
{
    const struct reply *reply = model_latest(app_model(app), REPLY_SHUT_OUT);
    const struct request *request = &app->question.request;
    menu_add(menu, "", NULL, 0);
    if (!reply || reply->shut_out.id != request->ban.id ||
        reply->shut_out.by_address != request->ban.by_address) {
        menu_add(menu, "Asking the server whom else it would shut out...", NULL, 0);
        return;
    }
    if (reply->shut_out.count == 0) {
        menu_add(menu, "It shuts out nobody else who is here.", NULL, 0);
        return;
    }
    menu_add(menu,
             request->ban.by_address ? "It also shuts these out, and their matches wait:"
                                     : "These have the same identity, and are banned too:",
             NULL, 0);
    for (int i = 0; i < reply->shut_out.count; i++) {
        menu_add_entry(menu, reply->shut_out.names[i]);
    }
}

static void ban(struct app *app, int32_t by_address, enum press press)
{
    (void)press;
    const struct guest_info *guest = find_guest(app, app_top(app)->subject);
    app_close(app);
    struct request *request =
        confirm_open(app, REQUEST_BAN, "Ban", guest->name,
                     by_address ? "Nobody at their address can connect from now on."
                                : "They are disconnected, withdrawn and kept out.");
    request->ban.id = guest->id;
    request->ban.by_address = by_address;
    app->question.add_rows = add_shut_out;
    struct request preview = *request;
    preview.ban.preview = true;
    session_send(app_foreground(app), preview);
}

static void fill_guest(struct app *app, struct menu *menu)
{
    const struct guest_info *guest = find_guest(app, menu->subject);
    if (!guest) {
        menu_add(menu, "They have left.", NULL, 0);
        return;
    }
    menu_set_title(menu, "%s", guest->name);
    menu_add_choice(menu, "Muted", mute, guest->id, guest->muted ? "yes" : "no")->help =
        "Their chat is refused";
    menu_add(menu, "Ban", ban, false)->help =
        guest->anonymous ? "They have no identity, so another name gets in" : "Under any name";
    menu_add(menu, "Ban their address too", ban, true)->help = "It may be shared with others";
}

static const struct page guest_page = {.fill = fill_guest, .width = 54};

static void fill_people(struct app *app, struct menu *menu)
{
    const struct organiser_info *view = organiser_view(app);
    menu_set_title(menu, "People");
    for (int i = 0; i < view->people_count; i++) {
        const struct guest_info *guest = &view->people[i];
        struct menu_row *row = menu_add_link(menu, guest->name, &guest_page);
        row->argument = guest->id;
        row_set_value(row, "%s%s%s%s", guest->organiser ? "organiser  " : "",
                      guest->muted ? "muted  " : "", guest->connected ? "" : "offline  ",
                      guest->room ? guest->room : "no room");
    }
}

const struct page people_page = {
    .fill = fill_people, .width = 64, .poll = REQUEST_GET_ORGANISER, .poll_ms = ORGANISER_POLL_MS};

static void unban(struct app *app, int32_t number, enum press press)
{
    (void)press;
    session_send(app_foreground(app), (struct request){.type = REQUEST_UNBAN, .unban.ban = number});
    app_close(app);
}

static void fill_bans(struct app *app, struct menu *menu)
{
    const struct organiser_info *view = organiser_view(app);
    menu_set_title(menu, "Lift a ban");
    for (int i = 0; i < view->ban_count; i++) {
        const struct ban_info *entry = &view->bans[i];
        struct menu_row *row = menu_add(menu, entry->name, unban, entry->ban);
        row->key = (uint64_t)entry->ban;
        row_set_value(row, "%s", entry->by_address ? "and their address" : "");
    }
    if (view->ban_count == 0) {
        menu_add(menu, "Nobody is banned.", NULL, 0);
    }
}

const struct page bans_page = {
    .fill = fill_bans, .width = 54, .poll = REQUEST_GET_ORGANISER, .poll_ms = ORGANISER_POLL_MS};
