#!/bin/sh
# cross.sh TARGET...: compiles every source file for each of zig's targets, for `make cross`.
# zig has the systems' headers, and those of our libraries are this machine's.
set -eu
zig_version=0.15 # the first with FreeBSD's headers
work=$PWD/build/cross
export ZIG_GLOBAL_CACHE_DIR="$work/cache" ZIG_LOCAL_CACHE_DIR="$work/cache"

skip() {
    echo "Skipping the cross-compile: $1."
    exit 0
}

has() {
    command -v "$1" > /dev/null 2>&1
}

find_zig() {
    zig=${ZIG:-zig}
    has "$zig" && return
    [ -z "${ZIG:-}" ] || { echo "ZIG=$ZIG cannot be run." >&2; exit 1; }
    zig=$work/zig/bin/zig
    has "$zig" && return
    has micromamba || skip "it needs zig $zig_version or later, or micromamba to fetch it"
    echo "Fetching zig $zig_version into build/cross/zig"
    micromamba create --yes --quiet --prefix "$work/zig" --override-channels --channel conda-forge \
        "zig=$zig_version" || skip "zig could not be fetched"
}

# The libraries' headers lie among those of this machine's C library and kernel, which must stay out
# of sight. So link to all of them, and take away those that the two packages own.
gather_library_headers() {
    triplet=$(cc -print-multiarch)
    rm -rf "$work/include"
    mkdir -p "$work"
    cp -Rs /usr/include "$work/include"
    dpkg-query --listfiles libc6-dev linux-libc-dev | sed -n 's|^/usr/include/||p' |
        (cd "$work/include" && while read -r header; do
            [ -d "$header" ] || echo "$header"
        done | xargs rm -f)
    # libwebsockets' header records that it was built with Linux's libcap. sed replaces the link.
    find "$work/include" -name lws_config.h -exec sed -i '/define LWS_HAVE_LIBCAP/d' {} +
}

has dpkg-query || skip "it needs Debian's packages, to tell the C library's headers from the rest"
for header in darwin.h bsd.h; do
    [ -f "/usr/include/uv/$header" ] || skip "this libuv comes without uv/$header"
done
find_zig
gather_library_headers

for target in "$@"; do
    echo "compiling for $target"
    ${MAKE:-make} -s -f .make/compile.mk VARIANT="cross/$target" CC="$zig cc -target $target" V=1 \
        CPPFLAGS="-isystem build/cross/include -isystem build/cross/include/$triplet" \
        CFLAGS='-O0 -g0 -fno-sanitize=undefined -Werror' objects
done
