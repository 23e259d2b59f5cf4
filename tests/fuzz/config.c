/* config.json. A file that loads must keep its meaning when it is saved, and one that does not must
 * get a complaint that is safe to show. */
#include <stdio.h>
#include <string.h>

#include "client/config/config_file.h"
#include "tests/fuzz/support/fuzz.h"

#define PATH "config.json"

static bool are_equal(const struct config *a, const struct config *b)
{
    bool equal = strcmp(a->name, b->name) == 0 && strcmp(a->language, b->language) == 0 &&
                 memcmp(&a->bindings, &b->bindings, sizeof a->bindings) == 0;
    for (enum config_id id = CONFIG_LANGUAGE + 1; id < CONFIG_COUNT; id++) {
        equal &= config_get(a, id) == config_get(b, id);
    }
    return equal;
}

static void check_saving(const struct config *config)
{
    struct config again;
    struct failure why;
    FUZZ_REQUIRE(config_file_save(PATH, config, &why) && config_file_load(PATH, &again, &why), "%s",
                 why.text);
    FUZZ_REQUIRE(are_equal(config, &again), "saving changed the config");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_enter_scratch();
    FILE *file = fopen(PATH, "wb");
    FUZZ_REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write");
    struct config config;
    struct failure why;
    if (config_file_load(PATH, &config, &why)) {
        fuzz_require_safe(config.name);
        check_saving(&config);
    } else {
        const struct config defaults = config_default();
        fuzz_require_safe(why.text);
        FUZZ_REQUIRE(are_equal(&config, &defaults), "a refused file left its mark");
    }
    fuzz_leave_scratch();
    return 0;
}
