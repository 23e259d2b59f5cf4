#include "client/model/lineup.h"

/* Whether the board is in play, or stopped only a moment ago. */
static bool is_fresh(const struct board_state *board, int64_t now)
{
    const int64_t stopped_at = board->view.alive ? board->finished_at : board->last[EVENT_OUT].at;
    return board_in_play(board) || (stopped_at && now - stopped_at < LINEUP_LINGER_MS);
}

bool lineup_is_ours(const struct model *model, int64_t now)
{
    const struct board_state *own = boards_find(&model->boards, model->self);
    if (!own) {
        return false;
    }
    const bool survived = own->view.alive && model_result(model);
    return model->boards.count <= 2 || survived || is_fresh(own, now);
}

static void add_new_boards(struct lineup *lineup, const struct boards *boards)
{
    if (lineup->resets != boards->resets) {
        *lineup = (struct lineup){.resets = boards->resets, .picked = lineup->picked};
    }
    for (; lineup->count < boards->count; lineup->count++) {
        lineup->seats[lineup->count] = lineup->count;
    }
}

static void swap(struct lineup *lineup, int a, int b)
{
    const int seat = lineup->seats[a];
    lineup->seats[a] = lineup->seats[b];
    lineup->seats[b] = seat;
}

/* Sorts the ranks from `first` up to `end` by their seats' keys. Equal ones keep their order. */
static void sort_ranks(struct lineup *lineup, int first, int end, const int keys[ROOM_PLAYERS_MAX])
{
    for (int rank = first + 1; rank < end; rank++) {
        for (int at = rank; at > first && keys[lineup->seats[at]] < keys[lineup->seats[at - 1]];
             at--) {
            swap(lineup, at, at - 1);
        }
    }
}

static void group_teams(struct lineup *lineup, const struct boards *boards, int first, int end)
{
    int teams[ROOM_PLAYERS_MAX] = {0};
    for (int seat = 0; seat < boards->count; seat++) {
        teams[seat] = boards->all[seat].team;
    }
    sort_ranks(lineup, first, end, teams);
}

static bool is_survivor(const struct board_state *board, int64_t now)
{
    return board->view.alive || is_fresh(board, now);
}

int lineup_survivors(const struct model *model, int64_t now)
{
    int count = 0;
    for (int seat = 0; seat < model->boards.count; seat++) {
        count += is_survivor(&model->boards.all[seat], now);
    }
    return max_int(count, min_int(model->boards.count, 2));
}

/* A new round, or a step back in a replay, brings dropped boards back. */
static int still_dropped(const struct lineup *lineup, const struct boards *boards, int64_t now)
{
    bool valid = lineup->resets == boards->resets && lineup->count == boards->count;
    for (int rank = lineup->count - lineup->dropped; valid && rank < lineup->count; rank++) {
        valid = !is_survivor(&boards->all[lineup->seats[rank]], now);
    }
    return valid ? lineup->dropped : 0;
}

int lineup_shown(const struct lineup *lineup, const struct model *model, int64_t now)
{
    return model->boards.count - still_dropped(lineup, &model->boards, now);
}

void lineup_drop_out(struct lineup *lineup, const struct model *model, int64_t now)
{
    int out[ROOM_PLAYERS_MAX] = {0};
    add_new_boards(lineup, &model->boards);
    for (int seat = 0; seat < lineup->count; seat++) {
        out[seat] = !is_survivor(&model->boards.all[seat], now);
    }
    sort_ranks(lineup, 0, lineup->count, out);
    lineup->dropped = lineup->count - lineup_survivors(model, now);
}

/* A high stack with garbage queued and a fresh attack are both worth seeing. */
static int watch_priority(const struct board_state *board, int64_t now)
{
    const struct timed_event *attack = &board->last[EVENT_ATTACK];
    const bool attacking = attack->at && now - attack->at < LINEUP_DWELL_MS;
    if (!board_in_play(board)) {
        return -1;
    }
    return view_height(&board->view) + min_int(board->view.pending, FIELD_VISIBLE) +
           (attacking ? 2 * min_int(attack->event.rows, FIELD_VISIBLE) : 0);
}

