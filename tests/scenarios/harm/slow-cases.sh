# shellcheck shell=bash
# The cases of tests/quick/ that are too slow for `make quick`: pip, Meson, autotools and whole CMake builds.
suite=wide

steps() {
    local file status=0
    while read -r file; do
        # The sandbox has every package of tests/packages/, so a skip is a failure.
        CI=true SLOW=1 bash "$file" /usr/local/bin/cucanary || status=1
    done < <(grep -l '^slow_' /opt/project/tests/quick/*.sh)
    return $status
}
