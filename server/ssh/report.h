/* The gateway's reports to the server, which keeps the log. */
#ifndef SERVER_SSH_REPORT_H
#define SERVER_SSH_REPORT_H

#include "server/support/gateway.h"

/* Where a later server would listen for them, or "". */
void report_set_return_path(const char *path);

void report_ready(const char *host_key);
void report_text(enum gateway_report_type type, const char *text);
#define report_note(...) report_text(GATEWAY_NOTE, FORMAT(__VA_ARGS__))
#define report_problem(...) report_text(GATEWAY_PROBLEM, FORMAT(__VA_ARGS__))

/* Gives the server a copy of `link`. `key` is "" for a guest who has shown none. */
void report_link(int link, const char *host, const char *key);

#endif
