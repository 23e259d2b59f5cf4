/* The part of a session that decides which room it is in: it enters the plan's, goes where the
 * server moves it, and comes back after a lost link. */
#include <stdio.h>

#include "client/app/session.h"
#include "common/name.h"

static void ask_to_join(struct session *session, const struct room_choice *room, bool returning)
{
    session->wanted = *room;
    session->joining = true;
    room = &session->wanted;
    session_send(session,
                 (struct request){
                     .type = REQUEST_JOIN,
                     .join = {room->name, room->role, room->password[0] ? room->password : NULL,
                              room->settings, returning},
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
    ask_to_join(session, room, false);
}

void session_enter(struct session *session, const char *name, enum role role)
{
    struct room_choice room = {.role = role};
    COPY_TEXT(room.name, name);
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

/* A tournament survives a restart of its server, so its guests wait for one. */
static void choose_retry_policy(struct session *session)
{
    const struct tournament_info *tournament = model_tournament(&session->model);
    session->retry_policy = RETRY_BRIEFLY;
    if (session->plan.projector) {
        session->retry_policy = RETRY_FOR_EVER;
    } else if (tournament && tournament->state != TOURNAMENT_FINISHED) {
        session->retry_policy = RETRY_WHILE_SEAT_HELD;
    }
    connection_set_retry_policy(session->connection, session->retry_policy);
}

static void take_welcome(struct session *session, bool resumed)
{
    session->restarting = session->standings_due = false;
    session->joining = resumed;
    if (session->plan.room.name[0] && !resumed) {
        ask_to_join(session, &session->plan.room, session->entered && !session->plan.follows);
    }
    ask_for_overview(session);
    choose_retry_policy(session);
}

/* For somebody whose room has closed. During a tournament they see the bracket instead. */
static void go_home(struct session *session)
{
    struct plan *plan = &session->plan;
    if (model_room(&session->model) || model_tournament(&session->model) || session->joining ||
        !session->entered) {
        return;
    }
    plan->room = (struct room_choice){.name = PLAN_DEFAULT_ROOM, .role = plan_usual_role(plan)};
    plan->follows = plan->projector;
    ask_to_join(session, &plan->room, false);
    ask_for_overview(session);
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

/* A client that was started for another room than that of its old seat goes on to that. */
static void arrive(struct session *session, const struct room_info *room)
{
    struct room_choice *choice = &session->plan.room;
    session->joining &= room->cause == CAUSE_MATCH || room->cause == CAUSE_FEATURED;
    session->watched_count = 0;
    if (room->cause == CAUSE_JOINED) { /* perhaps by a form */
        *choice =
            same_name(session->wanted.name, room->name) ? session->wanted : (struct room_choice){0};
    } else if (session->plan.follows) {
        return;
    } else if (!same_name(choice->name, room->name)) {
        if (!session->entered && !room->match && !same_name(choice->name, PLAN_DEFAULT_ROOM)) {
            ask_to_join(session, choice, false);
            return;
        }
        *choice = (struct room_choice){0};
    }
    COPY_TEXT(choice->name, room->name);
    choice->role =
        model_player(&session->model, session->model.self) ? ROLE_PLAYER : ROLE_SPECTATOR;
    settle_in(session, room);
}

static void take_room(struct session *session, const struct room_info *room)
{
    if (room->cause != CAUSE_NONE) {
        arrive(session, room);
    }
    if (session->restarting && room->state == ROOM_WAITING) {
        session->restarting = false;
        session_restart(session);
    }
}

static void take_left(struct session *session, enum left_reason reason)
{
    session->plan.room.name[0] = '\0';
    if (reason == LEFT_CLOSED) {
        session->joining = false;
        go_home(session);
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
        choose_retry_policy(session);
        go_home(session);
    } else if (reply->type == REPLY_LEFT && !session->plan.follows) {
        take_left(session, reply->left.reason);
    }
}
