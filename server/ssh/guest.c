#include "server/ssh/guest.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/support/limits.h"

void guest_set_name(struct guest *guest, const char *user)
{
    text_copy_safe(guest->name, sizeof guest->name, user);
    guest->name[text_nominal_fit(guest->name, PLAYER_NAME_COLUMNS_MAX, NAME_BYTES_MAX)] = '\0';
    if (!name_check(guest->name, PLAYER_NAME_COLUMNS_MAX, NULL)) {
        snprintf(guest->name, sizeof guest->name, "guest");
    }
}

void guest_set_term(struct guest *guest, const char *term)
{
    bool plain = isalnum((unsigned char)term[0]) && strlen(term) <= GUEST_TERM_BYTES_MAX;
    for (const char *at = term; *at; at++) {
        plain = plain && (isalnum((unsigned char)*at) || strchr("+-._", *at));
    }
    COPY_TEXT(guest->term, plain ? term : "xterm-256color");
}

void guest_set_variable(struct guest *guest, const char *name, const char *value)
{
    const int which = names_find(locale_variables, name);
    if (which >= 0) {
        text_copy_safe(guest->locales[which], sizeof guest->locales[which], value);
    }
}

const char *guest_language(const struct guest *guest)
{
    int which = 0;
    while (which < LOCALE_VARIABLE_COUNT - 1 && !guest->locales[which][0]) {
        which++;
    }
    return guest->locales[which];
}

void guest_set_window(struct guest *guest, uint32_t columns, uint32_t rows)
{
    guest->columns = columns > SSH_COLUMNS_MAX ? SSH_COLUMNS_MAX : (int)columns;
    guest->rows = rows > SSH_ROWS_MAX ? SSH_ROWS_MAX : (int)rows;
}

/* From 9.5 on, OpenSSH sends keys on a 20 ms beat, to hide the rhythm of typing. Its banner is
 * like "SSH-2.0-OpenSSH_9.6p1" or "SSH-2.0-OpenSSH_for_Windows_9.5". */
void guest_set_software(struct guest *guest, const char *banner)
{
    const char *make = strstr(banner, "-OpenSSH_");
    guest->delays_keys = false;
    if (make) {
        char *rest = NULL;
        const long major = strtol(make + strcspn(make, "0123456789"), &rest, 10);
        const long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
        guest->delays_keys = major > 9 || (major == 9 && minor >= 5);
    }
}
