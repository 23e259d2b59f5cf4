/* A member's own name and devices. */
#include "server/forms/forms.h"

static void add_proofs(struct form *form, const char *name)
{
    const struct keyring *ring = keyrings_find(&form->organiser->keyrings, name);
    const char *typed = form->request->form.text;
    if (ring && ring->pin.is_set) {
        form_add(form, (struct row){.label = PHRASE(prove_by_pin),
                                    .asks = PHRASE(your_pin),
                                    .sends = &(struct request){.type = REQUEST_CLAIM,
                                                               .claim = {name, .pin = typed}}});
    }
    const bool waits = form->person->visit.awaits_organiser;
    form_add(form,
             (struct row){.label = PHRASE(prove_by_organiser),
                          .value.sentence = waits ? SAY_claim_is_waiting : SAY_NOTHING,
                          .sends = &(struct request){.type = REQUEST_CLAIM, .claim.name = name}});
    form_add(form, (struct row){.label = PHRASE(prove_by_code),
                                .help = PHRASE(prove_by_code_help),
                                .asks = PHRASE(the_code),
                                .sends = &(struct request){.type = REQUEST_CLAIM,
                                                           .claim = {name, .code = typed}}});
}

static void add_question(struct form *form)
{
    struct visit_state *visit = &form->person->visit;
    const char *name = form->person->claim;
    form->title = PHRASE(is_this_you);
    if (keyrings_know(&form->organiser->keyrings, name, &visit->device)) {
        form_note(form, PHRASE(member_is_here, name));
        form_add(form, (struct row){
                           .label = PHRASE(move_here),
                           .sends = &(struct request){.type = REQUEST_CLAIM, .claim.name = name}});
    } else {
        form_note(form, PHRASE(name_is_taken, name));
        add_proofs(form, name);
    }
    form_add(form,
             (struct row){.label = PHRASE(choose_other_name),
                          .asks = PHRASE(your_name),
                          .sends = &(struct request){.type = REQUEST_RENAME,
                                                     .rename.name = form->request->form.text}});
    if (form_button(form, (struct row){.label = PHRASE(stay_numbered, form->person->name)})) {
        form->person->claim[0] = '\0';
        visit->awaits_organiser = false;
        form_close(form);
    }
}

void claim_form(struct form *form)
{
    if (form->person->claim[0]) {
        add_question(form);
    } else {
        form_close(form);
    }
}

void own_name_form(struct form *form)
{
    const struct person *person = form->person;
    if (person->claim[0]) {
        add_question(form);
        return;
    }
    const struct keyring *ring = keyrings_find(&form->organiser->keyrings, person->name);
    const struct words code =
        ring ? code_words(&ring->code, person->people->clock->now) : (struct words){""};
    form->title = PHRASE(you_are, person->name);
    form_note(form, PHRASE(keep_your_name));
    form_add(form,
             (struct row){.label = PHRASE(choose_pin),
                          .value.sentence = ring && ring->pin.is_set ? SAY_has_pin : SAY_NOTHING,
                          .asks = PHRASE(new_pin, NUMBER(PIN_DIGITS_MIN), NUMBER(PIN_DIGITS_MAX)),
                          .sends = &(struct request){.type = REQUEST_SET_PIN,
                                                     .set_pin.pin = form->request->form.text}});
    form_add(form, (struct row){.label = PHRASE(device_code),
                                .value = PHRASE(verbatim, code.text),
                                .help = PHRASE(code_lasts, NUMBER(CODE_SECONDS / 60)),
                                .sends = &(struct request){.type = REQUEST_GET_DEVICE_CODE}});
}
