#include "common/game/party.h"

#include "common/game/surprise.h"
#include "common/help.h"

enum {
    PIECE_POINTS = 1, /* at most once a second, so that dropping blindly earns next to nothing */
    LINE_POINTS = 20,
    ATTACK_POINTS = 10,
    BURIAL_POINTS = 100,
    ABSENT_PERCENT = 90, /* of a missing player's share, which the boss loses all the same */
    RATE_SECONDS_MIN = 10,
    SO_FAR_SECONDS_MIN =
        30,              /* over which the points so far are spread, so that one clear is no rate */
    DUG_OUT_SECONDS = 2, /* for which that is shown */
};

static void give_help(struct roster *roster, const struct setup *setup, int seat, int32_t worth)
{
    struct player *player = &roster->players[seat];
    const struct help help = help_of(worth);
    player->party.worth = worth;
    player->handicap = 100 - (100 - setup->seats[seat].handicap) * help.garbage / 100;
    engine_help(&player->engine, &setup->settings, help.attack, worth > WORTH_USUAL);
    surprise_set_speed(player);
    seat_set_add(&roster->changed, seat);
}

/* Each player adds what one at the boss's par would score, or what they do if that is more. */
static void raise_boss(struct roster *roster, const struct setup *setup)
{
    const struct boss_traits *boss = &boss_table[setup->settings.difficulty];
    int64_t health = 0;
    roster->boss = roster->count - 1;
    for (int seat = 0; seat < roster->boss; seat++) {
        struct player *player = &roster->players[seat];
        player->side = -1;
        player->party.share = max_int(boss->par, player->party.form) * boss->health_percent / 100;
        health += player->party.share;
    }
    roster->health = roster->health_max =
        max_int(scoring_saturate(health * setup->settings.seconds / 60), 1);
    roster->players[roster->boss].handicap = min_int(100 - 100 / max_int(roster->boss, 1), 99);
}

void party_begin(struct roster *roster, const struct setup *setup)
{
    int32_t best = 0;
    for (int seat = 0; seat < roster->count; seat++) {
        best = max_int(best, setup->seats[seat].form);
    }
    roster->aim = help_aim(&setup->settings, best);
    for (int seat = 0; seat < roster->count; seat++) {
        roster->players[seat].party.form = setup->seats[seat].form;
        give_help(roster, setup, seat, help_worth(roster->aim, setup->seats[seat].form, 0));
    }
    roster->boss = NO_SEAT;
    if (mode_table[setup->settings.mode].has_boss) {
        raise_boss(roster, setup);
    }
}

static void wound_boss(struct roster *roster, int32_t points)
{
    if (roster->boss != NO_SEAT && roster->health > 0) {
        roster->health = max_int(
            min_int(scoring_saturate((int64_t)roster->health - points), roster->health_max), 0);
        seat_set_add(&roster->changed, roster->boss);
    }
}

/* Help and surprises multiply `points`, and not `plain` ones. */
static void score(struct roster *roster, int seat, int32_t points, int32_t plain)
{
    struct party_player *party = &roster->players[seat].party;
    const int32_t before = party_points(party);
    scoring_add(&party->earned, points);
    party->hundredths +=
        (int64_t)points * party->worth * (party->surprise == SURPRISE_DOUBLE ? 2 : 1) + plain * 100;
    if (seat != roster->boss) {
        wound_boss(roster, party_points(party) - before);
    }
    seat_set_add(&roster->changed, seat);
}

void party_score_lock(struct roster *roster, int seat, const struct engine_report *report)
{
    struct party_player *party = &roster->players[seat].party;
    score(roster, seat, report->clear.lines * LINE_POINTS + report->award.attack * ATTACK_POINTS,
          party->has_placed ? 0 : PIECE_POINTS);
    party->has_placed = true;
}

void party_score_burial(struct roster *roster, int seat)
{
    score(roster, seat, BURIAL_POINTS, 0);
    if (seat == roster->boss) {
        wound_boss(roster, -BURIAL_POINTS);
    }
}

/* The team-mate with the highest stack that stands on garbage, or NO_SEAT. */
static int most_buried_mate(const struct roster *roster, int seat)
{
    int chosen = NO_SEAT;
    int highest = 0;
    for (int other = 0; other < roster->count; other++) {
        const struct player *mate = &roster->players[other];
        if (other == seat || mate->side != roster->players[seat].side || !player_is_here(mate)) {
            continue;
        }
        const int height = grid_height(&mate->engine.board.grid);
        if (height > highest && board_garbage_rows(&mate->engine.board, 0, 1)) {
            chosen = other;
            highest = height;
        }
    }
    return chosen;
}

