/* Mutations that keep lines whole and JSON well formed. libFuzzer sees no coverage inside cJSON, so
 * by itself it would spend most of its time on text that does not parse. A target whose input is
 * cues describes them, and new ones are then made up too. */
#ifndef TESTS_FUZZ_SUPPORT_MUTATOR_H
#define TESTS_FUZZ_SUPPORT_MUTATOR_H

#include "protocol/schema/schema.h"

/* A cue's text is a message of the `forms`, or one of the `words`, or else a number up to `max`. */
struct cue_form {
    char verb; /* 0 ends a table */
    int weight;
    const struct message_table *(*forms)(void);
    const char *const *words;
    int max;
    const char *digits; /* NULL: 0 to 5 */
};

/* Adds a table. Doing so again is harmless. */
void mutator_learn(const struct cue_form *table);

#endif
