/* The servers that a fuzzed client can reach. Its links and the servers that it starts are in
 * memory, so it dials nothing and starts no program, whatever is typed at it. */
#ifndef TESTS_FUZZ_SUPPORT_NETWORK_H
#define TESTS_FUZZ_SUPPORT_NETWORK_H

#include "tests/fuzz/support/stage.h"

/* `letters` are the servers' options, and must last until network_close(). With L, every address
 * leads to a real lobby; without, to a server that says only what network_forge() gives it. With A,
 * real ones have an archive. */
void network_open(uv_loop_t *loop, const char *letters);
void network_close(void);

/* The server that the client last connected to, or NULL if that is no real one. */
struct stage *network_stage(void);

/* Carries everything in both directions, until nothing more happens. Returns the bytes that the
 * client was given. */
size_t network_settle(void);

/* These act on the newest link. */
void network_forge(const char *line, size_t length);
void network_cut(void);

/* Changes one value in the next message that comes to the client. */
void network_tamper(uint64_t seed);

#endif
