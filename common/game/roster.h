/* A round's players, as the match, targeting and ranking share them. */
#ifndef COMMON_GAME_ROSTER_H
#define COMMON_GAME_ROSTER_H

#include "common/game/undo.h"
#include "common/seat_set.h"

/* What party.c and surprise.c keep of a player. */
struct party_player {
    int32_t form, worth;  /* as in help.h */
    int32_t earned;       /* points for clears and burials, before any help or surprise */
    int64_t hundredths;   /* of all points, with those */
    bool has_placed;      /* a piece, in this second */
    int32_t seconds_here; /* in play and not away */
    int32_t team_points;
    int32_t gap, widest_gap;          /* to the leader's points */
    int32_t wipes;                    /* the engine's, as far as they have been passed on */
    int32_t share;                    /* of the boss's health, for a minute */
    int32_t rescues;                  /* rows dug from under team-mates */
    int32_t rescuer, rescued_seconds; /* a seat, and for how much longer that is shown */
    enum surprise surprise;
    int32_t surprises, surprise_seconds; /* how many they have had, and the time since the last */
};

struct player {
    struct engine engine;
    struct undo_stack undo; /* empty, unless a person plays it in practice */
    int32_t side;           /* the same for team-mates, and for nobody else */
    enum target_mode target_mode;
    int32_t chosen;   /* a seat, in TARGET_CHOSEN mode */
    int32_t target;   /* the seat that the next attack goes to, or NO_SEAT */
    int32_t handicap; /* the seat's, and any help */
    int32_t spared;   /* hundredths of a row that the handicap has yet to discard */
    int32_t knockouts;
    int32_t place; /* 0 until it is settled */
    bool away;
    bool forfeit;
    bool won;
    struct party_player party;
};

struct roster {
    struct player *players; /* by seat */
    int count;
    struct seat_set changed; /* whose views may differ from when they were last taken */
    int32_t lead;            /* in a party, the most points that anyone had at the last tally */
    int32_t aim;             /* as in help.h */
    int boss;                /* a seat, or NO_SEAT */
    int32_t health, health_max;
};

static inline bool player_in_play(const struct player *player)
{
    return player->engine.state == ENGINE_PLAYING;
}

static inline bool player_is_here(const struct player *player)
{
    return player_in_play(player) && !player->away;
}

static inline int32_t party_points(const struct party_player *party)
{
    return scoring_saturate(party->hundredths / 100);
}

#endif
