#!/bin/sh
# Fails if an include points against the layers. docs/architecture.md draws them.
status=0

# forbid PATTERN FOLDER...
forbid() {
    pattern=$1
    shift
    if grep -rnE --include='*.[ch]' "^[[:space:]]*#[[:space:]]*include[[:space:]]*[\"<]($pattern)" "$@"; then
        echo "error: $* may not include that" >&2
        status=1
    fi
}

forbid '\.\.?/|tests/' client common protocol server
forbid 'server/|common/game/|common/bot/' client protocol
forbid 'client/' server protocol
forbid 'client/|server/|protocol/|uv\.h|cJSON|cjson/|sqlite3|unistd\.h|time\.h|sys/' common
forbid 'common/bot/' common/game
forbid '(ncursesw/)?n?curses\.h|term\.h' --exclude-dir=ui client common protocol server
exit $status
