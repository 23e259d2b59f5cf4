/* Pasted invitations. */
#include "common/os/url.h"

#include "tests/support/test.h"

static const struct {
    const char *text, *host;
    int port, spare_port;
    const char *room;
} invitations[] = {
    {"den:9000", "den", 9000, 0, ""},
    {" http://den:7719/ \n", "den", 7719, 0, ""},
    {"linefall join den:7800 --room 'a b'", "den", 7800, 0, "a b"},
    {"den:7800/?room=a%20b", "den", 7800, 7719, "a b"},
    {"http://192.0.2.1:7719", "192.0.2.1", 7719, 0, ""},
    {"HTTP://[2001:db8::1]:9000/watch?room=Zo%C3%AB+2#top", "2001:db8::1", 9000, 7719, "Zoë 2"},
    {"https://club.test/linefall/?a=b&room=den", "club.test", 7719, 443, "den"},
};

TEST_EACH(an_invitation_gives_the_games_own_port_and_its_room, COUNT_OF(invitations))
{
    struct address address = {0};
    char room[NAME_BYTES_MAX + 1] = "";
    struct failure why;
    ck_assert_msg(url_read_invitation(invitations[index].text, &address, room, &why), "%s",
                  why.text);
    ck_assert_str_eq(address.host, invitations[index].host);
    ck_assert_int_eq(address.port, invitations[index].port);
    ck_assert_int_eq(address.spare_port, invitations[index].spare_port);
    ck_assert_str_eq(room, invitations[index].room);
}

static const char *const spoiled[][2] = {
    {"ftp://den", "must start with http://"},
    {"http://den:99999", "port"},
    {"http://den/a b", "its path"},
    {"http://den/?room=%1b[2J", "the invitation's room"},
};

TEST_EACH(a_spoiled_invitation_is_refused_with_its_cause, COUNT_OF(spoiled))
{
    struct failure why;
    ck_assert(!url_read_invitation(spoiled[index][0], &(struct address){0},
                                   (char[NAME_BYTES_MAX + 1]){0}, &why));
    assert_contains(why.text, spoiled[index][1]);
}
