/* What every target has in place of threads, chance, time and a deep search, so that an input is
 * quick and goes the same way each time. Tokens alone stay random, or the fuzzer would learn them.
 */
#ifndef TESTS_FUZZ_SUPPORT_STAND_INS_H
#define TESTS_FUZZ_SUPPORT_STAND_INS_H

#include <stdbool.h>
#include <uv.h>

/* Call these around each input. Returns the one loop that all inputs share. */
uv_loop_t *stand_ins_begin(void);
void stand_ins_end(void);

/* Does the oldest job that was meant for the thread pool. Returns false if there is none. */
bool stand_ins_run_job(void);

/* Takes any one job half way: its work, or if that is done, its news to the loop. */
void stand_ins_advance_job(int choice);

/* Does the work of every job, and tells the loop of none. */
void stand_ins_work_unheard(void);

bool stand_ins_have_jobs(void);

/* Starts chance afresh from a seed, and has tokens follow it too. */
void stand_ins_seed(uint64_t seed);

/* Moves uv_now() on. After a second or more, every timer that is running fires. */
void stand_ins_pass_time(int milliseconds);

/* Runs the loop once without waiting, and returns how many handles are left on it. */
int stand_ins_turn_loop(void);

#endif
