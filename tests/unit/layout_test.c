/* Where boards go, for every size of terminal and round. */
#include "client/ui/layout.h"

#include "tests/support/test.h"

static struct layout layout;

static void lay_out(int columns, int rows, int boards, bool watching, int page)
{
    const struct layout_request wish = {{0, 1, columns, rows - 2}, boards, page, watching, false};
    layout_make(&layout, &wish);
}

static const struct {
    int columns, rows, boards;
    bool watching;
    enum board_size first, last;
    int pages;
} cases[] = {
    {80, 24, 2, false, SIZE_FULL, SIZE_SLIM, 1},
    {80, 24, 7, false, SIZE_FULL, SIZE_SQUAT, 1},
    {80, 24, 13, false, SIZE_FULL, SIZE_THUMB, 1},
    {80, 24, 99, false, SIZE_FULL, SIZE_THUMB, 9},
    {80, 24, 2, true, SIZE_SLIM, SIZE_SLIM, 1},
    {200, 50, 2, true, SIZE_GIANT, SIZE_GIANT, 1},
    {200, 50, 7, false, SIZE_GIANT, SIZE_SLIM, 1},
    {200, 50, 13, false, SIZE_GIANT, SIZE_HALF, 1},
    {200, 50, 99, false, SIZE_GIANT, SIZE_THUMB, 1},
    {170, 50, 2, false, SIZE_GIANT, SIZE_GIANT_SLIM, 1},
    {170, 44, 2, false, SIZE_FULL, SIZE_SLIM, 1},
    {85, 50, 2, false, SIZE_FULL, SIZE_SLIM, 1},
    {80, 45, 1, false, SIZE_GIANT, SIZE_GIANT, 1},
    {200, 50, 99, true, SIZE_GIANT, SIZE_THUMB, 1},
};

TEST_EACH(boards_get_the_largest_size_that_fits, COUNT_OF(cases))
{
    lay_out(cases[index].columns, cases[index].rows, cases[index].boards, cases[index].watching, 0);
    ck_assert_int_eq(layout.slots[0].size, cases[index].first);
    ck_assert_int_eq(layout.slots[layout.count - 1].size, cases[index].last);
    ck_assert_int_eq(layout.pages, cases[index].pages);
}

static bool overlap(struct rect a, struct rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static struct rect with_headroom(const struct slot *slot)
{
    const struct rect box = slot->box;
    return (struct rect){box.x, box.y - slot->headroom, box.width, box.height + slot->headroom};
}

static bool page_is_sound(int columns, int rows)
{
    bool sound = true;
    for (int i = 0; i < layout.count; i++) {
        const struct rect box = with_headroom(&layout.slots[i]);
        sound &= box.x >= 0 && box.x + box.width <= columns;
        sound &= box.y >= 1 && box.y + box.height <= rows - 1;
        sound &= layout.spare.height == 0 || !overlap(box, layout.spare);
        for (int j = 0; j < i; j++) {
            sound &= !overlap(box, with_headroom(&layout.slots[j]));
        }
    }
    return sound;
}

static bool every_page_is_sound(int columns, int rows, int boards, bool watching)
{
    int shown[ROOM_PLAYERS_MAX] = {0};
    bool sound = true;
    for (int page = 0; page == 0 || page < layout.pages; page++) {
        lay_out(columns, rows, boards, watching, page);
        sound &= page_is_sound(columns, rows) && layout.slots[0].rank == 0;
        for (int i = 1; i < layout.count; i++) {
            shown[layout.slots[i].rank]++;
        }
    }
    for (int rank = 1; rank < boards; rank++) {
        sound &= shown[rank] == 1;
    }
    return sound;
}

TEST_EACH(every_board_is_on_one_page_inside_the_screen_and_clear_of_the_others, 2)
{
    for (int columns = 60; columns < 260; columns += 17) {
        for (int rows = 24; rows < 75; rows += 5) {
            for (int boards = 1; boards <= ROOM_PLAYERS_MAX; boards += 1 + boards / 4) {
                if (!every_page_is_sound(columns, rows, boards, index)) {
                    ck_abort_msg("%d boards at %dx%d", boards, columns, rows);
                }
            }
        }
    }
}

TEST(spare_rows_go_above_the_boards_for_a_new_piece)
{
    lay_out(80, 26, 2, false, 0);
    ck_assert(layout.slots[0].headroom == 2 && layout.slots[1].headroom == 2);
    lay_out(80, 25, 2, true, 0);
    ck_assert(layout.slots[0].headroom == 1 && layout.slots[1].headroom == 1);
    lay_out(170, 50, 2, false, 0);
    ck_assert(layout.slots[0].headroom == 5 && layout.slots[1].headroom == 5);
}

TEST(pages_go_round)
{
    lay_out(80, 24, 99, false, -1);
    ck_assert_int_eq(layout.page, 8);
    lay_out(80, 24, 99, false, 9);
    ck_assert_int_eq(layout.page, 0);
}
