#include "server/net/network.h"

#include <uv.h>

#include "common/util/hash.h"

/* By the first 16 bits of an address. */
static const struct range {
    int family;
    unsigned start, mask;
} private_ranges[] = {
    {AF_INET, 0x0A00, 0xFF00},  /* 10/8 */
    {AF_INET, 0x6440, 0xFFC0},  /* 100.64/10 */
    {AF_INET, 0x7F00, 0xFF00},  /* 127/8 */
    {AF_INET, 0xA9FE, 0xFFFF},  /* 169.254/16 */
    {AF_INET, 0xAC10, 0xFFF0},  /* 172.16/12 */
    {AF_INET, 0xC0A8, 0xFFFF},  /* 192.168/16 */
    {AF_INET6, 0x0000, 0xFFFF}, /* ::1 */
    {AF_INET6, 0xFC00, 0xFE00}, /* fc00::/7 */
    {AF_INET6, 0xFE80, 0xFFC0}, /* fe80::/10 */
};

uint64_t network_of(const char *host, bool faces_internet)
{
    uint8_t bytes[sizeof(struct in6_addr)] = {0};
    const int family = uv_inet_pton(AF_INET, host, bytes) == 0 ? AF_INET : AF_INET6;
    if (family == AF_INET6 && uv_inet_pton(AF_INET6, host, bytes) != 0) {
        return 0;
    }
    const unsigned start = (unsigned)bytes[0] << 8 | bytes[1];
    for (int i = 0; i < COUNT_OF(private_ranges) && !faces_internet; i++) {
        const struct range *range = &private_ranges[i];
        if (range->family == family && (start & range->mask) == range->start) {
            return 0;
        }
    }
    uint64_t digest = hash_number(HASH_START, (uint64_t)family);
    for (size_t i = 0; i < sizeof bytes / 2; i++) {
        digest = hash_number(digest, bytes[i]);
    }
    return digest | 1;
}
