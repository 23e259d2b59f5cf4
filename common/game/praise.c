#include "common/game/praise.h"

#include "common/game/party.h"

enum {
    FORM_COMPARED_MIN = 20, /* a line a minute */
};

static int32_t comeback(const struct player *player)
{
    return player->party.widest_gap - player->party.gap;
}

static int32_t rescues(const struct player *player)
{
    return player->party.rescues;
}

static int32_t burials(const struct player *player)
{
    return player->knockouts;
}

static int32_t lines(const struct player *player)
{
    return player->engine.lines;
}

static int32_t pieces(const struct player *player)
{
    return player->engine.pieces;
}

static int32_t quads(const struct player *player)
{
    return player->engine.tally.figures.quads;
}

static int32_t dug(const struct player *player)
{
    return player->engine.tally.dug;
}

static int32_t percent_over_form(const struct player *player)
{
    const int32_t form = player->party.form;
    return form >= FORM_COMPARED_MIN
               ? scoring_saturate(((int64_t)party_rate(player) - form) * 100 / form)
               : 0;
}

static int32_t lines_unburied(const struct player *player)
{
    return player->engine.wipes == 0 && !player->forfeit ? lines(player) : 0;
}

/* Each player gets the first that is true of them. */
static const struct {
    int32_t (*measure)(const struct player *player);
    enum sentence sentence;
    int32_t least;
    bool is_for_best; /* nobody else may have more */
} honours[] = {
    {comeback, SAY_praise_comeback, 50, true},
    {rescues, SAY_praise_most_rescues, 2, true},
    {lines, SAY_praise_most_lines, 2, true},
    {burials, SAY_praise_most_burials, 2, true},
    {dug, SAY_praise_most_dug, 2, true},
    {percent_over_form, SAY_praise_improved, 10, false},
    {rescues, SAY_praise_rescues, 2, false},
    {quads, SAY_praise_quads, 2, false},
    {lines_unburied, SAY_praise_unburied, 2, false},
    {lines, SAY_praise_lines, 1, false},
    {pieces, SAY_praise_pieces, 2, false},
    {pieces, SAY_praise_joined, 0, false},
};

void praise_players(const struct roster *roster, struct praise praises[ROOM_PLAYERS_MAX])
{
    for (int i = COUNT_OF(honours) - 1; i >= 0; i--) {
        int32_t least = honours[i].least;
        for (int seat = 0; honours[i].is_for_best && seat < roster->count; seat++) {
            if (seat != roster->boss) {
                least = max_int(least, honours[i].measure(&roster->players[seat]));
            }
        }
        for (int seat = 0; seat < roster->count; seat++) {
            const int32_t value = honours[i].measure(&roster->players[seat]);
            if (seat != roster->boss && value >= least) {
                praises[seat] = (struct praise){honours[i].sentence, value};
            }
        }
    }
}
