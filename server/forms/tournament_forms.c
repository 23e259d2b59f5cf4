/* The organiser's forms for a tournament, from its making to its end. */
#include "server/forms/forms.h"
#include "server/room/round.h"

enum {
    FIRST_TO_DEFAULT = 2,
    GROUPS_DEFAULT = 2,
    ADVANCE_DEFAULT = 2,
    MINUTES_STEP = 5,
    NO_SHOW_STEP = 30,
    DRAFT_SETTINGS = 1 << SETTING_RULES | 1 << SETTING_MODE | 1 << SETTING_SECONDS |
                     1 << SETTING_SURPRISES | 1 << SETTING_FIRST_TO | 1 << SETTING_SUDDEN_DEATH,
};

static void create(struct form *form)
{
    const struct draft *draft = form->draft;
    const uint32_t given = DRAFT_SETTINGS | SETTINGS_HOUSE;
    form_send(form, (struct request){.type = REQUEST_TOURNAMENT_CREATE,
                                     .tournament_create = {form->about.name,
                                                           (enum tournament_format)draft->format,
                                                           {given, draft->settings},
                                                           draft->bronze,
                                                           draft->minutes,
                                                           draft->no_show,
                                                           draft->final_first_to,
                                                           draft->rounds,
                                                           draft->groups,
                                                           draft->advance}});
    form_close(form);
}

static void add_settings(struct form *form, uint32_t which)
{
    const struct settings_patch patch = form_settings(form, &form->draft->settings, which, true);
    settings_apply(&form->draft->settings, &patch);
}

static void house_rules_form(struct form *form)
{
    form->title = PHRASE(house_rules);
    add_settings(form, SETTINGS_HOUSE);
}

/* `zero` is how a count of 0 reads, if it may be that. */
static void add_count(struct form *form, enum sentence label, int32_t *count, int32_t most,
                      enum sentence zero)
{
    const struct phrase value =
        *count ? PHRASE(verbatim, NUMBER(*count)) : (struct phrase){.sentence = zero};
    form_step(form, (struct row){.label.sentence = label, .value = value}, count, zero ? 0 : 1,
              most, 1);
}

static void add_format_rows(struct form *form)
{
    struct draft *draft = form->draft;
    const bool ends_as_single = draft->format == FORMAT_SINGLE || draft->format == FORMAT_GROUPS;
    if (draft->format == FORMAT_GROUPS) {
        add_count(form, SAY_groups, &draft->groups, GROUPS_MAX, SAY_NOTHING);
        add_count(form, SAY_advance, &draft->advance, GROUPS_MAX, SAY_NOTHING);
    } else if (draft->format == FORMAT_SWISS) {
        add_count(form, SAY_stages, &draft->rounds, SWISS_ROUNDS_MAX, SAY_as_needed);
    } else if (draft->format == FORMAT_ARENA) {
        form_step(form,
                  (struct row){.label = PHRASE(minutes),
                               .value = PHRASE(verbatim, NUMBER(draft->minutes))},
                  &draft->minutes, MINUTES_STEP, ARENA_MINUTES_MAX, MINUTES_STEP);
    }
    if (ends_as_single) {
        draft->bronze ^= form_switch(form, (struct row){.label = PHRASE(bronze)}, draft->bronze,
                                     SAY_yes, SAY_no);
    }
    if (ends_as_single || draft->format == FORMAT_DOUBLE) {
        add_count(form, SAY_final_first_to, &draft->final_first_to, FIRST_TO_MAX, SAY_as_the_rest);
    }
}

