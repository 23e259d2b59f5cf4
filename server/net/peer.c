#include "server/net/peer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/hash.h"
#include "common/util/text.h"
#include "server/net/network.h"
#include "server/support/limits.h"

enum {
    CREDIT_PER_MESSAGE = 1000,
    END_WORK = 2 * WORK_PER_MESSAGE,
};

static int64_t now_of(const struct peer *peer)
{
    return peer->peers->clock->now;
}

void peer_set_lagging(struct peer *peer, bool lagging)
{
    if (peer->lagging != lagging && peer->person) {
        peer->lagging = lagging;
        peer->peers->hooks->lagging_changed(peer);
    }
}

static void drain_outbox(struct peer *peer)
{
    if (peer->outbox.first) {
        outbox_drain(&peer->outbox, peer->wire);
        peer->output = peer->wire;
    }
}

/* Parts the peer from its person and from any answer that it waits for. */
static void begin_lingering(struct peer *peer, const char *reason)
{
    struct peers *peers = peer->peers;
    peer->closing = true;
    turns_leave(&peer->turn);
    counted_list_remove(&peers->open, &peer->in_peers);
    counted_list_append(&peers->lingering, &peer->in_peers);
    if (peer->wait) {
        peer->wait->peer = NULL;
    }
    if (peer->person) {
        peers->hooks->lost(peer, reason);
    }
    peer->since = now_of(peer);
}

void peer_take_end(struct peer *peer, const char *reason)
{
    if (peer->closing) {
        return;
    }
    begin_lingering(peer, reason);
    drain_outbox(peer);
    peer->transport->finish(peer);
    if (peer->peers->lingering.count > peer->peers->lingering_max) {
        peer->transport->close(peer);
    }
}

static bool is_owed_answers(const struct peer *peer)
{
    return peer->wait || peer->inbox.length > 0;
}

/* A client that has closed only its own half of the link still gets its answers. */
void peer_take_end_in_turn(struct peer *peer, const char *reason)
{
    struct turns *turns = &peer->peers->turns;
    if (turns_have_budget(turns) && !is_owed_answers(peer)) {
        turns->spent += END_WORK;
        peer_take_end(peer, reason);
    } else if (!peer->closing) {
        peer->ended = reason;
        turns_join(turns, &peer->turn);
    }
}

static void top_up_credit(struct peer *peer)
{
    const int64_t earned = (now_of(peer) - peer->credit_at) * MESSAGES_PER_SECOND;
    const int64_t space = MESSAGES_BURST * CREDIT_PER_MESSAGE - peer->credit;
    peer->credit += (int32_t)(earned < space ? earned : space);
    peer->credit_at = now_of(peer);
}

static void add_to_slice(struct peer *peer, int messages)
{
    const uint32_t number = peer->peers->turns.number;
    peer->slice = (peer->slice_number == number ? peer->slice : 0) + messages;
    peer->slice_number = number;
}

/* One that has only used up its slice is queued for another. */
static bool may_read_on(struct peer *peer)
{
    struct turns *turns = &peer->peers->turns;
    top_up_credit(peer);
    if (peer->credit < CREDIT_PER_MESSAGE || peer->retries ||
        peer->inbox.length > QUEUED_BYTES_MAX) {
        return false;
    }
    if (peer->slice >= SLICE_MESSAGES && peer->slice_number == turns->number) {
        turns_join(turns, &peer->turn);
        return false;
    }
    return true;
}

static void resume_if_free(struct peer *peer)
{
    if (peer->paused && !peer->closing && may_read_on(peer)) {
        peer->paused = false;
        peer->transport->resume(peer);
    }
}

static bool may_handle_next(struct peer *peer)
{
    top_up_credit(peer);
    return peer->inbox.length > 0 && !peer->wait && peer->credit >= CREDIT_PER_MESSAGE;
}

static void take_turn(struct turn *turn)
{
    struct peer *peer = CONTAINER_OF(turn, struct peer, turn);
    if (peer->retries || may_handle_next(peer)) {
        char *line = must_copy(peer->inbox.bytes);
        buffer_consume(&peer->inbox, strlen(line) + 1);
        peer->retries = false;
        peer->handles_inbox = true;
        peer->peers->hooks->line(peer, line, strlen(line));
        peer->handles_inbox = false;
        free(line);
    }
    if (peer->ended && !is_owed_answers(peer)) {
        peer_take_end(peer, peer->ended);
    }
    if (!peer->closing && !peer->retries && may_handle_next(peer)) {
        turns_join(&peer->peers->turns, turn);
    }
    resume_if_free(peer);
}

