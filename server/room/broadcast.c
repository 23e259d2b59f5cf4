#include "server/room/broadcast.h"

#include <stdlib.h>

#include "server/room/feed.h"
#include "server/room/prediction_state.h"

enum {
    /* A little under a second, so that a late tick still leaves "once a second" true. */
    SUMMARY_PERIOD_TICKS = 56,
    FULL_BOARDS_BUDGET = OUTPUT_SOFT_LIMIT / 2, /* bytes in one frame */
    FULL_BOARDS_FLUSH_BUDGET = 512 * 1024,      /* and in all the frames of one flush */
    OWN_BOARD_COST = FULL_BOARDS_FLUSH_BUDGET / ROOM_PLAYERS_MAX, /* of that, with its moves */
};

struct broadcast {
    struct feed feed;
    struct forecaster *forecaster;
    int seat_count;
    int receiver_count;
    int32_t summarised_tick;
    int own_events_sent;    /* how many of the feed's events their own players have had */
    bool owing;             /* some receiver has stale boards or a held-back ack */
    int64_t catch_up_bytes; /* how many more of stale boards this flush may send */
    int newly_seated;       /* receivers who are still to get their own boards */
    struct seat_set acking; /* seats whose receivers have an ack or steering due */
    struct list receivers;
    struct receiver *by_seat[];
};

/* What one flush sends. */
struct flush_plan {
    struct seat_set due[CADENCE_COUNT];
    enum sharing sharing;
    bool shared; /* it is for everyone, not just for each board's own player */
};

struct broadcast *broadcast_create(struct match *match, struct forecaster *forecaster)
{
    const int count = match_setup(match)->seat_count;
    struct broadcast *broadcast =
        must_alloc(1, sizeof *broadcast + (size_t)count * sizeof(struct receiver *));
    feed_init(&broadcast->feed, match);
    broadcast->forecaster = forecaster;
    broadcast->seat_count = count;
    broadcast->summarised_tick = match_tick(match);
    list_init(&broadcast->receivers);
    return broadcast;
}

void broadcast_destroy(struct broadcast *broadcast)
{
    LIST_EACH (receiver, &broadcast->receivers, struct receiver, in_broadcast) {
        broadcast_detach(broadcast, receiver);
    }
    feed_free(&broadcast->feed);
    free(broadcast);
}

static struct seat_set live_seats(const struct broadcast *broadcast,
                                  const struct receiver *receiver)
{
    if (broadcast->seat_count <= ALL_LIVE_BOARDS_MAX) {
        return seat_set_first(broadcast->seat_count);
    }
    struct seat_set live = {{0}};
    for (int i = 0; i < receiver->watched->count; i++) {
        const int seat =
            setup_find_seat(match_setup(broadcast->feed.match), receiver->watched->ids[i]);
        if (seat >= 0) {
            seat_set_add(&live, seat);
        }
    }
    if (receiver->seat >= 0) {
        seat_set_add(&live, receiver->seat);
    }
    return live;
}

void broadcast_attach(struct broadcast *broadcast, struct receiver *receiver, struct peer *peer,
                      int32_t seat)
{
    broadcast_detach(broadcast, receiver);
    receiver->peer = peer;
    receiver->seat = seat;
    receiver->packed = peer->unpacks && broadcast->seat_count > ALL_LIVE_BOARDS_MAX;
    receiver->ack.given = false;
    receiver->live = live_seats(broadcast, receiver);
    receiver->stale = seat_set_first(broadcast->seat_count);
    if (seat >= 0) {
        broadcast->by_seat[seat] = receiver;
        broadcast->newly_seated++;
    }
    if (seat >= 0 && peer->predicts) {
        receiver->prediction = must_alloc(1, sizeof *receiver->prediction);
        receiver->prediction->forecasts = peer->forecasts;
    }
    list_append(&broadcast->receivers, &receiver->in_broadcast);
    broadcast->receiver_count++;
    broadcast->owing = true;
}

