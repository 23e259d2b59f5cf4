#include "client/ui/layout.h"

enum {
    EVEN_BOARDS_MAX = 4,
    EVEN_GAP_MAX = 8, /* columns, so that one board's NEXT does not run into another's HOLD */
};

static const struct {
    int width, height;
    int headroom;             /* the rows above it that a new piece can reach */
    enum board_size promoted; /* what the leading rows may grow to */
} sizes[SIZE_COUNT] = {
    [SIZE_GIANT] = {77, 42, 5, SIZE_GIANT},
    [SIZE_GIANT_SLIM] = {61, 42, 5, SIZE_GIANT_SLIM},
    [SIZE_GIANT_BARE] = {44, 42, 5, SIZE_GIANT_BARE},
    [SIZE_FULL] = {41, 22, 2, SIZE_FULL},
    [SIZE_SLIM] = {33, 22, 2, SIZE_SLIM},
    [SIZE_BARE] = {24, 22, 2, SIZE_BARE},
    [SIZE_HALF] = {13, 12, 1, SIZE_BARE},
    [SIZE_SQUAT] = {13, 11, 1, SIZE_BARE},
    [SIZE_THUMB] = {8, 6, 0, SIZE_SQUAT},
};

/* Boards of one size, in rows. */
struct slot_grid {
    enum board_size size;
    int count;
    int columns;
    int width, height;
    int gap; /* between columns, counted in `width` */
};

/* The boards beside the main one: a grid of larger ones, which may be empty, over the rest. */
struct side_grids {
    struct slot_grid upper, lower;
};

/* A new piece lies on the top edge, and at double size it needs a row more. */
static int capacity(enum board_size size, int width, int height)
{
    height -= size < SIZE_FULL;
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
    return (struct slot_grid){
        size, count, columns, columns * sizes[size].width, rows * sizes[size].height, 0};
}

/* None has a panel on its left, where its HOLD would stand against the main board's NEXT. */
static struct side_grids plan_side_grids(enum board_size lead, int count, int width, int height)
{
    enum board_size size = count == 1 && lead < SIZE_FULL ? SIZE_GIANT_SLIM : SIZE_SLIM;
    while (size < SIZE_THUMB && (size == SIZE_FULL || capacity(size, width, height) < count)) {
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
        const struct rect box = {left + i % grid->columns * (width + grid->gap),
                                 area.y + i / grid->columns * height, width, height};
        layout->slots[layout->count++] = (struct slot){box, grid->size, rank + i, 0};
    }
}

/* Moves a box down inside `area`, as far as it can, until a new piece has room above it. */
static struct rect make_headroom(struct rect box, enum board_size size, struct rect area)
{
    const int lowest = area.y + area.height - box.height;
    box.y = max_int(box.y, min_int(area.y + sizes[size].headroom, lowest));
    return box;
}

static bool lay_out_evenly(struct layout *layout, const struct layout_request *request)
{
    const struct rect area = request->area;
    for (enum board_size size = SIZE_GIANT; request->boards > 0 && size <= SIZE_BARE; size++) {
        if (capacity(size, area.width, area.height) >= request->boards) {
            struct slot_grid grid = make_grid(size, request->boards, area.width);
            grid.gap = min_int((area.width - grid.width) / (grid.columns + 1), EVEN_GAP_MAX);
            grid.width += grid.gap * (grid.columns - 1);
            const struct rect box = rect_centred(area, grid.width, grid.height);
            place_grid(layout, &grid, make_headroom(box, size, area), 0, grid.count);
            return true;
        }
    }
    return false;
}

static bool fits_beside(const struct layout_request *request, enum board_size lead,
                        enum board_size rest)
{
    const struct rect area = request->area;
    return capacity(lead, area.width, area.height) > 0 &&
           capacity(rest, area.width - sizes[lead].width, area.height) >= request->boards - 1;
}

/* A player's own board does not grow if that would turn the opponents into thumbnails. */
static enum board_size main_size(const struct layout_request *request)
{
    const bool keep_legible = !request->watching && fits_beside(request, SIZE_FULL, SIZE_SQUAT);
    if (fits_beside(request, SIZE_GIANT, keep_legible ? SIZE_SQUAT : SIZE_THUMB)) {
        return SIZE_GIANT;
    }
    const bool slim = request->watching && fits_beside(request, SIZE_GIANT_SLIM, SIZE_THUMB);
    return slim ? SIZE_GIANT_SLIM : SIZE_FULL;
}

static void lay_out_around_main(struct layout *layout, const struct layout_request *request)
{
    const struct slot_grid lead = make_grid(main_size(request), 1, CANVAS_SIDE_MAX);
    const int others = request->boards - 1;
    const struct side_grids side =
        plan_side_grids(lead.size, others, request->area.width - lead.width, request->area.height);
    const int per_page = side.upper.count + side.lower.count;
    layout->pages = per_page ? (others + per_page - 1) / per_page : 1;
    layout->page = (request->page % layout->pages + layout->pages) % layout->pages;
    layout->front = layout->pages > 1 ? per_page : side.upper.count;

    const int width = max_int(side.upper.width, side.lower.width);
    const int height = side.upper.height + side.lower.height;
    struct rect block =
        rect_centred(request->area, lead.width + width, max_int(lead.height, height));
    block = make_headroom(block, lead.size, request->area);
    struct rect right = rect_take_right(&block, width);
    right = rect_centred(right, width, height);
    block.height = lead.height;
    place_grid(layout, &lead, make_headroom(block, lead.size, request->area), 0, 1);
    place_grid(layout, &side.upper, rect_take_top(&right, side.upper.height), 1, others);
    const int before = side.upper.count + layout->page * per_page;
    place_grid(layout, &side.lower, right, 1 + before, others - before);
}

static void find_free_room(struct layout *layout, struct rect area)
{
    const struct rect first = layout->slots[0].box;
    int bottom = 0;
    const int top = layout->count > 1 ? layout->slots[1].box.y : first.y; /* of the other boards */
    for (int i = 0; i < layout->count; i++) {
        struct slot *slot = &layout->slots[i];
        if (slot->box.x == first.x) {
            bottom = slot->box.y + slot->box.height;
        }
        if (i == 0 || slot->box.y == (layout->even ? first.y : top)) {
            slot->headroom = min_int(slot->box.y - area.y, sizes[slot->size].headroom);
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

bool layout_is_roomier(const struct layout *layout, const struct layout *other)
{
    return layout->pages < other->pages || layout->slots[0].size < other->slots[0].size ||
           layout->slots[layout->count - 1].size < other->slots[other->count - 1].size;
}

struct rect layout_extent(enum board_size size)
{
    return (struct rect){0, 0, sizes[size].width, sizes[size].height};
}

struct slot layout_lone_slot(enum board_size size, struct rect area)
{
    const struct rect box =
        make_headroom(rect_centred(area, sizes[size].width, sizes[size].height), size, area);
    return (struct slot){box, size, 0, min_int(box.y - area.y, sizes[size].headroom)};
}
