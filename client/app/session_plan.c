/* The part of a session that decides which room it is in: it enters the plan's, goes where the
 * server moves it, and comes back after a lost link. */
#include <stdio.h>

#include "client/app/session.h"
#include "client/model/bracket.h"
#include "common/name.h"

static void ask_to_join(struct session *session, const struct room_choice *room)
{
    session->wanted = *room;
    session->joining = true;
    room = &session->wanted;
    session_send(session, (struct request){
                              .type = REQUEST_JOIN,
                              .join = {room->name, room->role,
                                       room->password[0] ? room->password : NULL, room->settings},
                          });
}

static void ask_for_overview(struct session *session)
{
    if (session->plan.projector) {
        session_send(session, (struct request){.type = REQUEST_OVERVIEW,
                                               .overview = {true, session->plan.follows}});
    }
}

void session_join(struct session *session, const struct room_choice *room)
{
    if (session->plan.follows) {
        session->plan.follows = false;
        ask_for_overview(session);
    }
    ask_to_join(session, room);
}

void session_enter(struct session *session, const char *name, enum role role)
{
    struct room_choice room = {.role = role};
    snprintf(room.name, sizeof room.name, "%s", name);
    session_join(session, &room);
}

static bool same_name(const char *a, const char *b)
{
    return name_key_of(a) == name_key_of(b);
}

static void ask_for_standings(struct session *session)
{
    if (!model_is_replay(&session->model)) {
        session->standings_due = true;
        session_send(session, (struct request){.type = REQUEST_LIST_STANDINGS});
    }
}

/* A tournament survives a restart of its server, so its guests wait for one. An SSH guest cannot,
 * as the gateway ends with the server. */
static void choose_patience(struct session *session)
{
    const struct tournament_info *tournament = model_tournament(&session->model);
    session->patience = PATIENCE_NONE;
    if (session->plan.projector) {
        session->patience = PATIENCE_ENDLESS;
    } else if (tournament && tournament->state != TOURNAMENT_FINISHED && !session->plan.guest) {
        session->patience = PATIENCE_SEAT;
    }
    connection_set_patience(session->connection, session->patience);
}

/* A match's room is never asked for by name here: if it has gone, that would make a new one. */
static void take_welcome(struct session *session, bool resumed)
{
    const struct room_choice *room = &session->plan.room;
    const bool was_in_room = room->name[0] && !resumed;
    session->watched_count = 0;
    session->restarting = session->standings_due = session->joining = false;
    session->resuming = resumed;
    session->rewatching = was_in_room && session->match && room->role == ROLE_SPECTATOR;
    session->seat_lost =
        was_in_room && !session->match && session->entered && room->role == ROLE_PLAYER;
    if (was_in_room && !session->match) {
        ask_to_join(session, room);
    }
    session->joining |= resumed;
    ask_for_overview(session);
    choose_patience(session);
}

/* Takes a spectator back to their match, and everyone to the main room if the event is called
 * off. */
static void follow_tournament(struct session *session)
{
    const struct tournament_info *tournament = model_tournament(&session->model);
    const struct match_info *match = tournament ? bracket_match(tournament, session->match) : NULL;
    choose_patience(session);
    if (model_room(&session->model) || session->joining || !session->match) {
        return;
    }
    if (session->rewatching && match && match->room) {
        session->rewatching = false;
        session_enter(session, match->room, ROLE_SPECTATOR);
    } else if (!tournament) {
        session_enter(session, PLAN_DEFAULT_ROOM, plan_usual_role(&session->plan));
    }
}

static void do_entry_steps(struct session *session)
{
    const struct plan *plan = &session->plan;
    session->entered = true;
    for (int i = 0; i < COUNT_OF(plan->bots) && plan->bots[i].count > 0; i++) {
        session_send(session, (struct request){.type = REQUEST_ADD_BOT, .add_bot = plan->bots[i]});
    }
    if (plan->ready && plan->room.role == ROLE_PLAYER) {
        session_set_ready(session, true);
    }
    if (plan->then_watch) {
        struct room_choice room = plan->room;
        room.role = ROLE_SPECTATOR;
        session_join(session, &room);
    }
}

static void settle_in(struct session *session, const struct room_info *room)
{
    session->match = room->match;
    session->watched_count = 0;
    session->rewatching = false;
    if (plan_keeps_seat(&session->plan)) {
        connection_keep_seat(session->connection);
    }
    if (!session->entered) {
        do_entry_steps(session);
    }
    if (room->state == ROOM_WAITING && !session->standings_due) {
        ask_for_standings(session);
    }
}

/* We did not ask for this room: it has our seat or our match, or it is the featured one. A client
 * that was started for another room goes on to that, unless a match is waiting here. */
static void accept_move(struct session *session, const struct room_info *room, enum role role)
{
    struct room_choice *choice = &session->plan.room;
    const bool elsewhere = !same_name(choice->name, room->name);
    if (session->plan.follows) {
        session->watched_count = 0;
    } else if (elsewhere && !session->entered && !room->match &&
               !same_name(choice->name, PLAN_DEFAULT_ROOM)) {
        ask_to_join(session, choice);
    } else {
        if (elsewhere) {
            *choice = (struct room_choice){0};
            snprintf(choice->name, sizeof choice->name, "%s", room->name);
        }
        choice->role = role;
        settle_in(session, room);
    }
}

static void take_room(struct session *session, const struct room_info *room)
{
    const bool seated = model_player(&session->model, session->model.self) != NULL;
    const enum role role = seated ? ROLE_PLAYER : ROLE_SPECTATOR;
    const bool moved =
        !same_name(room->name, session->plan.room.name) || room->match != session->match;
    if (session->resuming) {
        session->resuming = session->joining = false;
        accept_move(session, room, role);
    } else if (session->joining && same_name(room->name, session->wanted.name) &&
               (role == session->wanted.role || room->match)) {
        session->joining = false;
        session->plan.room = session->wanted;
        session->plan.room.role = role;
        settle_in(session, room);
    } else if (moved && (room->match || !session->joining)) {
        accept_move(session, room, role);
    }
    if (session->restarting && room->state == ROOM_WAITING) {
        session->restarting = false;
        session_restart(session);
    }
}

void session_plan_follow(struct session *session, const struct reply *reply)
{
    if (reply->type == REPLY_WELCOME) {
        take_welcome(session, reply->welcome.room != NULL);
    } else if (reply->type == REPLY_ROOM) {
        take_room(session, &reply->room);
    } else if (reply->type == REPLY_RESULT && !session->restarting) {
        ask_for_standings(session);
    } else if (reply->type == REPLY_STANDINGS) {
        session->standings_due = false;
        session->standings_trouble.text[0] = '\0';
    } else if (reply->type == REPLY_TOURNAMENT && !session->plan.follows) {
        follow_tournament(session);
    } else if (reply->type == REPLY_LEFT && !session->plan.follows) {
        session->plan.room.name[0] = '\0';
        follow_tournament(session);
    }
}
