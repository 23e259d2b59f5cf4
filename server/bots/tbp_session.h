/* Our side of a conversation with an outside bot, with no process and no I/O: lines and ticks go
 * in, and lines and decisions come out. */
#ifndef SERVER_BOTS_TBP_SESSION_H
#define SERVER_BOTS_TBP_SESSION_H

#include "common/bot/pilot.h"
#include "protocol/tbp.h"

enum tbp_session_state {
    TBP_SESSION_AWAITING_INFO,
    TBP_SESSION_AWAITING_READY,
    TBP_SESSION_IDLE,
    TBP_SESSION_LETTING_IT_THINK,
    TBP_SESSION_AWAITING_SUGGESTION,
    TBP_SESSION_FAILED,
};

enum tbp_session_answer {
    ANSWER_NOT_YET,
    ANSWER_PLACEMENT,
    /* None of its moves can be made, through no fault of its own: the piece had been moved or held
     * already, which the protocol cannot express. */
    ANSWER_NONE,
};

/* Start zeroed, apart from `out`. */
struct tbp_session {
    struct buffer *out;
    enum tbp_session_state state;
    struct failure failure; /* why it is TBP_SESSION_FAILED */
    int32_t ticks, asked_at, suggest_at;
    size_t recent_bytes;
    int32_t recent_lines;

    bool asked; /* a question about `position` is open */
    bool asked_before;
    bool asking_again; /* it is not the first question about this piece */
    struct bot_position position;
    enum tbp_session_answer answer;
    struct placement placement;

    /* What the bot takes the game to be, once it has been sent `start`. */
    bool started;
    struct board board;
    struct tbp_queue queue;
};

/* A NUL must follow the line. */
void tbp_session_hear(struct tbp_session *session, const char *line, size_t length);

/* Asks where the piece in play should go. One question may be open at a time. */
void tbp_session_ask(struct tbp_session *session, const struct bot_position *position);

/* Call once a tick. Hands over each answer once. */
enum tbp_session_answer tbp_session_tick(struct tbp_session *session, struct placement *placement);

/* Does nothing if it has failed already. */
void tbp_session_fail(struct tbp_session *session, const char *cause);

void tbp_session_say_goodbye(struct tbp_session *session);

#endif
