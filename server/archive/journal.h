/* tournament.jsonl: a file of lines that is added to and synced off the loop. The whole text stays
 * in memory too, so that after any failure the file can be written afresh.
 *
 * A position counts the bytes that have ever been added, those since dropped included. A zeroed
 * journal has no file, and settles each line at once. */
#ifndef SERVER_ARCHIVE_JOURNAL_H
#define SERVER_ARCHIVE_JOURNAL_H

#include "server/archive/archive.h"

struct journal {
    struct archive *archive;
    struct worker worker;
    /* A descriptor, locked so that no other server writes here; or -1 while another has the lock.
     * After opening it belongs to the jobs. */
    int directory;
    char path[PATH_SIZE];

    struct buffer text;
    int64_t start;   /* the position of `text` */
    int64_t sent;    /* up to here it has been given to the worker */
    int64_t settled; /* up to here it is on disk, or nobody is to wait for that */
    bool rewrite;    /* the file is not known to match `text` */
    int64_t sent_at;
    bool closed;
};

/* Reads the file into `text`, which then ends with a line ending. It blocks. If the file cannot be
 * ours yet, each write tries for it again, and sets aside what it then finds. Returns how many
 * seconds ago the file was last written. */
int64_t journal_open(struct journal *journal, struct archive *archive);

/* Both return the position after the last line. */
int64_t journal_end(const struct journal *journal);
int64_t journal_add(struct journal *journal, const struct buffer *line);

/* Forgets the lines before a position. The file follows at its next write. */
void journal_drop_before(struct journal *journal, int64_t position);

/* Keeps the file as tournament.jsonl.damaged, and goes on with the text before a position. */
void journal_cut_at(struct journal *journal, int64_t position);

/* Starts any write that is due, and stops waiting for one that is overdue. */
void journal_sweep(struct journal *journal);

/* Sends what is left. Writes that are under way still finish, as the loop runs. */
void journal_close(struct journal *journal);

#endif
