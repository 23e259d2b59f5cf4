#include "client/net/lookup.h"

#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

struct lookup {
    struct address address;
    lookup_callback *callback;
    void *context;
    uv_async_t answered;

    uv_mutex_t mutex; /* guards the rest */
    int users;        /* the loop and the thread; the last to let go frees it */
    bool abandoned;
    int status;
    struct addrinfo *addresses;
};

static void let_go(struct lookup *lookup)
{
    uv_mutex_lock(&lookup->mutex);
    const bool last = --lookup->users == 0;
    uv_mutex_unlock(&lookup->mutex);
    if (last) {
        uv_freeaddrinfo(lookup->addresses);
        uv_mutex_destroy(&lookup->mutex);
        free(lookup);
    }
}

static void post_answer(struct lookup *lookup, int status, struct addrinfo *addresses)
{
    uv_mutex_lock(&lookup->mutex);
    lookup->status = status;
    lookup->addresses = addresses;
    if (!lookup->abandoned) {
        uv_async_send(&lookup->answered);
    }
    uv_mutex_unlock(&lookup->mutex);
    let_go(lookup);
}

/* A loop of the thread's own lets libuv encode international names and translate errors. */
static void *look_up(void *argument)
{
    struct lookup *lookup = argument;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    uv_loop_t loop;
    uv_getaddrinfo_t request = {0};
    int status = uv_loop_init(&loop);
    if (status == 0) {
        status = uv_getaddrinfo(&loop, &request, NULL, lookup->address.host,
                                FORMAT("%d", lookup->address.port), &hints);
        uv_loop_close(&loop);
    }
    post_answer(lookup, status, request.addrinfo);
    return NULL;
}

static void on_answered(uv_async_t *handle)
{
    struct lookup *lookup = CONTAINER_OF(handle, struct lookup, answered);
    uv_mutex_lock(&lookup->mutex);
    const int status = lookup->status;
    struct addrinfo *addresses = lookup->addresses;
    lookup->addresses = NULL;
    uv_mutex_unlock(&lookup->mutex);
    lookup_abandon(lookup);
    lookup->callback(lookup->context, status, addresses);
}

/* The thread starts with every signal blocked, so that they all go to the loop's. */
static int start_thread(struct lookup *lookup)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, look_up, lookup);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error == 0) {
        pthread_detach(thread);
    }
    return error;
}

struct lookup *lookup_start(uv_loop_t *loop, const struct address *address,
                            lookup_callback *callback, void *context)
{
    struct lookup *lookup = must_alloc(1, sizeof *lookup);
    *lookup =
        (struct lookup){.address = *address, .callback = callback, .context = context, .users = 2};
    uv_mutex_init(&lookup->mutex);
    uv_async_init(loop, &lookup->answered, on_answered);
    const int error = start_thread(lookup);
    if (error != 0) {
        lookup->users = 1;
        lookup->status = uv_translate_sys_error(error);
        uv_async_send(&lookup->answered);
    }
    return lookup;
}

static void on_closed(uv_handle_t *handle)
{
    let_go(CONTAINER_OF(handle, struct lookup, answered));
}

void lookup_abandon(struct lookup *lookup)
{
    uv_mutex_lock(&lookup->mutex);
    lookup->abandoned = true;
    uv_mutex_unlock(&lookup->mutex);
    uv_close((uv_handle_t *)&lookup->answered, on_closed);
}
