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
        *call->refusal = PHRASE(bad_text, ENGLISH(why.text));
        return;
    }
    log_note(call->services->log, "announcement: %s", text);
    COPY_TEXT(call->services->organiser->announcement, text);
    call->services->organiser->announced_at = call->services->clock->now;
    tell_everyone(call, text);
    handle_get_organiser(call);
}

/* Refuses the call, and returns NULL, unless the id is a guest's. */
static struct person *find_guest(const struct call *call, int32_t id)
{
    struct person *person = people_find(call->services->people, id);
    if (!person || person_is_bot(person) || person->visit.organiser) {
        *call->refusal = PHRASE(not_a_guest);
        return NULL;
    }
    return person;
}

void handle_mute(const struct call *call)
{
    struct person *guest = find_guest(call, call->request->mute.id);
    if (guest && organiser_mute(call->services->organiser, guest, call->request->mute.muted,
                                call->refusal)) {
        person_notify(guest,
                      call->request->mute.muted ? PHRASE(you_are_muted) : PHRASE(you_are_unmuted));
        handle_get_organiser(call);
    }
}

void handle_ban(const struct call *call)
{
    const struct person *guest = find_guest(call, call->request->ban.id);
    if (guest && organiser_ban(call->services->organiser, guest, call->request->ban.by_address,
                               call->refusal)) {
        expel_the_banned(call->services);
        receipts_add(call->services, call->peer);
    }
}

void handle_unban(const struct call *call)
{
    if (organiser_unban(call->services->organiser, call->request->unban.ban)) {
        expel_the_banned(call->services);
        receipts_add(call->services, call->peer);
    } else {
        *call->refusal = PHRASE(no_such_ban);
    }
}

void handle_hold(const struct call *call)
{
    if (call->request->room) {
        call->room->starts_blocked = call->request->hold.held;
        flow_note_hold(call->room);
    } else {
        rooms_hold(call->services->rooms, call->request->hold.held);
        tournament_runner_note_hold(call->services->runner);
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
    if (!call->request->keep_room.kept) {
        organiser_free_room(organiser, call->room);
    } else if (!organiser_keep_room(organiser, call->room, call->refusal)) {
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
        *call->refusal = PHRASE(name_not_held);
        return;
    }
    keyrings_drop(&services->organiser->keyrings, name);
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