void broadcast_detach(struct broadcast *broadcast, struct receiver *receiver)
{
    if (!receiver->peer) {
        return;
    }
    if (receiver->seat >= 0) {
        broadcast->by_seat[receiver->seat] = NULL;
    }
    free(receiver->prediction);
    receiver->prediction = NULL;
    receiver->peer = NULL;
    list_remove(&receiver->in_broadcast);
    broadcast->receiver_count--;
}

void broadcast_rewatch(struct broadcast *broadcast, struct receiver *receiver)
{
    const struct seat_set live = live_seats(broadcast, receiver);
    const struct seat_set switched = seat_set_union(seat_set_difference(live, receiver->live),
                                                    seat_set_difference(receiver->live, live));
    receiver->stale = seat_set_union(receiver->stale, switched);
    receiver->live = live;
    broadcast->owing = true;
}

void broadcast_acknowledge(struct broadcast *broadcast, struct receiver *receiver, int32_t seq)
{
    receiver->ack = SOME(seq);
    seat_set_add(&broadcast->acking, receiver->seat);
    peer_output(receiver->peer); /* puts the mover first in line to be written to */
}

struct prediction_state *broadcast_prediction_state(const struct broadcast *broadcast, int32_t seat)
{
    return broadcast->by_seat[seat] ? broadcast->by_seat[seat]->prediction : NULL;
}

void broadcast_prompt(struct broadcast *broadcast, int32_t seat)
{
    seat_set_add(&broadcast->acking, seat);
}

/* The seats whose turn for a summary has come. Turns are spread evenly over the period. */
static struct seat_set take_summary_turns(struct broadcast *broadcast)
{
    struct seat_set turns = {{0}};
    const int32_t tick = match_tick(broadcast->feed.match);
    while (broadcast->summarised_tick < tick) {
        const int first = ++broadcast->summarised_tick % SUMMARY_PERIOD_TICKS;
        for (int seat = first; seat < broadcast->seat_count; seat += SUMMARY_PERIOD_TICKS) {
            seat_set_add(&turns, seat);
        }
    }
    return turns;
}

static struct flush_plan plan_flush(struct broadcast *broadcast, enum sharing sharing)
{
    const struct seat_set *changed = broadcast->feed.changed;
    struct flush_plan plan = {
        .sharing = sharing,
        .shared =
            sharing != SHARE_IF_SMALL || broadcast->receiver_count <= PROMPT_ROOM_CONNECTIONS_MAX,
        .due[CADENCE_OWN] = changed[CADENCE_OWN],
    };
    if (plan.shared) {
        plan.due[CADENCE_LIVE] = changed[CADENCE_LIVE];
    }
    if (plan.shared && broadcast->seat_count > ALL_LIVE_BOARDS_MAX) {
        plan.due[CADENCE_SUMMARY] =
            sharing == SHARE_EVERYTHING
                ? changed[CADENCE_SUMMARY]
                : seat_set_intersection(changed[CADENCE_SUMMARY], take_summary_turns(broadcast));
    }
    return plan;
}

/* The boards of which the plan has news for this receiver, by cadence. */
static void select_boards(const struct flush_plan *plan, const struct receiver *receiver,
                          struct seat_set news[CADENCE_COUNT])
{
    struct seat_set own = {{0}};
    if (receiver->seat >= 0) {
        seat_set_add(&own, receiver->seat);
    }
    news[CADENCE_OWN] = seat_set_intersection(plan->due[CADENCE_OWN], own);
    news[CADENCE_LIVE] =
        seat_set_intersection(plan->due[CADENCE_LIVE], seat_set_difference(receiver->live, own));
    news[CADENCE_SUMMARY] = seat_set_difference(plan->due[CADENCE_SUMMARY], receiver->live);
}

static void add_stale(struct feed *feed, struct receiver *receiver, struct seat_set seats,
                      size_t budget, struct frame *frame)
{
    seats = seat_set_intersection(seats, receiver->stale);
    for (int seat = 0;
         frame->out->length - frame->start < budget && (seat = seat_set_pop(&seats)) >= 0;) {
        feed_add_full(feed, seat, !seat_set_has(&receiver->live, seat), frame);
        seat_set_remove(&receiver->stale, seat);
    }
}

