#!/bin/sh
# deb.sh VERSION: packs what `make deb` has installed under build/deb/root.
set -eu
umask 022
version=$1
architecture=$(dpkg --print-architecture)
docs=root/usr/share/doc/linefall
cd build/deb

strip --remove-section=.comment --remove-section=.note root/usr/bin/*
gzip -9n root/usr/share/man/man6/*
mkdir -p $docs/docs root/DEBIAN debian
cp ../../README.md $docs
cp -R ../../docs/*.md ../../docs/examples ../../docs/images $docs/docs
chmod -R u=rwX,go=rX root

# dpkg-shlibdeps insists on a source package's control file, though it needs nothing from it.
touch debian/control
libraries=$(dpkg-shlibdeps -O root/usr/bin/* | sed 's/^shlibs:Depends=//')
# libwebsockets loads its libuv plug-in at run time, which dpkg-shlibdeps cannot see.
plugin=$(dpkg-query --search '*/libwebsockets-evlib_uv.so')

cat > root/DEBIAN/control <<END
Package: linefall
Version: $version
Architecture: $architecture
Maintainer: ${DEB_MAINTAINER:-Linefall <root@localhost>}
Installed-Size: $(du -sk root | cut -f1)
Depends: $libraries, ${plugin%%:*}
Suggests: ncurses-term, libxcb1, libxkbcommon0, libfontconfig1, libfribidi0
Section: games
Priority: optional
Description: falling-block battles for terminals on a LAN
 One person hosts; friends find the game from their own terminals, and others
 watch. It has bots, solo modes, replays and standings. The systemd unit for an
 always-on server is installed but not enabled.
END

# Installing never enables or starts the server. These look after it where the operator has.
script() {
    printf '#!/bin/sh\nset -e\nunit=linefall-server.service\n%s\n' "$2" > "root/DEBIAN/$1"
    chmod 755 "root/DEBIAN/$1"
}
# shellcheck disable=SC2016 # for the package's scripts to expand
{
    systemd_runs='[ -z "${DPKG_ROOT:-}" ] && [ -d /run/systemd/system ]'
    script postinst 'if deb-systemd-helper debian-installed "$unit" &&
    deb-systemd-helper --quiet was-enabled "$unit"; then
    deb-systemd-helper enable "$unit" > /dev/null || true
fi
deb-systemd-helper update-state "$unit" > /dev/null || true
if '"$systemd_runs"'; then
    systemctl --system daemon-reload > /dev/null || true
    if [ -n "${2:-}" ]; then
        deb-systemd-invoke try-restart "$unit" > /dev/null || true
    fi
fi'
    script prerm 'if [ "$1" = remove ] && '"$systemd_runs"'; then
    deb-systemd-invoke stop "$unit" > /dev/null || true
fi'
    script postrm 'if [ "$1" = remove ] && '"$systemd_runs"'; then
    systemctl --system daemon-reload > /dev/null || true
fi
if [ "$1" = purge ]; then
    deb-systemd-helper purge "$unit" > /dev/null || true
fi'
}
(cd root && find lib usr -type f -exec md5sum {} +) > root/DEBIAN/md5sums

package=linefall_${version}_$architecture.deb
dpkg-deb --root-owner-group --build root "../$package" > /dev/null
echo "build/$package"
