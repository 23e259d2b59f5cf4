/* How a program ends when an allocation fails. */
#ifndef COMMON_UTIL_OUT_OF_MEMORY_H
#define COMMON_UTIL_OUT_OF_MEMORY_H

/* Says so on standard error, and exits with status 1. Any thread may call it. */
_Noreturn void out_of_memory(void);

/* Has it first call `prepare`, which makes standard error fit to be read. */
void out_of_memory_prepare_with(void (*prepare)(void));

#endif
