#include "server/organiser/overview.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/room/membership.h"
#include "server/room/rooms.h"
#include "server/room/round.h"
#include "server/room/status.h"

enum {
    FEATURED_MS_MIN = 8 * 1000,
    WINNER_MS = 3500, /* for which a match's winner is seen, before a cut to the bracket */
    BRACKET_MS = 6 * 1000,
    BRACKET_GAP_MS = 40 * 1000, /* between two cuts, as the matches matter more */
    ENDING_TURN_MS = 15 * 1000, /* for the podium, and then for the table or bracket */
    PODIUM_MS = 60 * 1000,      /* before any casual game takes the screen */

    /* What makes a room worth watching, in rows of stack. */
    WORTH_OF_MATCH = 2000,
    WORTH_OF_BRONZE = 1000,
    WORTH_A_SWITCH_AT_ONCE = 500,
    WORTH_OF_PERSON = 100,
    WORTH_OF_MATCH_POINT = 8, /* for each of the two leaders who has it */
    WORTH_OF_LEAD = -4,       /* for each win */
    WORTH_A_SWITCH = 5,
};

struct thumbnails {
    struct room_thumbnail rooms[OVERVIEW_ROOMS_MAX];
    struct board_patch boards[OVERVIEW_ROOMS_MAX][LISTED_SCORES_MAX];
    int32_t count, total;
};

static bool is_live(const struct room *room)
{
    return !room->lock.is_set && room->phase != PHASE_WAITING;
}

/* The boards that fit in a thumbnail. */
static int boards_shown(const struct room *room)
{
    const int count = room->round ? match_setup(room->round->match)->seat_count : 0;
    return count <= LISTED_SCORES_MAX ? count : 0;
}

/* A contest is close when its score is level and late, and when a board is near the top. */
static int worth_of(const struct room *room)
{
    struct score scores[LISTED_SCORES_MAX];
    int worth = 0;
    if (room->tournament_match) {
        worth = room->tournament_match->is_for_bronze ? WORTH_OF_BRONZE : WORTH_OF_MATCH;
    }
    if (room_scores(room, scores) >= 2) {
        const int32_t match_point = room->settings.first_to - 1;
        worth += WORTH_OF_LEAD * abs(scores[0].wins - scores[1].wins) +
                 WORTH_OF_MATCH_POINT *
                     ((scores[0].wins == match_point) + (scores[1].wins == match_point));
    }
    bool has_person = false;
    LIST_EACH (member, &room->members, struct member, in_room) {
        has_person |= member->role == ROLE_PLAYER && !person_is_bot(member->person);
    }
    int danger = 0;
    for (int seat = 0; seat < boards_shown(room); seat++) {
        struct view view;
        match_view(room->round->match, seat, &view);
        danger = max_int(danger, view_height(&view) + view.pending);
    }
    /* A crowd has no one stack to judge by, and is a spectacle in itself. */
    return worth + (has_person ? WORTH_OF_PERSON : 0) +
           (room->players > LISTED_SCORES_MAX ? room->players : danger);
}

/* The first that has the highest value, of those whose value is above INT32_MIN. */
static struct room *best_room(struct rooms *rooms, int (*value_of)(const struct room *))
{
    struct room *best = NULL;
    int best_value = INT32_MIN;
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        const int value = value_of(room);
        if (value > best_value) {
            best = room;
            best_value = value;
        }
    }
    return best;
}

static int worth_if_live(const struct room *room)
{
    return is_live(room) ? worth_of(room) : INT32_MIN;
}

static int players_if_open(const struct room *room)
{
    return room->lock.is_set || room->tournament_match ? INT32_MIN : room->players;
}

/* Whether the featured room keeps its place against the best of those that are live. */
static bool stays_featured(const struct overview *overview, const struct room *current,
                           const struct room *best)
{
    const int64_t now = current->rooms->clock->now;
    if (current->phase != PHASE_ROUND && now - overview->featured_live_at <= MATCH_RESULT_MS) {
        return true; /* its result is on show */
    }
    const bool is_fresh = now - overview->featured_at <= FEATURED_MS_MIN;
    return is_live(current) && worth_of(best) - worth_of(current) <
                                   (is_fresh ? WORTH_A_SWITCH_AT_ONCE : WORTH_A_SWITCH);
}

static struct room *choose_featured(struct overview *overview)
{
    struct rooms *rooms = overview->organiser->rooms;
    struct room *current = rooms_find_by_key(rooms, overview->featured);
    struct room *best = best_room(rooms, worth_if_live);
    if (current && stays_featured(overview, current, best)) {
        best = current;
    } else if (!best && contest_state(overview->contest) != TOURNAMENT_RUNNING) {
        best = best_room(rooms, players_if_open);
    }
    if (best != current) {
        overview->featured_at = rooms->clock->now;
        overview->featured_live_at = rooms->clock->now - MATCH_RESULT_MS - 1;
    }
    if (best && best->phase == PHASE_ROUND) {
        overview->featured_live_at = rooms->clock->now;
    }
    overview->featured = best ? best->key : 0;
    return best;
}

