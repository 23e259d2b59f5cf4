#include "server/room/guide.h"

#include <string.h>

#include "common/util/hash.h"

void guide_draw_piece(struct guide *guide, struct piece piece)
{
    cells_lock(guide->outline, piece, 0);
}

void guide_review(struct member *member)
{
    const struct room *room = member->room;
    if (!room->guide || !member->person->peer) {
        return;
    }
    struct guide guide = {0};
    memset(guide.outline, CELL_EMPTY, sizeof guide.outline);
    if (!room->guide(member, &guide)) {
        return;
    }
    char rows[FIELD_HEIGHT][FIELD_WIDTH + 1] = {0};
    const char *outline[FIELD_HEIGHT];
    guide.info.outline = outline;
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        outline[y] = memcpy(rows[y], guide.outline[y], FIELD_WIDTH);
        guide.info.outline_count = rows[y][strspn(rows[y], ".")] ? y + 1 : guide.info.outline_count;
    }
    struct buffer line = {0};
    room_encode(room, (struct reply){.type = REPLY_GUIDE, .guide = guide.info}, &line);
    const uint64_t digest = hash_text(HASH_START, line.bytes);
    if (digest != member->guide_digest) {
        member->guide_digest = digest;
        buffer_append(peer_output(member->person->peer), line.bytes, line.length);
    }
    buffer_free(&line);
}
