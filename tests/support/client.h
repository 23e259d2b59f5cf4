/* A scripted protocol client. It checks every message that it receives, and keeps what a real
 * client would: the room, the boards and the last result. Every wait reads for all clients that
 * are not stalled, and fails the test after TEST_PATIENCE_MS. */
#ifndef TESTS_SUPPORT_CLIENT_H
#define TESTS_SUPPORT_CLIENT_H

#include "common/game/match.h"
#include "common/os/tls.h"
#include "common/util/framing.h"
#include "protocol/wire/message.h"
#include "tests/support/oracle.h"
#include "tests/support/wait.h"
#include "tests/support/websocket.h"

struct client_board {
    int32_t id;
    struct view view;
};

struct client {
    int fd;
    int32_t id;
    bool stalled;  /* set it to stop reading */
    bool discards; /* set it to count bytes and decode nothing more */
    bool closed;   /* by the server */
    SSL *tls;      /* NULL in clear */
    struct framing framing;
    bool is_browser; /* its lines go over `websocket`, and it answers pings */
    struct websocket websocket;

    struct reply last[REPLY_TYPE_COUNT]; /* the newest of each type */
    int counts[REPLY_TYPE_COUNT];
    int awaited[REPLY_TYPE_COUNT]; /* `counts`, as of the last client_await() */
    size_t bytes;
    struct buffer transcript; /* every line, if `keeps_transcript` */
    bool keeps_transcript;

    struct client_board *boards; /* as the product's decoder has them */
    int board_count;
    struct oracle oracle;        /* see client_oracle() */
    struct buffer unread_frames; /* lines that the oracle has yet to take */
    int event_counts[EVENT_TYPE_COUNT + 1];
    int32_t seq, acked;
    int syncs_due;
    struct client *side; /* takes the messages about a side board; NULL before the first */
};

/* Actions for seed 1 without gravity. The last piece clears two lines and sends one row. */
#define CLIENT_DOUBLE                                                                              \
    "left_wall drop floor drop left_wall right drop right right drop cw right_wall left left "     \
    "drop "                                                                                        \
    "right_wall drop"

/* Connects to 127.0.0.1 and says nothing. */
struct client *client_connect(int port);

/* The same over a WebSocket, once the server has agreed to it. */
struct client *client_connect_browser(int port);

/* Sends a request for a WebSocket, waits until the server has agreed, and returns the client. */
struct client *client_upgrade(struct client *client, const char *request);

/* Shakes hands, as a game client or else as a browser, and returns the client. If the server
 * refuses, it is `closed`. */
struct client *client_secure(struct client *client, bool for_game);

/* Takes over a connected socket. */
struct client *client_adopt(int fd);

/* Cuts the link. What the client has seen stays readable. */
void client_close(struct client *client);

/* Sends a line. Write ' for ", so that JSON reads well in C. */
void client_say(struct client *client, const char *format, ...) PRINTF_LIKE(2, 3);
void client_send_bytes(struct client *client, const char *bytes, size_t length);
void client_send_frame(struct client *client, int first_byte, const char *bytes, size_t length);

/* For a stalled client: appends what has come, without waiting, and may set `closed`. */
void client_read(struct client *client, struct buffer *out);

/* Each sends its message and waits for the answer, and returns the client. `settings` is the
 * inside of a JSON object, such as "'gravity':false", or "". */
struct client *client_hello(struct client *client, const char *name);
struct client *client_join(struct client *client, const char *room, const char *role,
                           const char *settings);

/* Sends `ready` and waits until the server has handled it. */
void client_ready(struct client *client);

/* Sends actions, separated by spaces, and waits for the last ack or the round's end. */
void client_play(struct client *client, const char *actions);

/* Waits until the server has handled everything that was sent. It sends an unknown type and
 * swallows the error, as `ping` would start the silence timer. */
void client_sync(struct client *client);

/* Waits until a message of this type has come since the last such wait, and returns the newest. */
const struct reply *client_await(struct client *client, enum reply_type type);

/* Waits for an error, and checks its code and that its message contains `words`. A fatal one must
 * be followed by the close. */
void client_expect_error(struct client *client, enum error_code code, bool fatal,
                         const char *words);

const struct room_info *client_room(const struct client *client);

/* A player in the last `room`, or a board as rebuilt from frames; NULL if there is none. */
const struct player_info *client_player(const struct client *client, int32_t id);
const struct client_board *client_board(const struct client *client, int32_t id);

/* Waits for the board. */
const struct view *client_view(struct client *client, int32_t id);

/* The same boards, rebuilt without the product's code. Frames are read only now, so that a crowd of
 * clients keeps up with a server in real time. */
const struct oracle *client_oracle(const struct client *client);

/* Fails the test unless each of the client's boards equals the match's, apart from what a summary
 * leaves out: both as the oracle reads the frames and as the product's decoder does. */
void client_assert_boards(const struct client *client, const struct match *match);

/* Reads whatever has come for any client, waiting up to `milliseconds` for something. Returns
 * whether anything had. */
bool client_pump(int milliseconds);

/* For a server inside the test's own process: called at the start of each pump. */
extern void (*client_pump_hook)(void);

#endif
