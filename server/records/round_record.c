#include "server/records/round_record.h"

#include <stdlib.h>

#include "common/util/text.h"

bool round_record_is_fair(const struct setup *setup)
{
    bool fair = settings_are_ranked(&setup->settings);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const bool spared =
            setup->seats[seat].handicap > 0 && mode_table[setup->settings.mode].battle;
        fair &= !setup->seats[seat].bot && !spared;
    }
    return fair;
}

static bool is_run(const struct mode_traits *mode, const struct record_line *line)
{
    const struct placing *placing = &line->placing;
    const bool has_result = mode->ranked_by_time ? placing->finished : placing->pieces > 0;
    return has_result && !placing->forfeit && !line->seat.bot;
}

struct round_record *round_record_of(const struct setup *setup, const struct result *result)
{
    const struct settings *settings = &setup->settings;
    const struct mode_traits *mode = &mode_table[settings->mode];
    if (mode->practice || mode->party || result->reason == END_ABORTED) {
        return NULL;
    }
    struct round_record *record =
        must_alloc(1, sizeof *record + (size_t)result->ranking_count * sizeof *record->lines);
    record->rules = settings->rules;
    record->mode = settings->mode;
    record->goal = mode_goal(settings->mode, settings->goal);
    record->ranked = round_record_is_fair(setup) && !result->spoiled;
    record->round = result->round;
    record->count = result->ranking_count;
    text_copy_safe(record->replay, sizeof record->replay, result->replay ? result->replay : "");
    bool has_run = false;
    for (int i = 0; i < record->count; i++) {
        struct record_line *line = &record->lines[i];
        line->placing = result->ranking[i];
        line->seat = setup->seats[setup_find_seat(setup, line->placing.id)];
        line->placing.name = line->seat.name;
        line->placing.heights = line->placing.attacks = NULL;      /* they end with the match */
        const bool conceded = line->placing.place > record->count; /* see outcome_concede() */
        line->is_run = is_run(mode, line) && !conceded;
        has_run |= line->is_run;
    }
    if (!record->ranked && !has_run) {
        free(record);
        return NULL;
    }
    return record;
}

struct best round_record_best(const struct round_record *record, const struct record_line *line)
{
    const struct placing *placing = &line->placing;
    return (struct best){.name = placing->name,
                         .game = game_names(record->rules, record->mode),
                         .goal = record->goal,
                         .score = placing->score,
                         .lines = placing->lines,
                         .ticks = placing->ticks};
}
