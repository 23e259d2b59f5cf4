/* How the organiser awards a match or corrects its result, having seen what that would undo. */
#include "server/forms/forms.h"

#include "protocol/wire/scores.h"

/* NULL unless it has both of its players. */
static const struct pairing *find_match(const struct contest *contest, int32_t id)
{
    const struct pairing *match =
        contest->bracket ? tournament_find_pairing(contest->bracket, id) : NULL;
    return match && match->players[0] != NO_ENTRANT && match->players[1] != NO_ENTRANT ? match
                                                                                       : NULL;
}

static bool add_match(struct form *form, const struct pairing *match, enum row_kind kind)
{
    const struct contest *contest = &form->runner->contest;
    const struct score sides[2] = {{contest_name(contest, match->players[0]), match->wins[0]},
                                   {contest_name(contest, match->players[1]), match->wins[1]}};
    const char *winner = contest_name(contest, match->winner);
    const struct words stage = tournament_stage(contest->bracket, match);
    const struct phrase no_winner = match->state == PAIRING_DECIDED
                                        ? PHRASE(both_lost_stage, ENGLISH(stage.text))
                                        : PHRASE(verbatim, ENGLISH(stage.text));
    return form_add(
        form,
        (struct row){.label = PHRASE(verbatim, scores_describe(sides, 2).text),
                     .value = winner ? PHRASE(won_stage, winner, ENGLISH(stage.text)) : no_winner,
                     .kind = kind,
                     .key = (uint64_t)match->id});
}

static void note_champion(struct form *form, int32_t entrant)
{
    const struct person *before = contest_champion(&form->runner->contest);
    const struct person *after = contest_person(&form->runner->contest, entrant);
    if (before && after && before != after) {
        form_note(form, PHRASE(crowns_instead, after->name, before->name));
    } else if (before != after) {
        form_note(form, after ? PHRASE(crowns, after->name) : PHRASE(uncrowns, before->name));
    }
}

void form_warn_of_withdrawal(struct form *form, const char *name)
{
    const struct contest *contest = &form->runner->contest;
    const int32_t entrant = contest_find(contest, name);
    if (contest_state(contest) == TOURNAMENT_RUNNING && entrant != NO_ENTRANT) {
        note_champion(form, tournament_champion_without(contest->bracket, entrant));
    }
}

static void confirm_award(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    const struct step report = {
        .type = STEP_REPORT, .match = form->about.id, .name = form->about.name};
    struct phrase why;
    if (!contest_allows(contest, &report, &why)) {
        form_note(form, why);
        return;
    }
    const struct consequences after =
        tournament_preview(contest->bracket, report.match, contest_find(contest, report.name));
    note_champion(form, after.champion);
    form_note(form, after.undone_count > 0 ? PHRASE(undoes) : PHRASE(undoes_none));
    for (int32_t i = 0; i < after.undone_count; i++) {
        add_match(form, tournament_find_pairing(contest->bracket, after.undone[i]), ROW_NOTE);
    }
    form_confirm(
        form, PHRASE(ask_award, report.name), (struct phrase){0}, PHRASE(award),
        &(struct request){.type = REQUEST_TOURNAMENT_REPORT,
                          .tournament_report = {.match = report.match, .winner = report.name}});
}

static void confirm_forfeit(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    const struct step step = contest_forfeit_step(contest, form->about.id);
    struct phrase why;
    if (!contest_allows(contest, &step, &why)) {
        form_note(form, why);
        return;
    }
    note_champion(form, tournament_preview(contest->bracket, step.match, NO_ENTRANT).champion);
    form_confirm(form, PHRASE(ask_forfeit, step.name, step.other),
                 find_match(contest, step.match)->column ? PHRASE(forfeit_puts_out)
                                                         : PHRASE(forfeit_scores_none),
                 PHRASE(both_lose),
                 &(struct request){.type = REQUEST_TOURNAMENT_FORFEIT,
                                   .tournament_report.match = step.match});
}

void award_form(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    const struct pairing *match = find_match(contest, form->about.id);
    if (!match) {
        form_note(form, PHRASE(match_is_empty));
        return;
    }
    form->title = PHRASE(who_wins, ENGLISH(tournament_stage(contest->bracket, match).text));
    for (int side = 0; side < 2; side++) {
        const char *name = contest_name(contest, match->players[side]);
        const bool has_won = match->players[side] == match->winner;
        if (form_add(form,
                     (struct row){.label = PHRASE(verbatim, name),
                                  .value = has_won ? PHRASE(winner_now, NUMBER(match->wins[side]))
                                                   : PHRASE(verbatim, NUMBER(match->wins[side])),
                                  .kind = has_won ? ROW_NOTE : ROW_BUTTON})) {
            form_close(form);
            form_open(form, confirm_award, match->id, name);
        }
    }
    if (match->state == PAIRING_DUE &&
        form_button(form, (struct row){.label = PHRASE(both_lose)})) {
        form_close(form);
        form_open(form, confirm_forfeit, match->id, NULL);
    }
}

/* Those in play come first, and then the results from the latest back. */
void matches_form(struct form *form)
{
    const struct tournament *bracket = form->runner->contest.bracket;
    const int32_t count = bracket ? tournament_match_count(bracket) : 0;
    form->title = PHRASE(award_or_correct);
    for (int32_t i = 0; i < 2 * count && !form_is_full(form); i++) {
        const bool in_play = i < count;
        const struct pairing *match =
            tournament_find_pairing(bracket, in_play ? i + 1 : 2 * count - i);
        if (match->state == (in_play ? PAIRING_DUE : PAIRING_DECIDED) &&
            add_match(form, match, ROW_BUTTON)) {
            form_open(form, award_form, match->id, NULL);
        }
    }
    if (form->rows.length == 0) {
        form_note(form, PHRASE(no_match_begun));
    }
}
