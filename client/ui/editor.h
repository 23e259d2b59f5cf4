/* One line of text that is being typed. */
#ifndef CLIENT_UI_EDITOR_H
#define CLIENT_UI_EDITOR_H

#include "client/input/input.h"
#include "client/ui/scene.h"

/* A zeroed editor is empty, and takes a chat line's worth. */
struct editor {
    char text[CHAT_BYTES_MAX + 1];
    size_t cursor; /* in bytes */
    bool hidden;   /* a password: only its length shows */
};

/* Types at the cursor, up to CHAT_CHARACTERS_MAX characters in all. */
void editor_insert(struct editor *editor, const char *text);

/* Typing, the arrows, Home, End, Backspace and Delete, and Ctrl with A, E, U or W. */
void editor_key(struct editor *editor, const struct stroke *stroke);

/* Scrolls so that the cursor shows. */
void editor_draw(const struct editor *editor, struct pen *pen);

#endif