static int follow_action(const struct lineup *lineup, const struct boards *boards, int64_t now)
{
    int best = lineup->seats[0];
    const struct board_state *shown = &boards->all[best];
    const bool settled = board_in_play(shown) && now - lineup->main_since >= LINEUP_DWELL_MS;
    if (settled || !is_fresh(shown, now)) {
        for (int seat = 0; seat < boards->count; seat++) {
            if (watch_priority(&boards->all[seat], now) > watch_priority(&boards->all[best], now)) {
                best = seat;
            }
        }
    }
    return best;
}

static int choose_main(const struct lineup *lineup, const struct model *model, int64_t now)
{
    const struct boards *boards = &model->boards;
    if (lineup_is_ours(model, now)) {
        return boards_seat(boards, model->self);
    }
    const int picked = boards_seat(boards, lineup->picked);
    if (picked >= 0 && is_fresh(&boards->all[picked], now)) {
        return picked;
    }
    return follow_action(lineup, boards, now);
}

enum interest lineup_interest(const struct model *model, const struct board_state *board,
                              int64_t now)
{
    const struct board_state *own = boards_find(&model->boards, model->self);
    if (!is_fresh(board, now)) {
        return INTEREST_OUT;
    }
    if (own && own->view.alive && board->id == own->view.target) {
        return INTEREST_TARGET;
    }
    return board_attacks_us(board, now) ? INTEREST_ATTACKER : INTEREST_IN_PLAY;
}

/* Swaps the most interesting board behind the `front` ranks with the least interesting in them,
 * for as long as that helps. */
static void fill_front(struct lineup *lineup, const struct model *model, int front, int64_t now)
{
    enum interest interests[ROOM_PLAYERS_MAX] = {0};
    for (int rank = 1; rank < lineup->count; rank++) {
        interests[rank] = lineup_interest(model, &model->boards.all[lineup->seats[rank]], now);
    }
    while (front > 0 && front + 1 < lineup->count) {
        int worst_in_front = 1;
        int best_behind = front + 1;
        for (int rank = 1; rank < lineup->count; rank++) {
            if (rank <= front && interests[rank] < interests[worst_in_front]) {
                worst_in_front = rank;
            }
            if (rank > front && interests[rank] > interests[best_behind]) {
                best_behind = rank;
            }
        }
        if (interests[best_behind] <= interests[worst_in_front]) {
            return;
        }
        swap(lineup, worst_in_front, best_behind);
        interests[worst_in_front] = interests[best_behind];
        interests[best_behind] = INTEREST_OUT;
    }
}

void lineup_update(struct lineup *lineup, const struct model *model, int front, int64_t now)
{
    lineup->dropped = still_dropped(lineup, &model->boards, now);
    add_new_boards(lineup, &model->boards);
    const int shown = lineup->count - lineup->dropped;
    if (shown == 0 || front == LINEUP_AS_SEATED) {
        group_teams(lineup, &model->boards, 0, shown);
        return;
    }
    if (!lineup->main_since) {
        lineup->main_since = now;
    }
    const int seat = choose_main(lineup, model, now);
    for (int rank = 1; rank < lineup->count; rank++) {
        if (lineup->seats[rank] == seat) {
            swap(lineup, 0, rank);
            lineup->main_since = now;
        }
    }
    fill_front(lineup, model, front, now);
    const int behind = min_int(1 + front, shown);
    group_teams(lineup, &model->boards, 1, behind);
    group_teams(lineup, &model->boards, behind, shown);
}

int32_t lineup_neighbour(const struct model *model, int32_t from, int direction)
{
    const struct boards *boards = &model->boards;
    const struct board_state *own =
        model_is_playing(model) ? boards_find(boards, model->self) : NULL;
    int seat = max_int(boards_seat(boards, from), 0);
    for (int tried = 0; tried < boards->count; tried++) {
        seat = (seat + direction + boards->count) % boards->count;
        const struct board_state *board = &boards->all[seat];
        const bool friendly = own && (board == own || (own->team && board->team == own->team));
        if (board_in_play(board) && !friendly) {
            return board->id;
        }
    }
    return 0;
}
