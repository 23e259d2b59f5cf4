/* The best few boards found at one depth of a search. */
#ifndef COMMON_BOT_BEAM_H
#define COMMON_BOT_BEAM_H

#include "common/bot/placement.h"
#include "common/bot/stack.h"
#include "common/game/scoring.h"

/* Where one line of play leads. */
struct beam_node {
    struct stack stack;
    struct streak streak;
    struct placement first; /* how the line begins */
    int32_t earned;         /* the value of its locks */
    int32_t value;          /* that, and the value of what they leave */
    uint8_t pending;        /* rows of garbage */
    uint8_t solid;          /* unclearable rows */
    uint8_t garbage;        /* rows of it on the field, just above the unclearable ones */
    uint8_t sent;           /* rows that its locks have sent to the rival */
    uint8_t hold;           /* a kind, or KIND_COUNT */
    uint8_t used;           /* how many of the known pieces have come into play */
};

struct beam {
    struct beam_node *nodes; /* a heap with the worst first */
    int count, width;
};

struct beam beam_create(int width);
void beam_destroy(struct beam *beam);

/* Keeps a copy if there is room, or in place of a worse node. */
void beam_offer(struct beam *beam, const struct beam_node *node);

/* Whether every line begins alike, so that a deeper search could not change the choice. */
bool beam_is_agreed(const struct beam *beam);

/* The beam must not be empty. */
const struct beam_node *beam_best(const struct beam *beam);

#endif
