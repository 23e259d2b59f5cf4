# What is built, from what, and with which flags.

VERSION := $(shell sed -n 's/.*LINEFALL_VERSION "\(.*\)"/\1/p' common/version.h)

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

sources = $(sort $(wildcard $(foreach dir,$(1),$(dir)/*.c $(dir)/*/*.c)))
RULES_SOURCES := $(call sources,common/game common/bot common/coach common/tournament)
SHARED_SOURCES := $(filter-out $(RULES_SOURCES),$(call sources,common protocol))
GATEWAY_SOURCES := $(call sources,server/ssh)
SERVER_SOURCES := $(filter-out $(GATEWAY_SOURCES),$(call sources,server)) $(SHARED_SOURCES) $(RULES_SOURCES)
CLIENT_SOURCES := $(call sources,client) $(SHARED_SOURCES)
PRODUCT_SOURCES := $(sort $(SERVER_SOURCES) $(CLIENT_SOURCES) $(GATEWAY_SOURCES))
LIBRARY_SOURCES := $(filter-out %/main.c $(GATEWAY_SOURCES),$(PRODUCT_SOURCES)) server/ssh/guest.c
PAGE_FILES := $(sort $(foreach ending,html css js svg,$(wildcard client/web/*.$(ending) client/web/*/*.$(ending))))
CATALOGUES := $(sort $(wildcard common/languages/*.po))
TEST_SOURCES := $(call sources,tests/support tests/terminal tests/integration tests/unit)

SERVER_PACKAGES := libuv libcjson libutf8proc libqrencode sqlite3 zlib libwebsockets libssl libcrypto
CLIENT_PACKAGES := libuv libcjson libutf8proc libqrencode ncursesw libssl libcrypto
# The client needs only the headers of the last four, and loads each if it has a use for it.
PRODUCT_PACKAGES := $(sort $(SERVER_PACKAGES) $(CLIENT_PACKAGES)) xcb xkbcommon fontconfig fribidi
# Without these, everything but the SSH gateway is built.
GATEWAY_PACKAGES := libssh
TEST_PACKAGES := $(PRODUCT_PACKAGES) $(GATEWAY_PACKAGES) check vterm
TEST_PROGRAMS := python3 zbarimg ssh plink $(if $(filter Linux,$(shell uname)),Xvfb xterm xdotool ip)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wcast-qual \
	-Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=c11 -I. -D_GNU_SOURCE -D_DARWIN_C_SOURCE -DNCURSES_WIDECHAR=1
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Libraries' headers count as system headers, so that warnings are about our code alone. A library
# may not name an older POSIX for the whole program, as ncursesw does: the BSDs would hide the rest.
package_flags = $(patsubst -I%,-isystem %, \
	$(filter-out -D_XOPEN_SOURCE% -D_POSIX_C_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(1))))
package_libs = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread $(if $(filter Darwin,$(shell uname)),-liconv)
