# From a fresh machine to a first result: `make deps run`, `make deps test`.

.PHONY: deps run demo

deps:
	@tools/install-dependencies $(if $(filter test test-% lint bench,$(MAKECMDGOALS)),test)

# With -j too, nothing is compiled or linted before its libraries are there.
$(BUILD)/generated/flags lint: | $(filter deps,$(MAKECMDGOALS))

run demo: | $(filter deps,$(MAKECMDGOALS))
build_quietly = +@echo Building... && $(MAKE) --no-print-directory -s -j"$$(nproc)" all

run:
	$(build_quietly)
	@if $(BUILD)/cucanary probe --mpi none >/dev/null; then \
		$(BUILD)/cucanary check; \
	else \
		echo "This machine has no CUDA toolkit, so there is nothing to check. The demo fetches one, through conda or pip."; \
		tools/demo $(BUILD)/cucanary; \
	fi

demo:
	$(build_quietly)
	@tools/demo $(BUILD)/cucanary
