/* What `list`, `standings` and `tournament` print. docs/commands.md describes the JSON. */
#ifndef CLIENT_COMMANDS_REPORT_H
#define CLIENT_COMMANDS_REPORT_H

#include "common/os/address.h"
#include "protocol/wire/message.h"

/* A server, as a search or a visit found it. */
struct listing {
    const char *name;
    struct address address;
    int32_t ping_us;
    struct maybe people; /* only a search tells */
    int32_t rooms_total;
    const struct room_summary *rooms;
    int32_t room_count;
    bool locked;
};

void report_servers(const struct listing *servers, int count, bool json, struct buffer *out);

/* `source` says whose they are, for the heading. */
void report_standings(const struct reply *standings, const char *source, struct buffer *out);

void report_tournament(const struct reply *reply, const char *source, struct buffer *out);
void report_code(const struct reply *reply, const char *source, struct buffer *out);

#endif
