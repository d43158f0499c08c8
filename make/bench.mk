# The figures of docs/performance.md, each beside its peer. Run on an idle machine.

.PHONY: bench bench-all

bench: all static
	CUCANARY_BUILD=$(BUILD) bench/check
	CUCANARY_BUILD=$(BUILD) bench/build
	CUCANARY_BUILD=$(BUILD) bench/fetch
	CUCANARY_BUILD=$(BUILD) bench/made
	CUCANARY_BUILD=$(BUILD) bench/rehearsal

bench-all: bench
	CUCANARY_BUILD=$(BUILD) bench/explain
	CUCANARY=$(BUILD)/cucanary bench/diff
	CUCANARY=$(BUILD)/cucanary bench/source
	CUCANARY_BUILD=$(BUILD) bench/site
