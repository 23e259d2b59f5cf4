#include "client/net/download.h"

#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct download download;
static struct failure why;

static enum download_status give(const char *name, int32_t offset, const char *data, bool last)
{
    const struct reply reply = {.type = REPLY_REPLAY_PART,
                                .replay_part = {name, offset, data, last}};
    return download_take(&download, &reply, &why);
}

TEST(parts_are_asked_for_in_turn_and_saved_at_the_end)
{
    ck_assert(download_begin(&download, "final.jsonl", test_path("new/folder"), &why));
    ck_assert_int_eq(give("final.jsonl", 0, "é\n", false), DOWNLOAD_MORE);
    ck_assert_int_ne(access(download.path, F_OK), 0);
    ck_assert_str_eq(download_request(&download).get_replay.name, "final.jsonl");
    ck_assert_int_eq(download_request(&download).get_replay.offset, 3);
    ck_assert_int_eq(give("other.jsonl", 3, "x", true), DOWNLOAD_UNRELATED);
    ck_assert_int_eq(give("final.jsonl", 0, "x", true), DOWNLOAD_UNRELATED);
    ck_assert_int_eq(give("final.jsonl", 3, "end\n", true), DOWNLOAD_SAVED);
    ck_assert_str_eq(scratch_read(test_path("new/folder/final.jsonl")), "é\nend\n");
    ck_assert_int_eq(give("final.jsonl", 0, "x", true), DOWNLOAD_UNRELATED);
}

TEST(a_file_is_never_overwritten)
{
    const char *first = scratch_write("saved/final.jsonl", "first");
    scratch_write("saved/final-2.jsonl", "second");
    ck_assert(download_begin(&download, "final.jsonl", test_path("saved"), &why));
    ck_assert_int_eq(give("final.jsonl", 0, "third", true), DOWNLOAD_SAVED);
    ck_assert_str_eq(download.path, test_path("saved/final-3.jsonl"));
    ck_assert_str_eq(scratch_read(download.path), "third");
    ck_assert_str_eq(scratch_read(first), "first");
}

TEST(a_name_cannot_choose_another_folder_or_a_hidden_file)
{
    const char *const names[] = {"../up.jsonl", "a/b.jsonl", ".profile", "..", ""};
    for (int i = 0; i < COUNT_OF(names); i++) {
        ck_assert(!download_begin(&download, names[i], test_path("saved"), &why));
        assert_contains(why.text, "not a plain file name");
    }
}

TEST(a_refusal_or_a_server_that_makes_no_progress_ends_it)
{
    const struct reply refusal = {.type = REPLY_ERROR,
                                  .error = {ERROR_UNAVAILABLE, "gone", .request = "get_replay"}};
    ck_assert(download_begin(&download, "final.jsonl", test_path("saved"), &why));
    ck_assert_int_eq(download_take(&download, &refusal, &why), DOWNLOAD_FAILED);
    ck_assert_str_eq(why.text, "gone");
    ck_assert(download_begin(&download, "final.jsonl", test_path("saved"), &why));
    ck_assert_int_eq(give("final.jsonl", 0, "", false), DOWNLOAD_FAILED);
}

TEST(a_replay_past_the_size_limit_is_refused)
{
    static char part[REPLAY_PART_BYTES + 1];
    memset(part, 'x', REPLAY_PART_BYTES);
    ck_assert(download_begin(&download, "big.jsonl", test_path("saved"), &why));
    for (int32_t offset = 0; offset < REPLAY_BYTES_MAX; offset += REPLAY_PART_BYTES) {
        ck_assert_int_eq(give("big.jsonl", offset, part, false), DOWNLOAD_MORE);
    }
    ck_assert_int_eq(give("big.jsonl", REPLAY_BYTES_MAX, "x", true), DOWNLOAD_FAILED);
    assert_contains(why.text, "larger than");
}
