/* The organiser's lists of people and of bans. */
#include "server/forms/forms.h"

static void confirm_ban(struct form *form, bool by_address)
{
    const struct person *guest = people_find(form->organiser->people, form->about.id);
    const char *others[LISTED_PEOPLE_MAX];
    const int32_t count =
        guest ? organiser_preview_ban(form->organiser, guest, by_address, others) : 0;
    form_warn_of_withdrawal(form, form->about.name);
    form_confirm(form, PHRASE(ask_ban, form->about.name),
                 by_address ? PHRASE(ban_address_detail) : PHRASE(ban_detail), PHRASE(ban),
                 &(struct request){.type = REQUEST_BAN,
                                   .ban = {.id = form->about.id, .by_address = by_address}});
    const struct phrase others_too = by_address ? PHRASE(also_shut_out) : PHRASE(also_banned);
    form_note(form, (struct phrase){0});
    form_note(form, count > 0 ? others_too : PHRASE(nobody_else));
    for (int32_t i = 0; i < count; i++) {
        form_add(form, (struct row){.label = PHRASE(verbatim, others[i]), .kind = ROW_ENTRY});
    }
}

static void confirm_ban_of_person(struct form *form)
{
    confirm_ban(form, false);
}

static void confirm_ban_of_address(struct form *form)
{
    confirm_ban(form, true);
}

static void guest_form(struct form *form)
{
    const struct person *guest = people_find(form->organiser->people, form->about.id);
    form->title = PHRASE(verbatim, form->about.name);
    if (!guest) {
        form_note(form, PHRASE(they_have_left));
        return;
    }
    const bool muted = organiser_has_muted(form->organiser, guest);
    form_switch(
        form,
        (struct row){.label = PHRASE(mute),
                     .help = PHRASE(mute_help),
                     .sends = &(struct request){.type = REQUEST_MUTE, .mute = {guest->id, !muted}}},
        muted, SAY_yes, SAY_no);
    const bool bans = form_button(form, (struct row){.label = PHRASE(ban),
                                                     .help = identity_is_firm(&guest->key.identity)
                                                                 ? PHRASE(ban_help)
                                                                 : PHRASE(weak_ban_help)});
    if (form_button(form,
                    (struct row){.label = PHRASE(ban_address), .help = PHRASE(ban_address_help)}) ||
        bans) {
        form_close(form);
        form_open(form, bans ? confirm_ban_of_person : confirm_ban_of_address, guest->id,
                  guest->name);
    }
}

static struct phrase describe_guest(const struct organiser *organiser, const struct person *guest)
{
    const struct words room = words_of("%s", guest->member ? guest->member->room->name
                                                           : ENGLISH(sentence_texts[SAY_no_room]));
    if (guest->visit.organiser) {
        return PHRASE(guest_organises, room.text);
    }
    if (organiser_has_muted(organiser, guest)) {
        return PHRASE(guest_is_muted, room.text);
    }
    return guest->peer ? PHRASE(verbatim, room.text) : PHRASE(guest_is_offline, room.text);
}

void people_form(struct form *form)
{
    form->title = PHRASE(people);
    LIST_EACH (person, &form->organiser->people->all, struct person, in_people) {
        if (!person_is_bot(person) && !form_is_full(form) &&
            form_button(form, (struct row){.label = PHRASE(verbatim, person->name),
                                           .value = describe_guest(form->organiser, person),
                                           .key = (uint64_t)person->id})) {
            form_open(form, guest_form, person->id, person->name);
        }
    }
}

void bans_form(struct form *form)
{
    const struct organiser *organiser = form->organiser;
    form->title = PHRASE(lift_ban);
    for (int32_t i = 0; i < organiser->ban_count; i++) {
        const struct numbered_ban *entry = &organiser->bans[i];
        if (form_button(form, (struct row){.label = PHRASE(verbatim, entry->ban.name),
                                           .value.sentence = entry->ban.by_address ? SAY_and_address
                                                                                   : SAY_NOTHING,
                                           .key = (uint64_t)entry->number})) {
            form_send(form, (struct request){.type = REQUEST_UNBAN, .unban.ban = entry->number});
            form_close(form);
        }
    }
    if (organiser->ban_count == 0) {
        form_note(form, PHRASE(no_bans));
    }
}
