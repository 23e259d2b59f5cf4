/* Messages from the server to a client. Their texts hold no unsafe character (common/util/text.h),
 * except for a replay's data.
 *
 * Every set of names is open. One from a later release reads as a harmless value that this release
 * knows. A name that is only shown is kept as text. */
#ifndef PROTOCOL_WIRE_REPLY_H
#define PROTOCOL_WIRE_REPLY_H

#include "common/action.h"
#include "common/phrase.h"
#include "common/round.h"
#include "common/version.h"
#include "protocol/schema/game_codecs.h"
#include "protocol/wire/board.h"
#include "protocol/wire/event_info.h"
#include "protocol/wire/form_info.h"
#include "protocol/wire/history_info.h"
#include "protocol/wire/request.h"
#include "protocol/wire/steering.h"

enum reply_type {
    REPLY_FRAME,
    REPLY_PONG,
    REPLY_WELCOME,
    REPLY_ROOM,
    REPLY_RESULT,
    REPLY_LEFT,
    REPLY_CHAT,
    REPLY_ERROR,
    REPLY_ROOMS,
    REPLY_STANDINGS,
    REPLY_BEST,
    REPLY_REPLAYS,
    REPLY_REPLAY_PART,
    REPLY_RATINGS,
    REPLY_ANNOUNCEMENT,
    REPLY_ORGANISER,
    REPLY_TOURNAMENT,
    REPLY_CONSEQUENCES,
    REPLY_OVERVIEW,
    REPLY_BEST_SPLITS,
    REPLY_HISTORY,
    REPLY_HINT,
    REPLY_FUMEN,
    REPLY_NOTICE,
    REPLY_NEWS,
    REPLY_FORM,
    REPLY_RENAMED,
    REPLY_TOURNAMENTS,
    REPLY_CODE,
    REPLY_SIGN_IN,
    REPLY_GUIDE,
    REPLY_TYPE_COUNT
};

enum {
    LISTED_ROOMS_MAX = 256,
    LISTED_WATCHERS_MAX = 16,
    LISTED_STANDINGS_MAX = 200,
    LISTED_BESTS_MAX = 200,
    LISTED_REPLAYS_MAX = 50,
    LISTED_ADDRESSES_MAX = 16,
    LISTED_SCORES_MAX = 4, /* players named in a list of rooms or replays */
    OVERVIEW_ROOMS_MAX = 16,
    REPLAY_PART_BYTES = 32 * 1024,
    FAULT_MARKS_MAX = 200,
    HINT_KEYS_MAX = 12,
    FRAME_EVENTS_MAX = 4096,
};

enum error_code {
    ERROR_BAD_MESSAGE,
    ERROR_TOO_LONG,
    ERROR_BAD_PROTOCOL,
    ERROR_SERVER_FULL,
    ERROR_TIMEOUT,
    ERROR_REPLACED,
    ERROR_SHUTDOWN,
    ERROR_BAD_NAME,
    ERROR_BAD_PASSWORD,
    ERROR_UNKNOWN_TYPE,
    ERROR_BAD_FIELD,
    ERROR_NOT_ALLOWED,
    ERROR_ROOM_FULL,
    ERROR_TOO_FAST,
    ERROR_UNAVAILABLE,
    ERROR_BANNED,
    ERROR_OTHER, /* from a newer server */
};

enum room_state {
    ROOM_WAITING,
    ROOM_COUNTDOWN,
    ROOM_PLAYING
};

enum player_status {
    STATUS_QUEUED,
    STATUS_PLAYING,
    STATUS_OUT
};

enum left_reason {
    LEFT_ON_REQUEST,
    LEFT_KICKED,
    LEFT_CLOSED,
};

struct player_info {
    int32_t id;
    const char *name;
    enum player_status status;
    int32_t wins;
    int32_t team; /* 0 unless the room plays in teams */
    int32_t handicap;
    int32_t help; /* as in struct view, for the next round */
    /* While they are silent or gone: until their board forfeits, or else their seat is given up. */
    struct maybe wait_ms;
    int32_t pace;        /* of a bot that was given one, in pieces a minute; else 0 */
    const char *program; /* an outside bot's own name and version, or NULL */
    bool ready, connected, lagging, bot;
    bool benched; /* two others are in a series, which nobody else may join */
};

