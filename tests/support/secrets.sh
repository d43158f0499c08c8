# shellcheck shell=bash
# For the scenarios in tests/scenarios/secrets. Each of their secrets starts with hunter.

# assert_no_secret PATH...
assert_no_secret() {
    exits 1 grep -r hunter "$@"
}
