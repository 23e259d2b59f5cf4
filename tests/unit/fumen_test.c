/* The fumen format. tests/data/fumen.json was made with the reference library. */
#include <stdio.h>
#include <stdlib.h>

#include "protocol/fumen/fumen_comment.h"
#include "protocol/fumen/fumen_start.h"
#include "protocol/schema/json.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The library's "quiz with hold and trailing text": XXX____XXX on the floor, and SIZL to come. */
#define HEAD "v115@bhC8DeC8JeRQYlAFLDmClcJSAVDEHBEooRBToAVBpX"
#define TAIL "cSATj8rDMD98AQWDKEFBAAAvhE3pBSyB0rBAAAAAA"

struct comparison {
    const char *name;
    const cJSON *expected; /* the next page */
    struct fumen_writer writer;
};

static const char *text_of(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(json_member(object, name));
}

static void check_row(const char *name, const char *cells, const char *expected)
{
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const char *special = strchr("_X", expected[x]);
        const int cell = special ? (*special == '_' ? CELL_EMPTY : CELL_GARBAGE) : expected[x];
        ck_assert_msg(cells[x] == cell, "%s: %.10s is not %s", name, cells, expected);
    }
}

static void check_piece(const struct fumen_page *page, const cJSON *expected)
{
    static const char *const turns[] = {"spawn", "right", "reverse", "left", NULL};
    ck_assert(page->has_piece == cJSON_IsObject(expected));
    if (!page->has_piece) {
        return;
    }
    const struct piece piece = page->piece;
    ck_assert_str_eq(kind_names[piece.shape.kind], text_of(expected, "type"));
    ck_assert_str_eq(turns[piece.shape.turn], text_of(expected, "rotation"));
    ck_assert_int_eq(piece.x, json_member(expected, "x")->valueint);
    ck_assert_int_eq(piece.y, json_member(expected, "y")->valueint);
    char *cells = cJSON_PrintUnformatted(json_member(expected, "cells"));
    for (int i = 0; i < SHAPE_CELLS; i++) {
        char cell[32];
        const struct offset offset = shape_cells(piece.shape)[i];
        snprintf(cell, sizeof cell, "[%d,%d]", piece.x + offset.x, piece.y + offset.y);
        assert_contains(cells, cell);
    }
    free(cells);
}

static bool compare_page(const struct fumen_page *page, void *context)
{
    struct comparison *comparison = context;
    const cJSON *expected = comparison->expected;
    ck_assert_msg(expected, "%s: too many pages", comparison->name);
    const cJSON *rows = json_member(expected, "rows");
    for (int y = 0; y < FUMEN_ROWS; y++) {
        const cJSON *row = cJSON_GetArrayItem(rows, cJSON_GetArraySize(rows) - 1 - y);
        check_row(comparison->name, page->field.cells[y], row ? row->valuestring : "__________");
    }
    check_row(comparison->name, page->field.garbage, text_of(expected, "garbage"));
    check_piece(page, json_member(expected, "piece"));
    ck_assert_str_eq(page->comment, text_of(expected, "comment"));
    const cJSON *flags = json_member(expected, "flags");
    ck_assert(page->quiz == cJSON_IsTrue(json_member(flags, "quiz")));
    ck_assert(page->lock == cJSON_IsTrue(json_member(flags, "lock")));
    ck_assert(page->mirror == cJSON_IsTrue(json_member(flags, "mirror")));
    ck_assert(page->colorize == cJSON_IsTrue(json_member(flags, "colorize")));
    ck_assert(page->rise == cJSON_IsTrue(json_member(flags, "rise")));
    fumen_writer_add(&comparison->writer, page);
    comparison->expected = expected->next;
    return true;
}

