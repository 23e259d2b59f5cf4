#include "server/requests/receipts.h"

#include <stdlib.h>

#include "server/archive/backlog.h"
#include "server/net/peer_wait.h"

struct receipt {
    struct list in_receipts;
    struct peer_wait wait;
    int64_t backlog_end, journal_end;
};

void receipts_add(const struct services *services, struct peer *peer)
{
    struct receipt *receipt = must_alloc(1, sizeof *receipt);
    receipt->backlog_end = backlog_end(services->archive);
    receipt->journal_end = journal_end(&services->runner->journal);
    peer_begin_wait(peer, &receipt->wait);
    list_append(services->receipts, &receipt->in_receipts);
}

void receipts_flush(const struct services *services)
{
    LIST_EACH (receipt, services->receipts, struct receipt, in_receipts) {
        if (receipt->backlog_end <= backlog_settled(services->archive) &&
            receipt->journal_end <= services->runner->journal.settled) {
            struct buffer answer = {0};
            organiser_report(services->organiser, &answer);
            peer_answer_wait(&receipt->wait, &answer);
            buffer_free(&answer);
            list_remove(&receipt->in_receipts);
            free(receipt);
        }
    }
}

void receipts_free(const struct services *services)
{
    LIST_EACH (receipt, services->receipts, struct receipt, in_receipts) {
        free(receipt);
    }
    list_init(services->receipts);
}
