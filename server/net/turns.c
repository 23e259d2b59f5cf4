#include "server/net/turns.h"

#include "server/support/limits.h"

void turns_init(struct turns *turns)
{
    *turns = (struct turns){0};
    list_init(&turns->queue);
}

bool turns_have_budget(const struct turns *turns)
{
    return turns->spent < PASS_WORK;
}

void turns_join(struct turns *turns, struct turn *turn)
{
    list_append(&turns->queue, &turn->in_queue);
}

void turns_leave(struct turn *turn)
{
    list_remove(&turn->in_queue);
}

void turns_serve(struct turns *turns)
{
    turns->number++;
    turns->spent = 0;
    while (turns_are_waiting(turns) && turns_have_budget(turns)) {
        struct turn *turn = LIST_FIRST(&turns->queue, struct turn, in_queue);
        turns_leave(turn);
        turn->take(turn);
        turns->spent += WORK_PER_TURN;
    }
}

bool turns_are_waiting(const struct turns *turns)
{
    return !list_is_empty(&turns->queue);
}
