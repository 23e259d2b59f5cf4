/* Nobody but the banned is expelled, and a ban that the host has seen confirmed holds through
 * restarts. The host alone bans, one person at a time, and follows each ban with a request of an
 * unknown type, whose refusal comes after the ban's answer. */
#include "tests/fuzz/simulation/logbook.h"

enum {
    ADDRESSES = 2,
    NOBODY = -1,
};

static bool targeted[STAGE_GUESTS], confirmed[STAGE_GUESTS];
static bool address_banned[ADDRESSES], anonymous_banned[ADDRESSES];
static bool has_had[NAMES_MAX][STAGE_GUESTS]; /* with an identity */
static int last_holder[NAMES_MAX];            /* a guest, plus one */

/* The ban that has yet to be answered. */
static struct {
    int32_t id;
    bool by_address;
    int confirms; /* the guest whom it is sure to be on, or NOBODY */
} asked = {.confirms = NOBODY};

bool just_bans_cover(int name)
{
    bool covers = false;
    for (int guest = 0; guest < STAGE_GUESTS; guest++) {
        covers |= targeted[guest] && has_had[name][guest];
    }
    return covers;
}

void just_bans_forget_identity(int guest)
{
    confirmed[guest] = false;
    asked.confirms = NOBODY;
}

static void target(int guest)
{
    targeted[guest] = true;
    address_banned[guest % ADDRESSES] |= asked.by_address;
    anonymous_banned[guest % ADDRESSES] |= !logbook.visitors[guest].identity;
}

static void note_ban(const struct request *request)
{
    const struct organiser_info *list =
        &model_latest(&logbook.stage.guests[HOST].model, REPLY_ORGANISER)->organiser;
    asked.id = request->ban.id;
    asked.by_address = request->ban.by_address;
    for (int i = 0; i < list->people_count; i++) {
        if (list->people[i].id == asked.id) {
            const int guest = last_holder[logbook_name(list->people[i].name)] - 1;
            const bool is_sure = logbook.stage.guests[guest].model.self == asked.id &&
                                 logbook.visitors[guest].identity;
            target(guest);
            asked.confirms = is_sure ? guest : NOBODY;
        }
    }
}

static void sent(int guest, const struct request *request)
{
    if (guest == HOST && request->type == REQUEST_BAN) {
        note_ban(request);
    }
    for (int other = 0; request->type == REQUEST_UNBAN && other < STAGE_GUESTS; other++) {
        just_bans_forget_identity(other);
    }
}

static void note_name(int guest, const char *text)
{
    const int name = logbook_name(text);
    has_had[name][guest] |= logbook.visitors[guest].identity != 0;
    last_holder[name] = guest + 1;
}

static void note_welcome(int guest, const struct reply *reply)
{
    FUZZ_REQUIRE(!confirmed[guest] || reply->welcome.organiser || own_names_are_shared(),
                 "a ban is lost: guest %d is back", guest);
    note_name(guest, reply->welcome.name);
    if (reply->welcome.id == asked.id) { /* they may have taken a released name */
        target(guest);
        asked.confirms = NOBODY;
    }
}

/* A stranger with no identity cannot be told from another, except by being here already. */
static void check_expulsion(int guest)
{
    const bool may_be_mistaken = anonymous_banned[guest % ADDRESSES] &&
                                 !logbook.visitors[guest].identity && logbook_name_of(guest) < 0;
    FUZZ_REQUIRE(targeted[guest] || address_banned[guest % ADDRESSES] || may_be_mistaken ||
                     own_names_are_shared(),
                 "somebody who is not banned is expelled: guest %d", guest);
}

static void heard(int guest, const struct reply *reply, const char *line)
{
    (void)line;
    const bool is_error = reply->type == REPLY_ERROR;
    if (reply->type == REPLY_WELCOME) {
        note_welcome(guest, reply);
    } else if (reply->type == REPLY_RENAMED) {
        note_name(guest, reply->renamed.name);
    } else if (is_error && reply->error.code == ERROR_BANNED) {
        check_expulsion(guest);
    } else if (is_error && guest == HOST && reply_refuses(reply, REQUEST_BAN)) {
        asked.confirms = NOBODY;
    } else if (is_error && guest == HOST && reply->error.code == ERROR_UNKNOWN_TYPE) {
        if (asked.confirms != NOBODY) {
            confirmed[asked.confirms] = true;
        }
        asked.id = 0;
        asked.confirms = NOBODY;
    }
}

bool just_bans_await_answer(void)
{
    return asked.id != 0;
}

static void stopped(bool killed)
{
    (void)killed;
    for (int guest = 0; guest < STAGE_GUESTS; guest++) {
        confirmed[guest] &= !logbook.database_in_doubt;
    }
    asked.id = 0;
    asked.confirms = NOBODY;
}

const struct invariant just_bans = {.sent = sent, .heard = heard, .stopped = stopped};
