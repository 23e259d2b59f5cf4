/* The organiser's first form. */
#include "server/forms/forms.h"

static void confirm_release(struct form *form)
{
    form_confirm(
        form, PHRASE(ask_release, form->about.name), PHRASE(release_detail), PHRASE(release),
        &(struct request){.type = REQUEST_RELEASE_NAME, .release_name.name = form->about.name});
}

static void confirm_removal(struct form *form)
{
    form_confirm(
        form, PHRASE(ask_remove, form->about.name), PHRASE(remove_name_detail), PHRASE(remove),
        &(struct request){.type = REQUEST_REMOVE_NAME, .remove_name.name = form->about.name});
}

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
    form_add(form, (struct row){.label = PHRASE(release_name),
                                .help = PHRASE(release_name_help),
                                .asks = PHRASE(release_name_title),
                                .opens = confirm_release});
    form_add(form, (struct row){.label = PHRASE(remove_name),
                                .asks = PHRASE(remove_name_title),
                                .opens = confirm_removal});
    form_add(form, (struct row){.label = PHRASE(stop), .opens = confirm_stop});
    form_add(form, (struct row){.label = PHRASE(key),
                                .value = PHRASE(verbatim, organiser->people->server_key)});
}
