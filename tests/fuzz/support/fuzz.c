#include "tests/fuzz/support/fuzz.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/util/text.h"

static char scratch[64];
static int origin;

/* As in both programs. */
__attribute__((constructor)) static void ignore_broken_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

void fuzz_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("broken invariant: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    abort();
}

struct framing fuzz_lines(const uint8_t *data, size_t size)
{
    struct framing lines = {.limit = size};
    buffer_append(&lines.input, data, size);
    buffer_append_text(&lines.input, "\n");
    return lines;
}

bool fuzz_next_cue(struct framing *lines, struct cue *cue)
{
    const char *line = NULL;
    for (size_t length = 0; framing_next(lines, &line, &length) == FRAMING_LINE;) {
        if (length >= 2) {
            *cue = (struct cue){line[0], (uint8_t)(line[1] - '0') % 10, line + 2, length - 2};
            return true;
        }
    }
    return false;
}

int fuzz_cue_number(const struct cue *cue, int max)
{
    const unsigned long number = strtoul(cue->text, NULL, 10);
    return number < (unsigned long)max ? (int)number : max;
}

void fuzz_require_safe(const char *text)
{
    FUZZ_REQUIRE(text_is_utf8(text, strlen(text)), "text is not UTF-8: %s", text);
    for (int32_t character = 0; (character = text_next(&text));) {
        FUZZ_REQUIRE(text_character_is_safe(character), "text holds U+%04X", character);
    }
}

void fuzz_enter_scratch(void)
{
    static const char *const variables[] = {
        "HOME",          "PATH",           "TMPDIR",         "XDG_CONFIG_HOME",
        "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"};
    /* One name for the whole run, as setenv() keeps every value that it is given. */
    snprintf(scratch, sizeof scratch, "/tmp/linefall-fuzz-%d", (int)getpid());
    origin = open(".", O_RDONLY | O_CLOEXEC);
    FUZZ_REQUIRE(mkdir(scratch, 0700) == 0 && chdir(scratch) == 0, "cannot make %s", scratch);
    for (int i = 0; i < COUNT_OF(variables); i++) {
        setenv(variables[i], scratch, 1);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void fuzz_leave_scratch(void)
{
    FUZZ_REQUIRE(fchdir(origin) == 0 && nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0,
                 "cannot remove %s", scratch);
    close(origin);
}
