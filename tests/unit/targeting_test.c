#include "tests/support/rig.h"
#include "tests/support/test.h"

static bool set_mode(struct match *match, int seat, enum target_mode mode, int chosen)
{
    return match_apply(
        match,
        (struct command){.type = COMMAND_TARGET, .seat = seat, .mode = mode, .chosen = chosen});
}

static int target_of(const struct match *match, int seat)
{
    const int32_t id = rig_view(match, seat).target;
    return id == 0 ? NO_SEAT : id - RIG_FIRST_ID;
}

/* Sends one row, and returns the seat that got it. */
static int strike(struct match *match, int seat)
{
    int count = 0;
    match_take_events(match, &count);
    rig_clear_lines(match, seat, 2);
    const struct event *events = match_take_events(match, &count);
    return count == 2 ? events[1].other - RIG_FIRST_ID : NO_SEAT;
}

/* The seats that thirty attacks reach, as bits. */
static unsigned victims_of(struct match *match, int seat)
{
    unsigned victims = 0;
    for (int i = 0; i < 30; i++) {
        const int shown = target_of(match, seat);
        ck_assert_int_eq(strike(match, seat), shown);
        ck_assert_int_ne(shown, NO_SEAT);
        victims |= 1U << (unsigned)shown;
    }
    return victims;
}

TEST(random_target_is_shown_ahead_and_drawn_for_each_attack)
{
    struct match *match = rig_versus(4);
    const int first = target_of(match, 0);
    rig_steps(match, 600);
    ck_assert_int_eq(target_of(match, 0), first);
    ck_assert_uint_eq(victims_of(match, 0), 0x0e);
    match_destroy(match);
}

TEST(team_mates_and_those_who_are_out_are_never_targets)
{
    const struct seat seats[] = {{.team = 1}, {.team = 1}, {.team = 2}, {.team = 2}, {.team = 0}};
    struct match *match = rig_match(rig_settings(RULES_MODERN, MODE_VERSUS), RIG_SEED, 5, seats);
    rig_top_out(match, 3);
    ck_assert_uint_eq(victims_of(match, 0), 1U << 2 | 1U << 4);
    static const int refused[] = {-1, 0, 1, 3, 5, INT32_MAX};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        ck_assert(!set_mode(match, 0, TARGET_CHOSEN, refused[i]));
    }
    ck_assert(!set_mode(match, 0, TARGET_RANDOM, 0) && !set_mode(match, 0, TARGET_MODE_COUNT, 0));
    ck_assert_int_eq(target_of(match, 3), NO_SEAT);
    match_destroy(match);
}

TEST(chosen_target_holds_until_it_is_out)
{
    struct match *match = rig_versus(4);
    ck_assert(set_mode(match, 0, TARGET_CHOSEN, 2));
    ck_assert(!set_mode(match, 0, TARGET_CHOSEN, 2));
    ck_assert_uint_eq(victims_of(match, 0), 1U << 2);
    rig_top_out(match, 2);
    ck_assert_int_eq(rig_view(match, 0).target_mode, TARGET_RANDOM);
    ck_assert_uint_eq(victims_of(match, 0), 1U << 1 | 1U << 3);
    match_destroy(match);
}

TEST(player_who_is_away_is_spared_until_back)
{
    struct match *match = rig_versus(3);
    set_mode(match, 0, TARGET_CHOSEN, 2);
    ck_assert(rig_command(match, 2, COMMAND_AWAY) && !rig_command(match, 2, COMMAND_AWAY));
    ck_assert_uint_eq(victims_of(match, 0), 1U << 1);
    ck_assert(rig_command(match, 2, COMMAND_BACK));
    ck_assert_int_eq(target_of(match, 0), 2);
    match_destroy(match);
}

TEST(rows_are_discarded_while_every_opponent_is_away)
{
    struct match *match = rig_versus(2);
    rig_command(match, 1, COMMAND_AWAY);
    ck_assert_int_eq(target_of(match, 0), NO_SEAT);
    ck_assert_int_eq(strike(match, 0), NO_SEAT);
    ck_assert_int_eq(match_engine(match, 0)->ledger.discarded, 1);
    rig_command(match, 1, COMMAND_BACK);
    ck_assert_int_eq(target_of(match, 0), 1);
    match_destroy(match);
}

TEST(attackers_mode_hits_back_or_else_at_random)
{
    struct match *match = rig_versus(5);
    for (int seat = 1; seat < 5; seat++) {
        set_mode(match, seat, TARGET_CHOSEN, seat == 1 ? 2 : 1);
    }
    set_mode(match, 0, TARGET_ATTACKERS, 0);
    ck_assert_uint_eq(victims_of(match, 0), 0x1e);
    set_mode(match, 2, TARGET_CHOSEN, 0);
    set_mode(match, 4, TARGET_CHOSEN, 0);
    rig_steps(match, TICKS_PER_SECOND);
    ck_assert_uint_eq(victims_of(match, 0), 1U << 2 | 1U << 4);
    match_destroy(match);
}

TEST(leader_has_the_most_knockouts_and_then_the_most_attack)
{
    struct match *match = rig_versus(5);
    set_mode(match, 0, TARGET_LEADER, 0);
    set_mode(match, 1, TARGET_CHOSEN, 4);
    set_mode(match, 3, TARGET_CHOSEN, 2);
    rig_clear_lines(match, 1, 2);
    rig_clear_lines(match, 3, 4);
    rig_steps(match, TICKS_PER_SECOND);
    ck_assert_int_eq(target_of(match, 0), 3);
    rig_top_out(match, 4);
    ck_assert_int_eq(strike(match, 0), 1);
    match_destroy(match);
}

TEST(weakest_has_the_tallest_stack_counting_pending_rows)
{
    struct match *match = rig_versus(4);
    rig_stack(rig_seat(match, 1), "G.........", 5);
    rig_stack(rig_seat(match, 2), "G.........", 7);
    set_mode(match, 0, TARGET_WEAKEST, 0);
    ck_assert_int_eq(target_of(match, 0), 2);
    engine_receive(rig_seat(match, 1), 3, 0, 3);
    ck_assert_int_eq(strike(match, 0), 1);
    match_destroy(match);
}

TEST(knockout_goes_to_the_last_sender_whose_rows_rose)
{
    struct match *match = rig_versus(4);
    for (int seat = 0; seat < 3; seat++) {
        set_mode(match, seat, TARGET_CHOSEN, 3);
    }
    strike(match, 0);
    strike(match, 1);
    rig_steps(match, rules_table[RULES_MODERN].preset.garbage_delay);
    strike(match, 2);
    rig_top_out(match, 3);
    int count = 0;
    const struct event *events = match_take_events(match, &count);
    ck_assert_int_eq(events[count - 1].type, EVENT_OUT);
    ck_assert_int_eq(events[count - 1].other, RIG_FIRST_ID + 1);
    for (int seat = 0; seat < 3; seat++) {
        ck_assert_int_eq(rig_view(match, seat).knockouts, seat == 1);
    }
    match_destroy(match);
}
