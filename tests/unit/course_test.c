#include "common/game/course.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

TEST(a_long_duels_course_keeps_its_peaks_and_all_of_its_attack)
{
    struct course course = {0};
    course_note(&course, 10, 3, 0);
    course_note(&course, 1000, 17, 4);
    course_note(&course, 1001, 5, 6);
    course_note(&course, 60 * TICKS_PER_SECOND * 10, 8, 7); /* so that a span is 16 s */
    ck_assert_int_eq(course.last, 37);
    for (int span = 0; span <= course.last; span++) {
        ck_assert_int_eq(course.heights[span], span == 0 ? 3 : span == 1 ? 17 : span < 37 ? 5 : 8);
        ck_assert_int_eq(course.attacks[span], span == 1 ? 6 : span == 37);
    }
}

TEST_EACH(only_a_duels_ranking_has_a_course_and_any_has_the_rows_received, 2)
{
    struct match *match = rig_versus(2 + index);
    const int victim = match_target(match, 0);
    rig_clear_lines(match, 0, 4);
    rig_steps(match, 70);
    rig_act(match, victim, ACTION_DROP);
    rig_command(match, 0, COMMAND_ABORT);
    struct placing ranking[3];
    match_ranking(match, ranking);
    for (const struct placing *it = ranking; it < ranking + 2 + index; it++) {
        const int seat = it->id - RIG_FIRST_ID;
        ck_assert_int_eq(it->received, seat == victim ? 4 : 0);
        ck_assert_int_eq(it->height_count, index ? 0 : 3);
        ck_assert(index || it->attacks[0] == (seat == 0 ? 4 : 0));
        ck_assert(index || seat == 0 || (it->heights[1] == 0 && it->heights[2] >= 5));
    }
    match_destroy(match);
}
