#include "client/ui/layout.h"

enum {
    EVEN_BOARDS_MAX = 4,
    HEADROOM_MAX = 3,
};

static const struct {
    int width, height;
    enum board_size promoted; /* what the leading rows may grow to */
} sizes[SIZE_COUNT] = {
    [SIZE_GIANT] = {61, 42, SIZE_GIANT}, [SIZE_FULL] = {41, 22, SIZE_FULL},
    [SIZE_SLIM] = {33, 22, SIZE_SLIM},   [SIZE_BARE] = {24, 22, SIZE_BARE},
    [SIZE_HALF] = {13, 12, SIZE_BARE},   [SIZE_SQUAT] = {13, 11, SIZE_BARE},
    [SIZE_THUMB] = {8, 6, SIZE_SQUAT},
};

/* Boards of one size, in rows. */
struct slot_grid {
    enum board_size size;
    int count;
    int columns;
    int width, height;
};

/* The boards beside the main one: a grid of larger ones, which may be empty, over the rest. */
struct side_grids {
    struct slot_grid upper, lower;
};

static int capacity(enum board_size size, int width, int height)
{
    return max_int(width, 0) / sizes[size].width * (max_int(height, 0) / sizes[size].height);
}

/* The rows are made as equal as they can be. */
static struct slot_grid make_grid(enum board_size size, int count, int width)
{
    const int across = width / sizes[size].width;
    if (count <= 0 || across <= 0) {
        return (struct slot_grid){.size = size};
    }
    const int rows = (count + across - 1) / across;
    const int columns = (count + rows - 1) / rows;
    return (struct slot_grid){size, count, columns, columns * sizes[size].width,
                              rows * sizes[size].height};
}

static struct side_grids plan_side_grids(int count, int width, int height)
{
    enum board_size size = count == 1 ? SIZE_FULL : SIZE_SLIM; /* the main one must stand out */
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
    return (struct side_grids){make_grid(large, promoted, width), make_grid(size, rest, width)};
}

/* Adds the first `count` of a grid's slots, centred across `area` and at its top. */
static void place_grid(struct layout *layout, const struct slot_grid *grid, struct rect area,
                       int rank, int count)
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

static bool lay_out_evenly(struct layout *layout, const struct layout_request *request)
{
    for (enum board_size size = SIZE_GIANT; size <= SIZE_BARE; size++) {
        if (capacity(size, request->area.width, request->area.height) >= request->boards) {
            const struct slot_grid grid = make_grid(size, request->boards, request->area.width);
            place_grid(layout, &grid, rect_centred(request->area, grid.width, grid.height), 0,
                       grid.count);
            return true;
        }
    }
    return false;
}

static enum board_size main_size(const struct layout_request *request)
{
    const struct rect area = request->area;
    const int beside = capacity(SIZE_THUMB, area.width - sizes[SIZE_GIANT].width, area.height);
    const bool roomy = capacity(SIZE_GIANT, area.width, area.height) > 0;
    return request->watching && roomy && beside >= request->boards - 1 ? SIZE_GIANT : SIZE_FULL;
}

static void lay_out_around_main(struct layout *layout, const struct layout_request *request)
{
    const struct slot_grid lead = make_grid(main_size(request), 1, CANVAS_SIDE_MAX);
    const int others = request->boards - 1;
    const struct side_grids side =
        plan_side_grids(others, request->area.width - lead.width, request->area.height);
    const int per_page = side.upper.count + side.lower.count;
    layout->pages = per_page ? (others + per_page - 1) / per_page : 1;
    layout->page = (request->page % layout->pages + layout->pages) % layout->pages;
    layout->front = layout->pages > 1 ? per_page : side.upper.count;

    const int width = max_int(side.upper.width, side.lower.width);
    const int height = side.upper.height + side.lower.height;
    struct rect block =
        rect_centred(request->area, lead.width + width, max_int(lead.height, height));
    struct rect right = rect_take_right(&block, width);
    right = rect_centred(right, width, height);
    if (block.y == request->area.y && block.height > lead.height) {
        block.y++; /* a row above the main board, for a new piece to show in */
    }
    place_grid(layout, &lead, block, 0, 1);
    place_grid(layout, &side.upper, rect_take_top(&right, side.upper.height), 1, others);
    const int before = side.upper.count + layout->page * per_page;
    place_grid(layout, &side.lower, right, 1 + before, others - before);
}

static void find_free_room(struct layout *layout, struct rect area)
{
    const struct rect first = layout->slots[0].box;
    int bottom = 0;
    int top = first.y;
    for (int i = 0; i < layout->count; i++) {
        const struct rect box = layout->slots[i].box;
        top = min_int(top, box.y);
        if (box.x == first.x) {
            bottom = box.y + box.height;
        }
    }
    for (int i = 0; i < layout->count; i++) {
        struct slot *slot = &layout->slots[i];
        if (i == 0 || slot->box.y == top) {
            slot->headroom = min_int(slot->box.y - area.y, HEADROOM_MAX);
        }
    }
    layout->spare = (struct rect){first.x, bottom, first.width, area.y + area.height - bottom};
}

void layout_make(struct layout *layout, const struct layout_request *request)
{
    layout->count = layout->page = layout->front = 0;
    layout->pages = 1;
    layout->spare = (struct rect){0};
    layout->even = request->watching && !request->picked && request->boards <= EVEN_BOARDS_MAX &&
                   lay_out_evenly(layout, request);
    if (!layout->even && request->boards > 0) {
        lay_out_around_main(layout, request);
    }
    if (layout->count > 0) {
        find_free_room(layout, request->area);
    }
}
