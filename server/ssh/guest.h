/* What a guest's ssh says about them. None of it can be trusted, so each part is made safe as it
 * is stored. */
#ifndef SERVER_SSH_GUEST_H
#define SERVER_SSH_GUEST_H

#include "common/limits.h"
#include "common/locale_variables.h"
#include "common/util/base.h"

enum {
    GUEST_TERM_BYTES_MAX = 40
};

struct guest {
    char name[NAME_BYTES_MAX + 1];
    char term[GUEST_TERM_BYTES_MAX + 1];
    char locales[LOCALE_VARIABLE_COUNT][GUEST_TERM_BYTES_MAX + 1];
    int columns, rows; /* 0: unknown */
    bool delays_keys;
};

/* Trims a name that is too long. One with nothing to show becomes "guest". */
void guest_set_name(struct guest *guest, const char *user);

/* The type names a file in the terminal database, so anything but a plain word becomes xterm's. */
void guest_set_term(struct guest *guest, const char *term);

/* Keeps only the variables that name a language. */
void guest_set_variable(struct guest *guest, const char *name, const char *value);

/* The value of the one that counts, or "". */
const char *guest_language(const struct guest *guest);

void guest_set_window(struct guest *guest, uint32_t columns, uint32_t rows);

/* `banner` is the first line from their ssh, which gives its make and version. */
void guest_set_software(struct guest *guest, const char *banner);

#endif
