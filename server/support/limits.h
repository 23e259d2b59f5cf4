/* The limits that only the server enforces. docs/limits.md has the main ones. */
#ifndef SERVER_SUPPORT_LIMITS_H
#define SERVER_SUPPORT_LIMITS_H

#include "common/limits.h"

enum {
    DEFAULT_MAX_CLIENTS = 4096,
    OUTPUT_SOFT_LIMIT = 64 * 1024,   /* unsent bytes for one peer */
    OUTPUT_NEWS_LIMIT = 1024 * 1024, /* past it, what others say and do passes a peer by */
    OUTPUT_HARD_LIMIT = 2 * 1024 * 1024,
    KERNEL_SEND_BUFFER = 32 * 1024, /* small, so that a stall shows in our own queue soon */
    LINGERING_PEERS_MAX = 53,
    LINGER_MS = 2 * 1000,           /* for a peer to read its last words */
    SILENT_GIVES_WAY_MS = 5 * 1000, /* without a hello, a peer then gives way on a full server */
    PROBE_AFTER_MS = 1500,          /* of silence, on a transport that can ask for a sign of life */
    RESULT_SEEN_MS =
        3 * 1000, /* who is heard from this long after a result has had time to see it */
    HTTP_HEAD_BYTES_MAX = 16 * 1024,
    HTTP_HEAD_TIMEOUT_MS = 5 * 1000,
    HTTP_ANSWER_TIMEOUT_MS = 60 * 1000,
    TLS_HANDSHAKE_TIMEOUT_MS = 10 * 1000,
    CERTIFICATE_CHECK_MS = 2 * 1000,

    /* For an address on the internet. A full room and as many watchers may be behind one NAT. */
    CONNECTIONS_PER_ADDRESS = 2 * ROOM_PLAYERS_MAX,
    ROOMS_PER_ADDRESS = ROOM_PLAYERS_MAX,
    ARRIVALS_PER_ADDRESS = 6 * ROOM_PLAYERS_MAX, /* a browser loads a page over six at once */

    /* Work is counted, and not timed. Its unit is about a microsecond. */
    PASS_WORK = 1280, /* of all that can wait, before the loop polls again */
    SHARE_WORK = 512, /* of that, for one long job; and of writes to crowds, besides */
    TOPIC_SHARE_WORK = 4 * SHARE_WORK, /* of writes that one topic asks for in a tick */
    BUSY_PASS_WORK = 1000, /* of output that cannot wait, after which the rest is put off once */
    WORK_PER_TURN = 80,
    WORK_PER_MESSAGE = 20,
    WORK_PER_WRITE = 8,
    WORK_PER_STEP = 32,        /* of a tournament */
    WORK_PER_MATCH_ROOM = 128, /* that is opened or closed */
    BYTES_ENCODED_PER_WORK = 64,
    BYTES_WRITTEN_PER_WORK = 256,
    REPLAY_COST_PER_WORK = 32,
    SWEPT_PER_WORK = 2, /* connections, with their people and rooms */

    /* A client's allowance is counted in messages. */
    SLICE_MESSAGES = 32, /* from one connection, before it gives way to the others */
    LINE_BYTES_PER_MESSAGE = 256,
    SURCHARGE_MAX = 1000, /* messages for one request's work: two seconds' allowance */

    CHAT_LINES_MAX = 5,
    CHAT_WINDOW_MS = 5 * 1000,
    FREE_GUESSES = 3, /* wrong passwords from one address before it has to wait */
    GUESS_INTERVAL_MS = 1000,
    GUESSES_FORGOTTEN_MS = 60 * 1000,
    KICK_MS = 60 * 1000,
    KICKS_REMEMBERED = 64, /* by one room */
    MUTES_MAX = 1024,

