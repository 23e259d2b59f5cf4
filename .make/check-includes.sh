#!/bin/sh
# Fails on an include that points upward in .make/layers.txt, on a cycle between modules, and on a
# system header in a layer that must not use it. A module is a .c file and its header. Run it from
# the root of a tree.
layers=$(dirname "$0")/layers.txt
status=0

# Each line is "FILE HEADER".
includes=$(grep -rE --include='*.[ch]' '^[[:space:]]*#[[:space:]]*include[[:space:]]*"' \
    client common protocol server | sed 's/:[^"]*"/ /; s/".*//')

echo "$includes" | awk '
    function folder_of(path) {
        sub(/\/[^\/]*$/, "", path)
        return path
    }
    function refuse(words) {
        print "error: " words
        failed = 1
    }
    # The table lists lower folders first, so what lies below those is already known.
    NR == FNR {
        if (NF == 0 || $1 ~ /^#/) next
        for (i = 2; i <= NF; i++) {
            if (!($i in allowed)) refuse(FILENAME ": " $i " must be listed before " $1)
            allowed[$1] = allowed[$1] allowed[$i]
        }
        allowed[$1] = allowed[$1] " " $1 " "
        next
    }
    !(folder_of($1) in allowed) {
        refuse($1 " is in a folder that layers.txt does not list")
        next
    }
    !index(allowed[folder_of($1)], " " folder_of($2) " ") {
        refuse($1 " includes " $2 ", which is not below it")
    }
    END { exit failed }
' "$layers" - >&2 || status=1

# Not every tsort fails on a cycle, but each names its members.
cycles=$(echo "$includes" | sed 's/\.[ch] / /; s/\.h$//' | tsort 2>&1 >/dev/null)
if [ -n "$cycles" ]; then
    printf 'error: these modules include each other\n%s\n' "$cycles" >&2
    status=1
fi

# forbid PATTERN GREP_ARGUMENT...
forbid() {
    pattern=$1
    shift
    if grep -rnE --include='*.[ch]' "^[[:space:]]*#[[:space:]]*include[[:space:]]*<($pattern)" "$@" >&2; then
        echo "error: that header does not belong there" >&2
        status=1
    fi
}

forbid '\.\.?/|client/|common/|protocol/|server/|tests/' client common protocol server
forbid 'uv\.h|unistd\.h|time\.h|sys/' --exclude-dir=os common protocol
forbid 'cJSON|cjson/' common
forbid 'libssh/' --exclude-dir=ssh client common protocol server
forbid 'sqlite3' --exclude-dir=database --exclude-dir=records client common protocol server
forbid '(ncursesw/)?n?curses\.h|term\.h' --exclude-dir=ui client common protocol server
exit $status
