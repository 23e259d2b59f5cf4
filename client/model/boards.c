#include "client/model/boards.h"

#include <stdio.h>
#include <string.h>

enum {
    DANGER_HEIGHT = 16,
    ATTACKER_MS = 10 * 1000,
};

static void start_board(struct board_state *board, int32_t id, const char *name, int32_t team)
{
    *board = (struct board_state){.id = id, .team = team};
    COPY_TEXT(board->name, name ? name : "?");
    view_clear(&board->view);
    board->view.alive = true;
}

static bool is_in_round(const struct room_info *room, const struct player_info *player)
{
    return player->status != STATUS_QUEUED || (room->state == ROOM_COUNTDOWN && player->ready);
}

void boards_reset(struct boards *boards, const struct room_info *room)
{
    boards->count = 0;
    boards->resets++;
    for (int i = 0; room && i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        if (is_in_round(room, player) && boards_seat(boards, player->id) < 0) {
            start_board(&boards->all[boards->count++], player->id, player->name, player->team);
        }
    }
}

int boards_seat(const struct boards *boards, int32_t id)
{
    for (int seat = 0; seat < boards->count; seat++) {
        if (boards->all[seat].id == id) {
            return seat;
        }
    }
    return -1;
}

const struct board_state *boards_find(const struct boards *boards, int32_t id)
{
    const int seat = boards_seat(boards, id);
    return seat < 0 ? NULL : &boards->all[seat];
}

static struct board_state *find_or_add(struct boards *boards, const struct board_heading *heading)
{
    int seat = boards_seat(boards, heading->id);
    if (seat < 0 && boards->count < ROOM_PLAYERS_MAX) {
        seat = boards->count++;
        start_board(&boards->all[seat], heading->id, heading->name, heading->team);
    }
    return seat < 0 ? NULL : &boards->all[seat];
}

/* One frame may bring a move and a drop together, and the ghost is then not where it landed. */
void board_note_landing(struct board_state *board, const struct view *before, int64_t now)
{
    const struct piece piece = {before->piece.shape, before->piece.x, before->ghost};
    const struct offset *cells = shape_cells(piece.shape);
    bool landed = before->has_piece && board->view.pieces == before->pieces + 1;
    for (int i = 0; landed && i < SHAPE_CELLS; i++) {
        landed = board->view.cells[piece.y + cells[i].y][piece.x + cells[i].x] != CELL_EMPTY;
    }
    if (landed) {
        board->landing = (struct landing){piece, before->piece.y - piece.y, now};
    }
}

bool board_differs_beyond_piece(const struct view *before, const struct view *after)
{
    struct view rest = *before;
    rest.piece = after->piece;
    rest.ghost = after->ghost;
    return changes_any(board_diff(&rest, after));
}

enum board_change boards_apply(struct boards *boards, const struct board_patch *patch,
                               uint64_t *rows, int64_t now)
{
    struct board_state *board = find_or_add(boards, &patch->heading);
    if (!board) {
        return BOARD_REFUSED;
    }
    const struct view before = board->view;
    board_apply(patch, &board->view);
    board_note_landing(board, &before, now);
    *rows |= view_piece_rows(&before) | view_piece_rows(&board->view);
    const bool only_moved = board->sent && !board_differs_beyond_piece(&before, &board->view);
    board->sent = true;
    if (board->view.alive && board->view.ended && !before.ended) {
        board->finished_at = now;
    }
    return only_moved ? BOARD_MOVED : BOARD_CHANGED;
}

void boards_note(struct boards *boards, const struct event *event, int32_t self, int64_t now)
{
    const int seat = boards_seat(boards, event->id);
    if (seat < 0 || event->type == EVENT_TYPE_COUNT) {
        return;
    }
    boards->all[seat].last[event->type] = (struct timed_event){.event = *event, .at = now};
    const int other = boards_seat(boards, event->other);
    if (other >= 0 && event->type == EVENT_ATTACK) {
        boards->all[other].hit = boards->all[seat].last[EVENT_ATTACK];
    } else if (other >= 0 && (event->type == EVENT_OUT || event->type == EVENT_WIPE)) {
        boards->all[other].knocked_out_at = now;
    }
    if (event->type == EVENT_ATTACK && event->other == self) {
        boards->all[seat].attacked_us_at = now;
    }
}

void boards_outline(struct boards *boards, const struct guide_info *guide)
{
    for (struct board_state *board = boards->all; board < boards->all + boards->count; board++) {
        board->outline_rows =
            board->id == guide->id ? min_int(guide->outline_count, FIELD_VISIBLE) : 0;
        memset(board->outline, 0, sizeof board->outline);
        for (int y = 0; y < board->outline_rows; y++) {
            memcpy(board->outline[y], guide->outline[y], strnlen(guide->outline[y], FIELD_WIDTH));
        }
    }
}

int boards_alive(const struct boards *boards)
{
    int alive = 0;
    for (int seat = 0; seat < boards->count; seat++) {
        alive += boards->all[seat].view.alive;
    }
    return alive;
}

bool board_in_play(const struct board_state *board)
{
    return board->view.alive && !board->view.ended;
}

bool board_in_danger(const struct board_state *board)
{
    return board->view.alive && board->view.pending >= DANGER_HEIGHT - view_height(&board->view);
}

bool board_attacks_us(const struct board_state *board, int64_t now)
{
    return board->view.alive && board->attacked_us_at && now - board->attacked_us_at < ATTACKER_MS;
}
