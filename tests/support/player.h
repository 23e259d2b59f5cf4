/* The real client on a terminal of its own, and its boards read back from the screen as text. */
#ifndef TESTS_SUPPORT_PLAYER_H
#define TESTS_SUPPORT_PLAYER_H

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/screen.h"

/* Seed 1 deals J, T, L, Z, I, O, and nothing moves by itself. */
#define PLAYER_SCRIPTED "'seed':'1','gravity':false"

/* Keys that place those six pieces so that the last clears two lines. */
#define PLAYER_DOUBLE                                                                              \
    ", v ," SCREEN_RIGHT " " SCREEN_RIGHT SCREEN_RIGHT " x." SCREEN_LEFT SCREEN_LEFT " . "

/* Enough drops on one spot to top out. */
#define PLAYER_TOP_OUT " v v v v v v v v v v v v v v v v v v v v"

/* In the test's scratch folder. */
#define PLAYER_USED_KEYS "state/linefall/used-keys"

/* Runs linefall with these arguments. `options.argv` is ignored. The player is no newcomer, unless
 * the test has written PLAYER_USED_KEYS itself. */
struct screen *player_start(struct screen_options options, const char *const *arguments);

/* Runs `linefall COMMAND ADDRESS --name NAME`, and waits for the lobby or the round. */
struct screen *player_enter(const char *command, const char *address, const char *name);

/* Takes the key out of the test's data folder, so that the clients started from now on are
 * ordinary guests of a server that is running. */
void player_forget_key(void);

/* A scripted client, "lin", that makes the main room with these settings and is ready in it. */
struct client *player_rival(const struct process *server, const char *settings);

struct duel {
    struct process *server;
    struct client *lin;
    struct screen *ada;
    int32_t ada_id;
};

/* Starts a scripted round of "ada", on a terminal, against "lin", who owns the room. */
struct duel player_duel(struct screen_options options);

/* The same, and waits for ada's first piece, on a server that is already running and through
 * any address that leads to it. */
struct duel player_duel_at(struct screen_options options, struct process *server,
                           const char *address);

/* ada's board, as the server has told it to lin. */
const struct view *duel_view(const struct duel *duel);

/* Returns once the client has handled every key so far and the server all that came of them. */
void duel_settle(const struct duel *duel);

/* A full or double-size board's rows from the top down, each with a newline: '.' for empty, a
 * kind's letter, 'G' for garbage, ':' for the ghost, ',' for an outline and '+' for a hint. In the
 * default theme, a falling piece is in lower case. It is "" if the board is not on the screen.
 * Valid until the next call. */
const char *player_board(struct screen *screen, const char *name);

/* Waits until that text contains `rows`. */
void player_wait_for_board(struct screen *screen, const char *name, const char *rows);

/* Once the row from ada's PLAYER_DOUBLE is ripe: lin takes it and tops out, and all three screens
 * must show both boards and then the result. */
void player_finish_duel(struct screen *ada, struct screen *lin, struct screen *fan);

/* Moves the cursor of a menu to the row that starts with `label`. */
void player_select(struct screen *screen, const char *label);

/* Selects the row and presses Enter. */
void player_choose(struct screen *screen, const char *label);

/* Waits for the exit, and checks the status and the terminal. With a `complaint`, the screen must
 * hold one line, which contains it. */
void player_expect_exit(struct screen *screen, int status, const char *complaint);

#endif