void party_dig_out(struct roster *roster, int seat, int lines)
{
    for (int mate = 0; lines > 0 && (mate = most_buried_mate(roster, seat)) != NO_SEAT; lines--) {
        struct player *player = &roster->players[mate];
        roster->players[seat].party.rescues += engine_lower(&player->engine);
        player->party.rescuer = seat;
        player->party.rescued_seconds = DUG_OUT_SECONDS;
        seat_set_add(&roster->changed, mate);
    }
}

static int32_t rate_over(const struct party_player *party, int32_t seconds)
{
    return scoring_saturate((int64_t)party->earned * 60 / max_int(party->seconds_here, seconds));
}

void party_pass_second(struct roster *roster, const struct setup *setup)
{
    int64_t absent_shares = 0;
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        struct party_player *party = &player->party;
        party->has_placed = false;
        party->seconds_here += !player->away && player->engine.state != ENGINE_OUT;
        const int32_t worth =
            help_worth(roster->aim, party->form, rate_over(party, SO_FAR_SECONDS_MIN));
        if (worth != party->worth) {
            give_help(roster, setup, seat, worth);
        }
        absent_shares += player->away || player->forfeit ? party->share : 0;
        if (party->rescued_seconds > 0 && --party->rescued_seconds == 0) {
            seat_set_add(&roster->changed, seat);
        }
    }
    if (absent_shares > 0) {
        wound_boss(roster, (int32_t)(absent_shares * ABSENT_PERCENT / 100 / 60));
    }
}

int32_t party_standing(const struct player *player)
{
    return player->side < 0 ? player->party.team_points : party_points(&player->party);
}

/* A team has the average of those who have stayed, each counted for the time that they were there,
 * so that neither its size nor a leaver matters. */
static void tally_teams(struct roster *roster)
{
    struct {
        int64_t points;
        int32_t seconds, longest;
    } teams[1 + TEAMS_MAX] = {0};
    for (const struct player *it = roster->players; it < roster->players + roster->count; it++) {
        if (it->side < 0 && !it->forfeit) {
            const int32_t seconds = max_int(it->party.seconds_here, 1);
            teams[-it->side].points += party_points(&it->party);
            teams[-it->side].seconds += seconds;
            teams[-it->side].longest = max_int(teams[-it->side].longest, seconds);
        }
    }
    for (int seat = 0; seat < roster->count; seat++) {
        struct player *player = &roster->players[seat];
        const int team = max_int(-player->side, 0);
        const int32_t points = scoring_saturate(teams[team].points * teams[team].longest /
                                                max_int(teams[team].seconds, 1));
        if (points != player->party.team_points) {
            player->party.team_points = points;
            seat_set_add(&roster->changed, seat);
        }
    }
}

void party_tally(struct roster *roster)
{
    if (roster->boss == NO_SEAT) {
        tally_teams(roster);
    }
    roster->lead = 0;
    for (int seat = 0; seat < roster->count; seat++) {
        if (seat != roster->boss && !roster->players[seat].forfeit) {
            roster->lead = max_int(roster->lead, party_points(&roster->players[seat].party));
        }
    }
    for (int seat = 0; seat < roster->count; seat++) {
        struct party_player *party = &roster->players[seat].party;
        party->gap = max_int(roster->lead - party_points(party), 0);
        party->widest_gap = roster->boss == NO_SEAT ? max_int(party->widest_gap, party->gap) : 0;
    }
}

int party_leading_rival(const struct roster *roster, int seat)
{
    int leader = NO_SEAT;
    int32_t most = -1;
    for (int other = 0; other < roster->count; other++) {
        const struct player *rival = &roster->players[other];
        if (rival->side != roster->players[seat].side && player_is_here(rival) &&
            party_points(&rival->party) > most) {
            leader = other;
            most = party_points(&rival->party);
        }
    }
    return leader;
}

int32_t party_rate(const struct player *player)
{
    const struct party_player *party = &player->party;
    if (party->seconds_here < RATE_SECONDS_MIN || player->engine.tally.figures.keys == 0) {
        return 0;
    }
    return max_int(rate_over(party, RATE_SECONDS_MIN), 1);
}
