#include "common/util/out_of_memory.h"

#include <stdio.h>
#include <stdlib.h>

static void (*preparation)(void);

void out_of_memory(void)
{
    if (preparation) {
        preparation();
    }
    fputs("linefall: out of memory\n", stderr);
    _Exit(EXIT_FAILURE); /* other threads may still use what exit() would take down */
}

void out_of_memory_prepare_with(void (*prepare)(void))
{
    preparation = prepare;
}
