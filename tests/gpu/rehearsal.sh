# shellcheck shell=bash
# A dry run of a PyTorch extension's build, which asks the GPU for its architecture.
set -euo pipefail
if ! python3 -c 'import importlib.util as u; assert u.find_spec("torch")' 2>/dev/null; then
    echo "NOT TESTED: rehearsing a PyTorch extension; python3 has no torch"
    exit
fi
CUCANARY=$(realpath "$CUCANARY")
# shellcheck source=tests/support/extension.sh
. "$(dirname "$0")/../support/extension.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# rehearsed NAME STATUS LIBRARIES
rehearsed() (
    local status=0
    mkdir "$work/$1" && cd "$work/$1" && write_extension
    sed -i "s|include_dirs=|libraries=[$3], &|" setup.py
    "$CUCANARY" build --dry-run --no-retry --mpi none -- "${install[@]}" >"../$1.log" 2>&1 || status=$?
    [[ $status = "$2" && ! -e build && ! -e site ]] || give_up "$1: exit status $status, or files were left" "../$1.log"
    echo "ok    $1 ($SECONDS s)"
)

rehearsed sound 0 '' &
rehearsed missing_library 1 "'absent'"
wait $!
