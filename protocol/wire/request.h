/* Messages from a client to the server. */
#ifndef PROTOCOL_WIRE_REQUEST_H
#define PROTOCOL_WIRE_REQUEST_H

#include "common/action.h"
#include "common/event_terms.h"
#include "common/settings.h"
#include "protocol/schema/schema.h"
#include "protocol/wire/form_info.h"

enum request_type {
    REQUEST_INPUT, /* first, as types are matched in order and this one is nearly all traffic */
    REQUEST_PING,
    REQUEST_SEEN,
    REQUEST_HELLO,
    REQUEST_JOIN,
    REQUEST_LEAVE,
    REQUEST_READY,
    REQUEST_WARM_UP,
    REQUEST_REVIEW,
    REQUEST_PLAY_ON,
    REQUEST_PUZZLE,
    REQUEST_WATCH,
    REQUEST_CHAT,
    REQUEST_TARGET,
    REQUEST_SEAT,
    REQUEST_CONFIGURE,
    REQUEST_START,
    REQUEST_ABORT,
    REQUEST_PAUSE,
    REQUEST_KICK,
    REQUEST_ADD_BOT,
    REQUEST_REMOVE_BOTS,
    REQUEST_PLAYBACK,
    REQUEST_LIST_ROOMS,
    REQUEST_LIST_STANDINGS,
    REQUEST_LIST_REPLAYS,
    REQUEST_GET_REPLAY,
    REQUEST_GET_HISTORY,
    REQUEST_ARRANGE_TEAMS,
    REQUEST_OVERVIEW,
    REQUEST_GET_ORGANISER,
    REQUEST_ANNOUNCE,
    REQUEST_MUTE,
    REQUEST_BAN,
    REQUEST_UNBAN,
    REQUEST_HOLD,
    REQUEST_HIDE_CHAT,
    REQUEST_KEEP_ROOM,
    REQUEST_RELEASE_NAME,
    REQUEST_REMOVE_NAME,
    REQUEST_STOP_SERVER,
    REQUEST_GET_TOURNAMENT,
    REQUEST_TOURNAMENT_CREATE,
    REQUEST_TOURNAMENT_ENTER,
    REQUEST_TOURNAMENT_ADD_BOTS,
    REQUEST_TOURNAMENT_REMOVE,
    REQUEST_TOURNAMENT_START,
    REQUEST_TOURNAMENT_REPORT,
    REQUEST_TOURNAMENT_CANCEL,
    REQUEST_TOURNAMENT_ENTRIES,
    REQUEST_TOURNAMENT_FORFEIT,
    REQUEST_LIST_TOURNAMENTS,
    REQUEST_NEW_SEASON,
    REQUEST_EXPORT,
    REQUEST_CLAIM,
    REQUEST_SET_PIN,
    REQUEST_GET_DEVICE_CODE,
    REQUEST_RECOGNISE,
    REQUEST_RENAME_MEMBER,
    REQUEST_MERGE_MEMBERS,
    REQUEST_GET_SIGN_IN_CODE,
    REQUEST_SIGN_IN,
    REQUEST_REVOKE_SIGN_INS,
    REQUEST_UNDO,
    REQUEST_HINT,
    REQUEST_GET_FUMEN,
    REQUEST_FORM,
    REQUEST_RENAME,
    REQUEST_TYPE_COUNT
};

enum role {
    ROLE_PLAYER,
    ROLE_SPECTATOR
};

enum arrangement {
    ARRANGE_RANDOM,
    ARRANGE_RATING
};

enum hint_goal {
    GOAL_BEST,
    GOAL_PERFECT_CLEAR
};

struct bot_order {
    int32_t level;    /* of a built-in bot, or 0 */
    const char *name; /* of an outside bot, or NULL */
    int32_t count;    /* 0 means 1 */
    int32_t pace;     /* pieces a minute, or 0 for the bot's own */
};

