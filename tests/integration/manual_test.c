/* --help, the man pages and the docs must agree on every flag, command and key. */
#include <ctype.h>
#include <stdio.h>

#include "client/input/bindings.h"
#include "common/version.h"
#include "protocol/wire/request.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *program, *man_page, *doc;
} manuals[] = {
    {"linefall", "docs/man/linefall.6", "docs/commands.md"},
    {"linefall-server", "docs/man/linefall-server.6", "docs/hosting.md"},
};

static const char *ask(const char *program, const char *flag)
{
    struct process *process = process_start(WORDS(test_program(program), flag));
    ck_assert_int_eq(process_wait(process), 0);
    return process_output(process);
}

/* A file without roff's escapes for dashes and Markdown's marks for code. */
static const char *plain(const char *path)
{
    static char text[64 * 1024];
    size_t length = 0;
    for (const char *at = scratch_read(path); *at && length + 1 < sizeof text; at++) {
        if (*at != '\\' && *at != '`') {
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    return text;
}

/* The flags in the first cell of each line that starts with `opening`, as " --one --two ". */
static const char *flags_in(const char *text, const char *opening, const char *cell_end)
{
    static char flags[1024];
    size_t length = (size_t)snprintf(flags, sizeof flags, " ");
    for (const char *line = text; (line = strstr(line, opening));) {
        line += strlen(opening);
        const char *end = line + strcspn(line, cell_end);
        for (const char *at = line; (at = strstr(at, "--")) && at < end; at += 2) {
            const int size = (int)strspn(at, "-abcdefghijklmnopqrstuvwxyz");
            if (isalpha((unsigned char)at[2]) && at[-1] != '-') {
                length +=
                    (size_t)snprintf(flags + length, sizeof flags - length, "%.*s ", size, at);
            }
        }
    }
    return flags;
}

TEST_EACH(help_man_page_and_docs_list_the_same_flags, COUNT_OF(manuals))
{
    char in_help[1024];
    snprintf(in_help, sizeof in_help, "%s",
             flags_in(ask(manuals[index].program, "--help"), "\n  ", " "));
    assert_contains(in_help, " --version ");
    ck_assert_str_eq(flags_in(plain(manuals[index].man_page), ".TP\n", "\n"), in_help);
    ck_assert_str_eq(flags_in(plain(manuals[index].doc), "\n| ", "|"), in_help);
}

TEST_EACH(both_programs_give_the_one_version, COUNT_OF(manuals))
{
    char expected[64];
    snprintf(expected, sizeof expected, "%s " LINEFALL_VERSION "\n", manuals[index].program);
    ck_assert_str_eq(ask(manuals[index].program, "--version"), expected);
}

static bool has_line_starting(const char *text, const char *format, const char *word)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, "\n%s%s", format, word);
    return strstr(text, wanted) != NULL;
}

TEST(every_command_is_in_the_man_page_and_the_docs)
{
    int count = 0;
    for (const char *line = ask("linefall", "--help"); (line = strstr(line + 1, "\n  "));) {
        char command[16];
        if (sscanf(line, " %15[a-z-]", command) == 1 && command[0] != '-') {
            const char *page = plain("docs/man/linefall.6");
            ck_assert_msg(has_line_starting(page, ".B ", command) ||
                              has_line_starting(page, ".BR ", command) ||
                              has_line_starting(page, ".BI ", command),
                          "the man page lacks %s", command);
            ck_assert(has_line_starting(plain("docs/commands.md"), "| linefall ", command));
            count++;
        }
    }
    ck_assert_int_ge(count, 8);
}

TEST(the_man_page_has_each_controls_default_keys_and_no_others)
{
    const struct bindings bindings = bindings_preset(PRESET_ARROWS);
    char table[4096] = ".nf\n";
    size_t length = strlen(table);
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        length += (size_t)snprintf(
            table + length, sizeof table - length, "%-22s%s\n%s", control_label(control),
            bindings_describe(&bindings, control).text, control == CONTROL_COUNT - 1 ? ".fi" : "");
    }
    assert_contains(plain("docs/man/linefall.6"), table);
}

TEST(the_docs_have_each_controls_keys_in_every_preset)
{
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        char row[256];
        int length = snprintf(row, sizeof row, "\n| %s | %s |", control_name(control),
                              control_label(control));
        for (enum preset preset = 0; preset < PRESET_COUNT; preset++) {
            const struct bindings bindings = bindings_preset(preset);
            length += snprintf(row + length, sizeof row - (size_t)length, " %s |",
                               bindings_describe(&bindings, control).text);
        }
        ck_assert_msg(strstr(plain("docs/config.md"), row), "docs/config.md lacks:%s", row);
    }
}

TEST(the_protocol_page_has_every_request_and_setting)
{
    const char *page = plain("docs/protocol.md");
    for (enum request_type type = 0; type < REQUEST_TYPE_COUNT; type++) {
        ck_assert_msg(has_line_starting(page, "| ", request_type_name(type)), "%d", type);
    }
    for (int id = 0; id < SETTING_COUNT; id++) {
        ck_assert_msg(has_line_starting(page, "| ", setting_table[id].name), "%d", id);
    }
}
