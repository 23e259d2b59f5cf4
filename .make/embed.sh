#!/bin/sh
# embed.sh FILE...: prints C source for the table in server/web/page_files.h. A file's path there is
# what follows its folder called web.
set -eu

# array NAME: prints its input as a C array, with a zero at the end.
array() {
    echo "static const unsigned char $1[] = {"
    od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
}

echo '#include "server/web/page_files.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    array "plain_$number" < "$file"
    gzip -9n < "$file" | array "gzipped_$number"
done

echo 'const struct page_file page_files[] = {'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "{\"${file#*/web}\", {plain_$number, sizeof plain_$number - 1},"
    echo " {gzipped_$number, sizeof gzipped_$number - 1}},"
done
echo '{0}};'
