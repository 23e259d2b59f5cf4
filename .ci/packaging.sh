#!/bin/sh
# Checks what gets shipped: install and uninstall, the man pages, completion, the tarball and the
# Debian package. Nothing is installed outside a temporary folder.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch/data" XDG_STATE_HOME="$scratch/state" XDG_CONFIG_HOME="$scratch/config"
export LINEFALL_DISCOVERY=127.255.255.255

# With nothing on PATH, `standings` works only if the client finds the server beside itself,
# and the SSH door opens only if the server finds the gateway, and the gateway the client.
check_programs() {
    PATH=/nonexistent "$1/linefall" standings --json | grep -q '"type":"standings"'
    PATH=/nonexistent "$1/linefall-server" --bind 127.0.0.1 --port 0 --no-discovery --ssh-port 0 \
        --exit-when-empty 1 2> /dev/null | grep -q '^ssh on '
}

echo 'install and uninstall'
root="$scratch/a stage/opt/games"
make -s install DESTDIR="$scratch/a stage" PREFIX=/opt/games
check_programs "$root/bin"
mandoc -T lint -W warning "$root"/share/man/man6/*.6
grep -q '^ExecStart=/opt/games/bin/linefall-server ' "$root/lib/systemd/system/linefall-server.service"
# shellcheck disable=SC2016 # for the inner shell to expand
completed=$(bash -c '. "$0/share/bash-completion/completions/linefall"
    try() { COMP_CWORD=$1; _linefall "$0/bin/$2" "$3" "$4"; printf "%s;" "${COMPREPLY[*]}"; }
    try 1 linefall s linefall; try 2 linefall u solo; try 2 linefall --j list
    try 2 linefall "" --name; try 1 linefall-server --ver linefall-server' "$root")
[ "$completed" = 'solo standings sign-in;ultra;--json;;--verify --version;' ]
make -s uninstall DESTDIR="$scratch/a stage" PREFIX=/opt/games
[ -z "$(find "$scratch/a stage" ! -type d)" ]

# shellcheck disable=SC2088 # make must expand it
HOME="$scratch/a home" make -s install PREFIX='~/.local'
grep -q "^ExecStart=$scratch/a home/.local/bin/" "$scratch/a home"/.local/lib/systemd/system/*.service

echo 'source tarball'
tar -C "$scratch" -xzf "$(make -s dist)"
if [ -d .git ]; then
    git ls-files | (cd "$scratch"/linefall-* && xargs ls > /dev/null)
fi

echo 'Debian package, built from the tarball'
make -s -C "$scratch"/linefall-* deb > /dev/null
package=$(echo "$scratch"/linefall-*/build/*.deb)
for library in libuv1 libcjson1 libncursesw6 libsqlite3-0 libssh-4 libutf8proc libssl libwebsockets-evlib-uv; do
    dpkg-deb --field "$package" Depends | grep -q "$library"
done
dpkg-deb --extract "$package" "$scratch/package"
check_programs "$scratch/package/usr/bin"

echo "the package's scripts"
system="$scratch/system"
enabled="$system/etc/systemd/system/multi-user.target.wants/linefall-server.service"
mkdir -p "$system/var/lib/dpkg" "$(dirname "$enabled")"
in_system() {
    dpkg --root "$system" --log "$scratch/dpkg.log" --force-script-chrootless --force-depends \
        --force-not-root "$@" > "$scratch/dpkg.out" 2>&1 || { cat "$scratch/dpkg.out"; exit 1; }
}
in_system --install "$package"
in_system --install "$package"
[ ! -L "$enabled" ]
ln -s /lib/systemd/system/linefall-server.service "$enabled"
in_system --install "$package"
in_system --remove linefall
[ -L "$enabled" ]
in_system --purge linefall
[ ! -L "$enabled" ]
