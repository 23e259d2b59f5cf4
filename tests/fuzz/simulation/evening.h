/* Makes up an evening from a seed, and plays it. A broken invariant ends the process. */
#ifndef TESTS_FUZZ_SIMULATION_EVENING_H
#define TESTS_FUZZ_SIMULATION_EVENING_H

#include <stdbool.h>
#include <stdint.h>

void evening_play(uint64_t seed, bool shows);

#endif
