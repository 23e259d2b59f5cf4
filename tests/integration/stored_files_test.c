/* What release 1.3 stored still opens whole. That release wrote every file in
 * tests/data/release-1.3 but config.json, and its own answers are in `expected` and beside each
 * journal. Never make them again. */
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/config/config_file.h"
#include "client/net/credentials.h"
#include "tests/support/guests.h"
#include "tests/support/player.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

#define RELEASE "tests/data/release-1.3/"

static void install(const char *source, const char *place)
{
    struct buffer file = scratch_load(source);
    ck_assert_uint_gt(file.length, 0);
    scratch_write_bytes(place, file.bytes, file.length);
    buffer_free(&file);
}

static void install_data_directory(void)
{
    glob_t found;
    glob(RELEASE "linefall/*", GLOB_MARK, NULL, &found);
    glob(RELEASE "linefall/replays/*", GLOB_APPEND, NULL, &found);
    for (char **path = found.gl_pathv; *path; path++) {
        char place[256];
        const int length = snprintf(place, sizeof place, "data/%s", *path + strlen(RELEASE));
        if (place[length - 1] != '/') {
            install(*path, place);
        }
    }
    globfree(&found);
}

/* A later release may add members to an object and word a stage anew, and nothing else may differ.
 */
// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than a message does
static bool holds(const cJSON *actual, const cJSON *expected)
{
    if (expected->string && strcmp(expected->string, "stage") == 0) {
        return cJSON_IsString(actual);
    }
    if (!expected->child) {
        return cJSON_Compare(actual, expected, true);
    }
    bool same =
        cJSON_IsObject(expected) || cJSON_GetArraySize(actual) == cJSON_GetArraySize(expected);
    int index = 0;
    for (const cJSON *part = expected->child; same && part; part = part->next) {
        same = holds(part->string ? json_member(actual, part->string)
                                  : cJSON_GetArrayItem(actual, index++),
                     part);
    }
    return same;
}

static void assert_answer(struct client *client, const char *request, const char *expected_path)
{
    world_settle();
    client->keeps_transcript = true;
    buffer_truncate(&client->transcript, 0);
    guest_ask(client, "{'type':%s}", request);
    cJSON *expected = cJSON_Parse(scratch_read(expected_path));
    cJSON *actual = cJSON_Parse(client->transcript.bytes);
    ck_assert_msg(holds(actual, expected), "not as in %s: %.1500s", expected_path,
                  client->transcript.bytes);
    cJSON_Delete(expected);
    cJSON_Delete(actual);
}

static struct client *open_as_organiser(void)
{
    world_start();
    world_keep_records();
    return guest_organiser(world_connect());
}

static const char *const answers[][2] = {
    {"'list_standings'", RELEASE "expected/standings.json"},
    {"'get_history','name':'ada'", RELEASE "expected/history-ada.json"},
    {"'get_history','name':'lin'", RELEASE "expected/history-lin.json"},
    {"'get_history','name':'kim'", RELEASE "expected/history-kim.json"},
    {"'list_replays'", RELEASE "expected/replays.json"},
    {"'list_rooms'", RELEASE "expected/rooms.json"},
    {"'get_organiser'", RELEASE "expected/organiser.json"},
    {"'get_tournament'", RELEASE "expected/tournament.json"},
};

TEST_EACH(a_data_directory_gives_the_same_answers_before_and_after_it_is_written_to, 2)
{
    install_data_directory();
    if (index == 1) {
        struct process *server = server_start(NULL);
        struct client *host = guest_organiser(client_connect(server->port));
        guest_ask(host, "{'type':'keep_room','room':'Den','kept':true}");
        server_stop(server);
    }
    struct client *host = open_as_organiser();
    for (int i = 0; i < COUNT_OF(answers); i++) {
        assert_answer(host, answers[i][0], answers[i][1]);
    }
    ck_assert_ptr_null(strstr(scratch_read(test_path("log")), "problem"));
}

