/* What the build makes of a catalogue as a translator might leave it. */
#include "tests/support/process.h"
#include "tests/support/scratch.h"

/* With a byte order mark, and some of Windows' line ends. */
static const char catalogue[] =
    "\xEF\xBB\xBFmsgid \"\"\r\nmsgstr \"\"\r\n"
    "\"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : \"\r\n"
    "\"n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\\n\"\r\n\r\n"
    "msgid \"Back\"\r\nmsgstr \"\"\r\n\"Na\"\r\n\"zad \\\"%n\\\"?\?/\"\r\n\r\n"
    "msgid \"{0} row\"\nmsgid_plural \"{0} rows\"\n"
    "msgstr[0] \"{0} a\"\nmsgstr[1] \"{0} b\"\nmsgstr[2] \"{0} c\"\n\n"
    "msgid \"{0} wins\"\nmsgstr \"{1} broken\"\n\n"
    "msgid \"Kick {0}?\"\nmsgstr \"{0} {broken\"\n\n"
    "msgid \"Chat\"\nmsgstr \"bro\"ken\"\n\n"
    "msgid \"Help\"\nmsgstr \"broken\x1B[2J\"\n\n"
    "#, fuzzy\nmsgid \"Menu\"\nmsgstr \"broken\"\n\n"
    "msgid \"{0} bot\"\nmsgid_plural \"{0} bots\"\nmsgstr[0] \"{0} broken\"\n\n"
    "msgid \"Quit\"\nmsgstr \"\"\n\n"
    "msgid \"English\"\nmsgstr \"Russkij\"\n";

TEST(each_broken_entry_is_named_and_left_out_and_the_rest_are_kept)
{
    struct process *build = process_start(WORDS("/bin/sh", ".make/languages.sh", test_path("out"),
                                                scratch_write("ru.po", catalogue)));
    ck_assert_int_eq(process_wait(build), 0);
    assert_contains(process_errors(build), "ru.po:17: \"{0} wins\" has other {values}");
    assert_contains(process_errors(build), "\"Quit\" is not translated");
    ck_assert(!strstr(process_output(build), "bro"));
    assert_contains(process_output(build), "{\"ru\", \"Russkij\", \"20111222222222222222201112");
    assert_contains(scratch_read(test_path("out/ru.json")),
                    "\"words\":{\"Back\":[\"Nazad \\\"%n\\\"?\?/\"],\"English\":[\"Russkij\"],"
                    "\"{0} row\":[\"{0} a\",\"{0} b\",\"{0} c\"]}}");
}
