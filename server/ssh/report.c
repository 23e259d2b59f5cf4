#include "server/ssh/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/os/handover.h"

/* This fails only when the server has gone, which the lifeline tells. */
static void send_report(const struct gateway_report *report, int descriptor)
{
    handover_send(GATEWAY_REPORTS, report, sizeof *report, descriptor);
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
