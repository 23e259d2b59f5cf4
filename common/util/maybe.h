/* A number that may be absent, for where 0 is a value in its own right. A zeroed one is absent. */
#ifndef COMMON_UTIL_MAYBE_H
#define COMMON_UTIL_MAYBE_H

#include <stdbool.h>
#include <stdint.h>

struct maybe {
    bool given;
    int32_t value;
};

#define SOME(number) ((struct maybe){.given = true, .value = (number)})

#endif
