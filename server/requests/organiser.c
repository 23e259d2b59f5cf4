#include "server/requests/handlers.h"

#include "server/records/standings.h"
#include "server/requests/expel.h"
#include "server/requests/receipts.h"
#include "server/room/flow.h"
#include "server/room/rooms.h"
#include "server/support/name_skeleton.h"

void handle_get_organiser(const struct call *call)
{
    struct buffer *output = peer_output(call->peer);
    const size_t start = output->length;
    organiser_report(call->services->organiser, output);
    peer_count_encoded(call->peer, output->length - start);
}

static void refuse(const struct call *call, enum error_code code, const char *cause)
{
    peer_refuse(call->peer, code, "%s: %s", request_type_name(call->request->type), cause);
}

static void tell_everyone(const struct call *call, const char *text)
{
    struct shared_line *news = shared_line_create();
    reply_encode(&(struct reply){.type = REPLY_ANNOUNCEMENT, .announcement.text = text},
                 &news->text);
    const struct counted_list *peers = &call->peer->peers->open;
    LIST_EACH (peer, &peers->head, struct peer, in_peers) {
        if (peer->person) {
            peer_tell(peer, news, peers->count);
        }
    }
    shared_line_release(news);
}

void handle_announce(const struct call *call)
{
    const char *text = call->request->announce.text;
    struct failure why;
    if (!chat_check(text, &why)) {
        refuse(call, ERROR_BAD_FIELD, why.text);
        return;
    }
    log_note(call->services->log, "announcement: %s", text);
    tell_everyone(call, text);
    handle_get_organiser(call);
}

/* Refuses the call, and returns NULL, unless the id is a guest's. */
static struct person *find_guest(const struct call *call, int32_t id)
{
    struct person *person = people_find(call->services->people, id);
    if (!person || person_is_bot(person) || person->visit.organiser) {
        refuse(call, ERROR_BAD_FIELD, "id: must be a guest's");
        return NULL;
    }
    return person;
}

void handle_mute(const struct call *call)
{
    const struct person *guest = find_guest(call, call->request->mute.id);
    struct failure why;
    if (!guest) {
        return;
    }
    if (organiser_mute(call->services->organiser, guest, call->request->mute.muted, &why)) {
        handle_get_organiser(call);
    } else {
        refuse(call, ERROR_NOT_ALLOWED, why.text);
    }
}

void handle_ban(const struct call *call)
{
    struct organiser *organiser = call->services->organiser;
    const struct person *guest = find_guest(call, call->request->ban.id);
    const bool by_address = call->request->ban.by_address;
    struct failure why;
    if (!guest) {
        return;
    }
    if (call->request->ban.preview) {
        organiser_preview_ban(organiser, guest, by_address, peer_output(call->peer));
    } else if (organiser_ban(organiser, guest, by_address, &why)) {
        expel_the_banned(call->services);
        receipts_add(call->services, call->peer);
    } else {
        refuse(call, ERROR_NOT_ALLOWED, why.text);
    }
}

void handle_unban(const struct call *call)
{
    if (organiser_unban(call->services->organiser, call->request->unban.ban)) {
        expel_the_banned(call->services);
        receipts_add(call->services, call->peer);
    } else {
        refuse(call, ERROR_BAD_FIELD, "there is no ban with that number");
    }
}

void handle_hold(const struct call *call)
{
    if (call->request->room) {
        call->room->starts_blocked = call->request->hold.held;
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
    if (!call->request->keep_room.kept) {
        organiser_free_room(organiser, call->room);
    } else if (!organiser_keep_room(organiser, call->room, &why)) {
        refuse(call, ERROR_NOT_ALLOWED, why.text);
        return;
    }
    receipts_add(call->services, call->peer);
}

/* A name is held by its owner in the standings, and by any entrant or seat that has it. */
void handle_release_name(const struct call *call)
{
    const struct services *services = call->services;
    const char *name = call->request->release_name.name;
    struct person *holder = people_find_by_name(services->people, name_skeleton_hash(name));
    const bool is_held = holder && !person_is_bot(holder);
    if (!standings_release(services->archive, name) && !is_held) {
        refuse(call, ERROR_BAD_FIELD, "that name has no standings, and nobody has it");
        return;
    }
    if (is_held) {
        holder->released = true;
        const struct step release = {.type = STEP_RELEASE, .name = holder->name};
        tournament_runner_propose_about(services->runner, &release, holder);
    }
    receipts_add(services, call->peer);
}

void handle_stop_server(const struct call *call)
{
    call->services->organiser->wants_stop = true;
}
