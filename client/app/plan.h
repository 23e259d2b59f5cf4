/* What the player wants to do: which server, which room, and in what role. */
#ifndef CLIENT_APP_PLAN_H
#define CLIENT_APP_PLAN_H

#include "client/config/options.h"
#include "common/os/paths.h"
#include "protocol/wire/request.h"

#define PLAN_DEFAULT_ROOM "main"

enum server_kind {
    SERVER_KIND_REMOTE,  /* somebody's server, at `address` */
    SERVER_KIND_HOSTED,  /* one that we start for the LAN */
    SERVER_KIND_PRIVATE, /* one that we start for ourselves */
};

/* What a visit that enters no room is for. */
enum plan_records {
    RECORDS_NONE,
    RECORDS_PROGRESS,
    RECORDS_REPLAYS,
};

struct room_choice {
    char name[NAME_BYTES_MAX + 1]; /* "": none */
    char password[PASSWORD_BYTES_MAX + 1];
    enum role role;
    struct settings_patch settings; /* if the room is new */
};

struct plan {
    enum server_kind server_kind;
    struct address address;
    char password[PASSWORD_BYTES_MAX + 1];
    char server_name[NAME_BYTES_MAX + 1]; /* of a hosted server; "" for its default */
    struct maybe port;                    /* of a hosted server */
    struct maybe ssh_port; /* of a hosted server; its value is kept while that door is shut */
    bool guest;            /* the server is reached through its SSH gateway */
    bool plain;            /* without TLS */
    const struct hosting *hosting;  /* or NULL */
    char replay[PATH_SIZE];         /* the file that a private server plays, or "" */
    struct flag_words offered_bots; /* these two are for any server that we start */
    const char *transcript;
    struct room_choice room;
    enum plan_records records;
    const char *identity, *organiser_key; /* or NULL; they must outlive the session */
    bool projector; /* it gets the overview, and waits for its server for ever */
    bool follows;   /* a projector that the server moves to whichever room is featured */

    /* Done once, on entering the room. */
    struct bot_order bots[2]; /* unused ones are zeroed; a name must outlive the session */
    bool ready;
    bool then_watch; /* give the seat up again, and leave the room to the bots */
};

/* To join or watch at the options' address, or to host. */
struct plan plan_from_options(const struct options *options, enum server_kind server_kind);

/* The role in which it enters a room unless told otherwise. */
enum role plan_usual_role(const struct plan *plan);

/* Whether its seat's token belongs on disk. The server itself knows an SSH guest again. */
bool plan_keeps_seat(const struct plan *plan);

/* Such a host must give the same --data-dir on joining, to be in charge again. */
bool plan_hosts_with_data_dir(const struct plan *plan);

/* `goal` is 0 for the usual one. */
struct plan plan_solo(enum solo_game game, int32_t goal);
struct plan plan_practice(const struct settings *settings);
struct plan plan_bots(struct bot_order bots, const struct settings *settings);

/* A `short_round` is one-sided, so that it ends within a minute. */
struct plan plan_demo(bool short_round);

bool plan_replay(struct plan *plan, const char *path, struct failure *why);

#endif
