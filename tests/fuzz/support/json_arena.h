/* Memory for cJSON that is many times quicker than the sanitizer's own. Nothing is used twice in
 * one input, and all but live blocks is poisoned, so overruns and uses after free are still caught.
 */
#ifndef TESTS_FUZZ_SUPPORT_JSON_ARENA_H
#define TESTS_FUZZ_SUPPORT_JSON_ARENA_H

/* Call before and after each input. Requires that every block has been freed. */
void json_arena_reset(void);

#endif
