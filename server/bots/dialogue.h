/* Our side of a conversation with an outside bot, with no process and no I/O: lines and ticks go
 * in, and lines and decisions come out. */
#ifndef SERVER_BOTS_DIALOGUE_H
#define SERVER_BOTS_DIALOGUE_H

#include "common/bot/pilot.h"
#include "protocol/tbp.h"

enum dialogue_state {
    DIALOGUE_AWAITING_INFO,
    DIALOGUE_AWAITING_READY,
    DIALOGUE_IDLE,
    DIALOGUE_LETTING_IT_THINK,
    DIALOGUE_AWAITING_SUGGESTION,
    DIALOGUE_FAILED,
};

enum dialogue_answer {
    ANSWER_NOT_YET,
    ANSWER_PLACEMENT,
    /* None of its moves can be made, through no fault of its own: the piece had been moved or held
     * already, which the protocol cannot express. */
    ANSWER_NONE,
};

/* Start zeroed, apart from `out`. */
struct dialogue {
    struct buffer *out;
    enum dialogue_state state;
    struct failure failure; /* why it is DIALOGUE_FAILED */
    int32_t ticks, asked_at, suggest_at;
    size_t recent_bytes;
    int32_t recent_lines;

    bool asked; /* a question about `position` is open */
    bool asked_before;
    bool second_thoughts; /* it is not the first question about this piece */
    struct bot_position position;
    enum dialogue_answer answer;
    struct placement placement;

    /* What the bot takes the game to be, once it has been sent `start`. */
    bool started;
    struct board board;
    struct tbp_queue queue;
};

/* A NUL must follow the line. */
void dialogue_hear(struct dialogue *dialogue, const char *line, size_t length);

/* Asks where the piece in play should go. One question may be open at a time. */
void dialogue_ask(struct dialogue *dialogue, const struct bot_position *position);

/* Call once a tick. Hands over each answer once. */
enum dialogue_answer dialogue_tick(struct dialogue *dialogue, struct placement *placement);

/* Does nothing if it has failed already. */
void dialogue_fail(struct dialogue *dialogue, const char *cause);

void dialogue_say_goodbye(struct dialogue *dialogue);

#endif
