#include "common/bot/planner.h"

#include <stdlib.h>

#include "common/bot/beam.h"
#include "common/bot/evaluation.h"
#include "common/bot/flood.h"
#include "common/bot/route.h"

enum {
    NO_KIND = KIND_COUNT,
    LOSS = -1000 * 1000,
    SLIP_SIZE = 700,    /* the most by which a careless look overrates a placement */
    OPENING_PIECES = 7, /* for so long, the seed chooses among placements that are nearly equal */
    KNOWN_MAX = 1 + PREVIEWS_MAX,
    HEAVY_ROWS = 3,      /* fallen between actions, from which a piece cannot cross the stack */
    MEMOS_PER_NODE = 64, /* about as many children as a node has */
};

/* A position that some line of play has led to already. */
struct memo {
    uint32_t key;
    int32_t earned;
};

struct search {
    const struct bot_position *position;
    const struct weights *weights;
    const struct bot_level *level;
    const struct placement *first; /* with which every line must begin, or NULL */
    struct flood_rules flood_rules;
    struct shape known[KNOWN_MAX];
    struct plane spawns[KNOWN_MAX]; /* the cells in which each appears */
    int known_count;
    int t_waits[KNOWN_MAX + 1]; /* pieces until a T comes, by how many have been used */
    int unripe[KNOWN_MAX];      /* the newest pending rows that cannot rise yet, by depth */
    int rival_height, threat;   /* as in struct exchange */
    int depth;
    struct beam parents, children;
    struct memo *memos;
    uint32_t memo_count;
    struct rng rng;
    int spread; /* the most by which a first placement is overrated, at random */
};

/* Whether another order of the same pieces has led here, and earned as much. */
static bool is_repeat(struct search *search, const struct beam_node *node)
{
    const int chain_max = search->position->rules->scoring->charge_from > 0 ? UINT8_MAX : 1;
    uint64_t key = (uint64_t)(search->depth << 24 | node->pending << 16 | node->hold << 8 |
                              min_int(node->streak.hard, chain_max));
    key = stack_hash(&node->stack, key);
    struct memo *memo = &search->memos[(key >> 32) * search->memo_count >> 32];
    if (memo->key == (uint32_t)key && memo->earned >= node->earned) {
        return true;
    }
    *memo = (struct memo){(uint32_t)key, node->earned};
    return false;
}

/* Nobody can see where the holes will be, so the rows are imagined without any. */
static void raise_pending(const struct search *search, struct beam_node *node)
{
    const int due =
        min_int(node->pending - search->unripe[search->depth], search->position->house.garbage_cap);
    if (due > 0) {
        stack_raise(&node->stack, due);
        node->pending = (uint8_t)(node->pending - due);
        node->solid = (uint8_t)min_int(node->solid + due, STACK_ROWS);
    }
}

/* Spends an attack on pending rows first, and on the rival after that. */
static void exchange_rows(const struct search *search, struct beam_node *node, int attack)
{
    const int cancelled = min_int(attack, node->pending);
    node->pending = (uint8_t)(node->pending - cancelled);
    const struct exchange exchange = {
        .depth = search->depth,
        .cancelled = cancelled,
        .sent = attack - cancelled,
        .height = stack_height(&node->stack) + node->pending,
        .rival_height = search->rival_height + node->sent,
        .threat = search->threat,
    };
    node->sent = (uint8_t)min_int(node->sent + exchange.sent, UINT8_MAX);
    node->earned += evaluation_of_exchange(search->weights, &exchange);
}

/* Locks the piece as the engine would. Returns false if that loses the game. */
static bool play(const struct search *search, struct beam_node *node, struct placement placement,
                 struct plane cells)
{
    const struct bot_position *position = search->position;
    const uint32_t full = stack_lock(&node->stack, cells);
    struct clear clear = {.kind = placement.piece.shape.kind};
    clear.spin = search->level->spins_any || clear.kind == KIND_T ? placement.spin : SPIN_NONE;
    int attack = 0;
    if (full) {
        clear.lines = rows_count(full);
        clear.all_clear = stack_height(&node->stack) == position->board.grid.solid;
        clear.dug = rows_count(full >> max_int(STACK_ROWS - node->solid - node->garbage, 0));
        node->garbage = (uint8_t)(node->garbage - clear.dug);
        attack = scoring_judge(position->rules->scoring, clear, 1, &node->streak).attack;
        attack = min_int(attack * position->house.attack_percent / 100, UINT8_MAX);
    } else {
        node->streak.clears = 0;
    }
    node->earned += evaluation_of_lock(search->weights, clear, attack);
    exchange_rows(search, node, attack);
    if (!full) {
        raise_pending(search, node);
    }
    return (full || !falling_locks_out(position->rules, placement.piece)) &&
           stack_has_room(&node->stack,
                          search->spawns[min_int(node->used, search->known_count - 1)]);
}

