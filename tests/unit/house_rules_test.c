#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct settings with(enum rules rules, enum setting_id id, int32_t value)
{
    struct settings settings = rig_settings(rules, MODE_VERSUS);
    struct settings_patch patch = {.given = 1U << id};
    settings_set(&patch.values, id, value);
    settings_apply(&settings, &patch);
    return settings;
}

static struct match *duel_with(enum setting_id id, int32_t value)
{
    return rig_match(with(RULES_MODERN, id, value), RIG_SEED, 2, NULL);
}

TEST_EACH(the_same_pieces_come_however_many_are_shown, PREVIEWS_MAX + 1)
{
    struct match *usual = rig_versus(2);
    struct match *match = duel_with(SETTING_PREVIEWS, index);
    for (int piece = 0; piece < 8; piece++) {
        ck_assert_int_eq(rig_view(match, 0).next_count, index);
        ck_assert_int_eq(rig_view(match, 0).piece.shape.kind, rig_view(usual, 0).piece.shape.kind);
        ck_assert(rig_act(match, 0, ACTION_DROP) && rig_act(usual, 0, ACTION_DROP));
    }
    struct shape shapes[1 + PREVIEWS_MAX];
    ck_assert_int_eq(match_first_shapes(&match_setup(match)->settings, 1, shapes), 1 + index);
    match_destroy(usual);
    match_destroy(match);
}

TEST(hold_can_be_taken_away_and_the_first_level_raised)
{
    struct match *match = duel_with(SETTING_HOLD, false);
    ck_assert(!rig_act(match, 0, ACTION_HOLD));
    match_destroy(match);
    match = duel_with(SETTING_START_LEVEL, 2);
    ck_assert_int_eq(rig_view(match, 0).level, 2);
    rig_steps(match, 30 * TICKS_PER_SECOND);
    ck_assert_int_eq(rig_view(match, 0).level, 3);
    match_destroy(match);
}

TEST_EACH(the_spins_rule_says_which_pieces_spin, SPINS_ALL + 1)
{
    struct match *match = duel_with(SETTING_SPINS, index);
    struct engine *engine = rig_seat(match, 0);
    rig_draw(engine, "GGGG......"
                     "GGG...GGGG"
                     "GGGG.GGGGG");
    rig_put(engine, "T1", 4, 1);
    ck_assert_int_eq(rig_play(engine, "cw drop").clear.spin, index ? SPIN_FULL : SPIN_NONE);
    rig_draw(engine, "GGGG..GGGG"
                     "GGG..GGGGG");
    rig_put(engine, "S1", 3, 2);
    ck_assert_int_eq(rig_play(engine, "cw drop").clear.spin,
                     index == SPINS_ALL ? SPIN_MINI : SPIN_NONE);
    match_destroy(match);
}

TEST(a_multiplied_attack_keeps_its_fractions)
{
    struct match *match = duel_with(SETTING_ATTACK_PERCENT, 150);
    rig_clear_lines(match, 0, 2);
    ck_assert_int_eq(rig_view(match, 1).pending, 1);
    rig_clear_lines(match, 0, 2);
    ck_assert_int_eq(rig_view(match, 1).pending, 3);
    match_destroy(match);
}

TEST_EACH(messy_garbage_moves_its_hole_within_an_attack, 2)
{
    struct match *match = duel_with(SETTING_MESS, 100 * index);
    rig_clear_lines(match, 0, 4);
    const struct garbage_row *rows = rig_seat(match, 1)->garbage.rows;
    for (int i = 1; i < 4; i++) {
        ck_assert_int_eq(rows[i].hole != rows[i - 1].hole, index);
    }
    match_destroy(match);
}

TEST(garbage_waits_for_its_delay_and_rises_up_to_its_cap)
{
    struct settings settings = with(RULES_MODERN, SETTING_GARBAGE_DELAY, 90);
    settings_set(&settings, SETTING_GARBAGE_CAP, 3);
    struct match *match = rig_match(settings, RIG_SEED, 2, NULL);
    rig_clear_lines(match, 0, 4);
    rig_steps(match, 89);
    ck_assert_int_eq(rig_view(match, 1).ripe, 0);
    rig_steps(match, 1);
    ck_assert_int_eq(rig_view(match, 1).ripe, 3);
    rig_act(match, 1, ACTION_DROP);
    ck_assert_int_eq(rig_view(match, 1).pending, 1);
    match_destroy(match);
}

TEST(a_house_rule_lasts_only_while_it_differs_from_the_preset_and_can_apply)
{
    struct settings settings = with(RULES_MODERN, SETTING_GARBAGE_DELAY, 30);
    ck_assert(!settings_have_house_rules(&settings) && settings_are_ranked(&settings));
    settings = with(RULES_LEAGUE, SETTING_GARBAGE_DELAY, 30);
    ck_assert(settings_have_house_rules(&settings) && !settings_are_ranked(&settings));
    settings_apply(&settings, &(struct settings_patch){1U << SETTING_MODE, {.mode = MODE_SPRINT}});
    ck_assert(settings_are_ranked(&settings));

    settings = with(RULES_CLASSIC, SETTING_HOLD, true);
    ck_assert_str_eq(settings_misfit(&settings)->name, "hold");
    settings = with(RULES_MODERN, SETTING_SPINS, SPINS_ALL);
    settings_apply(&settings,
                   &(struct settings_patch){1U << SETTING_RULES, {.rules = RULES_CLASSIC}});
    ck_assert(!settings_misfit(&settings) && !settings_have_house_rules(&settings));
}