struct request {
    enum request_type type;
    const char *room; /* for the organiser, as any room's owner; NULL: the sender's own */
    bool side;        /* it is for the sender's side board */
    union {
        struct {
            int32_t seq;
            enum action action;
            struct maybe tick; /* of the last frame seen */
            bool repeat;       /* a held key made it */
        } input;
        struct {
            int32_t id;
        } ping;
        struct {
            int32_t tick; /* of a frame that asked to be confirmed */
        } seen;
        struct {
            int32_t protocol;
            const char *name;
            const char *password;      /* or NULL */
            const char *resume;        /* a token, or NULL */
            const char *identity;      /* or NULL */
            const char *organiser_key; /* or NULL */
            struct maybe sent_at;      /* the client's time in ms, wrapping round at 2^31 */
            bool predicts;             /* it wants `steering` in its frames */
            bool forecasts;            /* and a `forecast` in that */
            bool unpacks;              /* it reads boards in their short form */
        } hello;
        struct {
            const char *room;
            enum role role;
            const char *password; /* or NULL */
            struct settings_patch settings;
            bool returning; /* after a lost link, so the room is not to be made afresh */
        } join;
        struct {
            bool ready;
            bool quick; /* the room's only person wants a short countdown */
        } ready;
        struct {
            bool restart; /* the room's only person has no use for the round's replay */
        } abort;
        struct {
            bool wanted;
            bool duel; /* and meanwhile, look for an opponent */
        } warm_up;
        struct {
            const char *name; /* of a replay */
            int32_t seek, id; /* as for `playback`; 0 for the start, and for the sender */
            bool playing;
            bool analyse;
        } review;
        struct {
            enum hint_goal goal;
        } hint;
        struct {
            const int32_t *boards;
            int32_t count;
        } watch;
        struct {
            const char *text;
        } chat;
        struct {
            enum target_mode mode;
            int32_t id; /* for TARGET_CHOSEN */
        } target;
        struct {
            int32_t id; /* 0: the sender */
            struct maybe team;
            struct maybe handicap;
        } seat;
        struct {
            struct settings_patch settings;
        } configure;
        struct {
            bool paused;
        } pause;
        struct {
            int32_t id;
        } kick;
        struct bot_order add_bot;
        struct {
            int32_t count; /* newest first; 0 means all */
        } remove_bots;
        struct {
            struct maybe paused;
            struct maybe seek; /* a tick */
            int32_t step;      /* ticks forward or back; it pauses too */
            int32_t speed;     /* percent, or 0 to keep it */
            int32_t id;        /* the player to review from now on, or 0 to keep them */
            int32_t pieces;    /* of that player, forward or back; it pauses too */
            int32_t faults;    /* the same, counting only pieces with a finesse fault */
            int32_t mistakes;  /* the same among the worst, in their order; it analyses first */
        } playback;
        struct {
            const char *name;
            int32_t offset; /* in bytes */
        } get_replay;
        struct {
            const char *name; /* NULL: the sender's */
        } get_history;
        struct {
            enum arrangement by;
        } arrange_teams;
        struct {
            bool wanted;
            bool follow;
        } overview;
        struct {
            const char *text;
        } announce;
        struct {
            int32_t id;
            bool muted;
        } mute;
        struct {
            int32_t id;
            bool by_address;
        } ban;
        struct {
            int32_t ban;
        } unban;
        struct {
            bool held;
        } hold;
        struct {
            bool hidden;
        } hide_chat;
        struct {
            bool kept;
        } keep_room;
        struct {
            const char *name;
        } rename, release_name, remove_name, tournament_remove, new_season;
        struct {
            uint64_t key; /* of a past one, or 0 */
        } get_tournament;
        struct {
            const char *name;
            const char *pin, *code; /* either may be NULL */
        } claim, set_pin, sign_in;
        struct {
            const char *name, *to;
        } move_member;
        struct {
            const char *name;
            enum tournament_format format;
            struct settings_patch settings;
            bool bronze;
            int32_t minutes;                                 /* 0: the default */
            int32_t no_show;                                 /* seconds; 0: the default */
            int32_t final_first_to, rounds, groups, advance; /* or 0 */
        } tournament_create;
        struct {
            bool entered;
        } tournament_enter;
        struct {
            int32_t level, count;
        } tournament_add_bots;
        struct {
            enum seeding seeding; /* of those whom `seeds` leaves out */
            const char *const *seeds;
            int32_t seed_count;
        } tournament_start;
        struct {
            bool closed;
        } tournament_entries;
        struct {
            int32_t match;
            const char *winner;
            bool preview;
        } tournament_report;
        struct {
            int32_t id; /* 0: the sender, or else the first seat */
            bool placements;
        } get_fumen;
        struct {
            const char *open; /* the name of a form to open in place of any others, or NULL */
            int32_t match;    /* which that one is about */
            int32_t row;      /* that is pressed, or 0 */
            enum form_press press;
            const char *text;     /* that was typed for it, or NULL */
            const char *language; /* the tag of the one to answer in; NULL for English */
        } form;
    };
    struct message_memory memory;
};

extern const char *const role_names[];

/* A NUL must follow the line. Call request_free() whatever the outcome. */
enum decoding request_decode(const char *line, size_t length, struct request *request,
                             struct failure *why);
void request_free(struct request *request);

/* Appends the message and a line ending. */
void request_encode(const struct request *request, struct buffer *out);

const char *request_type_name(enum request_type type);

/* The type that a line gave, whatever came of decoding it, or NULL if it gave none. An unknown one
 * may be any text, and lives as long as the request. */
const char *request_type_given(const struct request *request, enum decoding outcome);

#endif
