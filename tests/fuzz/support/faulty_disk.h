/* A disk that fills up, or stops for good as a kill would leave it. It stands in for the calls by
 * which the product and SQLite change files, and works until it is told otherwise. */
#ifndef TESTS_FUZZ_SUPPORT_FAULTY_DISK_H
#define TESTS_FUZZ_SUPPORT_FAULTY_DISK_H

#include <stdint.h>

/* After so many more writes, one is cut in half and the rest fail. */
void faulty_disk_fill_after(int writes);

/* The same, but files cannot be made, renamed or deleted either, and those count too. */
void faulty_disk_die_after(int calls);

void faulty_disk_mend(void);

/* How many changes have been made, ever. */
int64_t faulty_disk_changes(void);

#endif