/* A crowd catches up a few at a time, each after the news that is queued for it. */
static bool may_catch_up(const struct broadcast *broadcast, const struct flush_plan *plan,
                         const struct receiver *receiver)
{
    const bool waits = broadcast->receiver_count > PROMPT_ROOM_CONNECTIONS_MAX &&
                       outbox_length(&receiver->peer->outbox) > 0;
    return plan->sharing == SHARE_EVERYTHING ||
           (plan->shared && broadcast->catch_up_bytes > 0 && !waits);
}

static void add_boards(struct broadcast *broadcast, const struct flush_plan *plan,
                       struct receiver *receiver, struct seat_set news[CADENCE_COUNT],
                       struct frame *frame)
{
    struct feed *feed = &broadcast->feed;
    const struct seat_set stale = receiver->stale;
    if (receiver->seat >= 0 && seat_set_has(&stale, receiver->seat)) {
        feed_add_full(feed, receiver->seat, false, frame);
        seat_set_remove(&receiver->stale, receiver->seat);
    }
    for (enum cadence cadence = 0; cadence < CADENCE_COUNT; cadence++) {
        struct seat_set seats = seat_set_difference(news[cadence], stale);
        for (int seat = 0; (seat = seat_set_pop(&seats)) >= 0;) {
            feed_add_diff(feed, seat, cadence, receiver->packed, frame);
        }
    }
    if (!seat_set_is_empty(stale) && may_catch_up(broadcast, plan, receiver)) {
        const size_t budget = plan->sharing == SHARE_EVERYTHING ? SIZE_MAX : FULL_BOARDS_BUDGET;
        add_stale(feed, receiver, receiver->live, budget, frame);
        add_stale(feed, receiver, stale, budget, frame);
        broadcast->catch_up_bytes -= (int64_t)(frame->out->length - frame->start);
    }
}

/* An event reaches its own player with their board, and everyone else at the shared pace. */
static void add_events(struct broadcast *broadcast, const struct flush_plan *plan,
                       const struct receiver *receiver, struct frame *frame)
{
    for (int i = 0; i < broadcast->feed.event_count; i++) {
        const struct feed_event *entry = &broadcast->feed.events[i];
        const bool of_interest =
            entry->event.type == EVENT_OUT || seat_set_has(&receiver->live, entry->seat) ||
            (entry->other_seat >= 0 && seat_set_has(&receiver->live, entry->other_seat));
        const bool is_own = entry->seat == receiver->seat;
        const bool is_due = is_own ? i >= broadcast->own_events_sent : plan->shared && of_interest;
        if (is_due) {
            feed_add_event(&broadcast->feed, i, frame);
        }
    }
}

static bool awaits_answer(const struct receiver *receiver)
{
    return receiver->ack.given || (receiver->prediction && receiver->prediction->news.confirm);
}

/* Whether the receiver is owed more than news of others' boards. */
static bool has_own_news(const struct receiver *receiver, struct seat_set own_board)
{
    return awaits_answer(receiver) || !seat_set_is_empty(own_board) ||
           (receiver->seat >= 0 && seat_set_has(&receiver->stale, receiver->seat));
}

/* When the server is strained, news of others' boards waits: writes are most of its work, and the
 * receiver's next ack needs one anyway. Otherwise a crowd is written to a few at a time, even of
 * their own boards, as all of those begin and fall in the same tick. */
static struct buffer *output_for(const struct broadcast *broadcast, const struct receiver *receiver,
                                 bool own_news)
{
    struct peer *peer = receiver->peer;
    if (peer->peers->strained) {
        return own_news ? peer_output(peer) : peer_output_deferred(peer, STRAINED_DELAY_TICKS);
    }
    const bool in_crowd = broadcast->receiver_count > PROMPT_ROOM_CONNECTIONS_MAX;
    return in_crowd && !awaits_answer(receiver) ? peer_output_deferred(peer, 0) : peer_output(peer);
}