static int32_t value_of(const struct search *search, const struct beam_node *node)
{
    const struct bot_position *position = search->position;
    const int charge =
        min_int(scoring_charge(position->rules->scoring, node->streak), GARBAGE_PENDING_MAX);
    const bool may_spin = position->house.spins != SPINS_NONE && !search->level->drops_only;
    const int spins = may_spin ? 1 + (node->hold == KIND_T) : 0;
    const int t_wait = node->hold == KIND_T ? 0 : search->t_waits[node->used];
    return node->earned + evaluation_of_stack(search->weights, &node->stack, spins, t_wait) +
           evaluation_of_reserves(search->weights, node->streak, charge, node->hold);
}

/* Whether a piece clears nothing and has gaps under it in two columns. Such a placement is so
 * seldom the best that only the first piece's are valued. */
INLINE bool is_bridge(const struct stack *stack, struct plane cells)
{
    struct plane after;
    struct plane gaps;
    EACH_PART (i) {
        after.parts[i] = stack->filled.parts[i] | cells.parts[i];
        gaps.parts[i] = cells.parts[i] << 1 & ~after.parts[i];
    }
    const uint32_t columns = plane_columns_with(gaps, UINT32_MAX);
    return ((columns & (columns - 1)) != 0) & ((plane_and(after) & plane_or(cells)) == 0);
}

/* Offers a child for each placement. `parent` has taken the piece from its hold or queue. */
static void branch(struct search *search, const struct beam_node *parent,
                   const struct placement_set *set)
{
    struct placement all[PLACEMENTS_MAX];
    const int count = placement_set_list(set, all);
    for (int i = 0; i < count; i++) {
        const struct placement placement = all[i];
        const struct plane cells = stack_cells(placement.piece);
        const bool is_given = search->depth == 0 && search->first;
        if ((search->depth > 0 && is_bridge(&parent->stack, cells)) ||
            (search->level->drops_only && !is_given &&
             (placement.spin != SPIN_NONE || stack_covers(&parent->stack, cells)))) {
            continue;
        }
        struct beam_node child = *parent;
        if (search->depth == 0) {
            child.first = placement;
            child.earned = search->spread ? rng_below(&search->rng, search->spread) : 0;
        }
        if (!play(search, &child, placement, cells)) {
            child.earned += LOSS;
        }
        if (!is_repeat(search, &child)) {
            child.value = value_of(search, &child);
            beam_offer(&search->children, &child);
        }
    }
}

/* Brings the next piece into play, or with `hold` swaps it. Returns false if that cannot be done
 * with the known pieces, or would change nothing. */
static bool take_piece(const struct search *search, struct beam_node *node, bool hold,
                       struct shape *shape)
{
    if (node->used == search->known_count) {
        return false;
    }
    const struct shape next = search->known[node->used++];
    *shape = next;
    if (!hold) {
        return true;
    }
    if (node->hold != NO_KIND) {
        *shape = (struct shape){.kind = node->hold};
    } else if (node->used < search->known_count) {
        *shape = search->known[node->used++];
    }
    node->hold = next.kind;
    return shape->kind != next.kind;
}

/* The first piece is routed exactly, since it has to be played. Later ones are only imagined. */
static void expand(struct search *search, const struct beam_node *node)
{
    for (int hold = 0; hold <= search->position->house.hold; hold++) {
        struct beam_node parent = *node;
        struct shape shape;
        struct placement_set set;
        if (!take_piece(search, &parent, hold, &shape)) {
            continue;
        }
        if (search->depth > 0) {
            flood_list(&search->flood_rules, &parent.stack, shape, &set);
        } else if (!search->first) {
            route_list(search->position, search->level->action_gap, hold, &set);
        } else if (search->first->piece.shape.kind == shape.kind) {
            set = (struct placement_set){.kind = shape.kind};
            placement_set_add(&set, *search->first);
        } else {
            continue;
        }
        branch(search, &parent, &set);
    }
}

/* Replaces the parents with their best children. Returns false if there are none. */
static bool deepen(struct search *search)
{
    search->children.count = 0;
    for (int i = 0; i < search->parents.count; i++) {
        if (search->parents.nodes[i].earned > LOSS / 2) {
            expand(search, &search->parents.nodes[i]);
        }
    }
    if (search->children.count == 0) {
        return false;
    }
    const struct beam spent = search->parents;
    search->parents = search->children;
    search->children = spent;
    search->depth++;
    return true;
}

static struct beam_node root_of(const struct bot_position *position)
{
    return (struct beam_node){
        .stack = stack_of_grid(&position->board.grid),
        .solid = (uint8_t)position->board.grid.solid,
        .streak = position->streak,
        .pending = (uint8_t)position->pending,
        .garbage = (uint8_t)rows_count(board_garbage_rows(&position->board, 0, FIELD_HEIGHT)),
        .hold = position->supply.has_hold ? position->supply.hold.kind : NO_KIND,
    };
}

