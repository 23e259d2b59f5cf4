/* The part of the Tetris Bot Protocol that we speak to outside bots: JSON lines, in our own
 * coordinates. docs/bots.md has the conversation. */
#ifndef PROTOCOL_TBP_TBP_H
#define PROTOCOL_TBP_TBP_H

#include "common/round.h"
#include "common/view.h"
#include "protocol/schema/schema.h"

enum {
    TBP_LINE_MAX = 256 * 1024,
    TBP_MOVES_MAX = 1024,
};

extern const char *const tbp_orientation_names[];

struct tbp_move {
    struct {
        enum kind kind;
        int32_t turn, x, y;
    } location;
    enum spin spin;
};

struct tbp_queue {
    enum kind kinds[1 + PREVIEWS_MAX]; /* the piece in play first */
    int count;
    struct maybe hold; /* a kind */
};

/* What a player sees and the protocol cannot say. It goes in extra fields of `start` and `suggest`,
 * which a bot may ignore. */
struct tbp_conditions {
    int32_t pending;
    const uint8_t *ripe_in; /* ticks until each pending row may rise, oldest first */
    double gravity;         /* rows a second */
    int32_t solid_rows;     /* under the board that the bot is shown */
};

struct tbp_position {
    const char (*rows)[FIELD_WIDTH]; /* as in a view; empty ones make up the field's height */
    int row_count;
    struct tbp_queue queue;
    int32_t combo;
    bool back_to_back;
    uint32_t bag; /* bit k: kind k can follow the queue */
    struct tbp_conditions conditions;
};

/* Each appends one message and a line ending. A bare one is `stop` or `quit`. */
void tbp_encode_bare(const char *type, struct buffer *out);
void tbp_encode_rules(struct buffer *out);
void tbp_encode_start(const struct tbp_position *position, struct buffer *out);
void tbp_encode_suggest(const struct tbp_conditions *conditions, struct buffer *out);
void tbp_encode_play(const struct tbp_move *move, struct buffer *out);
void tbp_encode_new_piece(enum kind kind, struct buffer *out);

enum tbp_type {
    TBP_INFO,
    TBP_READY,
    TBP_ERROR,
    TBP_SUGGESTION,
};

/* From a bot. */
struct tbp_message {
    enum tbp_type type;
    const char *reason;         /* of an error, or NULL */
    const char *name, *version; /* of an `info`; NULL unless they are strings */
    const struct tbp_move *moves;
    int32_t move_count;
    struct message_memory memory;
};

/* A NUL must follow the line. Call tbp_free() whatever the outcome. */
enum decoding tbp_decode(const char *line, size_t length, struct tbp_message *message,
                         struct failure *why);
void tbp_free(struct tbp_message *message);

#endif
