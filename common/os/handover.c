#include "common/os/handover.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

/* CMSG_SPACE() is not a constant everywhere. This is room enough for it. */
union attachment {
    struct cmsghdr alignment;
    char bytes[64];
};

bool handover_send(int socket, const void *bytes, size_t length, int descriptor)
{
    union attachment attachment = {.bytes = {0}};
    struct iovec part = {.iov_len = length};
    memcpy(&part.iov_base, &bytes, sizeof bytes); /* sendmsg() only reads it, but lacks the const */
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
    if (descriptor >= 0) {
        message.msg_control = attachment.bytes;
        message.msg_controllen = CMSG_SPACE(sizeof descriptor);
        struct cmsghdr *header = CMSG_FIRSTHDR(&message);
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        header->cmsg_len = CMSG_LEN(sizeof descriptor);
        memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    }
    return sendmsg(socket, &message, 0) == (ssize_t)length;
}

/* Closes any but the first, so that a sender cannot use up our descriptors. */
static int first_descriptor(struct cmsghdr *header)
{
    const size_t count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    int first = -1;
    for (size_t i = 0; i < count; i++) {
        int descriptor = -1;
        memcpy(&descriptor, CMSG_DATA(header) + i * sizeof descriptor, sizeof descriptor);
        if (i == 0) {
            first = descriptor;
            fcntl(first, F_SETFD, FD_CLOEXEC);
        } else {
            close(descriptor);
        }
    }
    return first;
}

ssize_t handover_receive(int socket, void *bytes, size_t size, int *descriptor)
{
    union attachment attachment;
    struct iovec part = {.iov_base = bytes, .iov_len = size};
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = attachment.bytes,
                             .msg_controllen = sizeof attachment.bytes};
    const ssize_t length = recvmsg(socket, &message, 0);
    struct cmsghdr *header = length >= 0 ? CMSG_FIRSTHDR(&message) : NULL;
    const bool attached =
        header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS;
    *descriptor = attached ? first_descriptor(header) : -1;
    return length;
}
