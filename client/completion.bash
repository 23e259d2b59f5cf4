# Bash completion for linefall and linefall-server. Commands and flags come from --help.
# shellcheck shell=bash

_linefall() {
    local word=$2 previous=$3 help choices
    help=$("$1" --help 2>/dev/null) || return
    COMPREPLY=()
    case $(grep -E -m1 -- "^  ${previous//[^a-z-]/_} " <<<"$help") in
    "  $previous FILE"* | "  $previous FUMEN_OR_FILE"* | "  $previous DIR"*)
        compopt -o default 2>/dev/null
        return
        ;;
    "  $previous GAME"*) choices='marathon sprint dig ultra endless classic practice' ;;
    "  --goal N"*) choices='10 18 20 40 100' ;;
    "  $previous "[A-Z]*) return ;;
    *) choices=$(grep -oE '^  --[a-z-]+' <<<"$help") ;;
    esac
    if [[ $COMP_CWORD == 1 && $word != -* ]]; then
        choices=$(grep -oE '^  [a-z][a-z-]*' <<<"$help" || echo "$choices")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _linefall linefall linefall-server
