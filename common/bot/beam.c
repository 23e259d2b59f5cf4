#include "common/bot/beam.h"

#include <stdlib.h>

struct beam beam_create(int width)
{
    return (struct beam){.nodes = must_alloc((size_t)width, sizeof(struct beam_node)),
                         .width = width};
}

void beam_destroy(struct beam *beam)
{
    free(beam->nodes);
}

static void append(struct beam *beam, const struct beam_node *node)
{
    int at = beam->count++;
    for (; at > 0 && beam->nodes[(at - 1) / 2].value > node->value; at = (at - 1) / 2) {
        beam->nodes[at] = beam->nodes[(at - 1) / 2];
    }
    beam->nodes[at] = *node;
}

static void replace_worst(struct beam *beam, const struct beam_node *node)
{
    struct beam_node *nodes = beam->nodes;
    int at = 0;
    for (int child = 1; child < beam->count; child = 2 * at + 1) {
        child += child + 1 < beam->count && nodes[child + 1].value < nodes[child].value;
        if (nodes[child].value >= node->value) {
            break;
        }
        nodes[at] = nodes[child];
        at = child;
    }
    nodes[at] = *node;
}

void beam_offer(struct beam *beam, const struct beam_node *node)
{
    if (beam->count < beam->width) {
        append(beam, node);
    } else if (node->value > beam->nodes[0].value) {
        replace_worst(beam, node);
    }
}

bool beam_is_agreed(const struct beam *beam)
{
    int at = 1;
    while (at < beam->count && placement_equal(beam->nodes[at].first, beam->nodes[0].first)) {
        at++;
    }
    return at >= beam->count;
}

const struct beam_node *beam_best(const struct beam *beam)
{
    const struct beam_node *best = beam->nodes;
    for (int i = 1; i < beam->count; i++) {
        best = beam->nodes[i].value > best->value ? &beam->nodes[i] : best;
    }
    return best;
}