struct watcher_info {
    int32_t id;
    const char *name;
};

/* Where a replay stands. All zero in a live room. */
struct playback_info {
    int32_t speed; /* percent */
    int32_t ticks; /* the whole length */
    bool cut;      /* the file stops before the round's end */

    int32_t id;           /* the player under review */
    int32_t pieces;       /* that they lock in all */
    int32_t faulty;       /* how many of those have a finesse fault */
    const int32_t *marks; /* the ticks of those, thinned out if there are many */
    int32_t mark_count;
    int32_t piece;       /* from 1, after a step to the moment before it locks; else 0 */
    int32_t presses;     /* that moved or turned that piece */
    struct maybe fewest; /* that would have done, if it is judged */
    enum action keys[FINESSE_PRESSES_MAX]; /* which those are */
    int32_t key_count;
};

/* Why the receiver is in a room. Only the first `room` that they get there says. */
enum room_cause {
    CAUSE_NONE,
    CAUSE_JOINED,
    CAUSE_RESUMED,
    CAUSE_MATCH,
    CAUSE_FEATURED,
};

/* What a room is waiting for. Each is shown the last of these that is for them and says something.
 */
struct room_status {
    struct phrase watcher, player;
    struct phrase owner;
    struct phrase unready; /* a warning to a player who is not ready */
    struct maybe ms;       /* that the wait has left */
};

struct room_info {
    const char *name;
    enum room_cause cause;
    enum room_state state;
    struct maybe starts_in_ms; /* the countdown, or while waiting, the timer for idle players */
    int32_t owner;             /* or 0 */
    struct settings settings;
    struct game_names game; /* as they were read; they are written from the settings */
    int32_t spectators;
    const struct player_info *players;
    int32_t player_count;
    const struct watcher_info *watchers; /* some of the spectators, for the owner to kick */
    int32_t watcher_count;
    int32_t round; /* the number of the round being counted down to or played, or of the last */
    const struct shape *first_shapes; /* in the countdown: the first piece, then the previews */
    int32_t first_shape_count;
    struct playback_info playback;
    int32_t match;             /* the tournament's match that is played here, or 0 */
    const char *stage;         /* of that match, or NULL */
    struct maybe no_show_ms;   /* until that match goes to whoever is ready */
    const char *shut_out;      /* or else its player whom a ban on somebody else keeps away */
    struct room_status status; /* while it is waiting */
    struct phrase unrated;     /* then, why the next round will not count */
    struct phrase aim;         /* how to win, until the round starts */
    bool rated;                /* the round in play counts, so giving it up costs rating */
    bool seeking;              /* a side board's player is waiting for a duel */
    bool locked, paused;
    bool held; /* by the organiser, so that no round starts */
    bool kept; /* with its settings, for good */
};

/* How a round ended, as each is to be told. Where theirs says nothing, it is as for a watcher. */
struct verdict {
    struct phrase watcher, winner, loser, forfeiter;
    struct phrase victor; /* the winner's name, or their team's */
};

struct result {
    int32_t round;
    enum end_reason reason;
    const int32_t *winners;
    int32_t winner_count;
    bool series_over;
    bool spoiled; /* the server took somebody out of a battle, or nobody played: it rates nobody */
    int32_t ticks;
    uint64_t seed;
    const struct placing *ranking;
    int32_t ranking_count;
    const char *replay; /* its name, or NULL if none is kept */
};

/* A player and their wins in a series. */
struct score {
    const char *name;
    int32_t wins;
};

/* A room, as seen from outside. A locked room shows its name and head counts alone, so its other
 * members hold their defaults. */
struct room_summary {
    const char *name;
    const char *state;
    struct game_names game;
    int32_t goal; /* or 0 */
    int32_t players, max_players, spectators;
    struct score scores[LISTED_SCORES_MAX]; /* of the leading players */
    int32_t score_count;
    int32_t first_to;
    int32_t match;     /* or 0 */
    const char *stage; /* of that match, or NULL */
    bool locked, held, kept;
};

