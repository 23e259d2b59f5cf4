/* The files of client/web/. .make/embed.sh writes the table when the server is built. */
#ifndef SERVER_WEB_PAGE_FILES_H
#define SERVER_WEB_PAGE_FILES_H

#include <stddef.h>

struct page_bytes {
    const unsigned char *bytes;
    size_t size;
};

struct page_file {
    const char *path; /* such as "/index.html"; NULL ends the table */
    struct page_bytes plain, gzipped;
};

extern const struct page_file page_files[];

#endif
