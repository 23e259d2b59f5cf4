#include "tests/fuzz/support/fuzz.h"

#include <check.h>
#include <ctype.h>
#include <fcntl.h>
#include <ftw.h>
#include <sanitizer/asan_interface.h>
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

/* An input frees a few megabytes, so a larger quarantine would only cost page faults. To see where
 * memory came from, run a finding with ASAN_OPTIONS=malloc_context_size=30. */
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=16:malloc_context_size=2:allocator_release_to_os_interval_ms=-1";
}

PRINTF_LIKE(1, 0) static _Noreturn void abort_with(const char *format, va_list arguments)
{
    fputs("broken invariant: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    abort();
}

void fuzz_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    abort_with(format, arguments);
}

/* The oracle passes and fails as a test does, and Check's runner is not here to take that. */
void _mark_point(const char *file, int line)
{
    (void)file, (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...)
{
    (void)file, (void)line, (void)expr;
    va_list arguments;
    va_start(arguments, msg);
    abort_with(msg, arguments);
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

const char *fuzz_take_options(struct framing *lines)
{
    static char letters[16];
    struct cue cue;
    const bool given = lines->input.bytes[0] == 'o' && fuzz_next_cue(lines, &cue);
    snprintf(letters, sizeof letters, "%s", given ? cue.text : "");
    return letters;
}

void fuzz_cue_bytes(const struct cue *cue, struct buffer *out)
{
    for (const char *at = cue->text; at < cue->text + cue->length; at++) {
        char byte = *at;
        if (byte == '\\' && (at[1] == 'n' || at[1] == 'r')) {
            byte = *++at == 'n' ? '\n' : '\r';
        } else if (byte == '\\' && at[1] == 'x' && isxdigit((uint8_t)at[2]) &&
                   isxdigit((uint8_t)at[3])) {
            byte = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
        }
        buffer_append(out, &byte, 1);
    }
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
    snprintf(scratch, sizeof scratch, "%s/linefall-fuzz-%d",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp", (int)getpid());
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
