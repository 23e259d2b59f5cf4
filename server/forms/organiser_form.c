/* The organiser's first form. */
#include "server/forms/forms.h"

static void confirm_stop(struct form *form)
{
    struct failure trouble;
    if (form_confirm(form, PHRASE(ask_stop), PHRASE(stop_detail), PHRASE(stop), NULL)) {
        form->person->forms->sequel = SEQUEL_STOP;
    }
    if (archive_sum_up_troubles(form->organiser->rooms->archive, &trouble)) {
        form->warning = PHRASE(unsaved_at_stop, trouble.text);
    }
}

static void add_server_rows(struct form *form)
{
    const bool held = form->organiser->rooms->starts_blocked;
    const bool hidden = form->organiser->chat_hidden;
    form_add(form,
             (struct row){.label = PHRASE(announce),
                          .help = PHRASE(announce_help),
                          .asks = PHRASE(announce_title),
                          .sends = &(struct request){.type = REQUEST_ANNOUNCE,
                                                     .announce.text = form->request->form.text}});
    form_switch(form,
                (struct row){.label = PHRASE(hold_all),
                             .help = PHRASE(hold_all_help),
                             .sends = &(struct request){.type = REQUEST_HOLD, .hold.held = !held}},
                held, SAY_held, SAY_no);
    form_switch(form,
                (struct row){.label = PHRASE(projector_chat),
                             .sends = &(struct request){.type = REQUEST_HIDE_CHAT,
                                                        .hide_chat.hidden = !hidden}},
                hidden, SAY_hidden, SAY_shown);
}

static int32_t count_people(const struct people *people)
{
    int32_t count = 0;
    LIST_EACH (person, &people->all, struct person, in_people) {
        count += !person_is_bot(person);
    }
    return count;
}

void organiser_form(struct form *form)
{
    const struct organiser *organiser = form->organiser;
    struct failure trouble;
    form->title = PHRASE(organiser);
    if (archive_sum_up_troubles(organiser->rooms->archive, &trouble)) {
        form->warning = PHRASE(unsaved, trouble.text);
    }
    club_form_add_claims(form);
    tournament_form_add_rows(form);
    form_note(form, (struct phrase){0});
    add_server_rows(form);
    form_add(form, (struct row){.label = PHRASE(people),
                                .value = PHRASE(verbatim, NUMBER(count_people(organiser->people))),
                                .help = PHRASE(people_help),
                                .opens = people_form});
    form_add(form, (struct row){.label = PHRASE(bans),
                                .value = PHRASE(verbatim, NUMBER(organiser->ban_count)),
                                .opens = bans_form});
    form_add(form,
             (struct row){.label = PHRASE(rooms), .help = PHRASE(rooms_help), .opens = rooms_form});
    club_form_add_rows(form);
    form_add(form, (struct row){.label = PHRASE(stop), .opens = confirm_stop});
    form_add(form, (struct row){.label = PHRASE(key),
                                .value = PHRASE(verbatim, organiser->people->server_key)});
}
