#include "client/input/holds.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/util/buffer.h"
#include "tests/support/test.h"

/* A terminal, a display, and what the game hears of them. */
struct rig {
    struct holds holds;
    struct buffer heard;
    int64_t now;
    int32_t down; /* the key that the display sees */
    bool frozen, asked;
    struct key_list question;
};

static void on_input(void *context, const struct input *input)
{
    struct rig *rig = context;
    char word[2048];
    const char *marks = input->stroke.release_follows ? "+*-" : ":*-";
    snprintf(word, sizeof word, "%s%d%c%s", rig->heard.length ? " " : "", (int)rig->now,
             input->type == INPUT_KEY_HELD ? '=' : marks[input->stroke.phase],
             keycode_name(input->stroke.code).text);
    buffer_append_text(&rig->heard, word);
}

/* An answer takes a millisecond. Nothing is done that holds_deadline() has not asked for. */
static void run_until(struct rig *rig, int64_t time)
{
    while (rig->now < time) {
        const int64_t due = holds_deadline(&rig->holds);
        if (due >= 0 && due <= rig->now) {
            holds_expire(&rig->holds, rig->now);
            rig->asked |= holds_question(&rig->holds, &rig->question, rig->now);
        }
        rig->now++;
        if (rig->asked && !rig->frozen) {
            for (int i = 0; i < HOLDS_MAX; i++) {
                rig->question.codes[i] = rig->question.codes[i] == rig->down ? rig->down : 0;
            }
            rig->asked = false;
            holds_answer(&rig->holds, &rig->question, rig->now);
        }
    }
}

/* Scripts are words of a time, a mark and a key. From the terminal, + is a press that a release may
 * follow, : one that none will, * a repeat and - a release. On the display, _ is the key that is
 * down from then on, and ! freezes or thaws it. In what is heard, = is INPUT_KEY_HELD. */
static void expect(struct holds holds, const char *script, const char *expected)
{
    struct rig rig = {.holds = holds};
    rig.holds.callback = on_input;
    rig.holds.context = &rig;
    for (char *rest = NULL; *script; script = rest + strcspn(rest, " ")) {
        run_until(&rig, strtol(script, &rest, 10));
        char name[KEYCODE_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest + 1, " "), rest + 1);
        struct stroke stroke = {keycode_parse(name), .release_follows = *rest != ':'};
        stroke.base = stroke.code == 0x444 ? 'a' : KEYCODE_NONE; /* ф */
        if (*rest == '_') {
            rig.down = stroke.code;
        } else if (*rest == '!') {
            rig.frozen = !rig.frozen;
        } else {
            stroke.phase = *rest == ':' ? STROKE_PRESS : strcspn("+*-", (char[]){*rest, 0});
            holds_stroke(&rig.holds, &stroke, rig.now);
        }
    }
    run_until(&rig, rig.now + 10000);
    ck_assert_str_eq(rig.heard.bytes, expected);
    buffer_free(&rig.heard);
}

static const struct holds plain = {0};
static const struct holds kitty = {.promised = true};
static const struct holds x11 = {.has_display = true};

TEST(a_terminal_that_promises_no_releases_gives_taps)
{
    expect(plain, "1+Left 660+Left 700*Left", "1:Left 660:Left 700:Left");
}

TEST(repeats_that_are_sent_as_presses_are_repeats)
{
    expect(kitty, "1+Space 660+Space 700+Space 710-Space 720+Space",
           "1+Space 660*Space 700*Space 710-Space 720+Space");
}

TEST(a_repeat_after_a_release_is_passed_on)
{
    expect(kitty, "1+Left 660-Left 660*Left 690-Left", "1+Left 660-Left 660*Left 690-Left");
}

TEST(a_key_that_comes_as_plain_text_is_never_held)
{
    expect(kitty, "1:A 50:A", "1:A 50:A");
}

TEST(a_promise_of_releases_is_doubted_from_when_it_is_broken_until_it_is_kept)
{
    expect(kitty, "1+Left 3000+Left 3100-Left 3200+Left",
           "1+Left 2001-Left 3000:Left 3100-Left 3200+Left");
}

TEST(a_key_whose_release_was_lost_can_be_pressed_again)
{
    expect(kitty, "1-X 2+Space 5000+Space", "1-X 2+Space 5000-Space 5000+Space");
}

TEST(a_key_is_released_under_the_name_that_it_was_pressed_with)
{
    expect(kitty, "1+A 90-Ф", "1+A 90-A");
}

TEST(the_display_holds_a_key_until_it_sees_it_up)
{
    expect(x11, "1_Left 1+Left 660+Left 700+Left 710_ 716+Left 800+Left",
           "1:Left 2=Left 660*Left 700*Left 714-Left 800:Left");
}

TEST(the_display_presses_nothing_and_holds_only_the_same_key)
{
    expect(x11, "1_A 100+Left 133+Left", "100:Left 133:Left");
}

TEST(a_second_tap_counts_even_if_the_display_missed_the_gap)
{
    expect(x11, "1_X 1:X 80:X 100_", "1:X 2=X 80-X 80:X 82=X 102-X");
}

TEST(a_frozen_display_holds_nothing_until_it_answers_again)
{
    expect(x11, "1_Left 1! 1+Left 660+Left", "1:Left 660:Left");
    expect(x11, "1_Left 1+Left 3! 500! 600_", "1:Left 2=Left 102-Left 501=Left 602-Left");
}

/* As when a tmux is attached again from another machine. */
TEST(the_display_counts_only_while_it_sees_the_keys)
{
    struct rig rig = {.holds = {on_input, &rig, .has_display = true}, .down = 'a'};
    for (int misses = 0; misses <= HOLDS_MISSES_MAX; misses++) {
        ck_assert_int_eq(holds_see_releases(&rig.holds), misses > 0);
        holds_stroke(&rig.holds, &(struct stroke){.code = 'a' + misses}, rig.now);
        run_until(&rig, rig.now + 100);
    }
    ck_assert(!holds_see_releases(&rig.holds));
    buffer_free(&rig.heard);
}