TEST(every_fumen_vector_decodes_as_given_and_encodes_as_the_library_did)
{
    cJSON *file = cJSON_Parse(scratch_read("tests/data/fumen.json"));
    const cJSON *vectors = json_member(file, "vectors");
    ck_assert_int_eq(cJSON_GetArraySize(vectors), 19);
    const cJSON *vector = NULL;
    cJSON_ArrayForEach (vector, vectors) {
        struct comparison comparison = {.name = text_of(vector, "name"),
                                        .expected = json_member(vector, "pages")->child};
        struct failure why;
        struct buffer written = {0};
        fumen_writer_start(&comparison.writer);
        ck_assert_msg(fumen_read(text_of(vector, "input"), compare_page, &comparison, &why),
                      "%s: %s", comparison.name, why.text);
        ck_assert_msg(!comparison.expected, "%s: too few pages", comparison.name);
        fumen_writer_finish(&comparison.writer, &written);
        ck_assert_str_eq(written.bytes, text_of(vector, "fumen"));
        buffer_free(&written);
    }
    cJSON_Delete(file);
}

TEST(a_fumen_is_read_however_it_is_pasted)
{
    static const char *const pastes[] = {
        HEAD TAIL,
        HEAD "?" TAIL,
        "  " HEAD "\r\n  " TAIL "\r\n",
        "\xef\xbb\xbf" HEAD "?\n" TAIL "\n",
        "https://fumen.example/?" HEAD "?" TAIL "#english.js",
        "https://viewer.example/v2/#?d=" HEAD TAIL "&page=2",
        "https://fumen.example/?v115%40bhC8DeC8JeRQYlAFLDmClcJSAVDEHBEooRBToAVBpX%3f%0A" TAIL,
        "https://fumen.example/?m1\n15%4\n0bhC8DeC8JeRQYlAFLDmClcJSAVDEHBEooRBToAVBpX" TAIL,
        "try <https://fumen.example/?d115@bhC8DeC8JeRQYlAFLDmClcJSAVDEHBEooRBToAVBpX" TAIL "> out",
    };
    for (int i = 0; i < COUNT_OF(pastes); i++) {
        struct start_board board = {0};
        struct start_queue queue;
        struct failure why;
        ck_assert_msg(fumen_start_read(pastes[i], &board, &queue, &why), "%d: %s", i, why.text);
        ck_assert_str_eq(queue.pieces, "SIZL");
        for (int x = 0; x < FIELD_WIDTH; x++) {
            ck_assert_int_eq(start_board_cell(&board, x, 0), "GGG....GGG"[x]);
        }
    }
}

static const char *refusal(const char *text)
{
    static struct failure why;
    struct start_board board = {0};
    struct start_queue queue;
    ck_assert_msg(!fumen_start_read(text, &board, &queue, &why), "%.100s was read", text);
    return why.text;
}

TEST(a_bad_fumen_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"", "not a fumen"},
        {"https://short.example/abc", "not a fumen"},
        {"https://fumen.example/?m105@7eAA4G", "has version 105"},
        {"v120@vhAAgH", "has version 120"},
        {"v115@", "page 1: it is cut short"},
        {HEAD, "page 1: it is cut short"},
        {"v115@vhBAgH", "page 2: it is cut short"},
        {"v115@vhAAgHvh", "page 2: it is cut short"},
        {"v115@vh!AAgH", "character 3 of its data"},
        {"v115@vh\x1b[2J", "character 3 of its data"},
        {"v115@BevhAAgH", "too many cells"},
        {"v115@AAuhAgH", "no known colour"},
        {"v115@vhA///", "flags are unknown"},
        {"v115@vhABgH", "piece is outside the field"},
        {"v115@vhAAgWBAfBAAA", "comment has an unknown character"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(cases[i][0]), cases[i][1]);
    }
}

TEST(a_fumen_may_be_as_long_as_its_limit_and_no_longer)
{
    char *text = must_alloc(FUMEN_BYTES_MAX + 2, 1);
    snprintf(text, FUMEN_BYTES_MAX + 1, "%*s", FUMEN_BYTES_MAX, "v115@vhAAgH");
    struct start_board board = {0};
    struct start_queue queue;
    struct failure why;
    ck_assert(fumen_start_read(text, &board, &queue, &why));
    text[FUMEN_BYTES_MAX] = '\n';
    assert_contains(refusal(text), "too long: the limit is 256 KiB");
    free(text);
}

