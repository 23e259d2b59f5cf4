#include "common/help.h"

enum {
    GAP_CLOSED = 97, /* percent, so that the better player keeps an edge */
    STEP_PARTS = 3,  /* a round moves a form by one part of the way */
    FALL_PARTS = 12, /* and lowers it by at most one of these, so that throwing one gains little */
    RISE_PERCENT = 88,   /* of a round's rate, below which a form never stays */
    LEAP_PERCENT = 110,  /* or after a leap to twice the form, as from holding back */
    SO_FAR_PERCENT = 70, /* of the rate so far in a round, likewise */
    ATTACK_MAX = 400,
    ROW_TIME_MAX = 250,
    ROW_TIME_PARTS = 4,
};

int32_t help_learn(int32_t form, int32_t rate)
{
    rate = min_int(rate, FORM_MAX);
    if (form == 0 || rate == 0) {
        return max_int(form, rate);
    }
    const int percent = rate > 2 * form ? LEAP_PERCENT : RISE_PERCENT;
    const int32_t least =
        max_int(form - form / FALL_PARTS, min_int(rate * percent / 100, FORM_MAX));
    return max_int(form + (rate - form) / STEP_PARTS, least);
}

int32_t help_aim(const struct settings *settings, int32_t best)
{
    if (!settings_give_help(settings)) {
        return 0;
    }
    return mode_table[settings->mode].has_boss ? boss_table[settings->difficulty].par : best;
}

int32_t help_worth(int32_t aim, int32_t form, int32_t rate)
{
    const int32_t now = max_int(form, min_int(rate, FORM_MAX) * SO_FAR_PERCENT / 100);
    if (form == 0 || now >= aim) {
        return WORTH_USUAL;
    }
    return min_int(WORTH_USUAL + (aim - now) * GAP_CLOSED / now, WORTH_MAX);
}

struct help help_of(int32_t worth)
{
    return (struct help){
        .attack = min_int(worth, ATTACK_MAX),
        .garbage = 100 * WORTH_USUAL / worth,
        .row_time = min_int(100 + (worth - WORTH_USUAL) / ROW_TIME_PARTS, ROW_TIME_MAX),
    };
}