    SEAT_HELD_MS = 10 * 60 * 1000,
    HELD_SEATS_MAX = 1024,
    BOTS_MAX = 512,
    OUTSIDE_BOT_SEATS_MAX = 8,
    OUTSIDE_BOT_START_SECONDS = 10,
    OUTSIDE_BOT_MOVE_SECONDS = 5,
    OUTSIDE_BOT_LINES_PER_SECOND = 200,
    OUTSIDE_BOT_BYTES_PER_SECOND = 1024 * 1024,
    OUTSIDE_BOT_MOVES_TRIED = 8, /* of one suggestion */

    /* For replays on side boards, which share the loop with real rounds. */
    REVIEWS_MAX = 64,
    REVIEW_SHARE_BOARDS = 16, /* a replay counts as a further review for each so many boards, */
    REVIEW_SHARE_COMMANDS = 50 * 1000, /* or for each so many commands */
    REVIEW_CHECKPOINT_BYTES_MAX = 1024 * 1024,

    IDLE_START_MS = 20 * 1000,      /* once half are ready */
    FEW_READY_START_MS = 60 * 1000, /* with fewer than that */
    REST_MS = 3 * 1000,             /* to read a result */
    QUICK_COUNTDOWN_MS = 500,       /* for a restart */
    START_INTERVAL_MS = 200,        /* between two countdowns in one room */

    PROMPT_ROOM_CONNECTIONS_MAX = 8, /* in a larger room, others' moves go out at 30 Hz */
    STRAINED_DELAY_TICKS = 7,        /* how long they may wait when the server is strained */
    SMALL_ROOM_MEMBERS_MAX = 16,     /* in a larger room, `room` messages are gathered */

    ARCHIVE_WRITES_MAX = 16 * 1024, /* jobs waiting for the disk */
    ARCHIVE_READS_MAX = 2048,
    QUEUED_BYTES_MAX = 16 * 1024, /* of one client's requests, behind one that waits for the disk */
    STANDINGS_BACKLOG_MAX = 4096, /* changes waiting for the database */
    DISK_RETRY_MS = 1000,
    WRITE_TIMEOUT_MS = 2 * 1000,        /* for one write, before the event goes on without it */
    READ_TIMEOUT_MS = 15 * 1000,        /* before a request is refused, so that later ones go on */
    UNSAVED_WAIT_MS = 24 * 3600 * 1000, /* for the disk, by a server that would stop by itself */
    JOURNAL_BYTES_MAX = 256 * 1024 * 1024,
    EVENING_GAP_SECONDS = 6 * 3600, /* without play, after which it is another evening */

    MATCH_RESULT_MS = 4 * 1000,       /* for which a match's room stays open after its end */
    ANNOUNCEMENT_KEPT_MS = 60 * 1000, /* for those who connect after it */
    ARENA_CLOCK_SAVE_MS = 5 * 1000,   /* the most that a restart gives back */
    NO_SHOWS_MAX = 2,                 /* in a row, after which an entrant is withdrawn */
    DRAWS_MAX = 3,                    /* in a row, after which a match is awarded */
    IDLE_ROUND_MS = 5 * 60 * 1000,    /* without a key, after which a match's round is called off */

    DEFAULT_SSH_GUESTS = 256,
    SSH_GUESTS_MAX = 1024,
    DEFAULT_SSH_TIMEOUT_SECONDS = 15, /* for a guest who is silent, or takes no output */
    SSH_TIMEOUT_SECONDS_MAX = 600,
    SSH_LOGIN_TIMEOUTS = 4, /* a login gets this many, as it may ask its user questions */
    SSH_LOGINS_MAX = 128,   /* under way at once */
    SSH_COLUMNS_MAX = 400,
    SSH_ROWS_MAX = 120,
    SSH_UNREAD_INPUT_MAX = 1024 * 1024,

    DISCOVERY_ANSWERS_PER_SECOND = 500,
    DISCOVERY_ANSWERS_PER_ADDRESS = 50, /* of those */
    LOG_LINES_PER_SECOND = 100,
};

#endif
