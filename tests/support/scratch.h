/* Whole files, for tests to set up and look at. A failure fails the test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "common/util/buffer.h"

/* Both write `name` in the test's scratch directory, making its folders, and return its path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t length);

/* A whole file, to be freed with buffer_free(). One that is missing reads as empty. */
struct buffer scratch_load(const char *path);

/* The text of a file, valid until the next call. */
const char *scratch_read(const char *path);

#endif
