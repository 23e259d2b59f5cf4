# Four bots battle. With no terminal they play one short round, and its ranking is printed.

.PHONY: demo
demo:
	@$(MAKE) run ARGS=demo
