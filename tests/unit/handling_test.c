#include "client/input/handling.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/limits.h"
#include "common/util/buffer.h"
#include "tests/support/test.h"

/* A player at a keyboard, and what the server would hear: "time:action ...". */
struct rig {
    struct handling handling;
    struct buffer heard;
    int count, presses;
    int64_t now;
};

static void on_action(void *context, enum action action, bool repeat)
{
    struct rig *rig = context;
    char word[32];
    rig->presses += !repeat;
    snprintf(word, sizeof word, "%s%d:%s", rig->count++ ? " " : "", (int)rig->now,
             action_names[action]);
    buffer_append_text(&rig->heard, word);
}

static void begin(struct rig *rig, bool releases, struct handling_rates rates)
{
    *rig = (struct rig){.handling = {on_action, rig, rates, releases}};
}

static void run_until(struct rig *rig, int64_t time)
{
    for (int64_t due = 0; (due = handling_deadline(&rig->handling)) >= 0 && due <= time;) {
        rig->now = due > rig->now ? due : rig->now;
        handling_advance(&rig->handling, rig->now);
    }
    rig->now = time;
}

/* A script is "time+Key" for a press, with * for a repeat, - for a release and . for waiting.
 * = is the display's word that the key is down. The server's news is "time#pieces" for a board
 * that takes keys, and "time!" for one that does not. */
static void play(struct rig *rig, const char *script)
{
    const struct bindings bindings = bindings_preset(PRESET_ARROWS);
    for (char *rest = NULL; *script; script = rest + strcspn(rest, " ")) {
        run_until(rig, strtol(script, &rest, 10));
        char name[KEYCODE_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest + 1, " "), rest + 1);
        const struct stroke stroke = {.code = keycode_parse(name),
                                      .phase = strcspn("+*-", (char[]){*rest, 0}),
                                      .release_follows = rig->handling.releases};
        const enum control control = bindings_lookup(&bindings, &stroke);
        if (*rest == '#' || *rest == '!') {
            handling_follow(&rig->handling, *rest == '#', (int32_t)strtol(name, NULL, 10),
                            rig->now);
        } else if (*rest == '=') {
            handling_hold(&rig->handling, &stroke, control, rig->now);
        } else if (*rest != '.') {
            handling_stroke(&rig->handling, &stroke, control, rig->now);
        }
    }
}

static void end(struct rig *rig, const char *expected)
{
    ck_assert_str_eq(rig->heard.bytes, expected);
    buffer_free(&rig->heard);
}

static void expect(bool releases, struct handling_rates rates, const char *script,
                   const char *expected)
{
    struct rig rig;
    begin(&rig, releases, rates);
    play(&rig, script);
    end(&rig, expected);
}

static const struct handling_rates usual = {150, 30, 20};
static const struct handling_rates instant = {100, 0, 0};

TEST(a_tap_is_one_move)
{
    expect(true, usual, "0+Left 149-Left 999.", "0:left");
}

TEST(a_held_key_follows_das_and_arr_not_the_systems_repeat)
{
    expect(true, usual, "0+Left 100*Left 170*Left 220-Left 999.",
           "0:left 150:left 180:left 210:left");
}

TEST(turning_and_dropping_keep_the_charge)
{
    expect(true, usual, "0+Left 90+z 95-z 160+Space 170-Space 200.",
           "0:left 90:ccw 150:left 160:drop 180:left");
}

TEST(the_latest_direction_wins_and_the_older_resumes)
{
    expect(true, usual, "0+Left 160+Right 260-Right 330.",
           "0:left 150:left 160:right 290:left 320:left");
    expect(true, usual, "0+Left 10+Right 20-Right 160.", "0:left 10:right 150:left");
    expect(true, usual, "0+Left 10+Right 155-Left 190.", "0:left 10:right 160:right 190:right");
}

TEST(soft_drop_has_no_delay_and_runs_beside_a_direction)
{
    expect(true, (struct handling_rates){50, 30, 20}, "0+Down 5+Right 65-Down 90.",
           "0:down 5:right 20:down 40:down 55:right 60:down 85:right");
}

TEST(arr_zero_goes_to_the_wall_each_frame_and_after_each_other_action)
{
    expect(true, instant, "0+Left 50+x 120+Space 140-Left 999.",
           "0:left 50:cw 100:left_wall 116:left_wall 120:drop 120:left_wall 136:left_wall");
}

TEST(instant_soft_drop_goes_to_the_floor_in_the_same_way)
{
    expect(true, instant, "0+Down 20+Left 30-Down 40-Left 999.",
           "0:floor 16:floor 20:left 20:floor");
}

TEST(a_stall_is_not_made_up_for)
{
    struct rig rig;
    begin(&rig, true, usual);
    play(&rig, "0+Left");
    rig.now = 5000;
    play(&rig, "5040.");
    end(&rig, "0:left 5000:left 5030:left");
}

TEST(after_release_all_a_key_must_be_pressed_again)
{
    struct rig rig;
    begin(&rig, true, usual);
    play(&rig, "0+Left 10+Down");
    handling_release_all(&rig.handling);
    play(&rig, "700*Down 800-Left 900+Left");
    end(&rig, "0:left 10:down 900:left");
}

TEST(no_setting_comes_near_the_message_limit)
{
    for (int arr = 0; arr <= 20; arr++) {
        for (int soft_drop = 0; soft_drop <= 20; soft_drop++) {
            struct rig rig;
            begin(&rig, true, (struct handling_rates){10, arr, soft_drop});
            play(&rig, "0+Left 0+Down 100+z 300+x 500+Space 700+c 900+z 1000.");
            ck_assert_int_le(rig.count, MESSAGES_PER_SECOND * 55 / 100);
            buffer_free(&rig.heard);
        }
    }
}