static void serve(struct broadcast *broadcast, const struct flush_plan *plan,
                  struct receiver *receiver)
{
    struct seat_set news[CADENCE_COUNT];
    select_boards(plan, receiver, news);
    if (plan->sharing == SHARE_EVERYTHING ? peer_is_far_behind(receiver->peer)
                                          : peer_is_congested(receiver->peer)) {
        for (enum cadence cadence = 0; cadence < CADENCE_COUNT; cadence++) {
            receiver->stale = seat_set_union(receiver->stale, news[cadence]);
        }
        broadcast->owing = true;
        return;
    }
    const bool own_news = has_own_news(receiver, news[CADENCE_OWN]);
    struct frame frame = frame_begin(output_for(broadcast, receiver, own_news),
                                     match_tick(broadcast->feed.match), receiver->ack);
    add_boards(broadcast, plan, receiver, news, &frame);
    add_events(broadcast, plan, receiver, &frame);
    struct forecast forecast;
    if (receiver->prediction && own_news) {
        const struct engine *engine = match_engine(broadcast->feed.match, receiver->seat);
        frame.steering = prediction_state_take_news(receiver->prediction, engine,
                                                    broadcast->forecaster, &forecast);
    }
    frame.side = receiver->side;
    frame_end(&frame, plan->sharing == SHARE_WITH_TICK);
    peer_count_encoded(receiver->peer, frame.out->length - frame.start);
    receiver->ack.given = false;
    broadcast->owing |= !seat_set_is_empty(receiver->stale);
}

static bool has_news(const struct broadcast *broadcast, const struct flush_plan *plan)
{
    struct seat_set seats = broadcast->acking;
    for (enum cadence cadence = 0; cadence < CADENCE_COUNT; cadence++) {
        seats = seat_set_union(seats, plan->due[cadence]);
    }
    return !seat_set_is_empty(seats) || broadcast->owing || broadcast->feed.event_count > 0 ||
           plan->sharing == SHARE_WITH_TICK;
}

static void serve_movers(struct broadcast *broadcast, const struct flush_plan *plan)
{
    struct seat_set seats = seat_set_union(broadcast->acking, plan->due[CADENCE_OWN]);
    for (int i = broadcast->own_events_sent; i < broadcast->feed.event_count; i++) {
        seat_set_add(&seats, broadcast->feed.events[i].seat);
    }
    for (int seat = 0; (seat = seat_set_pop(&seats)) >= 0;) {
        if (broadcast->by_seat[seat]) {
            serve(broadcast, plan, broadcast->by_seat[seat]);
        }
    }
}

/* A mover who predicts has drawn the move already, so the others hear of it first. Where writes are
 * many, the others' are deferred and still come after. */
static void put_predicting_movers_last(const struct broadcast *broadcast)
{
    struct seat_set seats = broadcast->acking;
    for (int seat = 0; (seat = seat_set_pop(&seats)) >= 0;) {
        if (broadcast_prediction_state(broadcast, seat)) {
            peer_give_way(broadcast->by_seat[seat]->peer);
        }
    }
}

static struct phrase describe_knockout(const struct setup *setup, const struct feed_event *out)
{
    const char *victim = setup->seats[out->seat].name;
    if (out->event.forfeit) {
        return PHRASE(forfeited, victim);
    }
    return out->other_seat < 0 ? PHRASE(topped_out, victim)
                               : PHRASE(knocked_out, victim, setup->seats[out->other_seat].name);
}

/* While many are left, it is news only to the two concerned: a crowd's would bury the chat. */
static void tell_knockout(const struct broadcast *broadcast, const struct feed_event *out)
{
    const struct match *match = broadcast->feed.match;
    struct shared_line *line = shared_line_create();
    reply_encode(
        &(struct reply){.type = REPLY_NEWS, .news = describe_knockout(match_setup(match), out)},
        &line->text);
    const bool few_are_left = match_count_in_play(match) <= ALL_LIVE_BOARDS_MAX;
    LIST_EACH (receiver, &broadcast->receivers, struct receiver, in_broadcast) {
        const bool is_concerned = receiver->seat >= 0 && (receiver->seat == out->seat ||
                                                          receiver->seat == out->other_seat);
        if (!receiver->side && (few_are_left || is_concerned)) {
            peer_tell(receiver->peer, line, broadcast->receiver_count);
        }
    }
    shared_line_release(line);
}

