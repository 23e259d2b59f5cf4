#include "server/bot_duels/scoreboard.h"

#include <string.h>

void scoreboard_init(struct scoreboard *board)
{
    memset(board, 0, sizeof *board);
    uv_mutex_init(&board->lock);
}

static void add_side(struct side_score *sum, const struct side_score *round)
{
    sum->wins += round->wins;
    sum->pieces += round->pieces;
    sum->attack += round->attack;
    sum->forfeits += round->forfeits;
    sum->cpu_seconds += round->cpu_seconds;
    sum->timed_pieces += round->timed_pieces;
    memcpy(sum->program, round->program, sizeof sum->program);
}

void scoreboard_add(struct scoreboard *board, const struct arena_score *round)
{
    uv_mutex_lock(&board->lock);
    board->score.rounds += round->rounds;
    board->score.draws += round->draws;
    board->score.ticks += round->ticks;
    for (int side = 0; side < ARENA_SIDES; side++) {
        add_side(&board->score.sides[side], &round->sides[side]);
    }
    uv_mutex_unlock(&board->lock);
}

void scoreboard_post(struct scoreboard *board, const char *line)
{
    uv_mutex_lock(&board->lock);
    buffer_append_text(&board->news, line);
    buffer_append_text(&board->news, "\n");
    uv_mutex_unlock(&board->lock);
}

void scoreboard_stop(struct scoreboard *board, const char *cause)
{
    if (!atomic_exchange(&board->stopped, true)) {
        failure_set(&board->cause, "%s", cause);
    }
}

struct arena_score scoreboard_read(struct scoreboard *board, struct buffer *news)
{
    uv_mutex_lock(&board->lock);
    const struct arena_score score = board->score;
    *news = board->news;
    board->news = (struct buffer){0};
    uv_mutex_unlock(&board->lock);
    return score;
}

void scoreboard_free(struct scoreboard *board)
{
    buffer_free(&board->news);
    uv_mutex_destroy(&board->lock);
}
