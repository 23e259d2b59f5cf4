/* A JSON file that people edit: member names match in any letter case, and a complaint can point
 * at a line. */
#ifndef CLIENT_CONFIG_DOCUMENT_H
#define CLIENT_CONFIG_DOCUMENT_H

#include "protocol/schema/json.h"

struct document {
    const char *path;
    struct buffer text;
    cJSON *root; /* an object */
};

/* An empty file reads as an empty object, and so does a missing one if `optional`. `path` must
 * outlive the document. Call document_free() whatever the outcome. */
bool document_read(struct document *document, const char *path, size_t limit, bool optional,
                   struct failure *why);
void document_free(struct document *document);

/* Finds a member of `object`, which may be NULL. One that is missing or null gives NULL. Fails if
 * it is there twice. */
bool document_find(const struct document *document, const cJSON *object, const char *name,
                   const cJSON **member, struct failure *why);

/* Puts the file, the line and the name of a member in front of the failure. Returns false. */
bool document_blame(const struct document *document, const cJSON *member, struct failure *why);

#endif