static void plan_cut(struct overview *overview, int64_t now, int length_ms)
{
    overview->cut_at = now + WINNER_MS;
    overview->cut_until = overview->cut_at + length_ms;
}

static enum scene_kind choose_scene(struct overview *overview, const struct room *featured)
{
    const int64_t now = overview->organiser->rooms->clock->now;
    const enum tournament_state state = contest_state(overview->contest);
    const bool match_is_won =
        featured && featured->tournament_match && featured->tournament_match->winner;
    if (state == TOURNAMENT_FINISHED && overview->state == TOURNAMENT_RUNNING) {
        plan_cut(overview, now, PODIUM_MS);
    } else if (state != overview->state) {
        overview->cut_at = now;
        overview->cut_until = 0;
    } else if (match_is_won && (!overview->cut_until || now > overview->cut_at + BRACKET_GAP_MS)) {
        plan_cut(overview, now, BRACKET_MS);
    }
    overview->state = state;
    const bool is_cut = now >= overview->cut_at && now < overview->cut_until;
    const bool has_game =
        featured && (is_live(featured) || now - overview->featured_live_at <= MATCH_RESULT_MS);
    if (state == TOURNAMENT_NONE || (has_game && !is_cut && state != TOURNAMENT_OPEN)) {
        return SCENE_ROOM;
    }
    const bool is_podiums_turn = (now - overview->cut_at) / ENDING_TURN_MS % 2 == 0;
    return state == TOURNAMENT_FINISHED && is_podiums_turn ? SCENE_PODIUM : SCENE_BRACKET;
}

static void add_thumbnail(struct thumbnails *thumbnails, const struct room *room)
{
    struct board_patch *boards = thumbnails->boards[thumbnails->count];
    const struct person *winner = room->tournament_match ? room->tournament_match->winner : NULL;
    const struct room_status status = status_of(room);
    thumbnails->rooms[thumbnails->count++] = (struct room_thumbnail){
        room_summarise(room), boards,
        boards_shown(room),   winner ? winner->name : NULL,
        status.watcher,       {status.ms.given, (status.ms.value + 999) / 1000}};
    struct view blank;
    view_clear(&blank);
    for (int seat = 0; seat < boards_shown(room); seat++) {
        const struct seat *player = &match_setup(room->round->match)->seats[seat];
        boards[seat].heading = (struct board_heading){
            .id = player->id, .full = true, .name = player->name, .team = player->team};
        match_view(room->round->match, seat, &boards[seat].values);
        boards[seat].changes = (struct changes){
            .rows = board_diff(&blank, &boards[seat].values).rows, .parts = UINT32_MAX};
    }
}

/* Adds the rooms that have matches, or those that have not. One place is saved for the featured
 * room until it has come. */
static void add_thumbnails(struct thumbnails *thumbnails, struct rooms *rooms, bool matches,
                           const struct room **awaited)
{
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        if (matches ? room->tournament_match != NULL : !room->tournament_match && is_live(room)) {
            thumbnails->total++;
            *awaited = *awaited == room ? NULL : *awaited;
            if (thumbnails->count + (*awaited != NULL) < OVERVIEW_ROOMS_MAX) {
                add_thumbnail(thumbnails, room);
            }
        }
    }
}

static void renew_line(struct overview *overview, const struct room *featured)
{
    struct thumbnails *thumbnails = must_alloc(1, sizeof *thumbnails);
    const struct room *awaited = featured;
    add_thumbnails(thumbnails, overview->organiser->rooms, true, &awaited);
    add_thumbnails(thumbnails, overview->organiser->rooms, false, &awaited);
    struct buffer line = {0};
    reply_encode(&(struct reply){.type = REPLY_OVERVIEW,
                                 .overview = {thumbnails->rooms, thumbnails->count,
                                              thumbnails->total, featured ? featured->name : NULL,
                                              choose_scene(overview, featured),
                                              overview->organiser->chat_hidden}},
                 &line);
    free(thumbnails);
    struct topic *topic = &overview->topic;
    if (!topic->line || strcmp(line.bytes, topic->line->text.bytes) != 0) {
        topic->version++;
        buffer_append(topic_renew(topic), line.bytes, line.length);
    }
    buffer_free(&line);
}

static void follow(struct person *viewer, struct room *featured)
{
    const struct member *member = viewer->member;
    if (viewer->visit.follows &&
        (!member || (member->room != featured && member->role == ROLE_SPECTATOR)) &&
        !room_has_kicked(featured, viewer)) {
        membership_admit(featured, viewer, ROLE_SPECTATOR, CAUSE_FEATURED);
    }
}

void overview_sweep(struct overview *overview)
{
    if (!topic_has_subscribers(&overview->topic)) {
        return;
    }
    struct room *featured = choose_featured(overview);
    struct list *viewers[] = {&overview->topic.up_to_date, &overview->topic.behind};
    for (int i = 0; featured && i < COUNT_OF(viewers); i++) {
        LIST_EACH (viewer, viewers[i], struct subscription, in_topic) {
            follow(CONTAINER_OF(viewer, struct person, visit.overview), featured);
        }
    }
    renew_line(overview, featured);
    topic_share(&overview->topic, INT_MAX, NULL);
}
