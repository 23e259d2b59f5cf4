#include "server/room/verdict.h"

#define BY_STAKE(reason)                                                                           \
    {                                                                                              \
        SAY_##reason, SAY_##reason##_round, SAY_##reason##_series, SAY_##reason##_match            \
    }

static bool all_losers_forfeited(const struct result *result)
{
    bool any = false;
    for (int i = 0; i < result->ranking_count; i++) {
        if (!result->ranking[i].won && !result->ranking[i].forfeit) {
            return false;
        }
        any |= result->ranking[i].forfeit;
    }
    return any;
}

/* As a value for another phrase. */
static struct words name_of(struct phrase victor)
{
    const struct words name = phrase_words(victor);
    return victor.sentence == SAY_verbatim ? name : words_of("%s", ENGLISH(name.text));
}

static struct verdict victory(const struct result *result, enum stake stake, struct phrase victor)
{
    static const enum sentence wins[2][STAKE_COUNT] = {BY_STAKE(wins), BY_STAKE(wins_by_forfeit)};
    static const enum sentence you_win[2][STAKE_COUNT] = {BY_STAKE(you_win),
                                                          BY_STAKE(you_win_by_forfeit)};
    static const enum sentence you_lose[2][STAKE_COUNT] = {BY_STAKE(you_lose),
                                                           BY_STAKE(you_gave_up)};
    const struct words name = name_of(victor);
    const char *const args[] = {name.text, NULL};
    const bool by_forfeit = all_losers_forfeited(result);
    return (struct verdict){.watcher = phrase_make(wins[by_forfeit][stake], args),
                            .winner.sentence = you_win[by_forfeit][stake],
                            .loser = phrase_make(you_lose[false][stake], args),
                            .forfeiter = phrase_make(you_lose[true][stake], args),
                            .victor = victor};
}

static struct verdict goal(enum mode mode, const struct placing *winner)
{
    const bool by_time = mode_table[mode].ranked_by_time;
    const struct words record = figure_record(mode, by_time ? winner->ticks : winner->score);
    const char *const args[] = {winner->name, record.text, NULL};
    enum sentence own = by_time ? SAY_goal_reached : SAY_goal_scored;
    enum sentence others = by_time ? SAY_goal_reached_by : SAY_goal_scored_by;
    if (mode_table[mode].goal_ticks > 0) {
        own = SAY_time_is_up;
        others = SAY_time_is_up_for;
    }
    return (struct verdict){.watcher = phrase_make(others, args),
                            .winner = phrase_make(own, args),
                            .victor = PHRASE(verbatim, winner->name)};
}

static struct verdict boss_verdict(const struct setup *setup, const struct result *result)
{
    if (setup_is_boss(setup, setup_find_seat(setup, result->ranking->id))) {
        return (struct verdict){.watcher = PHRASE(boss_stands), .victor = PHRASE(the_boss)};
    }
    const int32_t spare = settings_goal_ticks(&setup->settings) - result->ticks;
    return (struct verdict){.watcher = PHRASE(boss_beaten, figure_clock(spare).text),
                            .victor = PHRASE(the_room)};
}

static struct verdict party_verdict(const struct setup *setup, const struct result *result)
{
    const struct placing *first = result->ranking;
    const int32_t team = setup->seats[setup_find_seat(setup, first->id)].team;
    const struct phrase victor = team ? PHRASE(team, NUMBER(team)) : PHRASE(verbatim, first->name);
    const struct words points = figure_count(team ? first->team_score : first->score);
    for (int i = 1; i < result->winner_count; i++) {
        if (!team || setup->seats[setup_find_seat(setup, result->winners[i])].team != team) {
            return (struct verdict){.watcher = PHRASE(party_shared, points.text)};
        }
    }
    const struct words name = name_of(victor);
    return (struct verdict){.watcher = team ? PHRASE(party_team_won, name.text, points.text)
                                            : PHRASE(party_won, name.text, points.text),
                            .winner = team ? PHRASE(party_your_team_wins, points.text)
                                           : PHRASE(party_you_win, points.text),
                            .victor = victor};
}

struct verdict verdict_of(const struct setup *setup, const struct result *result, enum stake stake,
                          const char *awarded_to)
{
    const struct mode_traits *mode = &mode_table[setup->settings.mode];
    if (mode->party && result->winner_count > 0) {
        return mode->has_boss ? boss_verdict(setup, result) : party_verdict(setup, result);
    }
    for (int i = 0; i < result->ranking_count; i++) {
        const struct placing *placing = &result->ranking[i];
        if (placing->won && result->reason == END_GOAL) {
            return goal(setup->settings.mode, placing);
        }
        if (placing->won) {
            const int32_t team = setup->seats[setup_find_seat(setup, placing->id)].team;
            return victory(result, stake,
                           team ? PHRASE(team, NUMBER(team)) : PHRASE(verbatim, placing->name));
        }
    }
    if (awarded_to) {
        return (struct verdict){.watcher = PHRASE(match_awarded, awarded_to)};
    }
    if (result->reason == END_ABORTED || result->reason == END_DRAW) {
        return (struct verdict){.watcher.sentence =
                                    result->reason == END_DRAW ? SAY_draw : SAY_called_off};
    }
    return (struct verdict){.watcher = PHRASE(game_over), .forfeiter = PHRASE(you_forfeited)};
}
