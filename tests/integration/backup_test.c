/* linefall backup and restore. */
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/paths.h"
#include "server/records/backup_file.h"
#include "tests/support/guests.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define REPLAY "replays/my best.jsonl"

static struct path file, elsewhere;

/* `said` is in its output, or with a status of 1, in its complaint. */
static void run(const char *const *words, int status, const char *said)
{
    const char *argv[8] = {test_program("linefall")};
    for (int i = 0; words[i]; i++) {
        argv[i + 1] = words[i];
    }
    struct process *process = process_start(argv);
    ck_assert_msg(process_wait(process) == status, "%s", process_errors(process));
    assert_contains(status ? process_errors(process) : process_output(process), said);
}

/* A member, an open tournament and a replay, backed up while the server runs. */
static struct process *back_up_a_club(void)
{
    struct process *server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    guest_ask(guest_hello(client_connect(server->port), "mia", "phone"),
              "{'type':'set_pin','pin':'4711'}");
    guest_ask(host, "{'type':'new_season','name':'Spring'}");
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'swiss'}");
    scratch_write("data/linefall/" REPLAY, "a round\n");
    file = path_of("%s", test_path("club.backup"));
    elsewhere = path_of("%s", test_path("elsewhere"));
    run(WORDS("backup", file.text), 0, "Backed up");
    return server;
}

TEST(a_club_that_is_restored_elsewhere_has_its_members_keys_tournament_and_replays)
{
    back_up_a_club();
    struct stat status;
    ck_assert(stat(file.text, &status) == 0 && (status.st_mode & 077) == 0);
    run(WORDS("restore", file.text, "--data-dir", elsewhere.text), 0, "Restored");
    const int port = server_start(WORDS("--data-dir", elsewhere.text))->port;
    struct client *host = guest_organiser(client_connect(port));
    ck_assert_str_eq(client_await(host, REPLY_TOURNAMENT)->tournament.name, "Cup");
    ck_assert_str_eq(guest_name(guest_hello(client_connect(port), "mia", "stranger")), "mia-2");
    ck_assert_str_eq(guest_name(guest_hello(client_connect(port), "mia", "phone")), "mia");
    ck_assert_str_eq(scratch_read(PATH_IN(elsewhere.text, REPLAY)), "a round\n");
    const struct words key = words_of("%s", scratch_read(guest_data_path("server.key")));
    ck_assert_str_eq(scratch_read(PATH_IN(elsewhere.text, "server.key")), key.text);
}

TEST(a_club_is_replaced_only_when_told_and_stopped_and_is_then_set_aside)
{
    struct process *server = back_up_a_club();
    scratch_write("data/linefall/" REPLAY, "a later round\n");
    run(WORDS("restore", file.text, "--replace"), 1, "a server is running");
    server_stop(server);
    run(WORDS("restore", file.text), 1, "give --replace");
    ck_assert_str_eq(scratch_read(guest_data_path(REPLAY)), "a later round\n");
    run(WORDS("restore", file.text, "--replace"), 0, "What was there is now in");
    ck_assert_str_eq(scratch_read(guest_data_path(REPLAY)), "a round\n");
    glob_t aside;
    ck_assert_int_eq(glob(guest_data_path("replaced-*/" REPLAY), 0, NULL, &aside), 0);
    ck_assert_str_eq(scratch_read(aside.gl_pathv[0]), "a later round\n");
    globfree(&aside);
}

TEST(a_backup_replaces_only_a_backup_and_needs_a_club)
{
    back_up_a_club();
    run(WORDS("backup", file.text), 0, "Backed up");
    const struct path notes = path_of("%s", scratch_write("notes.txt", "mine"));
    run(WORDS("backup", notes.text), 1, "not an earlier backup");
    ck_assert_str_eq(scratch_read(notes.text), "mine");
    run(WORDS("backup", file.text, "--data-dir", elsewhere.text), 1, "there is no club");
}

static void expect_refusal(const char *path, const char *cause)
{
    run(WORDS("restore", path, "--data-dir", elsewhere.text), 1, cause);
    ck_assert_int_ne(access(elsewhere.text, F_OK), 0);
}

TEST(a_damaged_or_foreign_backup_is_refused_and_changes_nothing)
{
    back_up_a_club();
    struct buffer bytes = scratch_load(file.text);
    expect_refusal(scratch_write_bytes("cut", bytes.bytes, bytes.length / 2), "damaged");
    *(char *)memmem(bytes.bytes, bytes.length, "a round", 7) = 'A';
    expect_refusal(scratch_write_bytes("changed", bytes.bytes, bytes.length),
                   "damaged, in " REPLAY);
    buffer_free(&bytes);
    expect_refusal(scratch_write("text", "hello"), "not a Linefall backup");
    expect_refusal(guest_data_path("standings.db"), "not a Linefall backup");
    expect_refusal(test_path("missing"), "No such file");
}

static const char *const strays[] = {"../out", "replays/../../out", "/out", "replays/..",
                                     "rooms/a"};

TEST_EACH(a_backups_paths_cannot_leave_the_folder, COUNT_OF(strays))
{
    sqlite3 *backup = NULL;
    file = path_of("%s", test_path("club.backup"));
    elsewhere = path_of("%s", test_path("elsewhere"));
    ck_assert(backup_file_create(file.text, &backup, NULL) &&
              backup_file_add(backup, "replay-budget", "5\n", 2, NULL) &&
              backup_file_add(backup, strays[index], "x", 1, NULL) &&
              backup_file_finish(backup, NULL));
    sqlite3_close(backup);
    expect_refusal(file.text, "not a club's");
}
