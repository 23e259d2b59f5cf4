/* What the server says of an event: the tournament, and the organiser's view. reply.h has the
 * messages that carry these. */
#ifndef PROTOCOL_WIRE_EVENT_INFO_H
#define PROTOCOL_WIRE_EVENT_INFO_H

#include "common/event_terms.h"
#include "common/phrase.h"
#include "protocol/schema/game_codecs.h"

enum {
    LISTED_MATCHES_MAX = 1024,
    LISTED_PEOPLE_MAX = 1024,
    RECENT_TOURNAMENTS_MAX = 50, /* in the standings */
    LISTED_TOURNAMENTS_MAX = 1000,
    MATCH_REPLAYS_MAX = 2 * FIRST_TO_MAX,
    LISTED_SEASON_MAX = 200,
    UP_NEXT_MAX = 8,
    TREE_COLUMNS_MAX = 16, /* the losers' side of 256 entrants has 14 */
    BANS_MAX = 1024,
    KEPT_ROOMS_MAX = 64,
};

struct entrant_info {
    const char *name;
    int32_t seed;               /* from 1; 0 before the start */
    struct maybe points;        /* in a format that has a table */
    int32_t group, group_place; /* from 1, or 0 */
    int32_t place;              /* 0 until it is settled; shared by those who tie */
    int32_t wins, losses;       /* of matches */
    int32_t match;              /* their next, or 0 */
    struct phrase outlook;
    int32_t tie_breaks[TIE_BREAKS_MAX]; /* as the tournament names them */
    int32_t tie_break_count;
    bool bot, withdrawn;
    bool absent; /* it was for missing matches that they were withdrawn */
};

struct match_info {
    int32_t id;
    enum bracket bracket;
    int32_t round;
    int32_t number; /* its position in that round of a full bracket, from 1 */
    int32_t group;  /* from 1, or 0 */
    int32_t first_to;
    enum bracket tree;      /* in an elimination, the tree that it is drawn in */
    int32_t column;         /* of that tree, from 1; 0 if there is none */
    int32_t slots;          /* the matches of that column, counting byes */
    const char *stage;      /* the stage in words, such as "Semi-final" */
    const char *players[2]; /* NULL until known */
    int32_t wins[2];
    const char *winner;         /* or NULL */
    const char *room;           /* while it has one, or NULL */
    int32_t next;               /* the match that its winner goes to, or 0 */
    bool awarded;               /* it was not played to its end */
    enum match_award award;     /* and why not */
    const char *const *replays; /* of its rounds, in a past tournament */
    int32_t replay_count;
};

/* One that both have lost has no winner. */
static inline bool match_is_decided(const struct match_info *match)
{
    return match->winner || match->awarded;
}

struct tournament_info {
    const char *name;
    const char *format;
    struct phrase format_name;
    enum tournament_state state;
    const struct entrant_info *entrants; /* in the order of entering, and then of their standing */
    int32_t entrant_count;
    const struct match_info *matches;
    int32_t match_count;
    int32_t match_total; /* which may be more than are listed */
    struct settings settings;
    struct game_names game;                   /* as in struct room_info */
    struct maybe ends_in_ms;                  /* of an arena */
    struct phrase tie_breaks[TIE_BREAKS_MAX]; /* what decides between equal points, in turn */
    int32_t tie_break_count;
    bool held; /* no match starts, and the arena's clock stands still */
    bool bronze;
    bool takes_entries;
    const struct match_info *up_next; /* a player may be given as "ada or lin" */
    int32_t up_next_count;
    const char *champion;  /* or NULL */
    struct phrase outlook; /* for somebody who has not entered */
    uint64_t key;          /* only in a past one, which is sent only when asked for */
};

struct past_tournament {
    const char *name;
    const char *format;
    const char *ended; /* UTC, as 2026-12-25T19:04:00Z */
    const char *winner;
    int32_t entrants;
    uint64_t key; /* or 0, if only this much of it was kept */
};

struct season_standing {
    const char *name;
    int32_t points, events, titles;
};

struct season_info {
    const char *name;
    const struct season_standing *table; /* most points first */
    int32_t count;
};

struct guest_info {
    int32_t id;
    const char *name;
    const char *room; /* or NULL */
    bool connected, muted, organiser;
    bool anonymous; /* they have no identity */
};

struct ban_info {
    int32_t ban; /* its number */
    const char *name;
    bool by_address;
};

struct organiser_info {
    const struct guest_info *people;
    int32_t people_count;
    const struct ban_info *bans;
    int32_t ban_count;
    const char *trouble; /* why the event is not being saved, or NULL */
    bool held, chat_hidden;
};

/* Items of lists. */
extern const struct field entrant_item, match_item, past_tournament_item, guest_item, ban_item;
extern const struct field season_fields[];

#endif
