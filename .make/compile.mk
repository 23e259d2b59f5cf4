# Compiles one VARIANT. Its objects live in build/VARIANT/.
include .make/project.mk

OUT := build/$(VARIANT)
BIN := $(OUT)
HAS_GATEWAY := $(shell PKG_CONFIG='$(PKG_CONFIG)' sh .make/dependencies.sh check $(GATEWAY_PACKAGES) 2> /dev/null && echo yes)
PACKAGES := $(PRODUCT_PACKAGES) $(if $(HAS_GATEWAY),$(GATEWAY_PACKAGES))

ifeq ($(VARIANT),release)
BIN := build
# A key's way runs on cold caches, and these shorten it by about a tenth. They are left out if the
# caller chose CFLAGS, or if the compiler cannot link with them.
ifeq ($(origin CFLAGS),file)
VARIANT_FLAGS := $(shell echo 'int main(void) { return 0; }' | \
	$(CC) -Werror -flto=auto -fno-plt -x c -o /dev/null - 2>/dev/null && echo -flto=auto -fno-plt)
endif
else ifeq ($(VARIANT),test)
PACKAGES := $(TEST_PACKAGES)
VARIANT_FLAGS := -O1 -UNDEBUG $(SANITIZE)
else ifeq ($(VARIANT),fuzz)
VARIANT_FLAGS := -O1 -UNDEBUG $(SANITIZE)
# Following comparisons helps to guess the bytes that a parser wants. Elsewhere it would take most
# of the time, and the mutator knows the messages anyway.
BYTE_PARSERS := client/input/decoder.c client/input/sequence.c common/util/encoding.c server/web/% server/ssh/% protocol/fumen/fumen%
PRODUCT_FLAGS = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth \
	$(if $(filter $(BYTE_PARSERS),$<),,-fno-sanitize-coverage=trace-cmp)
else ifeq ($(VARIANT),simulation)
VARIANT_FLAGS := -UNDEBUG
else ifeq ($(VARIANT),coverage)
VARIANT_FLAGS := -O0 -g0 -UNDEBUG -fprofile-instr-generate -fcoverage-mapping
endif

COMPILE := $(CC) $(LANGUAGE) $(call package_flags,$(PACKAGES)) $(CPPFLAGS) $(CFLAGS) $(VARIANT_FLAGS)
LINK := $(CC) $(CFLAGS) $(VARIANT_FLAGS) $(LDFLAGS)
objects = $(patsubst %.c,$(OUT)/%.o,$(1))
EMBEDDED := $(OUT)/page_files.o $(OUT)/languages.o

# V=1 shows whole commands.
say = $(if $(V),,@echo '$(1) $@';)

.PHONY: programs objects always
.SECONDARY:
programs: $(BIN)/linefall $(BIN)/linefall-server $(if $(HAS_GATEWAY),$(BIN)/linefall-ssh)
	@$(if $(HAS_GATEWAY),:,PKG_CONFIG='$(PKG_CONFIG)' sh .make/dependencies.sh check $(GATEWAY_PACKAGES) || \
		echo 'Without libssh, guests cannot come by ssh.' >&2)

objects: $(call objects,$(PRODUCT_SOURCES)) $(EMBEDDED)
	@:

$(BIN)/linefall: $(call objects,$(CLIENT_SOURCES)) $(OUT)/languages.o
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(CLIENT_PACKAGES))

$(BIN)/linefall-server: $(call objects,$(SERVER_SOURCES)) $(EMBEDDED)
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(SERVER_PACKAGES))

$(BIN)/linefall-ssh: $(call objects,$(GATEWAY_SOURCES) $(call sources,common/os) common/name.c common/language.c \
		$(addprefix common/util/,base.c buffer.c encoding.c framing.c out_of_memory.c text.c)) \
		$(OUT)/languages.o
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(GATEWAY_PACKAGES) libuv libutf8proc libssl libcrypto)

$(OUT)/run-tests: $(call objects,$(TEST_SOURCES) $(LIBRARY_SOURCES)) $(EMBEDDED)
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(TEST_PACKAGES))

