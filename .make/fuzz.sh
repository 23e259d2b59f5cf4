#!/usr/bin/env bash
# fuzz.sh run SECONDS TARGET | replay TARGET... | report TARGET...
# The work behind .make/targets/fuzz.mk, which builds the programs first.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

# What each target is meant to reach. A target that is not listed is measured against everything.
aims() {
    case $1 in
    archive) echo server/{archive,database,records,replays,tournament} common/tournament ;;
    bot) echo server/bots/tbp_{game,session}.c protocol/tbp/tbp.c common/bot/pilot.c common/bot/route.c ;;
    client) echo client/app client/{dialogs,model,screens,ui,widgets} ;;
    config) echo client/config/config*.c client/config/document.c ;;
    discovery) echo protocol/wire/discovery.c ;;
    doors) echo server/web server/net server/ssh/guest.c server/runtime/ssh_door.c common/os/link.c ;;
    fumen) echo protocol/fumen/fumen*.c ;;
    replay) echo protocol/replay/replay*.c server/replays/replay_{fumen,index,runner}.c common/game ;;
    server) echo server/{organiser,people,requests,room,tournament} common/game common/tournament \
        server/support/{identity,name_skeleton}.c protocol/wire/{board*,frame,request}.c ;;
    terminal) echo client/input client/ui/editor.c ;;
    *) echo client common protocol server ;;
    esac
}

# fuzz TARGET LOG ARGUMENT...
fuzz() {
    local target=$1 log=$2
    shift 2
    mkdir -p build/fuzz/findings "build/fuzz/corpus/$target"
    "build/fuzz/targets/$target" -timeout=60 -artifact_prefix="$PWD/build/fuzz/findings/$target-" \
        "$@" >"$log" 2>&1 || {
        grep -av '^#[0-9]\|NEW_FUNC' "$log" | tail -n 60
        echo "$target failed: see $log"
        return 1
    }
}

# Inputs grow only when short ones stop finding anything. The entropic schedule would spend a fifth
# of the time on its own sums.
run() {
    local seconds=$1 target=$2 TIMEFORMAT='%U %S'
    echo "fuzz $target"
    { time fuzz "$target" "build/fuzz/$target.log" -max_total_time="$seconds" -max_len=8192 \
        -len_control=20 -entropic=0 -dict=tests/fuzz/dictionary.txt -print_final_stats=1 \
        "build/fuzz/corpus/$target" "tests/fuzz/corpus/$target"; } 2>"build/fuzz/$target.cpu"
}

replay() {
    for target; do
        echo "replay $target"
        fuzz "$target" build/fuzz/replay.log "tests/fuzz/corpus/$target"/*
    done
}

# speed TARGET: the last run's inputs, and inputs for each second of CPU.
speed() {
    if [ -s "build/fuzz/$1.cpu" ]; then
        awk 'NR == 1 { cpu = $1 + $2 } /number_of_executed_units/ { inputs = $2 }
             END { printf "%d %d\n", inputs, inputs / cpu }' "build/fuzz/$1.cpu" "build/fuzz/$1.log"
    else
        echo - -
    fi
}

# reach TARGET FOLDER...: the lines that those inputs reach, of how many, and the share. It leaves
# the source, with each line's count, in build/coverage/TARGET.txt.
reach() {
    local out=build/coverage/$1 program=build/coverage/targets/$1 sources
    read -ra sources <<<"$(aims "$1")"
    shift
    find "$@" -type f -print0 | LLVM_PROFILE_FILE="$PWD/$out-%m.profraw" xargs -0 "$program" 2>"$out.log"
    llvm-profdata merge -o "$out.profdata" "$out"-*.profraw
    rm "$out"-*.profraw
    llvm-cov show -instr-profile="$out.profdata" "$program" "${sources[@]}" >"$out.txt"
    llvm-cov report -instr-profile="$out.profdata" "$program" "${sources[@]}" |
        awk '$1 == "TOTAL" { print $8 - $9, $8, $10 }'
}

report() {
    local row='%-10s %10s %13s %14s %8s %7s %12s\n' inputs rate reached lines share seeded
    # shellcheck disable=SC2059 # one format for every row
    printf "$row" Target Inputs 'A CPU-second' 'Lines reached' Of Share 'Seeds alone'
    for target; do
        mkdir -p "build/fuzz/corpus/$target"
        read -r inputs rate <<<"$(speed "$target")"
        seeded=$(reach "$target" "tests/fuzz/corpus/$target")
        reached=$(reach "$target" "tests/fuzz/corpus/$target" "build/fuzz/corpus/$target")
        read -r reached lines share <<<"$reached"
        # shellcheck disable=SC2059
        printf "$row" "$target" "$inputs" "$rate" "$reached" "$lines" "$share" "${seeded##* }"
    done
    echo "Lines that were not reached have a count of 0 in build/coverage/TARGET.txt."
}

case $1 in
run) run "$2" "$3" ;;
replay) replay "${@:2}" ;;
report) report "${@:2}" ;;
esac
