#include "common/tournament/matching.h"

/* A tree of paths from the one who needs a partner, along which links are by turns unused and used.
 * An odd ring of them, a blossom, can be gone round either way, and so counts as its base alone. */
struct search {
    struct matching *matching;
    int32_t parents[ENTRANTS_MAX], bases[ENTRANTS_MAX];
    bool is_outer[ENTRANTS_MAX]; /* an even number of links from the root */
    int32_t queue[ENTRANTS_MAX], queued;
};

static void make_outer(struct search *search, int32_t who)
{
    if (!search->is_outer[who]) {
        search->is_outer[who] = true;
        search->queue[search->queued++] = who;
    }
}

/* The next outer base towards the root, or NO_ENTRANT. */
static int32_t base_above(const struct search *search, int32_t base)
{
    const int32_t partner = search->matching->partners[base];
    return partner == NO_ENTRANT ? NO_ENTRANT : search->bases[search->parents[partner]];
}

static int32_t common_base(const struct search *search, int32_t one, int32_t other)
{
    bool is_above_one[ENTRANTS_MAX] = {false};
    for (one = search->bases[one]; one != NO_ENTRANT; one = base_above(search, one)) {
        is_above_one[one] = true;
    }
    for (other = search->bases[other]; !is_above_one[other];) {
        other = base_above(search, other);
    }
    return other;
}

/* Goes up one side of a blossom from the link that closed it, and leaves a way back down. */
static void mark_side(struct search *search, const int32_t link[2], int32_t base, bool *is_inside)
{
    for (int32_t who = link[0], before = link[1]; search->bases[who] != base;) {
        const int32_t partner = search->matching->partners[who];
        is_inside[search->bases[who]] = is_inside[search->bases[partner]] = true;
        search->parents[who] = before;
        before = partner;
        who = search->parents[partner];
    }
}

static void shrink_blossom(struct search *search, int32_t one, int32_t other)
{
    const int32_t base = common_base(search, one, other);
    bool is_inside[ENTRANTS_MAX] = {false};
    mark_side(search, (const int32_t[]){one, other}, base, is_inside);
    mark_side(search, (const int32_t[]){other, one}, base, is_inside);
    for (int32_t who = 0; who < search->matching->count; who++) {
        if (is_inside[search->bases[who]]) {
            search->bases[who] = base;
            make_outer(search, who);
        }
    }
}

/* Returns somebody without a partner whom a link from `who` reaches, or NO_ENTRANT. */
static int32_t branch_out(struct search *search, int32_t who)
{
    const struct matching *matching = search->matching;
    for (int32_t to = 0; to < matching->count; to++) {
        if (!matching->may_pair[who][to] || matching->is_fixed[to] ||
            matching->partners[who] == to || search->bases[who] == search->bases[to]) {
            continue;
        }
        if (search->is_outer[to]) {
            shrink_blossom(search, who, to);
        } else if (search->parents[to] == NO_ENTRANT) {
            search->parents[to] = who;
            if (matching->partners[to] == NO_ENTRANT) {
                return to;
            }
            make_outer(search, matching->partners[to]);
        }
    }
    return NO_ENTRANT;
}

static void join(struct matching *matching, int32_t one, int32_t other)
{
    matching->partners[one] = other;
    matching->partners[other] = one;
}

/* Nearly always somebody can simply be taken, and a search would first shrink many blossoms. */
static bool add_directly(struct matching *matching, int32_t who)
{
    for (int32_t other = 0; other < matching->count; other++) {
        if (matching->may_pair[who][other] && matching->partners[other] == NO_ENTRANT) {
            join(matching, who, other);
            return true;
        }
    }
    return false;
}

bool matching_add(struct matching *matching, int32_t who)
{
    if (add_directly(matching, who)) {
        return true;
    }
    struct search search = {.matching = matching};
    for (int32_t i = 0; i < matching->count; i++) {
        search.parents[i] = NO_ENTRANT;
        search.bases[i] = i;
    }
    make_outer(&search, who);
    int32_t end = NO_ENTRANT;
    for (int32_t next = 0; end == NO_ENTRANT && next < search.queued; next++) {
        end = branch_out(&search, search.queue[next]);
    }
    while (end != NO_ENTRANT) {
        const int32_t parent = search.parents[end];
        const int32_t freed = matching->partners[parent];
        join(matching, end, parent);
        end = freed;
    }
    return matching->partners[who] != NO_ENTRANT;
}

bool matching_fix(struct matching *matching, int32_t one, int32_t other)
{
    const int32_t left[2] = {matching->partners[one], matching->partners[other]};
    if (!matching->may_pair[one][other]) {
        return false;
    }
    matching->partners[left[0]] = matching->partners[left[1]] = NO_ENTRANT;
    join(matching, one, other);
    matching->is_fixed[one] = matching->is_fixed[other] = true;
    if (left[0] == other || matching_add(matching, left[0])) {
        return true;
    }
    matching->is_fixed[one] = matching->is_fixed[other] = false;
    join(matching, one, left[0]);
    join(matching, other, left[1]);
    return false;
}