static void new_tournament_form(struct form *form)
{
    static const enum sentence format_help[FORMAT_COUNT] = {SAY_single_help,      SAY_double_help,
                                                            SAY_round_robin_help, SAY_arena_help,
                                                            SAY_swiss_help,       SAY_groups_help};
    struct draft *draft = form->draft;
    form->title = PHRASE(verbatim, form->about.name);
    if (form_button(
            form, (struct row){.label = PHRASE(open_entries), .help = PHRASE(open_entries_help)})) {
        create(form);
    }
    form_step(form,
              (struct row){.label = PHRASE(format),
                           .value = contest_format_name((enum tournament_format)draft->format),
                           .help.sentence = format_help[draft->format]},
              &draft->format, 0, FORMAT_COUNT - 1, 1);
    add_format_rows(form);
    add_settings(form, DRAFT_SETTINGS);
    form_step(form,
              (struct row){
                  .label = PHRASE(no_show),
                  .value = PHRASE(verbatim, figure_clock(draft->no_show * TICKS_PER_SECOND).text),
                  .help = PHRASE(no_show_help)},
              &draft->no_show, NO_SHOW_STEP, NO_SHOW_SECONDS_MAX, NO_SHOW_STEP);
    form_house_rules_entry(form, &draft->settings, house_rules_form);
}

static void offer_new_tournament(struct form *form)
{
    if (form_button(form, (struct row){.label = PHRASE(new_tournament),
                                       .asks = PHRASE(new_tournament_title)}) &&
        form_open_named(form, new_tournament_form, TOURNAMENT_NAME_COLUMNS_MAX)) {
        *form->draft = (struct draft){.settings = settings_default(),
                                      .minutes = ARENA_MINUTES_DEFAULT,
                                      .groups = GROUPS_DEFAULT,
                                      .advance = ADVANCE_DEFAULT,
                                      .no_show = NO_SHOW_SECONDS_DEFAULT};
        form->draft->settings.first_to = FIRST_TO_DEFAULT;
    }
}

static void confirm_removal(struct form *form)
{
    form_warn_of_withdrawal(form, form->about.name);
    form_confirm(form, PHRASE(ask_remove, form->about.name), PHRASE(remove_entrant_detail),
                 PHRASE(remove),
                 &(struct request){.type = REQUEST_TOURNAMENT_REMOVE,
                                   .tournament_remove.name = form->about.name});
}

static void entrants_form(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    form->title = PHRASE(remove_entrant);
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        const struct person *person = contest_person(contest, i);
        const struct entrant_record *record =
            contest->bracket ? tournament_record(contest->bracket, i) : NULL;
        if ((!record || (!record->withdrawn && !record->place)) &&
            form_button(form, (struct row){.label = PHRASE(verbatim, person->name),
                                           .value.sentence =
                                               person_is_bot(person) ? SAY_bot : SAY_NOTHING})) {
            form_open(form, confirm_removal, 0, person->name);
        }
    }
    if (form->rows.length == 0) {
        form_note(form, PHRASE(nobody_is_in));
    }
}

static void confirm_start(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    int playing = 0;
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        playing += member_is_in_play(contest_person(contest, i)->member);
    }
    if (playing > 0) {
        form_note(form, PHRASE(start_breaks_rounds, NUMBER(playing)));
    }
    const char *seeds[ENTRANTS_MAX];
    const int32_t seed_count = form_hand_seeds(form, seeds);
    form_confirm(form, PHRASE(ask_start, form->about.name), PHRASE(start_detail), PHRASE(start),
                 &(struct request){
                     .type = REQUEST_TOURNAMENT_START,
                     .tournament_start = {(enum seeding)form->draft->seeding, seeds, seed_count}});
}

/* Its cursor goes back to the top, so that one Enter too many changes nothing. */
static void reopen_organiser_form(struct form *form)
{
    form_close(form);
    form_open(form, organiser_form, 0, NULL);
}

static void confirm_cancel(struct form *form)
{
    const char *name = form->about.name;
    const struct request cancel = {.type = REQUEST_TOURNAMENT_CANCEL};
    if (contest_state(&form->runner->contest) == TOURNAMENT_FINISHED
            ? form_confirm(form, PHRASE(ask_clear, name), PHRASE(clear_detail), PHRASE(clear),
                           &cancel)
            : form_confirm(form, PHRASE(ask_cancel, name), PHRASE(cancel_detail), PHRASE(cancel),
                           &cancel)) {
        reopen_organiser_form(form);
    }
}

