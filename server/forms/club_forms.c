/* What the organiser does for the club: its members, its seasons, its export, and browsers that
 * organise too. */
#include "server/forms/forms.h"

#include "common/util/hash.h"
#include "server/records/standings.h"
#include "server/support/name_skeleton.h"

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

/* The form's id is the type of its request. */
static void confirm_move(struct form *form)
{
    const char *from = form->draft->member;
    const char *to = form->about.name;
    const bool merges = form->about.id == REQUEST_MERGE_MEMBERS;
    if (form_confirm(form, merges ? PHRASE(ask_merge, from, to) : PHRASE(ask_rename, from, to),
                     merges ? PHRASE(merge_detail, from) : PHRASE(rename_detail),
                     merges ? PHRASE(merge) : PHRASE(rename),
                     &(struct request){.type = (enum request_type)form->about.id,
                                       .move_member = {from, to}})) {
        form_close(form);
    }
}

static void offer_move(struct form *form, struct phrase label, struct phrase asks,
                       enum request_type type)
{
    if (form_button(form, (struct row){.label = label, .asks = asks})) {
        COPY_TEXT(form->draft->member, form->about.name);
        form_open(form, confirm_move, (int32_t)type, form->request->form.text);
    }
}

static void change_member_form(struct form *form)
{
    form->title = PHRASE(verbatim, form->about.name);
    if (!standings_find(form->organiser->rooms->archive, name_skeleton_hash(form->about.name))) {
        form_note(form, PHRASE(name_not_recorded, form->about.name));
        return;
    }
    offer_move(form, PHRASE(rename), PHRASE(their_new_name), REQUEST_RENAME_MEMBER);
    offer_move(form, PHRASE(merge_into), PHRASE(name_to_keep), REQUEST_MERGE_MEMBERS);
}

static void confirm_season(struct form *form)
{
    form_confirm(
        form, PHRASE(ask_season, form->about.name), PHRASE(season_detail), PHRASE(start),
        &(struct request){.type = REQUEST_NEW_SEASON, .new_season.name = form->about.name});
}

static void club_form(struct form *form)
{
    form->title = PHRASE(club);
    form_add(form, (struct row){.label = PHRASE(change_member),
                                .asks = PHRASE(which_member),
                                .opens = change_member_form});
    form_add(form, (struct row){.label = PHRASE(release_name),
                                .help = PHRASE(release_name_help),
                                .asks = PHRASE(release_name_title),
                                .opens = confirm_release});
    form_add(form, (struct row){.label = PHRASE(remove_name),
                                .asks = PHRASE(remove_name_title),
                                .opens = confirm_removal});
    if (form_button(form,
                    (struct row){.label = PHRASE(new_season), .asks = PHRASE(season_title)})) {
        form_open_named(form, confirm_season, TOURNAMENT_NAME_COLUMNS_MAX);
    }
}

static void browsers_form(struct form *form)
{
    const struct organiser *organiser = form->organiser;
    const struct words code = code_words(&organiser->sign_in_code, organiser->people->clock->now);
    form->title = PHRASE(organise_by_browser);
    form_add(form, (struct row){.label = PHRASE(sign_in_code),
                                .value = PHRASE(verbatim, code.text),
                                .help = PHRASE(code_lasts, NUMBER(CODE_SECONDS / 60)),
                                .sends = &(struct request){.type = REQUEST_GET_SIGN_IN_CODE}});
    form_add(form, (struct row){.label = PHRASE(revoke_sign_ins),
                                .value = PHRASE(verbatim, NUMBER(organiser->sign_in_count)),
                                .sends = &(struct request){.type = REQUEST_REVOKE_SIGN_INS}});
    if (code.text[0]) {
        form_note(form, (struct phrase){0});
        form_note(form, PHRASE(how_to_sign_in, form->secure_url));
    }
}

void sign_in_form(struct form *form)
{
    form->title = PHRASE(organiser);
    form_note(form, PHRASE(where_to_get_code));
    if (form->person->peer->in_clear) {
        form_note(form, PHRASE(not_in_clear, form->secure_url ? form->secure_url : ""));
        return;
    }
    form_add(form,
             (struct row){.label = PHRASE(sign_in),
                          .asks = PHRASE(the_code),
                          .sends = &(struct request){.type = REQUEST_SIGN_IN,
                                                     .sign_in.code = form->request->form.text}});
}

/* Its key changes with who is waiting, so that a press lets in only those who were shown. */
void club_form_add_claims(struct form *form)
{
    struct buffer names = {0};
    uint64_t key = HASH_START;
    int32_t count = 0;
    for (const struct person *next = NULL;
         (next = people_next_claimant(form->organiser->people, next));) {
        buffer_print(&names, "%s%s", count++ > 0 ? ", " : "", next->claim);
        key = hash_text(hash_number(key, (uint64_t)next->id), next->claim);
    }
    if (count > 0) {
        form_add(form, (struct row){.label = PHRASE(recognise),
                                    .value = PHRASE(verbatim, NUMBER(count)),
                                    .key = key,
                                    .sends = &(struct request){.type = REQUEST_RECOGNISE}});
        form_note(form, PHRASE(claimants, names.bytes));
    }
    buffer_free(&names);
}

void club_form_add_rows(struct form *form)
{
    form_add(form,
             (struct row){.label = PHRASE(club), .help = PHRASE(club_help), .opens = club_form});
    form_add(form, (struct row){.label = PHRASE(export),
                                .help = PHRASE(export_help),
                                .sends = &(struct request){.type = REQUEST_EXPORT}});
    if (form->secure_url) {
        form_add(form, (struct row){.label = PHRASE(organise_by_browser), .opens = browsers_form});
    }
}
