# The translations. `make words` brings each catalogue up to date with the English, and
# `make words TAG=fr` starts another. docs/languages.md has the steps.

TEMPLATE := build/words/linefall.pot
PAGE_TEXT := build/words/page.html.c
xgettext = xgettext --from-code=UTF-8 --add-location=file --add-comments=Translators --keyword= \
	--package-name=Linefall -o $(TEMPLATE)

# No text is a format string, though xgettext takes some with a % for one.
.PHONY: words lint-words $(TEMPLATE)
$(TEMPLATE):
	@$(dependencies) install xgettext python3
	@mkdir -p $(@D)
	@python3 .make/page_text.py $(filter %.html,$(PAGE_FILES)) > $(PAGE_TEXT)
	@printf '/* Translators: put the name of your own language. */\nN_("English")\n' >> $(PAGE_TEXT)
	@$(xgettext) -kN_ -ktr -kTR -ktr_words -kTRN:1,2 -ktrn_words:1,2 -kSENTENCE:2 -kREFUSAL:3 \
		-kCOUNTED:2,3 common/sentences.h $(PRODUCT_SOURCES) $(PAGE_TEXT)
	@$(xgettext) -kt -ktn:1,2 --join-existing $(filter %.js,$(PAGE_FILES))
	@sed -i.bak '/^#, .*-format$$/d' $@

words: $(TEMPLATE)
	@$(if $(TAG),test -f common/languages/$(TAG).po || msginit --no-translator -i $(TEMPLATE) \
		-l $(subst -,_,$(TAG)).UTF-8 -o common/languages/$(TAG).po)
	@for file in common/languages/*.po; do \
		msgmerge --quiet --no-fuzzy-matching "$$file" $(TEMPLATE) | \
		grep -v '^"POT-Creation' | \
		msgattrib --no-obsolete --no-location --width=100 -o "$$file"; done

# msgcmp finds what is missing, and the other way round what is stale. The build's own reader finds
# the entries that it would leave out.
lint-words: $(TEMPLATE)
	@echo 'catalogues'; for file in $(CATALOGUES); do \
		msgcmp "$$file" $(TEMPLATE) && msgcmp --use-untranslated $(TEMPLATE) "$$file" && \
		! awk -v file="$$file" -f .make/catalogue.awk "$$file" 2>&1 > /dev/null | grep . || exit 1; done
