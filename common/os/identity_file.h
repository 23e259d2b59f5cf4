/* Where this user's identity is kept: apart from the data directory, which a club hands around. */
#ifndef COMMON_OS_IDENTITY_FILE_H
#define COMMON_OS_IDENTITY_FILE_H

#include "common/os/paths.h"

/* Gives its path, having first moved it out of the data directory if it is still there. It blocks,
 * and gives "" when the environment names no home. */
struct path identity_file_locate(void);

#endif
