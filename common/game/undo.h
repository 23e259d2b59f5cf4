/* What lets a practice board go back: a copy of its engine from the start of each recent turn. A
 * turn starts with the game, after each lock, and after a top-out. A zeroed stack is empty. */
#ifndef COMMON_GAME_UNDO_H
#define COMMON_GAME_UNDO_H

#include "common/game/engine.h"

struct undo_stack {
    struct engine *turns; /* a ring of UNDO_MAX + 1, allocated as far as it has been used */
    int capacity;
    int next;  /* where the next turn goes */
    int count; /* the present turn included */
};

/* Call at the start, and after each change to the engine. It keeps a copy if a turn has begun, and
 * returns whether a top-out began it. */
bool undo_follow(struct undo_stack *stack, const struct engine *engine);

/* Takes the engine back to the start of the turn before. Returns false if that is not kept. */
bool undo_take(struct undo_stack *stack, struct engine *engine);

/* A stack with memory of its own, and how much memory that is. */
struct undo_stack undo_copy(const struct undo_stack *stack);
size_t undo_bytes(const struct undo_stack *stack);

void undo_free(struct undo_stack *stack);

#endif