/* What a projector that follows the server is to show. */
enum scene_kind {
    SCENE_ROOM,
    SCENE_BRACKET,
    SCENE_PODIUM,
};

/* A room on the projector. */
struct room_thumbnail {
    struct room_summary room;
    const struct board_patch *boards; /* whole, in a round of up to LISTED_SCORES_MAX */
    int32_t board_count;
    const char *winner;   /* of its match, once that is over; or NULL */
    struct phrase status; /* as in struct room_status, for a watcher */
    struct maybe seconds; /* that its wait has left */
};

struct rating_change {
    int32_t id;
    int32_t rating, change;
};

struct evening_standing {
    const char *name;
    int32_t rounds, wins;
    int32_t change; /* in rating */
};

struct standing {
    const char *name;
    int32_t rating, rounds, wins;
    int32_t pps_x100; /* pieces a second, times 100 */
    int32_t apm_x10;  /* attack a minute, times 10 */
};

/* A personal best in a race: the least time or the highest score, as the mode is ranked. */
struct best {
    const char *name;
    struct game_names game;
    int32_t goal; /* or 0 */
    int32_t score, lines, ticks;
};

struct replay_summary {
    const char *name;    /* of the file */
    const char *started; /* UTC, as 2026-12-25T19:04:00Z */
    const char *room;
    const char *winner; /* the first winner's name, or NULL */
    struct game_names game;
    int32_t goal; /* or 0 */
    int32_t players, ticks, bytes;
    int32_t team;                           /* that won, or 0 */
    struct score scores[LISTED_SCORES_MAX]; /* the best placed, with their wins after this round */
    int32_t score_count;
    bool best; /* it holds a personal best that still stands */
};

struct hint_cell {
    int32_t x, y;
};

/* Where to put a piece. With no cells, it withdraws the last one. */
struct hint_info {
    struct hint_cell cells[SHAPE_CELLS];
    int32_t cell_count;
    enum spin spin;
    bool hold;                       /* comes first */
    struct maybe perfect_clear;      /* whether there is one, if that was asked and is known */
    enum action keys[HINT_KEYS_MAX]; /* that get it there, where a drop would not */
    int32_t key_count;
};

enum {
    GUIDE_NOTES_MAX = 10
};

/* What the coach shows on one board and says beside it: of a lesson, an analysis or a puzzle. */
struct guide_info {
    int32_t id;
    struct phrase title, text;
    const struct phrase *notes;
    int32_t note_count;
    const char *const *outline; /* rows of kinds' letters and dots, the lowest first */
    int32_t outline_count;
    int32_t page, pages; /* of a lesson */
    int32_t mistakes;    /* that an analysis has found */
    bool is_puzzle;
};

