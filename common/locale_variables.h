/* The variables that say which language a person reads. The first that has a value counts. */
#ifndef COMMON_LOCALE_VARIABLES_H
#define COMMON_LOCALE_VARIABLES_H

enum {
    LOCALE_VARIABLE_COUNT = 4
};

static const char *const locale_variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", 0};

#endif
