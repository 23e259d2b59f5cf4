/* Numbers as people read them. */
#ifndef COMMON_FIGURES_H
#define COMMON_FIGURES_H

#include "common/traits.h"
#include "common/util/base.h"

struct words figure_count(int32_t count);               /* 12,400 */
struct words figure_worth(int32_t percent);             /* x2.5 */
struct words figure_group(int32_t group);               /* from 1: A to Z, then AA */
struct words figure_place(int32_t place);               /* 22nd */
struct words figure_clock(int32_t ticks);               /* 1:42 */
struct words figure_stopwatch(int32_t ticks);           /* 1:42.35 */
struct words figure_pps(int32_t pieces, int32_t ticks); /* pieces a second: 2.1 */
struct words figure_apm(int32_t attack, int32_t ticks); /* attack a minute: 48 */

struct words figure_gap(int32_t ticks);                             /* seconds: +1.25, -0.40 */
struct words figure_a_piece(int32_t count, int32_t pieces);         /* 3.25 */
struct words figure_vs(int32_t attack, int32_t dug, int32_t ticks); /* both, in 100 seconds */
struct words figure_pace(int32_t pieces_a_minute);                  /* 1.5 pieces/s */

/* The time left where the mode has a limit, and otherwise the time played. */
struct words figure_round_clock(int32_t goal_ticks, int32_t ticks);

/* What a race is ranked by: a time or a score. */
struct words figure_record(enum mode mode, int32_t value);

#endif
