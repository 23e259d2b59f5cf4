#include "server/bots/tbp_session.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/util/text.h"
#include "server/support/limits.h"

enum {
    RETRY_MS = 10, /* the least from an empty suggestion to the next `suggest` */
    QUOTED_BYTES_MAX = 100,
};

void tbp_session_give_up(struct tbp_session *session, const char *cause)
{
    if (session->state != TBP_SESSION_FAILED) {
        failure_put(&session->failure, cause);
        session->state = TBP_SESSION_FAILED;
    }
}

void tbp_session_ask(struct tbp_session *session, const struct tbp_turn *turn)
{
    session->turn = *turn;
    session->asked = true;
    session->waiting_since.set = false;
}

static void take_info(struct tbp_session *session, const struct tbp_message *message)
{
    if (message->name) {
        struct failure words;
        const bool has_version = message->version && message->version[0];
        failure_set(&words, "%s%s%s", message->name, has_version ? " " : "",
                    has_version ? message->version : "");
        text_copy_safe(session->program, sizeof session->program, words.text);
    }
    tbp_encode_rules(&session->out);
    session->state = TBP_SESSION_AWAITING_READY;
}

static void become_idle(struct tbp_session *session)
{
    session->state = TBP_SESSION_IDLE;
    session->waiting_since.set = false;
}

static void take_suggestion(struct tbp_session *session, const struct tbp_message *message)
{
    struct failure why;
    session->thinking_since.set = false;
    session->had_nothing = message->move_count == 0;
    if (session->had_nothing) {
        session->state = TBP_SESSION_LETTING_IT_THINK;
    } else if (tbp_game_play(&session->game, &session->turn, message->moves,
                             min_int(message->move_count, OUTSIDE_BOT_MOVES_TRIED),
                             &session->placement, &session->out, &why)) {
        become_idle(session);
        session->asked = false;
        session->answered = true;
        /* Without a game clock, moves can come faster than a flood would be allowed to. */
        session->recent_bytes = 0;
        session->recent_lines = 0;
    } else {
        tbp_session_fail(session, "%s", why.text);
    }
}

/* A message that comes out of turn is ignored. */
static void take_message(struct tbp_session *session, const struct tbp_message *message)
{
    const enum tbp_session_state state = session->state;
    if (message->type == TBP_ERROR) {
        tbp_session_fail(session, "it reported an error: %.*s", QUOTED_BYTES_MAX,
                         message->reason ? message->reason : "?");
    } else if (message->type == TBP_INFO && state == TBP_SESSION_AWAITING_INFO) {
        take_info(session, message);
    } else if (message->type == TBP_READY && state == TBP_SESSION_AWAITING_READY) {
        session->was_ready = true;
        become_idle(session);
    } else if (message->type == TBP_SUGGESTION && state == TBP_SESSION_AWAITING_SUGGESTION) {
        take_suggestion(session, message);
    } else if (message->type == TBP_SUGGESTION && state == TBP_SESSION_AWAITING_STALE_SUGGESTION) {
        become_idle(session);
        tbp_game_stop(&session->game, &session->out);
    }
}

static void check_for_flood(struct tbp_session *session, size_t length, uint64_t real_ms)
{
    if (real_ms - session->recent_since >= 1000) {
        session->recent_since = real_ms;
        session->recent_bytes = 0;
        session->recent_lines = 0;
    }
    session->recent_bytes += length;
    if (++session->recent_lines > OUTSIDE_BOT_LINES_PER_SECOND ||
        session->recent_bytes > OUTSIDE_BOT_BYTES_PER_SECOND) {
        tbp_session_fail(session, "it flooded us");
    }
}

void tbp_session_hear(struct tbp_session *session, const char *line, size_t length,
                      uint64_t real_ms)
{
    check_for_flood(session, length, real_ms);
    if (length == 0 || session->state == TBP_SESSION_FAILED) {
        return;
    }
    struct tbp_message message;
    struct failure why;
    const enum decoding outcome = tbp_decode(line, length, &message, &why);
    if (outcome == DECODED) {
        take_message(session, &message);
    } else if (outcome != DECODE_UNKNOWN_TYPE) {
        tbp_session_fail(session, "it sent nonsense (%s): %.*s", why.text, QUOTED_BYTES_MAX, line);
    }
    tbp_free(&message);
}

static int64_t ms_since(struct tbp_moment *moment, int64_t now)
{
    if (!moment->set) {
        *moment = (struct tbp_moment){true, now};
    }
    return (now - moment->at) / 1000;
}

static void check_deadlines(struct tbp_session *session, int64_t now)
{
    const int64_t waited = ms_since(&session->waiting_since, now);
    if (session->state < TBP_SESSION_IDLE) {
        if (waited > (int64_t)OUTSIDE_BOT_START_SECONDS * 1000) {
            tbp_session_fail(session, "it took too long to start: no `%s` in %d s",
                             session->state == TBP_SESSION_AWAITING_INFO ? "info" : "ready",
                             OUTSIDE_BOT_START_SECONDS);
        }
    } else if (session->asked &&
               waited > session->think_ms + (int64_t)OUTSIDE_BOT_MOVE_SECONDS * 1000) {
        tbp_session_fail(session, "it took too long to move: over %d s", OUTSIDE_BOT_MOVE_SECONDS);
    }
}

void tbp_session_pass(struct tbp_session *session, int64_t now)
{
    if (session->state == TBP_SESSION_IDLE && session->asked) {
        session->state = TBP_SESSION_LETTING_IT_THINK;
        if (tbp_game_catch_up(&session->game, &session->turn, &session->out)) {
            session->thinking_since.set = false;
        }
    }
    const int64_t thought = ms_since(&session->thinking_since, now);
    const int due = max_int(session->think_ms, session->had_nothing ? RETRY_MS : 0);
    if (session->state == TBP_SESSION_LETTING_IT_THINK && thought >= due) {
        tbp_game_ask(&session->turn, &session->out);
        session->state = TBP_SESSION_AWAITING_SUGGESTION;
    }
    check_deadlines(session, now);
}

bool tbp_session_take(struct tbp_session *session, struct placement *placement)
{
    const bool answered = session->answered;
    session->answered = false;
    *placement = session->placement;
    return answered;
}

void tbp_session_end_round(struct tbp_session *session)
{
    session->asked = session->answered = false;
    if (session->state == TBP_SESSION_AWAITING_SUGGESTION) {
        /* A bot might not answer after `stop`, and then its next answer could not be told apart. */
        session->state = TBP_SESSION_AWAITING_STALE_SUGGESTION;
    } else if (session->state == TBP_SESSION_IDLE ||
               session->state == TBP_SESSION_LETTING_IT_THINK) {
        become_idle(session);
        tbp_game_stop(&session->game, &session->out);
    }
}

void tbp_session_say_goodbye(struct tbp_session *session)
{
    tbp_game_stop(&session->game, &session->out);
    tbp_encode_bare("quit", &session->out);
}
