#!/bin/sh
# debian-13.sh [ROOT]: runs the README's two commands on a Debian 13 that has only a compiler and
# make. It needs root. ROOT is a new folder to make that system in and keep; without it, a
# temporary one is used and removed.
set -eu
export DEBIAN_FRONTEND=noninteractive

# As the first process of new mount and process namespaces. Its mounts are seen nowhere else, and
# end with it. The root has devices of its own, so no folder of this machine is ever mounted in it.
if [ "${1:-}" = --inside ] && [ $$ = 1 ]; then
    root=$2 mirror=$3 tarball=$4
    in_root() {
        env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 LINEFALL_DISCOVERY=127.255.255.255 \
            chroot "$root" env -C /root/linefall "$@"
    }
    echo 'a bare Debian 13'
    debootstrap --variant=minbase --include=gcc,libc6-dev,make trixie "$root" "$mirror" \
        > "$root/bootstrap.log" || { tail "$root/bootstrap.log"; exit 1; }
    # Its apt must reach the mirror just as this machine's does.
    apt-config dump Acquire::http Acquire::https Acquire::Check-Date Acquire::Check-Valid-Until \
        > "$root/etc/apt/apt.conf"
    cp /etc/hosts "$root/etc/hosts"
    mkdir "$root/root/linefall"
    tar -C "$root/root/linefall" --strip-components 1 -xzf "$tarball"

    mount --bind "$root" "$root" # a test that mounts a disk needs / to be a mount point
    mount -t proc proc "$root/proc"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"

    # with_log NAME COMMAND...: shows the command's output only if it fails.
    with_log() {
        log=$root/$1.log
        shift
        echo "$*"
        in_root "$@" > "$log" 2>&1 || { tail -n 100 "$log"; exit 1; }
    }
    with_log run make run ARGS=demo
    grep '^1st ' "$log"
    with_log test make test
    grep '^[0-9]* passed, ' "$log"
    # No package can give the kernel a feature, such as IPv6. Any other skip is a fault.
    if grep '^skipped ' "$log" | grep -Ev ': this (machine|kernel) has no '; then
        exit 1
    fi
    exit 0
fi

cd "$(dirname "$0")/.."
apt-get install -y -qq --no-install-recommends debootstrap debian-archive-keyring
# shellcheck disable=SC2016 # a field of apt's
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
[ -n "$mirror" ] || { echo 'apt has no Debian mirror, or needs apt-get update.' >&2; exit 1; }

if [ $# -gt 0 ]; then
    root=$1
    mkdir "$root"
else
    root=$(mktemp -d /var/tmp/linefall-debian-13.XXXXXX) # /tmp may not allow devices
    trap 'rm -rf --one-file-system "$root"' EXIT
    trap 'exit 1' HUP INT TERM
fi
chmod 755 "$root"
unshare --mount --propagation private --pid --kill-child --mount-proc \
    sh .ci/debian-13.sh --inside "$root" "$mirror" "$(make -s dist)"
