#include "server/requests/handlers.h"

#include "server/archive/standings.h"
#include "server/requests/expel.h"
#include "server/room/flow.h"
#include "server/room/rooms.h"
#include "server/support/likeness.h"

void handle_get_organiser(const struct call *call)
{
    const struct services *services = call->services;
    organiser_report(services->organiser, director_trouble(services->director), call->peer);
}

/* Answers with the organiser's view if it was `done`, or else with the error. */
static void answer(const struct call *call, bool done, enum error_code code,
                   const struct failure *why)
{
    if (done) {
        handle_get_organiser(call);
    } else {
        peer_refuse(call->peer, code, "%s: %s", request_type_name(call->request->type), why->text);
    }
}

static void tell_everyone(const struct call *call, const char *text)
{
    struct shared_line *news = shared_line_create();
    struct shared_line *chat = shared_line_create();
    reply_encode(&(struct reply){.type = REPLY_ANNOUNCEMENT, .announcement.text = text},
                 &news->text);
    reply_encode(
        &(struct reply){.type = REPLY_CHAT, .chat = {call->person->id, ORGANISER_NAME, text}},
        &chat->text);
    const struct counted_list *peers = &call->peer->peers->open;
    LIST_EACH (peer, &peers->head, struct peer, in_peers) {
        if (peer->person) {
            peer_tell(peer, peer->dialect->events ? news : chat, peers->count);
        }
    }
    shared_line_release(news);
    shared_line_release(chat);
}

void handle_announce(const struct call *call)
{
    const char *text = call->request->announce.text;
    struct failure why;
    const bool valid = chat_check(text, &why);
    if (valid) {
        log_note(call->services->log, "announcement: %s", text);
        tell_everyone(call, text);
    }
    answer(call, valid, ERROR_BAD_FIELD, &why);
}

/* Refuses the call, and returns NULL, unless the id is a guest's. */
static struct person *find_guest(const struct call *call, int32_t id)
{
    struct person *person = people_find(call->services->people, id);
    if (!person || person_is_bot(person) || person->visit.organiser) {
        answer(call, false, ERROR_BAD_FIELD, &(struct failure){"id: must be a guest's"});
        return NULL;
    }
    return person;
}

void handle_mute(const struct call *call)
{
    const struct person *guest = find_guest(call, call->request->mute.id);
    struct failure why;
    if (guest) {
        answer(call,
               organiser_mute(call->services->organiser, guest, call->request->mute.muted, &why),
               ERROR_NOT_ALLOWED, &why);
    }
}

void handle_ban(const struct call *call)
{
    const struct person *guest = find_guest(call, call->request->ban.id);
    struct failure why;
    if (guest) {
        const bool done =
            organiser_ban(call->services->organiser, guest, call->request->ban.by_address, &why);
        expel_the_banned(call->services);
        answer(call, done, ERROR_NOT_ALLOWED, &why);
    }
}

void handle_unban(const struct call *call)
{
    answer(call, organiser_unban(call->services->organiser, call->request->unban.ban),
           ERROR_BAD_FIELD, &(struct failure){"there is no ban with that number"});
}

void handle_hold(const struct call *call)
{
    if (call->request->room) {
        call->room->held = call->request->hold.held;
        flow_note_hold(call->room);
    } else {
        rooms_hold(call->services->rooms, call->request->hold.held);
    }
    handle_get_organiser(call);
}

void handle_hide_chat(const struct call *call)
{
    call->services->organiser->chat_hidden = call->request->hide_chat.hidden;
    handle_get_organiser(call);
}

void handle_keep_room(const struct call *call)
{
    struct organiser *organiser = call->services->organiser;
    struct failure why;
    if (call->request->keep_room.kept) {
        answer(call, organiser_keep_room(organiser, call->room, &why), ERROR_NOT_ALLOWED, &why);
    } else {
        organiser_free_room(organiser, call->room);
        handle_get_organiser(call);
    }
}

static const struct failure no_standings = {"that name has no standings"};

void handle_release_name(const struct call *call)
{
    answer(call, standings_release(call->services->archive, call->request->release_name.name),
           ERROR_BAD_FIELD, &no_standings);
}

void handle_remove_name(const struct call *call)
{
    answer(call, standings_remove(call->services->archive, call->request->remove_name.name),
           ERROR_BAD_FIELD, &no_standings);
}

void handle_stop_server(const struct call *call)
{
    call->services->organiser->wants_stop = true;
}
