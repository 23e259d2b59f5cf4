/* Our side of a conversation with an outside bot, over any number of rounds, with no process and no
 * I/O: lines and time go in, and lines and decisions come out. */
#ifndef SERVER_BOTS_TBP_SESSION_H
#define SERVER_BOTS_TBP_SESSION_H

#include "server/bots/tbp_game.h"

enum tbp_session_state {
    TBP_SESSION_AWAITING_INFO,
    TBP_SESSION_AWAITING_READY,
    TBP_SESSION_IDLE,
    TBP_SESSION_LETTING_IT_THINK,
    TBP_SESSION_AWAITING_SUGGESTION,
    TBP_SESSION_AWAITING_STALE_SUGGESTION, /* for a round that has ended since */
    TBP_SESSION_FAILED,
};

/* When something began, by the clock of tbp_session_pass(). It is set at the next pass. */
struct tbp_moment {
    bool set;
    int64_t at;
};

/* Start zeroed, apart from `think_ms`. */
struct tbp_session {
    int32_t think_ms;  /* the least that it gets, from learning a position to being asked */
    struct buffer out; /* lines for the bot, which the owner takes and frees */
    enum tbp_session_state state;
    bool was_ready;
    struct failure failure;                  /* why it is TBP_SESSION_FAILED */
    char program[BOT_PROGRAM_BYTES_MAX + 1]; /* its own name and version, or "" */

    struct tbp_game game;
    struct tbp_turn turn;
    bool asked;       /* a question about `turn` is open */
    bool had_nothing; /* its last suggestion was empty */
    bool answered;    /* `placement` waits to be taken */
    struct placement placement;
    struct tbp_moment waiting_since, thinking_since;

    /* What it has said since `recent_since`, by the clock of tbp_session_hear(). */
    uint64_t recent_since;
    size_t recent_bytes;
    int32_t recent_lines;
};

/* A NUL must follow the line. `real_ms` is from a clock that never stops. */
void tbp_session_hear(struct tbp_session *session, const char *line, size_t length,
                      uint64_t real_ms);

/* One question may be open at a time. */
void tbp_session_ask(struct tbp_session *session, const struct tbp_turn *turn);

/* Says what is due, and acts on deadlines. `now` is in microseconds, on a clock that may stand
 * still, as it does in a pause. */
void tbp_session_pass(struct tbp_session *session, int64_t now);

/* Hands over each answer once. */
bool tbp_session_take(struct tbp_session *session, struct placement *placement);

/* Drops any question, and lets the bot rest until it is next asked. */
void tbp_session_end_round(struct tbp_session *session);

/* Does nothing if it has failed already. */
void tbp_session_give_up(struct tbp_session *session, const char *cause);
#define tbp_session_fail(session, ...) tbp_session_give_up(session, FORMAT(__VA_ARGS__))

void tbp_session_say_goodbye(struct tbp_session *session);

#endif
