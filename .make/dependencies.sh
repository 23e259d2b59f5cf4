#!/bin/sh
# dependencies.sh check|install NAME...
# A NAME is a pkg-config library or a program from the table below. `check` prints the command
# that would install those that are missing or too old, and fails; `install` runs it.
set -eu

table='
name          kind     apt              dnf                 pacman       brew
pkg-config    program  pkg-config       pkgconf-pkg-config  pkgconf      pkgconf
libuv         library  libuv1-dev       libuv-devel         libuv        libuv
libcjson      library  libcjson-dev     cjson-devel         cjson        cjson
libutf8proc   library  libutf8proc-dev  utf8proc-devel      libutf8proc  utf8proc
ncursesw      library  libncurses-dev   ncurses-devel       ncurses      ncurses
xcb           library  libxcb1-dev      libxcb-devel        libxcb       libxcb
xkbcommon     library  libxkbcommon-dev libxkbcommon-devel  libxkbcommon libxkbcommon
fontconfig    library  libfontconfig-dev fontconfig-devel   fontconfig   fontconfig
fribidi       library  libfribidi-dev   fribidi-devel       fribidi      fribidi
sqlite3       library  libsqlite3-dev   sqlite-devel        sqlite       sqlite
zlib          library  zlib1g-dev       zlib-devel          zlib         zlib
libqrencode   library  libqrencode-dev  qrencode-devel      qrencode     qrencode
libwebsockets library  libwebsockets-dev libwebsockets-devel libwebsockets libwebsockets
libcrypto     library  libssl-dev       openssl-devel       openssl      openssl@3
libssl        library  libssl-dev       openssl-devel       openssl      openssl@3
libssh        library  libssh-dev       libssh-devel        libssh       libssh
check         library  check            check-devel         check        check
vterm         library  libvterm-dev     libvterm-devel      libvterm     libvterm
python3       program  python3          python3             python       python
xgettext      program  gettext          gettext             gettext      gettext
zbarimg       program  zbar-tools       zbar                zbar         zbar
ssh           program  openssh-client   openssh-clients     openssh      openssh
plink         program  putty-tools      putty               putty        putty
Xvfb          program  xvfb             xorg-x11-server-Xvfb xorg-server-xvfb xorg-server
xterm         program  xterm            xterm               xterm        xterm
xdotool       program  xdotool          xdotool             xdotool      xdotool
ip            program  iproute2         iproute             iproute2     iproute2mac
node          program  nodejs           nodejs              nodejs       node
npm           program  npm              npm                 npm          node
chromium      program  chromium         chromium            chromium     chromium
firefox       program  firefox-esr      firefox             firefox      firefox
tmux          program  tmux             tmux                tmux         tmux
nginx         program  nginx-light      nginx               nginx        nginx
openssl       program  openssl          openssl             openssl      openssl@3
gcc           program  gcc              gcc                 gcc          gcc
clang         program  clang            clang               clang        llvm
clang-format  program  clang-format     clang-tools-extra   clang        llvm
clang-tidy    program  clang-tidy       clang-tools-extra   clang        llvm
llvm-cov      program  llvm             llvm                llvm         llvm
shellcheck    program  shellcheck       ShellCheck          shellcheck   shellcheck
dpkg-shlibdeps program dpkg-dev         dpkg-dev            dpkg         dpkg
'
# The oldest release of a library that has everything we call.
least_versions='
ncursesw      6.1
libuv         1.41
libcjson      1.7.13
sqlite3       3.36
libwebsockets 4.1
libssl        3.0
libssh        0.9
check         0.13
vterm         0.1
'
PKG_CONFIG=${PKG_CONFIG:-pkg-config}

has() {
    command -v "$1" >/dev/null 2>&1
}

# cell NAME COLUMN
cell() {
    echo "$table" | awk -v name="$1" -v column="$2" '$1 == name { print $column }'
}

is_recent() {
    least=$(echo "$least_versions" | awk -v name="$1" '$1 == name { print $2 }')
    if [ -n "$least" ] && ! "$PKG_CONFIG" --atleast-version="$least" "$1"; then
        echo "$1 $("$PKG_CONFIG" --modversion "$1") is too old: $least or later is needed." >&2
        return 1
    fi
}

is_present() {
    if [ "$1" = pkg-config ]; then
        has "$PKG_CONFIG"
    elif [ "$(cell "$1" 2)" = library ]; then
        "$PKG_CONFIG" --exists "$1" 2>/dev/null && is_recent "$1"
    else
        has "$1"
    fi
}

find_missing() {
    missing=
    for name in pkg-config "$@"; do
        is_present "$name" || missing="$missing $name"
    done
}

packages() {
    for name in $missing; do
        printf ' %s' "$(cell "$name" "$1")"
    done
}

action=$1
shift
find_missing "$@"
[ -n "$missing" ] || exit 0
echo "Missing or too old:$missing" >&2

sudo=
[ "$(id -u)" -eq 0 ] || sudo='sudo '
if has apt-get; then
    command="${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends$(packages 3)"
elif has dnf; then
    command="${sudo}dnf install -y$(packages 4)"
elif has pacman; then
    command="${sudo}pacman -S --needed --noconfirm$(packages 5)"
elif has brew; then
    sudo=
    command="brew install$(packages 6)"
else
    echo "No known package manager is here. Install those, with their headers, and try again." >&2
    exit 1
fi

if [ "$action" = check ]; then
    printf 'Install with:\n    %s\n' "$command" >&2
    exit 1
fi

printf 'Installing with:\n    %s\n' "$command" >&2
if [ -n "$sudo" ] && [ -t 0 ]; then
    printf 'Run that now? [Y/n] ' >&2
    read -r answer
    case $answer in
    '' | [Yy]*) ;;
    *) exit 1 ;;
    esac
elif [ -n "$sudo" ] && ! sudo -n true 2>/dev/null; then
    echo "That needs root, and there is no terminal to ask on. Run it yourself." >&2
    exit 1
fi
# An unrelated package source that is down must not stop the install, hence `;` for `&&`.
DEBIAN_FRONTEND=noninteractive sh -c "$(echo "$command" | sed 's/ && /; /')"

find_missing "$@"
if [ -n "$missing" ]; then
    echo "Still missing or too old:$missing. For a copy of your own, set PKG_CONFIG_PATH." >&2
    exit 1
fi
