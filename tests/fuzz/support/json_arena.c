#include "tests/fuzz/support/json_arena.h"

#include <cJSON.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>

#include "tests/fuzz/support/fuzz.h"

enum {
    ARENA_BYTES = 4 * 1024 * 1024, /* beyond it, blocks come from the heap */
    GAP = 16,                      /* in front of each block, and it holds the block's size */
};

static _Alignas(GAP) char arena[ARENA_BYTES];
static size_t used;
static int live;

__attribute__((no_sanitize_address)) static void *allocate(size_t size)
{
    const size_t taken = GAP + (size + GAP - 1) / GAP * GAP;
    if (taken + GAP > ARENA_BYTES - used) {
        return malloc(size);
    }
    size_t *head = (size_t *)(arena + used);
    *head = size;
    used += taken;
    live++;
    ASAN_UNPOISON_MEMORY_REGION((char *)head + GAP, size);
    return (char *)head + GAP;
}

__attribute__((no_sanitize_address)) static void release(void *block)
{
    if ((uintptr_t)block - (uintptr_t)arena >= ARENA_BYTES) {
        free(block);
        return;
    }
    size_t *head = (size_t *)((char *)block - GAP);
    FUZZ_REQUIRE(*head != SIZE_MAX, "a part of a JSON tree was freed twice");
    ASAN_POISON_MEMORY_REGION(block, *head);
    *head = SIZE_MAX;
    live--;
}

void json_arena_reset(void)
{
    static bool installed;
    if (!installed) {
        ASAN_POISON_MEMORY_REGION(arena, sizeof arena);
        cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
        installed = true;
    }
    FUZZ_REQUIRE(live == 0, "%d parts of JSON trees were never freed", live);
    used = 0;
}
