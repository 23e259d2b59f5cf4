/* The hashes of identities are stored, so they must be the same in every release. */
#include "server/support/identity.h"
#include "tests/support/test.h"

/* From sha1sum, of the proof's number as one byte and then the text. */
static const struct {
    enum proof proof;
    const char *shown, *hash;
} known[] = {
    {PROOF_ADDRESS, "192.0.2.7", "e9ecd371af42d9cce50217f5cbb235d38f324cc0"},
    {PROOF_SECRET, "0123456789abcdef", "0fa3affad0693ba8085b274a748fa1603074013e"},
    {PROOF_SSH_KEY, "SHA256:kim", "83c886b8ae71181482292b038783551cae1dac56"},
};

TEST_EACH(an_identity_has_the_hash_that_databases_hold, COUNT_OF(known))
{
    const struct identity identity = identity_from(known[index].proof, known[index].shown);
    ck_assert_str_eq(identity.hash, known[index].hash);
}