# All of the product but the gateway and the main()s, for benchmarks to draw on.
$(OUT)/product.a: $(call objects,$(LIBRARY_SOURCES)) $(EMBEDDED)
	$(call say,pack) rm -f $@ && $(AR) qcs $@ $^

# Each C file directly in tests/bench is a program.
BENCH_SUPPORT := tests/support/greedy.c tests/support/websocket.c
$(OUT)/bench/%: $(OUT)/tests/bench/%.o $(call objects,$(BENCH_SUPPORT)) $(OUT)/product.a
	@mkdir -p $(@D)
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(PRODUCT_PACKAGES))

# The tests' runner looks for the programs beside itself.
$(BIN)/run-lag: $(call objects,$(call sources,tests/support tests/bench/lag)) $(OUT)/product.a
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(TEST_PACKAGES))

$(OUT)/tune: $(OUT)/tests/tuner/tune.o $(OUT)/product.a
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(PRODUCT_PACKAGES))

$(OUT)/soak: $(call objects,$(call sources,tests/soak)) $(call objects,$(BENCH_SUPPORT)) $(OUT)/product.a
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(PRODUCT_PACKAGES))

# Each C file directly in tests/fuzz is a libFuzzer target; tests/fuzz/support is shared by them.
# Each has all of the product, so that the coverage counts files that it never reaches. Its symbols
# that start with __wrap_ stand in for functions that the product calls.
stand_ins = $$(nm $(filter $(OUT)/tests/%,$^) | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')
FUZZ_SUPPORT := $(call sources,tests/fuzz/support) $(addprefix tests/support/,greedy.c oracle.c websocket.c)
$(OUT)/targets/%: $(OUT)/tests/fuzz/%.o $(call objects,$(FUZZ_SUPPORT) $(LIBRARY_SOURCES)) $(EMBEDDED)
	@mkdir -p $(@D)
	$(call say,link) $(LINK) -fsanitize=fuzzer -o $@ $^ $(call package_libs,$(PRODUCT_PACKAGES)) $(stand_ins)

# The simulation has the same support, without libFuzzer.
SIMULATION_SOURCES := $(call sources,tests/fuzz/simulation) $(filter-out %/mutator.c,$(FUZZ_SUPPORT))
$(OUT)/simulate: $(call objects,$(SIMULATION_SOURCES) $(LIBRARY_SOURCES)) $(EMBEDDED)
	$(call say,link) $(LINK) -o $@ $^ $(call package_libs,$(PRODUCT_PACKAGES)) $(stand_ins)

$(OUT)/%.o: %.c $(OUT)/flags
	@mkdir -p $(@D)
	$(call say,compile) $(COMPILE) $(if $(filter tests/%,$<),-Wall,$(WARNINGS) $(PRODUCT_FLAGS)) -MMD -MP -c -o $@ $<

# The translations, as a C table and as files of the page.
$(OUT)/languages.o: .make/languages.sh .make/catalogue.awk common/language.h $(CATALOGUES) $(OUT)/page_list $(OUT)/flags
	@sh .make/languages.sh $(OUT)/web/languages $(CATALOGUES) > $(OUT)/languages.c
	$(call say,embed) $(COMPILE) -c -o $@ $(OUT)/languages.c

# The page, as a C table. The list of its files is kept too, so that removing one is noticed.
$(OUT)/page_files.o: .make/embed.sh server/web/page_files.h $(PAGE_FILES) $(OUT)/languages.o
	@sh .make/embed.sh $(PAGE_FILES) $(CATALOGUES:common/%.po=$(OUT)/web/%.json) \
		$(OUT)/web/languages/all.json > $(OUT)/page_files.c
	$(call say,embed) $(COMPILE) -c -o $@ $(OUT)/page_files.c

$(OUT)/page_list: always
	@mkdir -p $(@D)
	@echo '$(PAGE_FILES) $(CATALOGUES)' | cmp -s - $@ || echo '$(PAGE_FILES) $(CATALOGUES)' > $@

# Rewritten only when the flags differ, so that changing them rebuilds everything.
$(OUT)/flags: export FLAGS := $(COMPILE) $(LINK)$(BYTE_PARSERS)
$(OUT)/flags: always
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" > $@

-include $(shell find $(OUT) -name '*.d' 2>/dev/null)
