/* The limits that both programs know. docs/limits.md has the main ones. */
#ifndef COMMON_LIMITS_H
#define COMMON_LIMITS_H

enum {
    TICKS_PER_SECOND = 60,
    DEFAULT_PORT = 7719,
    DEFAULT_SSH_PORT = 7720,

    CLIENT_LINE_MAX = 4 * 1024, /* bytes, without the line ending */
    SERVER_LINE_MAX = 1024 * 1024,
    JSON_DEPTH_MAX = 16,

    MESSAGES_PER_SECOND = 500,
    MESSAGES_BURST = 2000,
    HELLO_TIMEOUT_MS = 30 * 1000,
    LAGGING_AFTER_MS = 3 * 1000,
    SILENCE_TIMEOUT_MS = 15 * 1000,

    LATE_TICKS_MAX = 15, /* how long after its moment a key still counts: 250 ms */

    NAME_BYTES_MAX = 96, /* of a player, a room or a server */
    PLAYER_NAME_COLUMNS_MAX = 16,
    ROOM_NAME_COLUMNS_MAX = 24,
    SERVER_NAME_COLUMNS_MAX = 32,
    PASSWORD_BYTES_MAX = 128,
    TOKEN_BYTES_MAX = 128,
    IDENTITY_CHARACTERS_MIN = 16,
    IDENTITY_CHARACTERS_MAX = 64,
    FINGERPRINT_BYTES_MAX = 50, /* of an SSH key: "SHA256:" and 43 characters */
    CHAT_CHARACTERS_MAX = 200,
    CHAT_BYTES_MAX = 4 * CHAT_CHARACTERS_MAX,

    ROOM_PLAYERS_MAX = 256,
    ALL_LIVE_BOARDS_MAX = 16, /* in a larger round, boards that are not watched are summaries */
    WATCHED_BOARDS_MAX = 32,
    TEAMS_MAX = 4,
    HANDICAP_MAX = 90, /* percent of incoming garbage that a player is spared */
    BOT_LEVEL_MAX = 5,
    BOT_PACE_MIN = 15, /* pieces a minute */
    BOT_PACE_MAX = 360,
    OUTSIDE_BOTS_MAX = 16,      /* that a server can offer */
    BOT_PROGRAM_BYTES_MAX = 64, /* of an outside bot's own name and version */
    UNDO_MAX = 100,             /* pieces in a row that practice can take back */
    PRACTICE_LEVEL_MAX = 20,    /* past which no rule set falls faster */

    PLAYBACK_SPEED_MIN = 25, /* percent */
    PLAYBACK_SPEED_MAX = 800,
    REPLAY_BYTES_MAX = 64 * 1024 * 1024,
};

#endif
