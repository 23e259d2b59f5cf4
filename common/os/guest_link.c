#include "common/os/guest_link.h"

#include <unistd.h>
#include <uv.h>

#include "common/os/handover.h"

int guest_link_open(void)
{
    int ends[2];
    const int status = uv_socketpair(SOCK_STREAM, 0, ends, 0, 0);
    if (status < 0) {
        return status;
    }
    const bool sent = handover_send(GUEST_LINK_GATEWAY, "L", 1, ends[1]);
    close(ends[1]);
    if (!sent) {
        close(ends[0]);
        return UV_ECONNREFUSED;
    }
    return ends[0];
}

static bool is_stream_socket(int descriptor)
{
    int type = 0;
    socklen_t size = sizeof type;
    return getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &type, &size) == 0 && type == SOCK_STREAM;
}

int guest_link_accept(int client)
{
    char byte = 0;
    int link = -1;
    handover_receive(client, &byte, 1, &link);
    if (link >= 0 && !is_stream_socket(link)) {
        close(link);
        return -1;
    }
    return link;
}
