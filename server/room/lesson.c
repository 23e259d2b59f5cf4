#include "server/room/lesson.h"

#include <stdlib.h>

#include "protocol/fumen/fumen_lesson.h"
#include "server/room/lesson_page.h"

/* Where one player has put their first pieces. An undo needs no notice, as the engine counts them.
 */
struct pupil {
    struct lock_watcher watcher;
    struct piece placed[OUTLINE_PIECES_MAX];
};

struct lesson {
    struct lesson_page shown;
    const struct match *match;
    int pupil_count;
    struct pupil pupils[]; /* by seat */
};

bool lesson_is_drill(const struct room *room)
{
    return room->lesson && room->lesson->shown.offer && room->lesson->shown.offer->is_drill;
}

static const struct pupil *pupil_of(const struct member *member)
{
    const struct lesson *lesson = member->room->lesson;
    const bool is_seated = lesson && member->seat != NO_SEAT && member->seat < lesson->pupil_count;
    return is_seated ? &lesson->pupils[member->seat] : NULL;
}

/* Returns how many of the player's pieces in a row lie on the outline. */
static int follow(const struct member *member, const struct engine *engine, struct outline *outline)
{
    const struct lesson *lesson = member->room->lesson;
    int placed = 0;
    *outline = lesson->shown.outline;
    while (placed < min_int(engine->pieces, lesson->shown.pieces) &&
           outline_place(outline, pupil_of(member)->placed[placed])) {
        placed++;
    }
    return placed;
}

bool lesson_outline(const struct member *member, const struct engine *engine,
                    struct outline *outline)
{
    return pupil_of(member) && follow(member, engine, outline) == engine->pieces &&
           outline_pieces(outline) > 0;
}

/* Whether the only places that want the piece in play are under cover. */
static bool needs_keys(const struct outline *outline, const struct engine *engine)
{
    const uint8_t kind = engine->falling.piece.shape.kind;
    struct outline others = *outline;
    others.wanted[kind] = (struct plane){0};
    return outline_pieces(outline) - outline_pieces(&others) == 1 &&
           stack_covers(&outline->stack, outline->wanted[kind]);
}

static struct phrase describe_building(const struct member *member, const struct engine *engine,
                                       struct guide *guide)
{
    struct outline outline;
    const int placed = follow(member, engine, &outline);
    const int left = member->room->lesson->shown.pieces - placed;
    if (left == 0) {
        return placed > 0 ? PHRASE(lesson_built) : (struct phrase){0};
    }
    for (int i = 0; i < FUMEN_ROWS * FIELD_WIDTH; i++) {
        guide->outline[i / FIELD_WIDTH][i % FIELD_WIDTH] =
            outline_cell(&outline, i % FIELD_WIDTH, i / FIELD_WIDTH);
    }
    if (placed < engine->pieces) {
        return PHRASE(lesson_astray);
    }
    return needs_keys(&outline, engine) ? PHRASE(lesson_spin) : PHRASE(lesson_build, NUMBER(left));
}

static struct phrase describe_drill(const struct lesson *lesson, const struct engine *engine)
{
    if (engine->pieces > 0 && grid_is_clear(&engine->board.grid)) {
        return PHRASE(drill_done);
    }
    return engine->pieces < lesson->shown.pieces ? PHRASE(drill_asks) : PHRASE(drill_failed);
}

static bool describe(const struct member *member, struct guide *guide)
{
    const struct lesson *lesson = member->room->lesson;
    if (!pupil_of(member) ||
        (lesson->shown.pieces == 0 && lesson->shown.pages == 1 && lesson->shown.note_count == 0)) {
        return false;
    }
    const struct engine *engine = match_engine(lesson->match, member->seat);
    guide->info = (struct guide_info){
        .id = member->person->id,
        .title = lesson->shown.pages > 1
                     ? PHRASE(lesson_page, NUMBER(lesson->shown.page), NUMBER(lesson->shown.pages))
                     : PHRASE(lesson),
        .notes = lesson->shown.notes,
        .note_count = lesson->shown.note_count,
        .page = lesson->shown.page,
        .pages = lesson->shown.pages,
    };
    guide->info.text = lesson_is_drill(member->room) ? describe_drill(lesson, engine)
                                                     : describe_building(member, engine, guide);
    return true;
}

void lesson_prepare(struct room *room)
{
    free(room->lesson);
    room->lesson = room->settings.board.text[0] ? must_alloc(1, sizeof *room->lesson) : NULL;
    if (room->lesson && !lesson_page_read(&room->lesson->shown, &room->settings, room->seed)) {
        room->lesson->shown.settings.board = (struct start_board){0};
    }
    room->guide = room->lesson ? describe : NULL;
}

const struct settings *lesson_settings(const struct room *room)
{
    return room->lesson ? &room->lesson->shown.settings : &room->settings;
}

static void note_piece(struct lock_watcher *watcher, const struct engine *engine)
{
    if (engine->pieces < OUTLINE_PIECES_MAX) {
        CONTAINER_OF(watcher, struct pupil, watcher)->placed[engine->pieces] =
            engine->falling.piece;
    }
}

void lesson_begin(struct room *room, struct match *match)
{
    if (!room->lesson) {
        return;
    }
    const int count = match_setup(match)->seat_count;
    room->lesson =
        must_resize(room->lesson, 1, sizeof *room->lesson + (size_t)count * sizeof(struct pupil));
    room->lesson->match = match;
    room->lesson->pupil_count = count;
    for (int seat = 0; seat < count; seat++) {
        room->lesson->pupils[seat] = (struct pupil){.watcher = {note_piece}};
        match_watch_locks(match, seat, &room->lesson->pupils[seat].watcher);
    }
}
