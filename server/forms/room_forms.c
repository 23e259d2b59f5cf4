/* Forms about rooms: one's own settings, and what the organiser can do to any from outside it. */
#include "server/forms/forms.h"

#include "common/name.h"
#include "protocol/wire/scores.h"
#include "server/room/rooms.h"
#include "server/room/status.h"

static struct phrase why_fixed(const struct room *room, bool has_the_say)
{
    if (room->tournament_match) {
        return PHRASE(match_has_set);
    }
    if (has_the_say) {
        return PHRASE(change_between);
    }
    return room->kept ? PHRASE(organiser_has_set) : PHRASE(owner_changes);
}

static void add_settings(struct form *form, uint32_t which, form_fill *house_rules)
{
    const struct person *person = form->person;
    if (!person->member) {
        return;
    }
    const struct room *room = person->member->room;
    const bool has_the_say =
        person->visit.organiser || (!room->kept && room_owner(room) == person->member);
    const bool may_change = has_the_say && room->phase == PHASE_WAITING && !room->tournament_match;
    const struct settings_patch patch = form_settings(form, &room->settings, which, may_change);
    if (patch.given) {
        form_send(form, (struct request){.type = REQUEST_CONFIGURE, .configure.settings = patch});
    }
    if (house_rules) {
        form_house_rules_entry(form, &room->settings, house_rules);
    }
    if (!may_change) {
        form_note(form, (struct phrase){0});
        form_note(form, why_fixed(room, has_the_say));
    }
}

static void house_rules_form(struct form *form)
{
    form->title = PHRASE(house_rules);
    add_settings(form, SETTINGS_HOUSE, NULL);
}

void room_settings_form(struct form *form)
{
    form->title = PHRASE(room_settings);
    add_settings(form, SETTINGS_ALL & ~SETTINGS_HOUSE, house_rules_form);
}

void form_warn_of_rating(struct form *form, const struct room *room)
{
    const struct member *own = form->person->member;
    if (own && own->room == room && own->seat != NO_SEAT && room->rooms->archive &&
        status_is_rated(room)) {
        form_note(form, PHRASE(costs_rating));
    }
}

void abort_form(struct form *form)
{
    const struct member *own = form->person->member;
    const char *name = form->about.name[0] ? form->about.name : NULL;
    const struct room *room = name ? rooms_find(form->organiser->rooms, name) : NULL;
    room = !name && own ? own->room : room;
    if (!room) {
        form_note(form, PHRASE(room_has_closed));
        return;
    }
    const bool ends_series = room->settings.first_to > 1 && !room->tournament_match;
    form_warn_of_rating(form, room);
    form_confirm(form, PHRASE(ask_call_off, room->name),
                 ends_series ? PHRASE(call_off_series_detail) : PHRASE(call_off_detail),
                 PHRASE(call_off), &(struct request){.type = REQUEST_ABORT, .room = name});
}

static void room_form(struct form *form)
{
    const struct room *room = rooms_find(form->organiser->rooms, form->about.name);
    form->title = PHRASE(verbatim, form->about.name);
    if (!room) {
        form_note(form, PHRASE(room_has_closed));
        return;
    }
    form_switch(form,
                (struct row){.label = PHRASE(hold_room),
                             .sends = &(struct request){.type = REQUEST_HOLD,
                                                        .room = room->name,
                                                        .hold.held = !room->starts_blocked}},
                room->starts_blocked, SAY_held, SAY_no);
    if (!room->tournament_match &&
        form_switch(form, (struct row){.label = PHRASE(keep_room), .help = PHRASE(keep_room_help)},
                    room->kept, SAY_kept, SAY_no)) {
        form_send(form, (struct request){.type = REQUEST_KEEP_ROOM,
                                         .room = room->name,
                                         .keep_room.kept = !room->kept});
    }
    form_add(form,
             (struct row){.label = PHRASE(start_now),
                          .help = PHRASE(start_now_help),
                          .sends = &(struct request){.type = REQUEST_START, .room = room->name}});
    form_add(form,
             (struct row){.label = PHRASE(call_off), .opens = abort_form, .name = room->name});
    const struct member *own = form->person->member;
    const bool would_forfeit = own && own->in_series && own->room->phase != PHASE_WAITING;
    if (!would_forfeit && form_button(form, (struct row){.label = PHRASE(go_and_watch),
                                                         .help = PHRASE(go_and_watch_help)})) {
        form_send(form, (struct request){.type = REQUEST_JOIN,
                                         .join = {.room = room->name, .role = ROLE_SPECTATOR}});
        form->person->forms->depth = 0;
    }
}

static struct phrase describe_room(const struct room_summary *room)
{
    if (room->locked) {
        return PHRASE(locked_room, NUMBER(room->players));
    }
    const char *game = room->stage ? room->stage : room->game.mode;
    return room->held
               ? PHRASE(held_room, ENGLISH(game), NUMBER(room->players))
               : PHRASE(open_room, ENGLISH(game), NUMBER(room->players), ENGLISH(room->state));
}

void rooms_form(struct form *form)
{
    struct room_summary rooms[LISTED_ROOMS_MAX];
    const int count = rooms_list(form->organiser->rooms, rooms, LISTED_ROOMS_MAX, &(int32_t){0});
    form->title = PHRASE(rooms);
    for (const struct room_summary *room = rooms; room < rooms + count; room++) {
        const struct words scores = scores_describe(room->scores, room->score_count);
        form_add(form, (struct row){.label = scores.text[0]
                                                 ? PHRASE(room_and_scores, room->name, scores.text)
                                                 : PHRASE(verbatim, room->name),
                                    .value = describe_room(room),
                                    .key = name_key_of(room->name),
                                    .opens = room_form,
                                    .name = room->name});
    }
    if (count == 0) {
        form_note(form, PHRASE(no_rooms));
    }
}
