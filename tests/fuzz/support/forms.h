/* The product's own tables of messages, so that a new message is fuzzed without being listed. */
#ifndef TESTS_FUZZ_SUPPORT_FORMS_H
#define TESTS_FUZZ_SUPPORT_FORMS_H

#include "protocol/schema/schema.h"

const struct message_table *forms_of_requests(void);
const struct message_table *forms_of_replies(void);
const struct message_table *forms_of_steps(void);

#endif
