/* Pasted fumens. One that is read must give the same pages once it has been written out again, and
 * one that is not must get a complaint that is safe to show. */
#include <string.h>

#include "common/util/hash.h"
#include "common/util/text.h"
#include "protocol/fumen/fumen_comment.h"
#include "protocol/fumen/fumen_start.h"
#include "server/room/lesson_page.h"
#include "tests/fuzz/support/fuzz.h"

struct copy {
    struct fumen_writer writer;
    uint64_t digest;
    bool cut; /* a comment was too long to write in full */
};

static bool copy_page(const struct fumen_page *page, void *context)
{
    struct copy *copy = context;
    FUZZ_REQUIRE(text_is_utf8(page->comment, strlen(page->comment)), "a comment is not UTF-8");
    char escaped[FUMEN_COMMENT_SIZE];
    char comment[FUMEN_COMMENT_SIZE];
    fumen_comment_escape(page->comment, escaped);
    fumen_comment_unescape(escaped, comment);
    copy->cut |= strcmp(comment, page->comment) != 0;
    FUZZ_REQUIRE(strcmp(comment, page->comment) == 0 || strlen(escaped) > FUMEN_COMMENT_MAX - 12,
                 "escaping changed a comment");

    char field[sizeof page->field + 1] = "";
    memcpy(field, &page->field, sizeof page->field);
    copy->digest = hash_text(hash_text(copy->digest, field), page->comment);
    const struct piece piece = page->piece;
    const int values[] = {page->has_piece, piece.shape.kind, piece.shape.turn,
                          piece.x,         piece.y,          page->lock,
                          page->rise,      page->mirror,     page->colorize};
    for (int i = 0; i < COUNT_OF(values); i++) {
        copy->digest = hash_number(copy->digest, (uint64_t)values[i]);
    }
    fumen_writer_add(&copy->writer, page);
    return true;
}

static bool copy_fumen(const char *text, struct copy *copy, struct buffer *out, struct failure *why)
{
    *copy = (struct copy){.digest = HASH_START};
    fumen_writer_start(&copy->writer);
    const bool read = fumen_read(text, copy_page, copy, why);
    fumen_writer_finish(&copy->writer, out);
    return read;
}

static void check_pages(const char *text)
{
    struct copy first;
    struct copy second;
    struct buffer written = {0};
    struct buffer rewritten = {0};
    struct failure why;
    if (copy_fumen(text, &first, &written, &why) && written.length <= FUMEN_BYTES_MAX) {
        FUZZ_REQUIRE(copy_fumen(written.bytes, &second, &rewritten, &why), "%s", why.text);
        FUZZ_REQUIRE(first.cut || first.digest == second.digest, "writing changed a page");
    }
    buffer_free(&written);
    buffer_free(&rewritten);
}

static void check_start(const char *text)
{
    struct start_board boards[2] = {0};
    struct start_queue queues[2];
    struct failure why;
    if (!fumen_start_read(text, &boards[0], &queues[0], &why)) {
        fuzz_require_safe(why.text);
        return;
    }
    struct settings settings = settings_default();
    settings.board = boards[0];
    settings.page = (int32_t)(strlen(text) % (size_t)fumen_start_count_pages(&boards[0])) + 1;
    struct phrase refusal;
    FUZZ_REQUIRE(lesson_page_accepts(&settings, &refusal) || refusal.sentence == SAY_board_too_high,
                 "a page of the text that was kept cannot be read");
    struct buffer written = {0};
    fumen_start_write(&boards[0], &queues[0], &written);
    FUZZ_REQUIRE(written.length <= FUMEN_START_BYTES_MAX &&
                     fumen_start_read(written.bytes, &boards[1], &queues[1], &why) &&
                     memcmp(boards[0].pairs, boards[1].pairs, sizeof boards[0].pairs) == 0 &&
                     strcmp(queues[0].pieces, queues[1].pieces) == 0,
                 "writing changed the start");
    buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    buffer_append_text(&text, " ");
    buffer_append(&text, data, size);
    check_pages(text.bytes);
    check_start(text.bytes);
    buffer_free(&text);
    return 0;
}
