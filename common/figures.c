#include "common/figures.h"
#include "common/language.h"
#include "common/limits.h"

#include <stdlib.h>

struct words figure_count(int32_t count)
{
    int32_t scale = 1;
    while (count / scale >= 1000) {
        scale *= 1000;
    }
    struct words figure = words_of("%d", count / scale);
    for (scale /= 1000; scale > 0; scale /= 1000) {
        figure = words_of("%s,%03d", figure.text, count / scale % 1000);
    }
    return figure;
}

struct words figure_worth(int32_t percent)
{
    const int32_t tenths = percent / 10 + (percent % 10 > 0); /* so that no help reads as none */
    return words_of("x%d.%d", tenths / 10, tenths % 10);
}

struct words figure_group(int32_t group)
{
    const int letters = 'Z' - 'A' + 1;
    const int last = 'A' + (group - 1) % letters;
    return group > letters ? words_of("%c%c", 'A' + (group - 1) / letters - 1, last)
                           : words_of("%c", last);
}

struct words figure_place(int32_t place)
{
    static const char *const endings[] = {N_("{0}th"), N_("{0}st"), N_("{0}nd"), N_("{0}rd")};
    const int last = place % 10;
    const bool plain = last < 0 || last > 3 || place % 100 / 10 == 1;
    return tr_words(endings[plain ? 0 : last], NUMBER(place));
}

struct words figure_clock(int32_t ticks)
{
    const int32_t seconds = ticks / TICKS_PER_SECOND;
    return words_of("%d:%02d", seconds / 60, seconds % 60);
}

struct words figure_round_clock(int32_t goal_ticks, int32_t ticks)
{
    const int32_t left = max_int(goal_ticks - ticks, 0);
    return figure_clock(goal_ticks > 0 ? left + TICKS_PER_SECOND - 1 : ticks);
}

struct words figure_stopwatch(int32_t ticks)
{
    return words_of("%s.%02d", figure_clock(ticks).text,
                    ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
}

/* Under a second counts as a whole one, so that a rate does not open with a wild value. */
static long long rate(long long count, int32_t ticks, int seconds)
{
    const long long span = max_int(ticks, TICKS_PER_SECOND);
    return (count * seconds * TICKS_PER_SECOND + span / 2) / span;
}

struct words figure_pps(int32_t pieces, int32_t ticks)
{
    const long long tenths = rate(pieces, ticks, 10);
    return words_of("%lld.%lld", tenths / 10, tenths % 10);
}

struct words figure_apm(int32_t attack, int32_t ticks)
{
    return words_of("%lld", rate(attack, ticks, 60));
}

struct words figure_vs(int32_t attack, int32_t dug, int32_t ticks)
{
    return words_of("%lld", rate((long long)attack + dug, ticks, 100));
}

struct words figure_pace(int32_t pieces_a_minute)
{
    return tr_words("{0} pieces/s", figure_pps(pieces_a_minute, 60 * TICKS_PER_SECOND).text);
}

struct words figure_gap(int32_t ticks)
{
    const long long hundredths = llabs(ticks) * 100 / TICKS_PER_SECOND;
    return words_of("%c%lld.%02lld", ticks < 0 ? '-' : '+', hundredths / 100, hundredths % 100);
}

struct words figure_a_piece(int32_t count, int32_t pieces)
{
    const long long hundredths = (100LL * count + pieces / 2) / max_int(pieces, 1);
    return words_of("%lld.%02lld", hundredths / 100, hundredths % 100);
}

struct words figure_record(enum mode mode, int32_t value)
{
    return mode_table[mode].ranked_by_time ? figure_stopwatch(value) : figure_count(value);
}
