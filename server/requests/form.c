#include "server/forms/forms.h"
#include "server/requests/handlers.h"

#include <string.h>

static const struct {
    const char *name;
    form_fill *fill;
    bool is_organisers;
} roots[] = {
    {"room_settings", room_settings_form, false},
    {"players", players_form, false},
    {"abort", abort_form, false},
    {"withdraw", withdraw_form, false},
    {"claim", claim_form, false},
    {"member", own_name_form, false},
    {"sign_in", sign_in_form, false},
    {"organiser", organiser_form, true},
    {"award", award_form, true},
};

void handle_form(const struct call *call)
{
    const char *name = call->request->form.open;
    struct form_place root = {.id = call->request->form.match};
    for (int i = 0; name && i < COUNT_OF(roots); i++) {
        if (strcmp(roots[i].name, name) == 0 &&
            (call->person->visit.organiser || !roots[i].is_organisers)) {
            root.fill = roots[i].fill;
        }
    }
    if (name && !root.fill) {
        peer_refuse(call->peer, PHRASE(no_such_form));
    }
    const struct words secure_url = call_secure_url(call);
    struct form form = {.person = call->person,
                        .request = call->request,
                        .organiser = call->services->organiser,
                        .runner = call->services->runner,
                        .secure_url = call->services->serves_web ? secure_url.text : NULL};
    form_serve(&form, name ? &root : NULL);
}
