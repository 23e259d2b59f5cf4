#include "client/commands/commands.h"

#include <stdio.h>

#include "common/version.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define READ(...) read_words((const char *[]){"linefall", __VA_ARGS__, NULL})

static struct options options;
static enum exit_status status;

static bool read_words(const char *const *words)
{
    int count = 0;
    while (words[count]) {
        count++;
    }
    ck_assert(freopen(test_path("out"), "w", stdout) && freopen(test_path("err"), "w", stderr));
    const bool runs = options_read(count, (char *const *)words, &options, &status);
    fflush(NULL);
    return runs;
}

TEST(no_words_ask_for_the_menu_and_the_main_room)
{
    ck_assert(read_words((const char *[]){"linefall", NULL}));
    ck_assert(options.subcommand == SUBCOMMAND_MENU && options.port == -1 && !options.name);
    ck_assert_str_eq(options.room, "main");
    ck_assert(!commands_cover(&options));
}

TEST(flags_may_stand_before_or_after_the_command)
{
    ck_assert(READ("--name", "ада", "watch", "[::1]:80", "--room=final", "--json"));
    ck_assert(options.subcommand == SUBCOMMAND_WATCH && options.has_address);
    ck_assert_str_eq(options.address.host, "::1");
    ck_assert_str_eq(options.name, "ада");
    ck_assert_str_eq(options.room, "final");
    ck_assert(commands_cover(&options));
}

TEST(solo_classic_is_classic_rules_without_an_end)
{
    ck_assert(READ("solo", "classic"));
    struct settings settings = settings_default();
    const struct settings_patch patch = solo_game_settings(options.solo, 0);
    settings_apply(&settings, &patch);
    ck_assert(settings.rules == RULES_CLASSIC && settings.mode == MODE_ENDLESS);
    ck_assert_int_eq(solo_game_settings(SOLO_SPRINT, 0).values.mode, MODE_SPRINT);
}

TEST(help_and_version_are_printed_and_succeed)
{
    ck_assert(!READ("solo", "--help") && status == EXIT_OK);
    assert_contains(scratch_read(test_path("out")), "  standings [HOST[:PORT]]");
    assert_contains(scratch_read(test_path("out")), "  --room-password-file FILE");
    ck_assert(!READ("--version") && status == EXIT_OK);
    ck_assert_str_eq(scratch_read(test_path("out")), "linefall " LINEFALL_VERSION "\n");
}

static const struct {
    const char *words[5];
    const char *complaint;
} misuses[] = {
    {{"linefall", "jion"}, "unknown command 'jion'"},
    {{"linefall", "a\n\x1B[2J"}, "unknown command 'a??[2J'"},
    {{"linefall", "--colour"}, "unknown flag '--colour'"},
    {{"linefall", "solo"}, "solo needs a game: marathon, sprint, dig, ultra, endless, classic or"},
    {{"linefall", "solo", "ultra", "--goal=20"}, "--goal goes with solo sprint and solo dig"},
    {{"linefall", "solo", "dig", "--goal=0"}, "from 1 to 1000"},
    {{"linefall", "solo", "zen"}, "not 'zen'"},
    {{"linefall", "replay"}, "replay needs a file"},
    {{"linefall", "host", "den"}, "host has no use for 'den'"},
    {{"linefall", "join", "a", "b"}, "join has no use for 'b'"},
    {{"linefall", "join", "den:70000"}, "port"},
    {{"linefall", "join", "--json"}, "--json goes with"},
    {{"linefall", "join", "--port=1"}, "HOST:PORT"},
    {{"linefall", "host", "--port=65536"}, "from 0 to 65535"},
    {{"linefall", "--name="}, "--name: the name is empty"},
    {{"linefall", "--room", "0123456789012345678901234"}, "--room: the name is wider than 24"},
};

TEST_EACH(wrong_usage_gets_one_line_and_status_two, COUNT_OF(misuses))
{
    ck_assert(!read_words(misuses[index].words) && status == EXIT_USAGE);
    const char *complaint = scratch_read(test_path("err"));
    assert_contains(complaint, misuses[index].complaint);
    ck_assert_str_eq(strchr(complaint, '\n'), "\n");
}

TEST(a_password_is_its_files_first_line_however_that_was_saved)
{
    ck_assert(READ("join", "--password-file", scratch_write("a", "\xEF\xBB\xBFopen up\r\nmore"),
                   "--room-password-file", scratch_write("b", "ключ")));
    ck_assert_str_eq(options.password, "open up");
    ck_assert_str_eq(options.room_password, "ключ");
}

TEST(a_missing_empty_or_oversized_password_is_refused_without_showing_it)
{
    char secret[PASSWORD_BYTES_MAX + 2] = "";
    memset(secret, 's', PASSWORD_BYTES_MAX);
    ck_assert(READ("join", "--password-file", scratch_write("full", secret)));
    secret[PASSWORD_BYTES_MAX] = 's';
    const char *const paths[] = {test_path("absent"), scratch_write("empty", "\n"),
                                 scratch_write("long", secret)};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        ck_assert(!READ("join", "--password-file", paths[i]) && status == EXIT_FAILED);
        assert_contains(scratch_read(test_path("err")), paths[i]);
        ck_assert_ptr_null(strstr(scratch_read(test_path("err")), "sssss"));
    }
}
