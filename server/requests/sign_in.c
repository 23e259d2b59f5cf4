/* The organiser in a browser, which gets a key of its own for a one-time code. */
#include "server/requests/handlers.h"

#include <string.h>

struct words call_secure_url(const struct call *call)
{
    const struct services *services = call->services;
    const char *url = services->public_url;
    if (url && strncmp(url, "https:", strlen("https:")) == 0) {
        return words_of("%s", url);
    }
    return words_of("https://%s/",
                    services->address_count > 0 ? services->addresses[0] : "localhost");
}

void handle_get_sign_in_code(const struct call *call)
{
    struct one_time_code *code = &call->services->organiser->sign_in_code;
    if (!call->services->serves_web) {
        *call->refusal = PHRASE(no_browsers);
    } else if (call->peer->in_clear) {
        *call->refusal = PHRASE(not_in_clear, call_secure_url(call).text);
    } else {
        code_issue(code, call->services->clock->now);
        const struct words url =
            words_of("%s#organiser=%s", call_secure_url(call).text, code->digits);
        peer_send(call->peer, &(struct reply){.type = REPLY_CODE,
                                              .code = {code->digits, url.text, CODE_SECONDS}});
    }
}

/* A code that has come in clear is used up all the same. */
void handle_sign_in(const struct call *call)
{
    struct organiser *organiser = call->services->organiser;
    if (!call_redeem_code(call, &organiser->sign_in_code, call->request->sign_in.code)) {
        return;
    }
    if (call->peer->in_clear) {
        *call->refusal = PHRASE(not_in_clear, call_secure_url(call).text);
    } else if (organiser->sign_in_count == SIGN_INS_MAX) {
        *call->refusal = PHRASE(too_many_sign_ins, NUMBER(SIGN_INS_MAX));
    } else {
        struct sign_in *sign_in = &organiser->sign_ins[organiser->sign_in_count++];
        secret_token(sign_in->key, sizeof sign_in->key);
        sign_in->address = call->peer->address;
        call->person->visit.signed_in |= !call->person->visit.organiser;
        call->person->visit.organiser = true;
        log_note(call->services->log, "%s (%d) has signed in as organiser", call->person->name,
                 call->person->id);
        peer_send(call->peer, &(struct reply){.type = REPLY_SIGN_IN, .sign_in.key = sign_in->key});
        organiser_warn_of_all(organiser, call->peer);
    }
}

void handle_revoke_sign_ins(const struct call *call)
{
    call->services->organiser->sign_in_count = 0;
    call->services->organiser->sign_in_code.until = 0;
    handle_get_organiser(call);
    LIST_EACH (person, &call->services->people->all, struct person, in_people) {
        if (person->visit.signed_in) {
            person->visit.signed_in = person->visit.organiser = false;
            peer_send(person->peer, &(struct reply){.type = REPLY_SIGN_IN});
            person_notify(person, PHRASE(signed_out));
        }
    }
}
