/* The rooms in which a tournament's matches are played. They follow the contest and never change
 * it: what happens in one is for referee.h to make into a step. */
#ifndef SERVER_TOURNAMENT_MATCH_ROOMS_H
#define SERVER_TOURNAMENT_MATCH_ROOMS_H

#include "server/room/room.h"
#include "server/tournament/contest.h"

struct match_room {
    struct tournament_match tournament_match;
    struct room *room;
    struct list in_matches;
    uint64_t contest_key;
    struct person *players[2]; /* kept while the room lasts */
    int64_t awaits; /* the journal's position after the last step that came from this room */
    int64_t opened_at;
    int64_t closes_at; /* once it has a winner */
    int32_t idle_ms;   /* of its round, since a person last pressed a key */
    int32_t draws;     /* rounds in a row without one winner */
    char stage[STAGE_SIZE];
};

struct match_rooms {
    /* Set before match_rooms_init(). */
    struct rooms *rooms;
    const struct contest *contest;

    struct list all;
    bool unfinished;  /* match_rooms_follow() does only a few rooms at once, and left some */
    int64_t taken_to; /* the journal's position up to which the contest has taken its steps */
};

void match_rooms_init(struct match_rooms *matches);

/* Brings every room into line with the contest: passes on scores and results, closes rooms that
 * have had their time, and opens one for each match that is due and whose players are free.
 * Returns whether any room opened or closed. Call it again while `unfinished` is set. */
bool match_rooms_follow(struct match_rooms *matches);

void match_rooms_close(struct match_rooms *matches);

/* Each returns NULL if there is none. */
struct match_room *match_rooms_find(const struct match_rooms *matches, int32_t id);
struct match_room *match_rooms_find_player(const struct match_rooms *matches,
                                           const struct person *person);

#endif
