/* Runs a server for real: with a listener, clocks and signals, until it is told to stop. */
#ifndef SERVER_RUNTIME_SERVE_H
#define SERVER_RUNTIME_SERVE_H

#include "server/runtime/options.h"

/* Fails if the server cannot start, or stops with results or an organiser's changes unsaved. */
bool serve(const struct server_options *options, struct failure *why);

#endif
