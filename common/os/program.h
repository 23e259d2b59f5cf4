/* Finds Linefall's other programs, which are installed in one folder. */
#ifndef COMMON_OS_PROGRAM_H
#define COMMON_OS_PROGRAM_H

#include "common/os/paths.h"

/* The path of the program `name` beside this one, or else the bare name, for a search of PATH. */
struct path program_find(const char *name);

#endif
