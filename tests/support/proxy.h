/* A bad network on loopback: a TCP proxy, on a thread of its own, that can delay, stall and cut.
 * It runs until the test ends. */
#ifndef TESTS_SUPPORT_PROXY_H
#define TESTS_SUPPORT_PROXY_H

#include <stdbool.h>

struct proxy;

struct proxy *proxy_start(int server_port);

int proxy_port(const struct proxy *proxy);

/* "127.0.0.1:PORT" */
const char *proxy_address(const struct proxy *proxy);

/* Holds each byte this long, in each direction. */
void proxy_delay(struct proxy *proxy, int milliseconds);

/* Varies that delay evenly by up to this much either way. Bytes keep their order. */
void proxy_jitter(struct proxy *proxy, int milliseconds);

/* While stalled, nothing passes either way and nothing is lost. */
void proxy_stall(struct proxy *proxy, bool stalled);

/* While cut, every link is closed, and new ones are closed as they come. */
void proxy_cut(struct proxy *proxy, bool cut);

/* New links go to this port instead. */
void proxy_redirect(struct proxy *proxy, int server_port);

/* Whether this text has passed either way, in the first 64 KiB. */
bool proxy_has_carried(struct proxy *proxy, const char *text);

#endif
