/* How the lobby tells others to come in. */
#include <stdio.h>

#include "tests/support/player.h"
#include "tests/support/scratch.h"

static const struct screen_options plain;

TEST_EACH(the_invitation_leads_with_the_page_and_says_when_a_password_is_needed, 3)
{
    const char *password = scratch_write("password", "sesame\n");
    const char *const *const flags[] = {NULL, WORDS("--password-file", password),
                                        WORDS("--no-web")};
    const char *const openings[] = {"http://", "http://", "linefall join "};
    struct process *server = server_start(flags[index]);
    struct screen *ada =
        player_start(plain, WORDS("join", server->address, "--password-file", password));
    char wanted[128];
    snprintf(wanted, sizeof wanted, "To join: %s%s", openings[index], server->address);
    screen_wait_for(ada, wanted);
    screen_wait_for(ada, "linefall join 127.0.0.1:");
    screen_wait_for(ada, "Q leave");
    ck_assert_int_eq(screen_contains(ada, "password needed"), index == 1);
    process_wait_for_output(server, "to join: linefall join");
    ck_assert_int_eq(strstr(process_output(server), "in a browser: http://") != NULL, index != 2);
}

/* Whether half of a cell is light, on a terminal whose own background is dark. */
static bool is_light(struct screen_cell cell, bool upper)
{
    /* A real font may leave a gap above an upper block, so only lower blocks count as ink. */
    const bool inked = !upper && cell.character == U'▄';
    const bool shows_foreground = inked != cell.reverse;
    const int color = shows_foreground ? cell.foreground : cell.background;
    return color == SCREEN_DEFAULT_COLOR ? shows_foreground : color == 231 || color == 7;
}

/* The screen as a picture, with four pixels by eight for each cell. */
static const char *photograph(const struct screen *screen, int columns, int rows)
{
    struct buffer picture = {0};
    char header[32];
    snprintf(header, sizeof header, "P5 %d %d 255\n", columns * 4, rows * 8);
    buffer_append_text(&picture, header);
    for (int y = 0; y < rows * 8; y++) {
        for (int x = 0; x < columns * 4; x++) {
            const bool light = is_light(screen_cell_at(screen, y / 8, x / 4), y % 8 < 4);
            buffer_append(&picture, light ? "\xFF" : "\0", 1);
        }
    }
    const char *path = scratch_write_bytes("screen.pgm", picture.bytes, picture.length);
    buffer_free(&picture);
    return path;
}

static const struct screen_options projectors[] = {
    {.columns = 80, .rows = 24},
    {.columns = 120, .rows = 30, .term = "screen"},
    {.columns = 200, .rows = 56},
    {.columns = 200, .rows = 56, .term = "vt100", .lang = "C"},
};

TEST_EACH(the_projector_shows_a_qr_code_of_the_address, COUNT_OF(projectors))
{
    const struct process *server = server_start(NULL);
    struct screen *fan = player_start(projectors[index], WORDS("watch", server->address));
    screen_wait_for(fan, "Q leave");
    const char *picture = photograph(fan, projectors[index].columns, projectors[index].rows);
    struct process *reader = process_start(WORDS("zbarimg", "--quiet", "--raw", picture));
    ck_assert_int_eq(process_wait(reader), 0);
    char wanted[64];
    snprintf(wanted, sizeof wanted, "http://%s\n", server->address);
    ck_assert_str_eq(process_output(reader), wanted);
}
