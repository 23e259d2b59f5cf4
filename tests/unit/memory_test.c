/* Large files are read in runs, and running out of memory is never silent. */
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

TEST(running_out_of_memory_says_so_and_exits_with_1)
{
    const char *errors = test_path("errors");
    const pid_t child = fork();
    if (child == 0) {
        dup2(open(errors, O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        must_resize(NULL, SIZE_MAX, 2);
        _exit(2);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), 1);
    ck_assert_str_eq(scratch_read(errors), "linefall: out of memory\n");
}

struct reading {
    struct buffer text;
    size_t total, longest_run;
};

static bool take_run(void *context, struct failure *why)
{
    (void)why;
    struct reading *reading = context;
    reading->total += reading->text.length;
    if (reading->text.length > reading->longest_run) {
        reading->longest_run = reading->text.length;
    }
    buffer_truncate(&reading->text, 0);
    return true;
}

/* After the mark, every run ends between the two halves of a character. */
TEST(a_utf16_file_is_read_in_runs_that_may_cut_a_character)
{
    const size_t characters = 50000;
    struct buffer file = {0};
    buffer_append(&file, "\xFF\xFE", 2);
    for (size_t i = 0; i < characters; i++) {
        buffer_append(&file, "\x3D\xD8\x01\xDE", 4);
    }
    const char *path = scratch_write_bytes("wide.txt", file.bytes, file.length);
    struct reading reading = {0};
    struct failure why;
    ck_assert_msg(disk_stream_text(path, file.length, &reading.text, take_run, &reading, &why),
                  "%s", why.text);
    ck_assert_uint_eq(reading.total, 4 * characters);
    ck_assert_uint_lt(reading.longest_run, reading.total / 2);
    buffer_free(&reading.text);
    buffer_free(&file);
}
