#include "server/ssh/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/os/handover.h"

static struct sockaddr_un next_server = {.sun_family = AF_UNIX};

void report_set_return_path(const char *path)
{
    snprintf(next_server.sun_path, sizeof next_server.sun_path, "%s", path);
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
    snprintf(report.key, sizeof report.key, "%s", host_key);
    send_report(&report, -1);
}

void report_note(const char *format, ...)
{
    struct gateway_report report = {.type = GATEWAY_NOTE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report.text, sizeof report.text, format, arguments);
    va_end(arguments);
    send_report(&report, -1);
}

void report_problem(const struct failure *why)
{
    struct gateway_report report = {.type = GATEWAY_PROBLEM};
    snprintf(report.text, sizeof report.text, "%s", why->text);
    send_report(&report, -1);
}

void report_link(int link, const char *host, const char *key)
{
    struct gateway_report report = {.type = GATEWAY_LINK};
    snprintf(report.host, sizeof report.host, "%s", host);
    snprintf(report.key, sizeof report.key, "%s", key);
    send_report(&report, link);
}