/* The knockouts that end a round are told by its result. */
static void refresh(struct broadcast *broadcast)
{
    struct feed *feed = &broadcast->feed;
    const int known = feed->event_count;
    feed_refresh(feed);
    for (int i = known; i < feed->event_count; i++) {
        if (feed->events[i].event.type == EVENT_OUT && broadcast->seat_count > 2 &&
            !match_is_over(feed->match)) {
            tell_knockout(broadcast, &feed->events[i]);
        }
    }
}

static void send_frames(struct broadcast *broadcast, enum sharing sharing)
{
    struct feed *feed = &broadcast->feed;
    refresh(broadcast);
    const struct flush_plan plan = plan_flush(broadcast, sharing);
    if (!has_news(broadcast, &plan)) {
        return;
    }
    if (plan.shared) {
        broadcast->owing = false;
        broadcast->catch_up_bytes -= (int64_t)broadcast->newly_seated * OWN_BOARD_COST;
        broadcast->newly_seated = 0;
        LIST_EACH (receiver, &broadcast->receivers, struct receiver, in_broadcast) {
            if (sharing != SHARE_WITH_PLAYERS || receiver->seat >= 0) {
                serve(broadcast, &plan, receiver);
            }
        }
        put_predicting_movers_last(broadcast);
        feed->event_count = 0;
    } else {
        serve_movers(broadcast, &plan);
    }
    broadcast->acking = (struct seat_set){{0}};
    broadcast->own_events_sent = feed->event_count;
    for (enum cadence cadence = 0; cadence < CADENCE_COUNT; cadence++) {
        feed_mark_sent(feed, cadence, plan.due[cadence]);
    }
    feed_forget_json(feed);
}

bool broadcast_is_done(const struct broadcast *broadcast)
{
    return broadcast->receiver_count <= PROMPT_ROOM_CONNECTIONS_MAX &&
           broadcast->seat_count <= ALL_LIVE_BOARDS_MAX && !broadcast->owing;
}

/* Every board in full. With `for_watchers`, also the events that all of them are due. */
static struct shared_line *make_last_frame(struct broadcast *broadcast, bool for_watchers)
{
    struct feed *feed = &broadcast->feed;
    struct shared_line *line = shared_line_create();
    struct frame frame = frame_begin(&line->text, match_tick(feed->match), (struct maybe){0});
    for (int seat = 0; seat < broadcast->seat_count; seat++) {
        feed_add_full(feed, seat, false, &frame);
    }
    for (int i = 0; for_watchers && i < feed->event_count; i++) {
        if (feed->events[i].event.type == EVENT_OUT ||
            broadcast->seat_count <= ALL_LIVE_BOARDS_MAX) {
            feed_add_event(feed, i, &frame);
        }
    }
    frame_end(&frame, false);
    return line;
}

/* Copying out what each of a crowd still lacks would take long, so they share a frame. Only the
 * players get one of their own first, for their acks and events. */
static void send_last_frames_to_crowd(struct broadcast *broadcast)
{
    feed_refresh(&broadcast->feed);
    struct shared_line *for_watchers = make_last_frame(broadcast, true);
    struct shared_line *for_players = make_last_frame(broadcast, false);
    broadcast->catch_up_bytes = 0;
    send_frames(broadcast, SHARE_WITH_PLAYERS);
    feed_forget_json(&broadcast->feed);
    LIST_EACH (receiver, &broadcast->receivers, struct receiver, in_broadcast) {
        peer_tell(receiver->peer, receiver->seat < 0 ? for_watchers : for_players,
                  broadcast->receiver_count);
    }
    shared_line_release(for_watchers);
    shared_line_release(for_players);
}

void broadcast_flush(struct broadcast *broadcast, enum sharing sharing)
{
    if (sharing == SHARE_EVERYTHING && broadcast->receiver_count > SMALL_ROOM_MEMBERS_MAX) {
        send_last_frames_to_crowd(broadcast);
    } else {
        broadcast->catch_up_bytes = FULL_BOARDS_FLUSH_BUDGET;
        send_frames(broadcast, sharing);
    }
}
