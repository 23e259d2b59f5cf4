#include "tests/support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

#include "client/system/files.h"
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

struct buffer scratch_load(const char *path)
{
    struct buffer contents = {0};
    const int file = open(path, O_RDONLY);
    for (ssize_t count = 0; (count = read(file, buffer_reserve(&contents, 4096), 4096)) > 0;) {
        buffer_commit(&contents, (size_t)count);
    }
    if (file >= 0) {
        close(file);
    }
    return contents;
}

const char *scratch_read(const char *path)
{
    static struct buffer text;
    buffer_free(&text);
    text = scratch_load(path);
    return text.bytes;
}
