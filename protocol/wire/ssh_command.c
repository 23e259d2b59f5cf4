#include "protocol/wire/ssh_command.h"

#include <string.h>

/* People will copy it into a shell, so the host ends at any character that a host cannot have. */
struct words ssh_command(const char *address, int32_t ssh_port)
{
    static const char in_ipv6[] = "0123456789abcdefABCDEF:.";
    static const char in_name[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_";
    const bool bracketed = address[0] == '[';
    const char *host = bracketed ? address + 1 : address;
    const int length = (int)strspn(host, bracketed ? in_ipv6 : in_name);
    return words_of("ssh -p %d NAME@%.*s", ssh_port, length, host);
}
