/* Requests that the disk answers. Each needs NEED_IN_ORDER in the table of rules, so that a
 * connection has at most one under way. */
#include "server/requests/handlers.h"

#include <stdlib.h>

#include "common/util/text.h"
#include "server/archive/data_files.h"
#include "server/export/export.h"
#include "server/net/peer_wait.h"
#include "server/records/query.h"
#include "server/records/standings.h"
#include "server/room/side_board.h"

struct asked {
    struct query query;
    struct peer_wait wait;
    const struct services *services;
    struct request request; /* without its texts */
};

static void on_answered(struct query *query, const struct buffer *answer, const struct failure *why)
{
    struct asked *asked = CONTAINER_OF(query, struct asked, query);
    if (why) {
        peer_refuse_wait(&asked->wait, PHRASE(unavailable, why->text));
    } else {
        peer_answer_wait(&asked->wait, answer);
    }
    free(asked);
}

static void on_removed(struct query *query, const struct buffer *answer, const struct failure *why)
{
    (void)answer;
    struct asked *asked = CONTAINER_OF(query, struct asked, query);
    if (!why && query->removal == REMOVED_NOTHING) {
        peer_refuse_wait(&asked->wait, PHRASE(name_not_recorded, query->name));
        free(asked);
        return;
    }
    if (!why && query->removal == REMOVED_WITH_OWNER) {
        standings_forget(query->archive, query->name);
        keyrings_drop(&asked->services->organiser->keyrings, query->name);
    }
    struct buffer report = {0};
    if (asked->wait.peer) {
        organiser_report(asked->services->organiser, &report);
    }
    on_answered(query, &report, why);
    buffer_free(&report);
}

static uint64_t key_of(const struct call *call)
{
    return call->room ? room_archive_key(call->room) : OPEN_ROOM;
}

void call_ask_archive(const struct call *call, const struct query *question)
{
    struct archive *archive = call->services->archive;
    if (!archive) {
        *call->refusal = PHRASE(no_archive);
        return;
    }
    struct failure why;
    struct asked *asked = must_alloc(1, sizeof *asked);
    asked->query = *question;
    asked->query.answered = question->answered ? question->answered : on_answered;
    asked->services = call->services;
    asked->request = *call->request;
    if (query_ask(archive, &asked->query, &why)) {
        peer_begin_timed_wait(call->peer, &asked->wait);
    } else {
        *call->refusal = PHRASE(unavailable, why.text);
        free(asked);
    }
}

void handle_list_standings(const struct call *call)
{
    call_ask_archive(call, &(struct query){.type = QUERY_STANDINGS});
}

void handle_list_tournaments(const struct call *call)
{
    call_ask_archive(call, &(struct query){.type = QUERY_TOURNAMENTS});
}

static void on_tournament_read(struct query *query, const struct buffer *answer,
                               const struct failure *why)
{
    if (!why && answer->length == 0) {
        peer_refuse_wait(&CONTAINER_OF(query, struct asked, query)->wait, PHRASE(no_such_past));
    }
    on_answered(query, answer, why);
}

void call_ask_for_past_tournament(const struct call *call)
{
    call_ask_archive(call, &(struct query){.type = QUERY_TOURNAMENT,
                                           .key = call->request->get_tournament.key,
                                           .answered = on_tournament_read});
}

static bool export_to_own_folder(struct query *query)
{
    const struct path folder = path_of("%s/" EXPORT_FOLDER, query->archive->directory);
    reply_encode(&(struct reply){.type = REPLY_NOTICE, .notice = PHRASE(exported, folder.text)},
                 &query->answer);
    return export_write(query->archive->directory, folder.text, &query->why);
}

void handle_export(const struct call *call)
{
    call_ask_archive(call, &(struct query){.type = QUERY_TASK, .task = export_to_own_folder});
}

void handle_list_replays(const struct call *call)
{
    call_ask_archive(call, &(struct query){.type = QUERY_REPLAYS, .room_key = key_of(call)});
}

static void ask_about_replay(const struct call *call, struct query query, const char *name)
{
    if (replay_dir_offers(name, key_of(call))) {
        text_copy_safe(query.name, sizeof query.name, name);
        call_ask_archive(call, &query);
    } else {
        *call->refusal = PHRASE(no_such_replay, name);
    }
}

void handle_get_replay(const struct call *call)
{
    ask_about_replay(
        call, (struct query){.type = QUERY_REPLAY_PART, .offset = call->request->get_replay.offset},
        call->request->get_replay.name);
}

static void on_indexed(struct query *query, const struct buffer *answer, const struct failure *why)
{
    struct asked *asked = CONTAINER_OF(query, struct asked, query);
    const struct peer *peer = asked->wait.peer;
    struct phrase refusal = why ? PHRASE(unavailable, why->text) : (struct phrase){0};
    asked->request.review.name = query->name;
    if (why || !peer ||
        !side_board_review(asked->services->side_rooms, peer->person, query->index, &asked->request,
                           &refusal)) {
        replay_index_destroy(query->index);
        peer_refuse_wait(&asked->wait, refusal);
    }
    on_answered(query, answer, NULL);
}

void handle_review(const struct call *call)
{
    ask_about_replay(call, (struct query){.type = QUERY_REPLAY_INDEX, .answered = on_indexed},
                     call->request->review.name);
}

/* If the disk cannot say which were missed before, there are still this round's. */
static void on_puzzles_read(struct query *query, const struct buffer *answer,
                            const struct failure *why)
{
    struct asked *asked = CONTAINER_OF(query, struct asked, query);
    const struct peer *peer = asked->wait.peer;
    struct phrase refusal = {0};
    if (!peer || !side_board_try_again(asked->services->side_rooms, peer->person,
                                       why || !answer->length ? "" : answer->bytes, &refusal)) {
        peer_refuse_wait(&asked->wait, refusal);
    }
    on_answered(query, &(struct buffer){0}, NULL);
}

void handle_puzzle(const struct call *call)
{
    const struct member *side = call->person->side_board;
    if (!call->services->archive || (side && side->room->puzzles)) {
        side_board_try_again(call->services->side_rooms, call->person, "", call->refusal);
        return;
    }
    struct query query = {.type = QUERY_PUZZLES, .answered = on_puzzles_read};
    COPY_TEXT(query.name, call->person->name);
    call_ask_archive(call, &query);
}

void handle_get_history(const struct call *call)
{
    const char *name = call->request->get_history.name;
    struct query query = {.type = QUERY_HISTORY};
    text_copy_safe(query.name, sizeof query.name, name ? name : call->person->name);
    call_ask_archive(call, &query);
}

void handle_remove_name(const struct call *call)
{
    struct query query = {.type = QUERY_REMOVAL, .answered = on_removed};
    text_copy_safe(query.name, sizeof query.name, call->request->remove_name.name);
    call_ask_archive(call, &query);
}
