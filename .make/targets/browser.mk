# The page's tests and lint, which alone need Node.js. ONLY=word keeps the tests with it in their name.

JS_HOME := tests/browser
JS_TOOLS := $(JS_HOME)/node_modules/.bin
JS_INSTALLED := $(JS_HOME)/node_modules/.package-lock.json
prettier = $(JS_TOOLS)/prettier --config $(JS_HOME)/prettier.json --log-level warn $(1) \
	'client/web/**/*.{js,css,html}' '$(JS_HOME)/**/*.js'

$(JS_INSTALLED): $(JS_HOME)/package-lock.json
	@$(dependencies) install node npm
	@cd $(JS_HOME) && npm ci --ignore-scripts --no-audit --no-fund >&2

.PHONY: browser-tools test-browser lint-js format-js
browser-tools: $(JS_INSTALLED)
	@$(dependencies) install $(PRODUCT_PACKAGES) $(if $(CHROMIUM),,chromium)

test-browser: browser-tools
	@$(dependencies) install tmux zbarimg ip nginx openssl $(if $(FIREFOX),,firefox)
	@$(MAKE) all
	@node --test --test-concurrency=2 --test-reporter=spec \
		$(foreach word,$(ONLY),--test-name-pattern=$(word)) $(JS_HOME)/*.test.js

lint-js: $(JS_INSTALLED)
	@echo 'prettier'; $(call prettier,--check)
	@echo 'eslint'; $(JS_TOOLS)/eslint --config $(JS_HOME)/eslint.config.js --max-warnings 0 .
	@echo 'tsc'; $(JS_TOOLS)/tsc --project $(JS_HOME)

format-js: $(JS_INSTALLED)
	@$(call prettier,--write)