void peer_take_line(struct peer *peer, const char *line, size_t length)
{
    top_up_credit(peer);
    peer->credit -= CREDIT_PER_MESSAGE;
    add_to_slice(peer, 1);
    if (length >= LINE_BYTES_PER_MESSAGE) {
        peer_charge(peer, (int)(length / LINE_BYTES_PER_MESSAGE));
    }
    if (length > 0) {
        peer->peers->hooks->line(peer, line, length);
    }
    if (peer->person) {
        peer->since = now_of(peer);
        peer_set_lagging(peer, false);
    }
    if (!peer->closing && !may_read_on(peer)) {
        peer->paused = true;
        peer->transport->pause(peer);
    }
}

void peer_take_overlong_line(struct peer *peer)
{
    peer_fail(peer, PHRASE(too_long, NUMBER(CLIENT_LINE_MAX)));
}

/* Connections that never speak must not keep people out. Returns whether one has given way. */
static bool evict_silent_peer(struct peers *peers)
{
    LIST_EACH (peer, &peers->open.head, struct peer, in_peers) {
        if (!peer->person && now_of(peer) - peer->since > SILENT_GIVES_WAY_MS) {
            peer_fail(peer, PHRASE(gave_way));
            return true;
        }
    }
    return false;
}

static int count_in_network(const struct peer *peer)
{
    int count = 0;
    LIST_EACH (other, &peer->peers->open.head, struct peer, in_peers) {
        count += other->network == peer->network;
    }
    return count;
}

uint64_t peer_address_of(const char *host)
{
    return hash_text(HASH_START, host);
}

void peer_open(struct peer *peer, struct peers *peers, const struct transport *transport,
               struct buffer *output, const char *host)
{
    peer->transport = transport;
    peer->output = peer->wire = output;
    peer->turn.take = take_turn;
    peer->peers = peers;
    peer->address = peer_address_of(host);
    peer->network = network_of(host, peers->faces_internet);
    peer->since = peer->credit_at = now_of(peer);
    peer->credit = MESSAGES_BURST * CREDIT_PER_MESSAGE;
    counted_list_append(&peers->open, &peer->in_peers);
    if (peer->network && peers->open.count > CONNECTIONS_PER_ADDRESS &&
        count_in_network(peer) > CONNECTIONS_PER_ADDRESS) {
        peer_fail(peer, PHRASE(address_full, NUMBER(CONNECTIONS_PER_ADDRESS)));
    } else if (peers->open.count > peers->open_max && !evict_silent_peer(peers)) {
        peer_fail(peer, PHRASE(server_full, NUMBER(peers->open_max)));
    }
}

void peer_release(struct peer *peer)
{
    if (!peer->closing) {
        begin_lingering(peer, "the connection closed");
    }
    counted_list_remove(&peer->peers->lingering, &peer->in_peers);
    list_remove(&peer->in_unflushed);
    list_remove(&peer->in_deferred);
    outbox_drain(&peer->outbox, NULL);
    buffer_free(&peer->inbox);
}

struct buffer *peer_output(struct peer *peer)
{
    list_append(&peer->peers->unflushed, &peer->in_unflushed);
    return peer->output;
}

struct buffer *peer_output_deferred(struct peer *peer, int ticks)
{
    if (!peer->in_deferred.next) {
        peer->write_by = peer->peers->clock->ticks + ticks;
        list_append(&peer->peers->deferred, &peer->in_deferred);
    }
    return peer->output;
}

void peer_give_way(struct peer *peer)
{
    if (peer->in_unflushed.next) {
        list_remove(&peer->in_unflushed);
        list_append(&peer->peers->unflushed, &peer->in_unflushed);
    }
}

void peer_count_encoded(struct peer *peer, size_t bytes)
{
    peer->peers->work += (int64_t)(bytes / BYTES_ENCODED_PER_WORK);
}

void peer_send(struct peer *peer, const struct reply *reply)
{
    struct buffer *output = peer_output(peer);
    const size_t start = output->length;
    reply_encode(reply, output);
    peer_count_encoded(peer, output->length - start);
}

int32_t peer_work_of_writing(size_t bytes)
{
    return WORK_PER_WRITE + (int32_t)(bytes / BYTES_WRITTEN_PER_WORK);
}

