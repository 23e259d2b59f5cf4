#include "tests/support/scratch.h"

#include "client/system/files.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

const char *scratch_write_bytes(const char *name, const void *bytes, size_t length)
{
    const struct buffer contents = {.bytes = (char *)bytes, .length = length};
    struct failure why = {""};
    const char *path = test_path(name);
    ck_assert_msg(files_replace(path, &contents, &why), "%s", why.text);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    return scratch_write_bytes(name, text, strlen(text));
}

const char *scratch_read(const char *path)
{
    static struct buffer text;
    buffer_free(&text);
    text = test_read_file(path);
    return text.bytes;
}