/* Past the previews, a T is expected in the middle of the first bag that has one. */
static void count_t_waits(struct search *search)
{
    const unsigned bag = search->position->bag;
    const int left = __builtin_popcount(bag);
    int wait = bag >> KIND_T & 1 ? left / 2 : left + KIND_COUNT / 2;
    search->t_waits[search->known_count] = wait;
    for (int used = search->known_count - 1; used >= 0; used--) {
        wait = search->known[used].kind == KIND_T ? 0 : wait + 1;
        search->t_waits[used] = wait;
    }
}

/* Without foresight, rows that are unripe now stay so for this piece and no longer. */
static void count_unripe(struct search *search, const struct bot_level *level)
{
    const struct bot_position *position = search->position;
    for (int depth = 0; depth < (level->foresees ? KNOWN_MAX : 1); depth++) {
        const int lock_in = level->foresees ? (depth + 1) * level->piece_ticks : 0;
        for (int row = 0; row < position->pending; row++) {
            search->unripe[depth] += position->ripe_in[row] > lock_in;
        }
    }
}

static void search_start(struct search *search, const struct bot_position *position,
                         const struct bot_level *level)
{
    const bool heavy = position->row_time > 0 &&
                       level->action_gap * MICROTICKS_PER_TICK / position->row_time >= HEAVY_ROWS;
    const struct stack rival = stack_of_grid(&position->rival);
    *search = (struct search){
        .position = position,
        .weights = level->weights[position->rules->rules],
        .level = level,
        .known = {position->falling.piece.shape},
        .known_count = 1 + position->house.previews,
        .rival_height = grid_height(&position->rival) + position->rival_pending,
        .threat = evaluation_of_threat(&rival),
        .parents = beam_create(level->width),
        .children = beam_create(level->width),
        .memo_count = (uint32_t)level->width * MEMOS_PER_NODE,
    };
    search->memos = must_alloc(search->memo_count, sizeof *search->memos);
    for (int i = 1; i < search->known_count; i++) {
        search->known[i] = position->supply.next[i - 1];
    }
    for (int i = 0; i < search->known_count; i++) {
        search->spawns[i] =
            stack_cells((struct piece){search->known[i], SPAWN_X, position->rules->spawn_y});
    }
    count_t_waits(search);
    count_unripe(search, level);
    const struct physics physics = bot_position_physics(position);
    flood_prepare(&search->flood_rules, &physics, heavy);
    const struct beam_node root = root_of(position);
    beam_offer(&search->parents, &root);
}

static struct beam_node search_finish(struct search *search)
{
    const struct beam_node best = *beam_best(&search->parents);
    beam_destroy(&search->parents);
    beam_destroy(&search->children);
    free(search->memos);
    return best;
}

struct placement planner_think(const struct bot_position *position, const struct bot_level *level,
                               uint64_t seed)
{
    struct bot_position soon = *position;
    const struct physics physics = bot_position_physics(position);
    route_wait(&soon.falling, &physics, level->action_gap);
    soon.supply.hold_used |= soon.falling.must_lock;

    struct search search;
    search_start(&search, &soon, level);
    search.rng = rng_start(seed, RNG_BOTS);
    if (rng_below(&search.rng, 100) < level->slip_chance) {
        search.spread = SLIP_SIZE;
    } else if (position->pieces < OPENING_PIECES) {
        search.spread = level->variety;
    }
    while (deepen(&search) && search.depth < level->depth && !beam_is_agreed(&search.parents)) {
    }
    return search_finish(&search).first;
}

struct plan_line planner_weigh(const struct bot_position *position, const struct bot_level *level,
                               const struct placement *first)
{
    struct search search;
    search_start(&search, position, level);
    search.first = first;
    /* A first hold uses up a piece. */
    const int sure = search.known_count - (position->house.hold && !position->supply.has_hold);
    struct plan_line line = {0};
    while (line.length < clamp_int(sure, 1, level->depth) && deepen(&search)) {
        line.values[line.length++] = beam_best(&search.parents)->value;
    }
    const struct beam_node best = search_finish(&search);
    line.first = best.first;
    line.loses = line.length == 0 || best.value < LOSS / 2;
    return line;
}

int32_t planner_count(const struct bot_position *position, const struct bot_level *level,
                      const struct placement *placement, enum feature feature)
{
    struct weights only = {0};
    struct bot_level counter = *level;
    struct search search;
    only.of[feature] = 1;
    counter.weights[position->rules->rules] = &only;
    counter.width = 1;
    search_start(&search, position, &counter);
    search.first = placement;
    if (!placement || !deepen(&search)) {
        search.parents.nodes->value = value_of(&search, search.parents.nodes);
    }
    const int32_t count = search_finish(&search).value;
    return count < LOSS / 2 ? count - LOSS : count;
}