bool peer_tell(struct peer *peer, struct shared_line *line, int audience)
{
    if (peer_is_far_behind(peer)) {
        return false;
    }
    peer->peers->work += peer_work_of_writing(line->text.length);
    if (audience <= SMALL_ROOM_MEMBERS_MAX) {
        buffer_append(peer_output(peer), line->text.bytes, line->text.length);
    } else {
        peer->output = outbox_add(&peer->outbox, line);
        list_append(&peer->peers->deferred, &peer->in_deferred);
        peer->write_by = peer->peers->clock->ticks;
    }
    return true;
}

/* For scripts' logs: "undo: that is for practice only". */
static struct failure message_of(const struct peer *peer, const struct phrase *why)
{
    struct words words = phrase_words(*why);
    const char *text = sentence_texts[why->sentence];
    struct failure message;
    if (text[0] != '{') {
        words.text[0] = (char)tolower(text[0]);
    }
    failure_set(&message, "%s%s%.*s", peer->answering ? peer->answering : "",
                peer->answering ? ": " : "",
                (int)strlen(words.text) - (text[strlen(text) - 1] == '.'), words.text);
    return message;
}

/* Both the message and the request's type may hold a client's own text. */
static void send_error(struct peer *peer, const struct phrase *why, const char *message, bool fatal)
{
    static const enum error_code codes[SENTENCE_COUNT] = {
#define SENTENCE(reason, text)
#define REFUSAL(reason, code, text) [SAY_##reason] = ERROR_##code,
#include "common/sentences.h"
    };
    char safe[PHRASE_BYTES_MAX + 1];
    text_copy_safe(safe, sizeof safe, message);
    char request[NAME_BYTES_MAX + 1];
    text_copy_safe(request, sizeof request, peer->answering ? peer->answering : "");
    peer_send(peer, &(struct reply){.type = REPLY_ERROR,
                                    .error = {codes[why->sentence], safe, fatal,
                                              peer->answering ? request : NULL, *why}});
}

void peer_refuse(struct peer *peer, struct phrase why)
{
    send_error(peer, &why, message_of(peer, &why).text, false);
}

void peer_refuse_line(struct peer *peer, struct phrase why, const char *message)
{
    send_error(peer, &why, message, false);
}

void peer_fail(struct peer *peer, struct phrase why)
{
    if (!peer->closing) {
        send_error(peer, &why, message_of(peer, &why).text, true);
        peer_take_end(peer, phrase_words(why).text);
    }
}

void peer_charge(struct peer *peer, int messages)
{
    top_up_credit(peer);
    peer->credit -= messages * CREDIT_PER_MESSAGE;
    peer_use_slice(peer, messages);
}

void peer_use_slice(struct peer *peer, int messages)
{
    add_to_slice(peer, messages);
    peer->peers->turns.spent += messages * WORK_PER_MESSAGE;
}

static void put_first(struct peer *peer, const char *line)
{
    struct buffer inbox = {0};
    buffer_append(&inbox, line, strlen(line) + 1);
    buffer_append(&inbox, peer->inbox.bytes, peer->inbox.length);
    buffer_free(&peer->inbox);
    peer->inbox = inbox;
}

void peer_insert_line(struct peer *peer, const char *line)
{
    put_first(peer, line);
    turns_join(&peer->peers->turns, &peer->turn);
}

bool peer_queue_line(struct peer *peer, const char *line)
{
    if (peer->handles_inbox || !is_owed_answers(peer)) {
        return false;
    }
    buffer_append(&peer->inbox, line, strlen(line) + 1);
    return true;
}

void peer_postpone(struct peer *peer, const char *line)
{
    put_first(peer, line);
    peer->retries = true;
}

void peer_await_turn(struct peer *peer, const char *line)
{
    peer_postpone(peer, line);
    turns_join(&peer->peers->turns, &peer->turn);
}

size_t peer_backlog(const struct peer *peer)
{
    return peer->transport->backlog(peer) + outbox_length(&peer->outbox);
}

bool peer_is_congested(const struct peer *peer)
{
    return peer_backlog(peer) > OUTPUT_SOFT_LIMIT;
}

bool peer_is_far_behind(const struct peer *peer)
{
    return peer_backlog(peer) > OUTPUT_NEWS_LIMIT;
}

void peer_flush(struct peer *peer)
{
    list_remove(&peer->in_unflushed);
    list_remove(&peer->in_deferred);
    drain_outbox(peer);
    peer->transport->flush(peer);
    if (peer_backlog(peer) > OUTPUT_HARD_LIMIT) {
        peer_take_end(peer, "it stopped reading");
        peer->transport->close(peer);
    }
}
