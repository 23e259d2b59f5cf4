#!/bin/sh
# embed.sh FOLDER FILE...: prints C source for the table in server/web/page_files.h.
set -eu
folder=$1
shift

echo '#include "server/web/page_files.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "static const unsigned char file_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo 'const struct page_file page_files[] = {'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "{\"${file#"$folder"}\", file_$number, sizeof file_$number - 1},"
done
echo '{0}};'
