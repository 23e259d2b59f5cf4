/* Finds Linefall's other programs, which are installed in one folder. */
#ifndef COMMON_OS_PROGRAM_H
#define COMMON_OS_PROGRAM_H

#include "common/os/paths.h"

/* Writes the path of the program `name` beside this one. If it is not there, writes the bare name,
 * for a search of PATH, and returns false. */
bool program_find(const char *name, char path[PATH_SIZE]);

#endif
