/* What the coach makes of one placement. */
#include "common/coach/analysis.h"
#include "protocol/schema/setting_text.h"
#include "tests/support/test.h"

#define TALL_ROWS "GGGGGGGGG./GGGGGGGGG./GGGGGGGGG./GGGGGGGGG./GGGGGGGGG./GGGGGGGGG./"
#define T_SLOT "GGGG....../GGG...GGGG/GGGG.GGGGG"

/* Analyses one piece, which is played with those actions and then dropped. */
static struct analysis play(const char *drawing, const char *queue, const char *actions,
                            int pending)
{
    static struct analysis analysis;
    struct settings_patch start = {0};
    struct setup setup = {RULES_VERSION, settings_default(), 1, &(struct seat){.id = 1}, 1};
    ck_assert(setting_text_read(SETTING_BOARD, drawing, &start, NULL) &&
              setting_text_read(SETTING_QUEUE, queue, &start, NULL));
    setup.settings = settings_to_practise(&setup.settings);
    settings_copy(&setup.settings, &start);
    struct match *match = match_create(&setup);
    match_take_up(match, 0, (struct streak){0}, pending);
    analysis_begin(&analysis, match, 0);
    char words[200];
    COPY_TEXT(words, FORMAT("%s drop", actions));
    for (char *rest = NULL, *word = strtok_r(words, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest)) {
        match_apply(match, (struct command){.type = COMMAND_ACTION,
                                            .action = (enum action)names_find(action_names, word)});
    }
    match_destroy(match);
    ck_assert_int_eq(analysis.count, 1);
    return analysis;
}

static struct judgement judge(struct analysis analysis, enum standard standard)
{
    const struct judgement judgement = judgement_of(analysis.decisions, standard);
    analysis_free(&analysis);
    return judgement;
}

TEST(a_covered_hole_is_a_mistake_and_a_clean_drop_is_none)
{
    const struct judgement bad = judge(play("GGGG.GGGG.", "OIIIII", "", 0), STANDARD_PLAIN);
    ck_assert_int_ge(bad.loss, LOSS_MISTAKE);
    ck_assert_str_eq(phrase_words(judgement_words(&bad)).text, "It made 1 hole under the piece.");
    ck_assert_int_lt(judge(play("GGGG....GG", "IOOOOO", "right", 0), STANDARD_PLAIN).loss,
                     LOSS_MISTAKE);
}

TEST(an_expert_is_shown_the_spin_and_a_beginner_only_a_drop)
{
    const struct judgement sharp =
        judge(play(T_SLOT, "[T]TOOOOO", "right_wall", 0), STANDARD_SHARP);
    ck_assert(sharp.loss > 0 && sharp.better.spin == SPIN_FULL);
    const struct judgement plain =
        judge(play(T_SLOT, "[T]TOOOOO", "right_wall", 0), STANDARD_PLAIN);
    ck_assert_int_eq(plain.better.spin, SPIN_NONE);
}

TEST(garbage_that_could_have_been_cancelled_is_counted)
{
    const struct judgement judgement =
        judge(play(TALL_ROWS "GGGGGGGGG.", "IOLJOL", "left_wall", 4), STANDARD_TIDY);
    ck_assert_str_eq(phrase_words(judgement_words(&judgement)).text,
                     "It left 4 rows of garbage uncancelled.");
}

TEST(losing_the_game_is_the_greatest_loss)
{
    const struct judgement judgement =
        judge(play(TALL_ROWS TALL_ROWS TALL_ROWS "GGGGGGGGG.", "OIIIII", "", 0), STANDARD_PLAIN);
    ck_assert_int_eq(judgement.reason, SAY_mistake_fatal);
    ck_assert_int_eq(judgement.loss, LOSS_MAX);
}

TEST(pieces_that_the_player_could_not_see_change_nothing)
{
    const struct judgement first = judge(play(T_SLOT, "SZOLJOTTTT", "", 0), STANDARD_SHARP);
    const struct judgement second = judge(play(T_SLOT, "SZOLJOIIII", "", 0), STANDARD_SHARP);
    ck_assert(first.cost > 0 && first.cost == second.cost &&
              piece_equal(first.better.piece, second.better.piece));
}

/* The deeper search may see no way out where the plain one does. */
TEST(a_mistake_that_is_shown_lowers_the_accuracy)
{
    struct assessment assessment = {.accuracy.stake = 100, .advice.loss = LOSS_MISTAKE - 1};
    const struct analysis analysis = {.assessments = &assessment, .count = 1, .assessed = 1};
    ck_assert_int_eq(analysis_accuracy(&analysis), 100);
    assessment.advice.loss = LOSS_MAX / 2;
    ck_assert_int_eq(analysis_accuracy(&analysis), 13);
}

TEST(pieces_past_the_limit_are_counted_and_not_kept)
{
    const struct seat seat = {.id = 1};
    struct setup setup = {RULES_VERSION, settings_default(), 1, &seat, 1};
    setup.settings.mode = MODE_PRACTICE;
    struct match *match = match_create(&setup);
    struct analysis analysis;
    analysis_begin(&analysis, match, 0);
    while (analysis.pieces <= 2000) {
        match_step(match);
        match_apply(match, (struct command){.type = COMMAND_ACTION, .action = ACTION_DROP});
    }
    ck_assert_int_eq(analysis.count, 2000);
    match_destroy(match);
    analysis_free(&analysis);
}
