#include "server/tournament/seeding.h"

#include <stdlib.h>

#include "server/records/standings.h"
#include "server/support/secret.h"

struct contender {
    int64_t strength;
    int32_t entered;
};

static int strongest_first(const void *one, const void *other)
{
    const struct contender *a = one;
    const struct contender *b = other;
    return a->strength != b->strength ? (a->strength < b->strength) - (a->strength > b->strength)
                                      : a->entered - b->entered;
}

static int64_t strength_of(const struct archive *archive, enum seeding seeding,
                           const struct person *person)
{
    switch (seeding) {
    case SEEDING_RATING: /* bots only fill places, so they come below every person */
        return person_is_bot(person) ? INT32_MIN + person->bot.level
                                     : standings_rating(archive, person->key.skeleton);
    case SEEDING_RANDOM:
        return (int64_t)(secret_number() >> 1);
    default:
        return 0;
    }
}

bool seeding_order(const struct contest *contest, const struct archive *archive,
                   struct seed_order order, const struct person *seeds[ENTRANTS_MAX],
                   struct phrase *why)
{
    bool is_named[ENTRANTS_MAX] = {false};
    for (int32_t seed = 0; seed < order.count; seed++) {
        const int32_t entrant = contest_find(contest, order.names[seed]);
        if (entrant == NO_ENTRANT || is_named[entrant]) {
            return entrant == NO_ENTRANT ? REFUSE(why, not_entered, order.names[seed])
                                         : REFUSE(why, seeded_twice, order.names[seed]);
        }
        is_named[entrant] = true;
        seeds[seed] = contest_person(contest, entrant);
    }
    struct contender rest[ENTRANTS_MAX];
    size_t count = 0;
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        if (!is_named[i]) {
            rest[count++] = (struct contender){
                strength_of(archive, order.seeding, contest_person(contest, i)), i};
        }
    }
    qsort(rest, count, sizeof *rest, strongest_first);
    for (size_t i = 0; i < count; i++) {
        seeds[(size_t)order.count + i] = contest_person(contest, rest[i].entered);
    }
    return true;
}