struct reply {
    enum reply_type type;
    bool side; /* it is about the side board */
    union {
        struct {
            int32_t tick;
            struct maybe ack;
            const struct board_patch *boards;
            int32_t board_count;
            const struct event *events; /* those of a newer kind have type EVENT_TYPE_COUNT */
            int32_t event_count;
            struct steering steering;
        } frame;
        struct {
            int32_t id;
        } pong;
        struct {
            int32_t protocol;
            int32_t id;
            const char *name, *token, *server;
            const char *room; /* where a resumed seat is, or NULL; its `room` message follows */
            const char *const *addresses; /* HOST:PORT, to give to friends */
            int32_t address_count;
            const char *const *bots; /* the outside bots on offer */
            int32_t bot_count;
            bool web;                    /* its addresses serve the page too */
            bool locked;                 /* it asks for a password */
            struct maybe ssh_port;       /* on the same hosts, if that door is open */
            const char *url;             /* of the page, if the host has given one; or NULL */
            const char *ssh_fingerprint; /* of its host key, or NULL */
            const char *claim;           /* the member's name that was asked for in vain, or NULL */
            bool organiser;
            bool warm_up; /* it has side boards */
        } welcome;
        struct room_info room;
        struct {
            struct result result;
            struct verdict verdict;
        };
        struct {
            enum left_reason reason;
        } left;
        struct {
            int32_t from;
            const char *name, *text;
        } chat;
        struct {
            enum error_code code;
            const char *message; /* for scripts; a person is shown reply_words() */
            bool fatal;
            const char *request; /* the type of the message that it answers, or NULL */
            struct phrase phrase;
        } error;
        struct {
            const struct room_summary *rooms;
            int32_t count;
        } rooms;
        struct {
            const struct standing *players; /* best first */
            int32_t player_count;
            const struct best *bests; /* by rules and mode, best first */
            int32_t best_count;
            /* For goals other than a mode's usual one. They are apart so that a reader who knows
             * nothing of goals cannot take them for the usual. */
            const struct best *goal_bests;
            int32_t goal_best_count;
            const struct evening_standing *tonight; /* most wins first */
            int32_t tonight_count;
            const struct past_tournament *tournaments; /* newest first */
            int32_t tournament_count;
            struct season_info season;
        } standings;
        struct {
            const struct past_tournament *all; /* newest first */
            int32_t count;
        } tournaments;
        struct {
            const char *code;
            const char *url; /* that signs a browser in with it, or NULL */
            int32_t seconds; /* for which it lasts */
        } code;
        struct {
            const char *key; /* for `hello.organiser_key`; NULL when the sign-in has been revoked */
        } sign_in;
        struct {
            int32_t id;
            struct best best;
            struct maybe previous; /* ticks or score, as the mode is ranked */
            struct phrase news;
        } best;
        struct {
            int32_t id;
            struct best best;           /* check that it is for the room's game and goal */
            int32_t splits[SPLITS_MAX]; /* as in struct figures; an older best has none */
            int32_t split_count;
        } best_splits;
        struct history_info history;
        struct {
            const struct replay_summary *replays; /* newest first */
            int32_t count;
        } replays;
        struct {
            const char *name;
            int32_t offset;
            const char *data; /* a run of the file; the next offset is just past its bytes */
            bool last;
        } replay_part;
        struct {
            int32_t round;
            const struct rating_change *players;
            int32_t count;
        } ratings;
        struct {
            const char *text;
        } announcement;
        struct {
            struct phrase notice;
            struct phrase next; /* what to expect now, if there is anything to say */
        };
        struct phrase news;
        struct {
            const char *name;
        } renamed;
        struct form_info form;
        struct organiser_info organiser;
        struct tournament_info tournament;
        struct {
            int32_t match;
            const char *winner;
            const struct match_info *undone; /* later matches that would lose their play */
            int32_t undone_count;
            const char *champion; /* afterwards, or NULL */
        } consequences;
        struct {
            const struct room_thumbnail *rooms;
            int32_t room_count;
            int32_t room_total;   /* which may be more than are listed */
            const char *featured; /* the name of the room to enlarge, or NULL */
            enum scene_kind scene;
            bool chat_hidden;
        } overview;
        struct hint_info hint;
        struct guide_info guide;
        struct {
            int32_t id;
            const char *data;
            bool cropped; /* the stack is higher than a fumen's field */
        } fumen;
    };
    struct message_memory memory;
};

extern const char *const error_code_names[];
extern const char *const room_state_names[];

/* For lists of rooms outside these messages. */
extern const struct field room_summary_item;

/* Fills in the cells of a piece, as a hint has them. */
void hint_cells_of(struct piece piece, struct hint_cell cells[SHAPE_CELLS]);
extern const struct field hint_cell_item;

/* What an `error` says to a person. */
struct words reply_words(const struct reply *reply);

/* Whether an `error` answers a request of that type. */
bool reply_refuses(const struct reply *reply, enum request_type request);

/* The player with this id, or NULL. */
const struct player_info *room_info_player(const struct room_info *room, int32_t id);

/* A NUL must follow the line. Call reply_free() whatever the outcome. */
enum decoding reply_decode(const char *line, size_t length, struct reply *reply,
                           struct failure *why);
void reply_free(struct reply *reply);

/* Appends the message and a line ending. The server assembles frames with protocol/wire/frame.h
 * instead, which gives the same bytes. */
void reply_encode(const struct reply *reply, struct buffer *out);

#endif
