/* Boards on the wire: whatever changes in a view arrives, as the oracle reads it. */
#include <stdio.h>

#include "common/game/match.h"
#include "common/util/hash.h"
#include "protocol/wire/frame.h"
#include "protocol/wire/message.h"
#include "tests/support/oracle.h"

enum board_form {
    FULL,
    PLAIN,
    PACKED
};

static struct oracle oracle;
static struct view decoded;

/* Each reader takes the frame twice, which must do no harm, and must then have `view`. */
static void send_and_check(const struct view *view, struct changes changes, enum board_form form)
{
    struct buffer board = {0};
    struct buffer line = {0};
    const struct board_heading heading = {.id = 1, .full = form == FULL, .packed = form == PACKED};
    board_encode(&heading, view, changes, &board);
    struct frame frame = frame_begin(&line, 0, (struct maybe){0});
    frame_add_board(&frame, board.bytes, board.length);
    frame_end(&frame, false);
    struct reply reply;
    struct failure why = {""};
    if (reply_decode(line.bytes, line.length, &reply, &why) != DECODED) {
        ck_abort_msg("%s in %s", why.text, line.bytes);
    }
    for (int i = 0; i < 2; i++) {
        board_apply(&reply.frame.boards[0], &decoded);
        oracle_take_frame(&oracle, line.bytes, line.length);
    }
    oracle_assert_shows(&oracle, 1, view);
    oracle_assert_shows(&oracle, 1, &decoded);
    reply_free(&reply);
    buffer_free(&board);
    buffer_free(&line);
}

TEST_EACH(a_view_rebuilt_from_diffs_always_equals_the_engines, 20)
{
    const struct seat seats[] = {{.id = 1}, {.id = 2}};
    struct setup setup = {RULES_VERSION, settings_default(), (uint64_t)index, seats, 2};
    setup.settings.rules = index % RULES_COUNT;
    setup.settings.sudden_death = 1;
    struct match *match = match_create(&setup);
    struct view view;
    match_view(match, 0, &view);
    send_and_check(&view, (struct changes){0}, FULL);
    struct changes unsent = {0};
    for (uint64_t dice = setup.seed; !match_is_over(match);) {
        dice = hash_number(dice, 1);
        match_apply(match, (struct command){.action = (dice >> 40) % ACTION_COUNT});
        match_step(match);
        const struct view before = view;
        match_view(match, 0, &view);
        unsent = changes_union(unsent, board_diff(&before, &view));
        if ((dice >> 20) % 3 == 0 || match_is_over(match)) {
            send_and_check(&view, unsent, dice >> 30 & 1 ? PACKED : PLAIN);
            unsent = (struct changes){0};
        }
    }
    match_destroy(match);
}

/* The first byte of each member. Every one of them is valid with its lowest bit flipped. */
#define AT(member) offsetof(struct view, member)
static const size_t members[] = {
    AT(piece.shape.kind),
    AT(piece.shape.turn),
    AT(piece.x),
    AT(piece.y),
    AT(ghost),
    AT(has_piece),
    AT(next[0].kind),
    AT(next[4].kind),
    AT(next[4].turn),
    AT(next_count),
    AT(hold.kind),
    AT(hold.turn),
    AT(has_hold),
    AT(hold_used),
    AT(alive),
    AT(pending),
    AT(ripe),
    AT(score),
    AT(lines),
    AT(level),
    AT(pieces),
    AT(attack),
    AT(knockouts),
    AT(place),
    AT(ended),
    AT(target),
    AT(target_mode),
};

static struct view view_in_play(void)
{
    struct view view;
    view_clear(&view);
    view.has_piece = view.has_hold = view.alive = true;
    view.piece = (struct piece){{KIND_T, 0}, 4, 18};
    view.ghost = 2;
    view.next_count = PREVIEWS_MAX;
    return view;
}

static void send_there_and_back(const struct view *one, const struct view *other)
{
    send_and_check(one, (struct changes){0}, FULL);
    ck_assert_ptr_nonnull(oracle_difference(&oracle, 1, other));
    send_and_check(other, board_diff(one, other), PLAIN);
    send_and_check(one, board_diff(other, one), PACKED);
}

TEST(a_change_to_any_one_member_alone_is_sent)
{
    const struct view before = view_in_play();
    for (int i = 0; i < COUNT_OF(members); i++) {
        struct view after = before;
        ((unsigned char *)&after)[members[i]] ^= 1;
        send_there_and_back(&before, &after);
    }
}

TEST(a_change_to_any_one_cell_alone_is_sent)
{
    const struct view before = view_in_play();
    for (int cell = 0; cell < FIELD_HEIGHT * FIELD_WIDTH; cell++) {
        struct view after = before;
        after.cells[cell / FIELD_WIDTH][cell % FIELD_WIDTH] = CELL_GARBAGE;
        send_there_and_back(&before, &after);
    }
}

static bool decodes(const char *board)
{
    char line[200];
    struct reply reply;
    struct failure why;
    snprintf(line, sizeof line, "{\"type\":\"frame\",\"tick\":0,\"boards\":[{\"id\":1,%s}]}",
             board);
    const bool valid = reply_decode(line, strlen(line), &reply, &why) == DECODED;
    if (valid) {
        board_apply(&reply.frame.boards[0], &decoded);
    }
    reply_free(&reply);
    return valid;
}

TEST(the_manuals_packed_board_reads_as_it_says)
{
    ck_assert(decodes("\"rows\":\"28hNnAU\",\"piece\":\"T04j1\""));
    ck_assert_mem_eq(decoded.cells[2], "GGGG.GGGGG", FIELD_WIDTH);
    ck_assert(piece_equal(decoded.piece, (struct piece){{KIND_T, 0}, 4, 19}));
    ck_assert_int_eq(decoded.ghost, 1);
}

TEST(a_misspelt_packed_board_is_refused)
{
    ck_assert(!decodes("\"rows\":\"200000\""));  /* cut short */
    ck_assert(!decodes("\"rows\":\"E000000\"")); /* above the field */
    ck_assert(!decodes("\"rows\":\"2______\"")); /* eleven cells */
    ck_assert(!decodes("\"rows\":\"2000!00\""));
    ck_assert(!decodes("\"piece\":\"T00j1\"")); /* in the wall */
    ck_assert(!decodes("\"piece\":\"T04j\""));
}