TEST(with_releases_a_held_drop_key_locks_one_piece)
{
    expect(true, usual, "0+Space 660*Space 700*Space 710-Space 720+Space", "0:drop 720:drop");
}

TEST(without_releases_one_stroke_is_one_move)
{
    expect(false, instant, "0+Left 660+Left 700+Down 710+, 720+q 9999.",
           "0:left 660:left 700:down 710:left_wall");
}

TEST(without_releases_a_held_drop_key_locks_two_pieces_at_most)
{
    expect(false, usual, "0+Space 660+Space 700+Space 790+Space 880+Space 970+Space",
           "0:drop 660:drop");
}

TEST(without_releases_deliberate_drops_all_count)
{
    expect(false, usual, "0+Space 143+Space 286+Space 290+Left 300+Space",
           "0:drop 143:drop 286:drop 290:left 300:drop");
}

TEST(a_release_before_each_repeat_does_not_stop_a_held_key)
{
    expect(true, usual, "0+Left 160-Left 160*Left 200-Left 200*Left 220-Left 999.",
           "0:left 150:left 180:left 210:left");
}

TEST(a_key_that_the_display_holds_repeats_without_moving_twice)
{
    expect(false, usual, "0+Left 1=Left 90+x 91=x 170*Left 190-Left 999.",
           "0:left 90:cw 151:left 181:left");
    expect(false, instant, "0+Down 1=Down 5+x 10-Down 999.", "0:down 1:floor 5:cw 5:floor");
    expect(false, usual, "0+Space 1=Space 40-Space 80+Space 81=Space 740*Space", "0:drop 80:drop");
}

static const struct handling_rates guarded = {150, 30, 20, .drop_guard_ms = 150};

TEST_EACH(a_drop_just_after_a_lock_by_itself_is_ignored, 2)
{
    expect(index, guarded, "0#0 500#1 530+Space 540-Space 650+Space", "650:drop");
    expect(index, usual, "0#0 500#1 530+Space", "530:drop");
}

TEST(a_lock_by_our_own_drops_guards_nothing_however_late_it_is_seen)
{
    expect(true, guarded, "0#0 10+Space 20-Space 90+Space 95-Space 200#1 280#2 290+Space",
           "10:drop 90:drop 290:drop");
    expect(true, guarded, "0! 10#40 20+Space", "20:drop");
}

TEST(a_drop_that_came_to_nothing_does_not_switch_the_guard_off)
{
    expect(true, guarded, "0! 10+Space 20-Space 30#0 500#1 530+Space", "10:drop");
    expect(true, guarded, "0#0 10+Space 20-Space 2000#1 2030+Space", "10:drop");
}

TEST(held_keys_pause_after_a_drop)
{
    expect(true, (struct handling_rates){50, 30, 20, .drop_pause_ms = 100}, "0+Left 60+Space 200.",
           "0:left 50:left 60:drop 160:left 190:left");
    expect(true, (struct handling_rates){50, 0, 0, .drop_pause_ms = 100},
           "0+Left 60+Space 70+x 165.", "0:left 50:left_wall 60:drop 70:cw 160:left_wall");
}

TEST(a_hold_and_a_turn_kept_down_through_the_countdown_act_once_at_its_end)
{
    expect(true, usual, "0! 10+x 20+z 30+c 40+Space 100#0 200#0 300! 400#0",
           "10:cw 20:ccw 30:hold 40:drop 100:hold 100:ccw");
    expect(false, usual, "0! 10+x 11=x 100#0", "10:cw 100:cw");
}

TEST(a_key_that_is_not_known_to_be_down_at_the_start_does_nothing_then)
{
    expect(true, usual, "0! 10+x 20-x 100#0", "10:cw");
    expect(false, usual, "0! 10+x 100#0", "10:cw");
}

TEST(a_double_tap_goes_to_the_wall_only_without_held_keys)
{
    const struct handling_rates rates = {150, 30, 20, .double_tap_ms = 150};
    expect(false, rates, "0+Left 149+Left 200+Right 350+Right 400+x 420+Right 430+Down 440+Down",
           "0:left 149:left_wall 200:right 350:right 400:cw 420:right 430:down 440:down");
    expect(true, rates, "0+Left 20-Left 60+Left 80-Left", "0:left 60:left");
}

static const struct {
    bool releases;
    struct handling_rates rates;
    const char *script;
    int presses, actions;
} pressings[] = {
    {true, {150, 30, 20}, "10+Left 230-Left", 1, 4},
    {true, {100, 0, 0}, "10+Left 120+Up 125-Left", 2, 4},
    {true, {0, 0, 0}, "10+Left 30-Left", 1, 2},
    {false, {150, 30, 20}, "10+Left 410+Left 443+Left 476+Left 600+Left", 3, 5},
    {false, {150, 30, 20}, "10+Left 20+Left 30+Left", 3, 3},
    {false, {.double_tap_ms = 200}, "10+Left 100+Left", 1, 2},
};

TEST_EACH(what_a_held_key_does_is_not_a_press, COUNT_OF(pressings))
{
    struct rig rig;
    begin(&rig, pressings[index].releases, pressings[index].rates);
    play(&rig, pressings[index].script);
    ck_assert_int_eq(rig.presses, pressings[index].presses);
    ck_assert_int_eq(rig.count, pressings[index].actions);
    buffer_free(&rig.heard);
}