TEST(its_identity_owns_its_name_and_its_bans_and_its_rooms_password_hold)
{
    install_data_directory();
    const int port = server_start(NULL)->port;
    ck_assert_str_eq(guest_name(guest_hello(client_connect(port), "ada", "stranger")), "ada-2");
    char identity[TOKEN_BYTES_MAX + 1];
    ck_assert(credentials_identity(identity, &(struct failure){0}));
    struct client *ada = client_connect(port);
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada','identity':'%s'}", identity);
    ck_assert_str_eq(client_await(ada, REPLY_WELCOME)->welcome.name, "ada");

    client_say(ada, "{'type':'join','room':'den','role':'player','password':'sesame'}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, false, "wrong password");
    guest_ask(ada, "{'type':'join','room':'den','role':'player','password':'sésame'}");
    ck_assert_int_eq(client_room(ada)->settings.rules, RULES_CLASSIC);
    ck_assert_int_eq(client_room(ada)->settings.sudden_death, 90);

    struct client *eve = client_connect(port);
    guest_say_hello(eve, "saint", "eve");
    client_expect_error(eve, ERROR_BANNED, true, "banned");
    struct client *pest = client_connect(port);
    client_say(pest, "{'type':'hello','protocol':2,'name':'pest'}");
    client_expect_error(pest, ERROR_BANNED, true, "banned");
}

TEST(its_identity_moves_out_of_the_clubs_folder_and_keeps_its_name_over_tls)
{
    install_data_directory();
    const struct process *server = server_start(NULL);
    ck_assert_int_ne(access(guest_data_path("identity"), F_OK), 0);
    struct client *lin =
        client_join(client_hello(client_connect(server->port), "fan"), "main", "spectator", "");
    player_enter("join", server->address, "ada");
    WAIT_UNTIL(client_room(lin)->player_count == 1);
    ck_assert_str_eq(client_room(lin)->players[0].name, "ada");
}

TEST(its_rooms_password_is_hashed_and_its_files_with_secrets_become_private)
{
    static const char *const files[] = {"standings.db", "tournament.jsonl", "organiser.key",
                                        "server.key"};
    install_data_directory();
    chmod(guest_data_path("standings.db"), 0644);
    chmod(guest_data_path("tournament.jsonl"), 0644);
    chmod(guest_data_path("organiser.key"), 0644);
    server_stop(server_start(NULL));
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct stat status;
        struct buffer file = scratch_load(guest_data_path(files[i]));
        ck_assert_ptr_null(memmem(file.bytes, file.length, "sésame", strlen("sésame")));
        ck_assert(stat(guest_data_path(files[i]), &status) == 0 && (status.st_mode & 077) == 0);
        buffer_free(&file);
    }
    struct client *ada = client_hello(client_connect(server_start(NULL)->port), "guest");
    client_say(ada, "{'type':'join','room':'den','role':'player','password':'sesame'}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, false, "wrong password");
    guest_ask(ada, "{'type':'join','room':'den','role':'player','password':'sésame'}");
}

TEST_EACH(a_journal_of_each_of_its_formats_gives_the_same_tournament, FORMAT_ARENA + 1)
{
    char path[128];
    snprintf(path, sizeof path, RELEASE "journals/%s.jsonl", format_names[index]);
    install(path, "data/linefall/tournament.jsonl");
    path[strlen(path) - 1] = '\0';
    assert_answer(open_as_organiser(), "'get_tournament'", path);
}

TEST(replays_with_late_wait_undo_and_miss_lines_give_the_same_results)
{
    install_data_directory();
    struct buffer printed = {0};
    for (int i = 0; i < records_count(); i++) {
        struct process *verifier =
            process_start(WORDS(test_program("linefall-server"), "--verify", records_replay(i)));
        ck_assert_int_eq(process_wait(verifier), 0);
        buffer_append_text(&printed, process_output(verifier));
    }
    ck_assert_str_eq(printed.bytes, scratch_read(RELEASE "expected/verify.txt"));
    buffer_free(&printed);
}

TEST(a_config_with_every_option_loads)
{
    struct config config;
    struct failure why;
    ck_assert_msg(config_file_load(RELEASE "config.json", &config, &why), "%s", why.text);
    ck_assert_str_eq(config.name, "Zoë");
    ck_assert(config.theme == THEME_AUTO && !config.ghost && !config.effects && config.bell);
    const struct handling_rates rates = {110, 0, 10, 20, 90, 200};
    ck_assert(memcmp(&config.rates, &rates, sizeof rates) == 0);
}
