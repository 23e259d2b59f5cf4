#include "server/ssh/report.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/os/handover.h"

static struct sockaddr_un next_server = {.sun_family = AF_UNIX};

void report_set_return_path(const char *path)
{
    COPY_TEXT(next_server.sun_path, path);
}

/* Once the server has gone, reports are for the next, if there is one. */
static void send_report(const struct gateway_report *report, int descriptor)
{
    if (!handover_send(GATEWAY_REPORTS, report, sizeof *report, descriptor)) {
        const int fresh = socket(AF_UNIX, SOCK_DGRAM, 0);
        if (connect(fresh, (const struct sockaddr *)&next_server, sizeof next_server) == 0) {
            handover_send(fresh, report, sizeof *report, descriptor);
        }
        close(fresh);
    }
}

void report_ready(const char *host_key)
{
    struct gateway_report report = {.type = GATEWAY_READY};
    COPY_TEXT(report.key, host_key);
    send_report(&report, -1);
}

void report_text(enum gateway_report_type type, const char *text)
{
    struct gateway_report report = {.type = type};
    COPY_TEXT(report.text, text);
    send_report(&report, -1);
}

void report_link(int link, const char *host, const char *key)
{
    struct gateway_report report = {.type = GATEWAY_LINK};
    COPY_TEXT(report.host, host);
    COPY_TEXT(report.key, key);
    send_report(&report, link);
}