/* Unless a number has been chosen, they fill the next size of bracket that has no byes. */
static void offer_bots(struct form *form, int32_t entrants)
{
    struct draft *draft = form->draft;
    int32_t places = ENTRANTS_MIN;
    while (places <= entrants) {
        places *= 2;
    }
    places = draft->places > entrants ? draft->places : places;
    draft->bot_level = max_int(draft->bot_level, 1);
    const int32_t wanted = places - entrants;
    if (form_button(form, (struct row){.label = PHRASE(fill_with_bots),
                                       .value = PHRASE(to_places, NUMBER(places))})) {
        form_send(form, (struct request){.type = REQUEST_TOURNAMENT_ADD_BOTS,
                                         .tournament_add_bots = {draft->bot_level, wanted}});
        reopen_organiser_form(form);
    }
    if (form_step(form,
                  (struct row){.label = PHRASE(places_to_fill),
                               .value = PHRASE(verbatim, NUMBER(places))},
                  &places, entrants + 1, ENTRANTS_MAX, 1)) {
        draft->places = places;
    }
    form_step(form,
              (struct row){.label = PHRASE(bot_level),
                           .value = PHRASE(verbatim, NUMBER(draft->bot_level))},
              &draft->bot_level, 1, BOT_LEVEL_MAX, 1);
}

static void add_entry_rows(struct form *form, const struct contest *contest)
{
    static const enum sentence seedings[] = {SAY_by_rating, SAY_at_random, SAY_by_entry};
    form_add(form, (struct row){.label = PHRASE(start_tournament),
                                .value = PHRASE(entrants, NUMBER(contest->entrant_count)),
                                .opens = confirm_start,
                                .name = contest->name});
    if (contest->entrant_count < ENTRANTS_MAX) {
        offer_bots(form, contest->entrant_count);
    }
    struct draft *draft = form->draft;
    const enum sentence seeding = draft->seed_count ? SAY_as_listed : seedings[draft->seeding];
    if (form_step(form, (struct row){.label = PHRASE(seeding), .value.sentence = seeding},
                  &draft->seeding, 0, COUNT_OF(seedings) - 1, 1)) {
        draft->seed_count = 0;
    }
    form_add(form, (struct row){.label = PHRASE(seeds),
                                .help = PHRASE(seeds_entry_help),
                                .opens = seeds_form});
}

static void offer_closing(struct form *form, const struct contest *contest)
{
    const struct request flip = {.type = REQUEST_TOURNAMENT_ENTRIES,
                                 .tournament_entries.closed = !contest->entries_closed};
    form_switch(form, (struct row){.label = PHRASE(close_entries), .sends = &flip},
                contest->entries_closed, SAY_yes, SAY_no);
}

void tournament_form_add_rows(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    const enum tournament_state state = contest_state(contest);
    if (state == TOURNAMENT_NONE) {
        offer_new_tournament(form);
        return;
    }
    form->title = PHRASE(organiser_of, contest->name, ENGLISH(tournament_state_names[state]));
    if (state == TOURNAMENT_OPEN) {
        add_entry_rows(form, contest);
    } else {
        if (form_button(form, (struct row){.label = PHRASE(show_bracket)})) {
            form->person->forms->sequel = SEQUEL_BRACKET;
        }
        form_add(form, (struct row){.label = PHRASE(award_or_correct), .opens = matches_form});
    }
    if (state == TOURNAMENT_OPEN || contest_is_open_arena(contest)) {
        offer_closing(form, contest);
    }
    if (state == TOURNAMENT_FINISHED) {
        offer_new_tournament(form);
    } else {
        form_add(form, (struct row){.label = PHRASE(remove_entrant), .opens = entrants_form});
    }
    form_add(form, (struct row){.label = state == TOURNAMENT_FINISHED ? PHRASE(clear_tournament)
                                                                      : PHRASE(cancel_tournament),
                                .opens = confirm_cancel,
                                .name = contest->name});
}

void withdraw_form(struct form *form)
{
    const struct member *own = form->person->member;
    if (own && own->room->tournament_match) {
        form_warn_of_rating(form, own->room);
    }
    form_warn_of_withdrawal(form, form->person->name);
    form_confirm(
        form, PHRASE(ask_withdraw), PHRASE(withdraw_detail), PHRASE(withdraw),
        &(struct request){.type = REQUEST_TOURNAMENT_ENTER, .tournament_enter.entered = false});
}
