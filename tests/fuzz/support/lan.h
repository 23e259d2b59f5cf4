/* A LAN search with no socket: its probes go nowhere, and its answers come from here. */
#ifndef TESTS_FUZZ_SUPPORT_LAN_H
#define TESTS_FUZZ_SUPPORT_LAN_H

#include <stddef.h>
#include <uv.h>

/* If the packet is an answer, any search on the loop gets it in reply to its last probe. */
void lan_answer(uv_loop_t *loop, const char *packet, size_t length);

#endif
