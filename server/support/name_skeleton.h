/* Players' names as the eye reads them, so that nobody is invisible or can pass for another. */
#ifndef SERVER_SUPPORT_NAME_SKELETON_H
#define SERVER_SUPPORT_NAME_SKELETON_H

#include "common/name.h"

/* A form in which names that look alike are equal: without letter case, styled letters, invisible
 * characters or spare spaces, and with one letter for those that share a shape. */
struct words name_skeleton_of(const char *name);

/* A digest of that form. Never 0. */
uint64_t name_skeleton_hash(const char *name);

/* Checks a name that a newcomer asks for, and writes it without spare spaces. */
bool name_skeleton_admit(const char *asked, char name[NAME_BYTES_MAX + 1], struct failure *why);

#endif
