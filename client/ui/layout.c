#include "client/ui/layout.h"

enum {
    EVEN_BOARDS_MAX = 4,
    HEADROOM_MAX = 3,
};

static const struct {
    int width, height;
    enum board_size promoted; /* what the leading rows may grow to */
} sizes[SIZE_COUNT] = {
    [SIZE_GIANT] = {61, 42, SIZE_GIANT}, [SIZE_CARD] = {41, 22, SIZE_CARD},
    [SIZE_SLIM] = {33, 22, SIZE_SLIM},   [SIZE_BARE] = {24, 22, SIZE_BARE},
    [SIZE_HALF] = {13, 12, SIZE_BARE},   [SIZE_SQUAT] = {13, 11, SIZE_BARE},
    [SIZE_THUMB] = {8, 6, SIZE_SQUAT},
};

/* Boards of one size, in rows. */
struct grid {
    enum board_size size;
    int count;
    int columns;
    int width, height;
};

/* The boards beside the main one: a grid of larger ones, which may be empty, over the rest. */
struct gallery {
    struct grid upper, lower;
};

static int capacity(enum board_size size, int width, int height)
{
    return max_int(width, 0) / sizes[size].width * (max_int(height, 0) / sizes[size].height);
}

/* The rows are made as equal as they can be. */
static struct grid make_grid(enum board_size size, int count, int width)
{
    const int across = width / sizes[size].width;
    if (count <= 0 || across <= 0) {
        return (struct grid){.size = size};
    }
    const int rows = (count + across - 1) / across;
    const int columns = (count + rows - 1) / rows;
    return (struct grid){size, count, columns, columns * sizes[size].width,
                         rows * sizes[size].height};
}

static struct gallery plan_gallery(int count, int width, int height)
{
    enum board_size size = count == 1 ? SIZE_CARD : SIZE_SLIM; /* the main one must stand out */
    while (size < SIZE_THUMB && capacity(size, width, height) < count) {
        size++;
    }
    const enum board_size large = sizes[size].promoted;
    const int step = sizes[large].height;
    int promoted = 0;
    for (int used = step; large != size && used <= height; used += step) {
        if (capacity(large, width, used) + capacity(size, width, height - used) >= count) {
            promoted = capacity(large, width, used);
        }
    }
    const int rest = min_int(count - promoted, capacity(size, width, height));
    return (struct gallery){make_grid(large, promoted, width), make_grid(size, rest, width)};
}

/* Adds the first `count` of a grid's slots, centred across `area` and at its top. */
static void place_grid(struct layout *layout, const struct grid *grid, struct rect area, int rank,
                       int count)
{
    const int width = sizes[grid->size].width;
    const int height = sizes[grid->size].height;
    const int left = area.x + (area.width - grid->width) / 2;
    for (int i = 0; i < min_int(count, grid->count); i++) {
        const struct rect box = {left + i % grid->columns * width,
                                 area.y + i / grid->columns * height, width, height};
        layout->slots[layout->count++] = (struct slot){box, grid->size, rank + i, 0};
    }
}

static bool lay_out_evenly(struct layout *layout, const struct layout_wish *wish)
{
    for (enum board_size size = SIZE_GIANT; size <= SIZE_BARE; size++) {
        if (capacity(size, wish->area.width, wish->area.height) >= wish->boards) {
            const struct grid grid = make_grid(size, wish->boards, wish->area.width);
            place_grid(layout, &grid, rect_centred(wish->area, grid.width, grid.height), 0,
                       grid.count);
            return true;
        }
    }
    return false;
}

static enum board_size main_size(const struct layout_wish *wish)
{
    const struct rect area = wish->area;
    const int beside = capacity(SIZE_THUMB, area.width - sizes[SIZE_GIANT].width, area.height);
    const bool roomy = capacity(SIZE_GIANT, area.width, area.height) > 0;
    return wish->watching && roomy && beside >= wish->boards - 1 ? SIZE_GIANT : SIZE_CARD;
}

static void lay_out_around_main(struct layout *layout, const struct layout_wish *wish)
{
    const struct grid lead = make_grid(main_size(wish), 1, CANVAS_SIDE_MAX);
    const int others = wish->boards - 1;
    const struct gallery gallery =
        plan_gallery(others, wish->area.width - lead.width, wish->area.height);
    const int per_page = gallery.upper.count + gallery.lower.count;
    layout->pages = per_page ? (others + per_page - 1) / per_page : 1;
    layout->page = (wish->page % layout->pages + layout->pages) % layout->pages;
    layout->front = layout->pages > 1 ? per_page : gallery.upper.count;

    const int width = max_int(gallery.upper.width, gallery.lower.width);
    const int height = gallery.upper.height + gallery.lower.height;
    struct rect block = rect_centred(wish->area, lead.width + width, max_int(lead.height, height));
    struct rect right = rect_take_right(&block, width);
    right = rect_centred(right, width, height);
    block.y += block.y == wish->area.y && block.height > lead.height;
    place_grid(layout, &lead, block, 0, 1);
    place_grid(layout, &gallery.upper, rect_take_top(&right, gallery.upper.height), 1, others);
    const int before = gallery.upper.count + layout->page * per_page;
    place_grid(layout, &gallery.lower, right, 1 + before, others - before);
}

static void find_free_room(struct layout *layout, struct rect area)
{
    const struct rect first = layout->slots[0].box;
    int bottom = 0;
    int top = first.y;
    for (int i = 0; i < layout->count; i++) {
        const struct rect box = layout->slots[i].box;
        top = min_int(top, box.y);
        bottom = box.x == first.x ? box.y + box.height : bottom;
    }
    for (int i = 0; i < layout->count; i++) {
        struct slot *slot = &layout->slots[i];
        if (i == 0 || slot->box.y == top) {
            slot->headroom = min_int(slot->box.y - area.y, HEADROOM_MAX);
        }
    }
    layout->spare = (struct rect){first.x, bottom, first.width, area.y + area.height - bottom};
}

void layout_make(struct layout *layout, const struct layout_wish *wish)
{
    layout->count = layout->page = layout->front = 0;
    layout->pages = 1;
    layout->spare = (struct rect){0};
    layout->even = wish->watching && !wish->picked && wish->boards <= EVEN_BOARDS_MAX &&
                   lay_out_evenly(layout, wish);
    if (!layout->even && wish->boards > 0) {
        lay_out_around_main(layout, wish);
    }
    if (layout->count > 0) {
        find_free_room(layout, wish->area);
    }
}
