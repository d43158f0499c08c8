# shellcheck shell=bash
# A few of the scripts of `make test-accidents`.
exec "$(dirname "$0")/../accidents/run" "$1" 1 9
