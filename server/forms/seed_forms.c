/* How the organiser sees what a seeding would come to, and changes it by hand. */
#include "server/forms/forms.h"
#include "server/tournament/seeding.h"

int32_t form_hand_seeds(const struct form *form, const char *names[ENTRANTS_MAX])
{
    const struct contest *contest = &form->runner->contest;
    int32_t count = 0;
    for (int32_t i = 0; i < form->draft->seed_count; i++) {
        for (int32_t entrant = 0; entrant < contest->entrant_count; entrant++) {
            if (contest_person(contest, entrant)->id == form->draft->seed_ids[i]) {
                names[count++] = contest_name(contest, entrant);
            }
        }
    }
    return count;
}

/* The order that is shown is kept, or a random one would be dealt again at the start. */
static void settle_order(struct form *form, const struct person *seeds[ENTRANTS_MAX])
{
    const struct contest *contest = &form->runner->contest;
    struct draft *draft = form->draft;
    const char *names[ENTRANTS_MAX];
    const struct seed_order order = {names, form_hand_seeds(form, names),
                                     (enum seeding)draft->seeding};
    seeding_order(contest, form->organiser->rooms->archive, order, seeds, &(struct phrase){0});
    draft->seed_count = contest->entrant_count;
    for (int32_t seed = 0; seed < draft->seed_count; seed++) {
        draft->seed_ids[seed] = seeds[seed]->id;
    }
}

static struct phrase start_of(const struct tournament *trial, int32_t seed,
                              const struct person *const *seeds)
{
    const int32_t group = tournament_record(trial, seed)->group;
    const struct pairing *first = tournament_due_match(trial, seed);
    if (group > 0) {
        return PHRASE(in_group, figure_group(group).text);
    }
    if (first && first->round == 1) {
        return PHRASE(first_meets, seeds[contest_opponent(first, seed)]->name);
    }
    return tournament_match_count(trial) > 0 ? PHRASE(first_has_bye) : (struct phrase){0};
}

void seeds_form(struct form *form)
{
    const struct contest *contest = &form->runner->contest;
    const struct person *seeds[ENTRANTS_MAX];
    struct phrase why;
    form->title = PHRASE(seeds);
    if (!contest_allows(contest, &(struct step){.type = STEP_START}, &why)) {
        form_note(form, why);
        return;
    }
    form_note(form, PHRASE(seeds_help));
    settle_order(form, seeds);
    struct tournament *trial = tournament_create(contest->terms.rules, contest->entrant_count);
    int32_t *ids = form->draft->seed_ids;
    for (int32_t seed = 0; seed < contest->entrant_count; seed++) {
        int32_t moved = seed;
        const struct row row = {.label = PHRASE(seed_and_name, NUMBER(seed + 1), seeds[seed]->name),
                                .value = start_of(trial, seed, seeds),
                                .key = (uint64_t)seeds[seed]->id};
        if (form_step(form, row, &moved, 0, contest->entrant_count - 1, 1)) {
            ids[seed] = ids[moved];
            ids[moved] = seeds[seed]->id;
        }
    }
    tournament_destroy(trial);
}
