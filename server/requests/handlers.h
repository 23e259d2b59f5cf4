/* The handlers in dispatch.c's table. Each is called only when its sender has what its row
 * needs. One that refuses sends the error itself, and changes nothing. */
#ifndef SERVER_REQUESTS_HANDLERS_H
#define SERVER_REQUESTS_HANDLERS_H

#include "protocol/wire/message.h"
#include "server/records/query.h"
#include "server/requests/services.h"

struct call {
    const struct services *services;
    struct peer *peer;
    struct person *person; /* NULL in `hello` */
    struct room *room;     /* the sender's, their side board's, or one that is named; or NULL */
    struct member *member; /* the sender's place in that room, or NULL */
    const struct request *request;
    const char *line;
};

/* hello.c: getting on to the server. After PASSWORD_POSTPONED, the line will be handled again. */
enum password_check call_check_password(const struct call *call, struct padlock *lock,
                                        const char *attempt);
void handle_hello(const struct call *call);

/* entry.c: finding rooms, and getting into them */
void handle_ping(const struct call *call);
void handle_list_rooms(const struct call *call);
void handle_join(const struct call *call);
void handle_leave(const struct call *call);
void handle_warm_up(const struct call *call);
void handle_overview(const struct call *call);

/* member.c: what anyone in a room may do */
void handle_input(const struct call *call);
void handle_seen(const struct call *call);
void handle_target(const struct call *call);
void handle_watch(const struct call *call);
void handle_ready(const struct call *call);
void handle_chat(const struct call *call);
void handle_seat(const struct call *call);
void handle_playback(const struct call *call);

/* owner.c: running a room. The organiser may do all that its owner may. */
bool call_is_from_owner(const struct call *call);
void handle_configure(const struct call *call);
void handle_start(const struct call *call);
void handle_abort(const struct call *call);
void handle_pause(const struct call *call);
void handle_kick(const struct call *call);
void handle_arrange_teams(const struct call *call);

/* practice.c. The first refuses settings whose board has no room for a piece. */
bool call_check_start(const struct call *call, const struct settings *settings);
void handle_play_on(const struct call *call);
void handle_undo(const struct call *call);
void handle_hint(const struct call *call);
void handle_get_fumen(const struct call *call);

/* bots.c */
void handle_add_bot(const struct call *call);
void handle_remove_bots(const struct call *call);

/* archive.c. The first passes a question to the disk, whose answer is sent when it comes. */
void call_ask_archive(const struct call *call, const struct query *question);
void handle_review(const struct call *call);
void handle_list_standings(const struct call *call);
void handle_list_replays(const struct call *call);
void handle_get_history(const struct call *call);
void handle_get_replay(const struct call *call);
void handle_remove_name(const struct call *call);

/* form.c */
void handle_form(const struct call *call);

/* organiser.c */
void handle_get_organiser(const struct call *call);
void handle_announce(const struct call *call);
void handle_mute(const struct call *call);
void handle_ban(const struct call *call);
void handle_unban(const struct call *call);
void handle_hold(const struct call *call);
void handle_hide_chat(const struct call *call);
void handle_keep_room(const struct call *call);
void handle_release_name(const struct call *call);
void handle_stop_server(const struct call *call);

/* tournament.c */
void handle_get_tournament(const struct call *call);
void handle_tournament_create(const struct call *call);
void handle_tournament_enter(const struct call *call);
void handle_tournament_add_bots(const struct call *call);
void handle_tournament_remove(const struct call *call);
void handle_tournament_start(const struct call *call);
void handle_tournament_report(const struct call *call);
void handle_tournament_cancel(const struct call *call);

#endif
