/* The people in one's own room: their teams and handicaps, and kicking them. */
#include "server/forms/forms.h"

enum {
    HANDICAP_STEP = 10
};

static void add_seat_rows(struct form *form, const struct member *member, bool manages)
{
    const struct settings *settings = &member->room->settings;
    struct request seat = {.type = REQUEST_SEAT, .seat.id = member->person->id};
    int32_t team = member->team;
    int32_t handicap = member->handicap;
    const struct row team_row = {.label = PHRASE(team_label),
                                 .value = PHRASE(verbatim, NUMBER(team)),
                                 .is_fixed = !manages && member->person != form->person};
    const struct row handicap_row = {.label = PHRASE(handicap),
                                     .value = PHRASE(percent, NUMBER(handicap)),
                                     .help = PHRASE(handicap_help),
                                     .is_fixed = !manages};
    if (settings_use_teams(settings) && form_step(form, team_row, &team, 1, settings->teams, 1)) {
        seat.seat.team = SOME(team);
        form_send(form, seat);
    }
    if (form_step(form, handicap_row, &handicap, 0, HANDICAP_MAX, HANDICAP_STEP)) {
        seat.seat.handicap = SOME(handicap);
        form_send(form, seat);
    }
}

static void confirm_kick(struct form *form)
{
    form_confirm(form, PHRASE(ask_kick, form->about.name), PHRASE(kick_help), PHRASE(kick),
                 &(struct request){.type = REQUEST_KICK, .kick.id = form->about.id});
}

static void member_form(struct form *form)
{
    const struct member *own = form->person->member;
    const struct member *member = own ? room_find_member(own->room, form->about.id) : NULL;
    form->title = PHRASE(verbatim, form->about.name);
    if (!member) {
        form_note(form, PHRASE(they_have_left));
        return;
    }
    if (member->role == ROLE_PLAYER) {
        add_seat_rows(form, member, member_manages(own));
    }
    if (member_manages(own) && member != own &&
        form_button(form, (struct row){.label = PHRASE(kick), .help = PHRASE(kick_help)})) {
        form_close(form);
        form_open(form, confirm_kick, member->person->id, member->person->name);
    }
}

static struct phrase describe_member(const struct member *member)
{
    if (member->role != ROLE_PLAYER) {
        return PHRASE(watching);
    }
    if (member->handicap == 0) {
        return member->team ? PHRASE(team, NUMBER(member->team)) : (struct phrase){0};
    }
    return member->team ? PHRASE(on_team, NUMBER(member->team), NUMBER(member->handicap))
                        : PHRASE(with_handicap, NUMBER(member->handicap));
}

static void add_members(struct form *form, const struct room *room, enum role role)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == role && !form_is_full(form)) {
            form_add(form, (struct row){.label = PHRASE(verbatim, member->person->name),
                                        .value = describe_member(member),
                                        .key = (uint64_t)member->person->id,
                                        .opens = member_form,
                                        .id = member->person->id,
                                        .name = member->person->name});
        }
    }
}

void players_form(struct form *form)
{
    const struct member *own = form->person->member;
    form->title = PHRASE(players);
    const bool manages = own && member_manages(own);
    if (manages && settings_use_teams(&own->room->settings) && own->room->phase == PHASE_WAITING) {
        const struct request shuffle = {.type = REQUEST_ARRANGE_TEAMS,
                                        .arrange_teams.by = ARRANGE_RANDOM};
        const struct request balance = {.type = REQUEST_ARRANGE_TEAMS,
                                        .arrange_teams.by = ARRANGE_RATING};
        form_add(form, (struct row){.label = PHRASE(shuffle_teams), .sends = &shuffle});
        form_add(form, (struct row){.label = PHRASE(balance_teams), .sends = &balance});
        form_note(form, (struct phrase){0});
    }
    if (own) {
        add_members(form, own->room, ROLE_PLAYER);
    }
    if (manages) {
        add_members(form, own->room, ROLE_SPECTATOR);
    }
    if (!own || own->room->players == 0) {
        form_note(form, PHRASE(nobody_seated));
    }
}
