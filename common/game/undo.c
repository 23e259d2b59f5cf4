#include "common/game/undo.h"

#include <stdlib.h>
#include <string.h>

enum {
    RING_SIZE = UNDO_MAX + 1
};

static int before(int index)
{
    return (index + RING_SIZE - 1) % RING_SIZE;
}

static const struct engine *present_turn(const struct undo_stack *stack)
{
    return &stack->turns[before(stack->next)];
}

static void keep(struct undo_stack *stack, const struct engine *engine)
{
    if (stack->next == stack->capacity) {
        stack->capacity = min_int(2 * stack->capacity + 1, RING_SIZE);
        stack->turns = must_resize(stack->turns, (size_t)stack->capacity, sizeof *stack->turns);
    }
    stack->turns[stack->next] = *engine;
    stack->next = (stack->next + 1) % RING_SIZE;
    stack->count = min_int(stack->count + 1, RING_SIZE);
}

bool undo_follow(struct undo_stack *stack, const struct engine *engine)
{
    const bool wiped = stack->count > 0 && present_turn(stack)->wipes != engine->wipes;
    if (stack->count == 0 || wiped || present_turn(stack)->pieces != engine->pieces) {
        keep(stack, engine);
    }
    return wiped;
}

bool undo_take(struct undo_stack *stack, struct engine *engine)
{
    if (stack->count < 2) {
        return false;
    }
    stack->next = before(stack->next);
    stack->count--;
    engine_restore(engine, present_turn(stack));
    return true;
}

struct undo_stack undo_copy(const struct undo_stack *stack)
{
    struct undo_stack copy = *stack;
    if (stack->turns) {
        copy.turns = memcpy(must_alloc(1, undo_bytes(stack)), stack->turns, undo_bytes(stack));
    }
    return copy;
}

size_t undo_bytes(const struct undo_stack *stack)
{
    return (size_t)stack->capacity * sizeof *stack->turns;
}

void undo_free(struct undo_stack *stack)
{
    free(stack->turns);
    *stack = (struct undo_stack){0};
}
