#!/bin/sh
# languages.sh FOLDER FILE.po...: prints C source for the table in common/language.h, and writes each
# language into FOLDER as TAG.json, for the page. Their names go in all.json.
set -eu
export LC_ALL=C
folder=$1
shift
mkdir -p "$folder"

# The form that each count from 0 to 199 takes. A file's rule is arithmetic that the shell can do.
plurals_of() {
    tr -d '"\r\n' < "$1" | sed -n 's/.*nplurals=\([1-9]\); *plural=\([^;\\]*\).*/\1 \2/p' |
        tr -cd 'n0-9 ()?:%!=<>&|' | {
        read -r forms rule || true
        n=0
        while [ "$n" -lt 200 ]; do
            printf '%d' $(((${rule:-0}) % ${forms:-1}))
            n=$((n + 1))
        done
    }
}

echo '#include "common/language.h"'
rows='{"en", "English", "", 0, 0},'
names='"en":"English"'
number=0
for file in "$@"; do
    number=$((number + 1))
    tag=$(basename "$file" .po)
    plurals=$(plurals_of "$file")
    entries=$(iconv -c -f UTF-8 -t UTF-8 "$file" | awk -v file="$file" -f .make/catalogue.awk |
        sort | cut -f 2-)
    name=$(printf '%s\n' "$entries" | awk -F '\t' '$1 == "\"English\"" { print $2; exit }')
    name=${name:-\"$tag\"}
    names="$names,\"$tag\":$name"
    echo "static const struct translation list_${number}[] = {"
    printf '%s\n' "$entries" | awk -F '\t' 'NF { gsub(/\?/, "\\?"); printf "{%s, %s", $1, $2
        for (i = 3; i <= NF; i++) printf " \"\\0\" %s", $i; print "}," }'
    echo '{0, 0}};'
    rows="$rows
{\"$tag\", $name, \"$plurals\", list_$number, COUNT_OF(list_$number) - 1},"
    printf '%s\n' "$entries" | awk -F '\t' -v plurals="$plurals" '
        BEGIN { printf "{\"plurals\":\"%s\",\"words\":{", plurals }
        NF { printf "%s%s:[%s", (NR > 1 ? "," : ""), $1, $2
             for (i = 3; i <= NF; i++) printf ",%s", $i; printf "]" }
        END { print "}}" }' > "$folder/$tag.json"
done
printf 'const struct language languages[] = {\n%s};\n' "$rows"
echo "const int language_count = $((number + 1));"
printf '{%s}\n' "$names" > "$folder/all.json"
