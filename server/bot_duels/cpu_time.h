/* Processor time used so far, in seconds. */
#ifndef SERVER_BOT_DUELS_CPU_TIME_H
#define SERVER_BOT_DUELS_CPU_TIME_H

#include <stdbool.h>

double cpu_time_of_thread(void);

/* Of the processes in a group, and of the children that they have waited for. Returns false if the
 * group is gone, or the system has no /proc like Linux's. */
bool cpu_time_of_group(int group, double *seconds);

#endif