TEST(the_longest_start_fits_its_limit_and_reads_back)
{
    struct start_board board = {0};
    struct start_queue queue = {.hold = 'T'};
    for (int i = 0; i < START_ROWS * FIELD_WIDTH; i++) {
        start_board_set(&board, i % FIELD_WIDTH, i / FIELD_WIDTH, ".IOTJLSZG"[i % 9]);
    }
    memset(queue.pieces, 'S', START_QUEUE_MAX);
    struct buffer text = {0};
    fumen_start_write(&board, &queue, &text);
    ck_assert_uint_le(text.length, FUMEN_START_BYTES_MAX);

    struct start_board board_again = {0};
    struct start_queue queue_again;
    struct failure why;
    ck_assert(fumen_start_read(text.bytes, &board_again, &queue_again, &why));
    ck_assert_mem_eq(board.pairs, board_again.pairs, sizeof board.pairs);
    ck_assert_mem_eq(&queue, &queue_again, sizeof queue);
    buffer_free(&text);
}

TEST(a_fumen_comment_survives_bad_escapes_and_is_cut_between_characters)
{
    char comment[FUMEN_COMMENT_SIZE];
    fumen_comment_unescape("%zz%u12%uD83Cx%00%", comment);
    ck_assert_str_eq(comment, "%zz%u12\xef\xbf\xbdx\xef\xbf\xbd%");
    char escaped[FUMEN_COMMENT_SIZE];
    memset(comment, 'a', FUMEN_COMMENT_MAX);
    memcpy(comment + FUMEN_COMMENT_MAX - 2, "!b", 3);
    fumen_comment_escape(comment, escaped);
    ck_assert_uint_eq(strlen(escaped), FUMEN_COMMENT_MAX - 2);
}

TEST(a_start_queue_is_letters_after_an_optional_hold)
{
    static const char *const good[][2] = {
        {"", ""}, {"tio, ljsz", "TIOLJSZ"}, {" [t] IO", "[T]IO"}, {"[]Z", "Z"}, {"[I]", "[I]"}};
    static const char *const bad[][2] = {
        {"TIX", "piece 3 is not"}, {"[TI]O", "brackets"}, {"[", "brackets"}, {"T[I]", "piece 2"}};
    struct start_queue queue;
    struct failure why;
    char text[sizeof "[T]" + START_QUEUE_MAX] = "";
    for (int i = 0; i < COUNT_OF(good); i++) {
        ck_assert(start_queue_parse(good[i][0], &queue, &why));
        COPY_TEXT(text, start_queue_format(&queue).text);
        ck_assert_str_eq(text, good[i][1]);
    }
    for (int i = 0; i < COUNT_OF(bad); i++) {
        ck_assert(!start_queue_parse(bad[i][0], &queue, &why));
        assert_contains(why.text, bad[i][1]);
    }
    memset(text, 'O', START_QUEUE_MAX + 1);
    ck_assert(!start_queue_parse(text, &queue, &why));
    assert_contains(why.text, "at most 105 pieces");
}

static bool note_corner(const struct fumen_page *page, void *corners)
{
    buffer_append(corners, page->field.cells[0][0] == 'G' ? "#" : ".", 1);
    return true;
}

TEST(pages_that_stay_change_and_stay_again_read_back)
{
    static const char corners[] = "..###..";
    struct fumen_writer writer;
    fumen_writer_start(&writer);
    for (const char *corner = corners; *corner; corner++) {
        struct fumen_page page;
        fumen_page_clear(&page);
        if (*corner == '#') {
            page.field.cells[0][0] = 'G';
        }
        fumen_writer_add(&writer, &page);
    }
    struct buffer text = {0};
    struct buffer read = {0};
    struct failure why;
    fumen_writer_finish(&writer, &text);
    ck_assert_msg(fumen_read(text.bytes, note_corner, &read, &why), "%s", why.text);
    ck_assert_str_eq(read.bytes, corners);
    buffer_free(&text);
    buffer_free(&read);
}
