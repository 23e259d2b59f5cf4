/* What the files and folders in the data directory are called. */
#ifndef SERVER_ARCHIVE_DATA_FILES_H
#define SERVER_ARCHIVE_DATA_FILES_H

#define REPLAYS_FOLDER "replays"
#define ROOMS_FOLDER "rooms"
#define REPLAY_BUDGET_FILE "replay-budget"
#define DATABASE_FILE "standings.db"
#define JOURNAL_FILE "tournament.jsonl"
#define SSH_KEY_FILE "ssh_host_key"
#define EXPORT_FOLDER "export"

#endif
