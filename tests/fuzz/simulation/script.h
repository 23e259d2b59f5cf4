/* Gives cues to the logbook's stage, and starts and stops its server. */
#ifndef TESTS_FUZZ_SIMULATION_SCRIPT_H
#define TESTS_FUZZ_SIMULATION_SCRIPT_H

#include "tests/fuzz/simulation/logbook.h"

/* `letters` are the stage's options, and must last. With `shows`, each cue and answer is printed.
 */
void script_begin(uint64_t seed, const char *letters, bool shows);
void script_end(void);

/* One cue of stage.h. Write ' for ", so that JSON reads well in C. */
void script_cue(char verb, int guest, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same with a number, or with nothing that matters, for its text. */
void script_do(char verb, int guest, int number);

/* Connects a guest who is not, and returns whether they have been let in. */
bool script_greet(int guest, bool resumes);

/* Stops the server, or kills it after so many more changes to the disk. It starts again, maybe on a
 * full disk at first, and the host asks it for all that it has kept. */
void script_restart(bool kills, int changes, bool starts_full);

/* Mends the disk and frees the jobs. */
void script_calm(void);

#endif
