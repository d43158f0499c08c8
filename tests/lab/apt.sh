# shellcheck shell=bash
# Debian's packages, without changing this machine. common.sh sets $LAB.

# debian_get TYPE SUITE ARGUMENT...: apt-get with a private state, for the deb or deb-src lists, non-free included.
debian_get() {
    local type=$1 suite=$2 apt=$LAB/apt-$1-$2 mirror
    shift 2
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | head -n 1)
    mkdir -p "$apt/sources" "$apt/lists/partial" "$apt/cache/archives/partial"
    echo "$type ${mirror:?these packages need Debian 12} $suite main contrib non-free" >"$apt/sources/lab.list"
    local options=(-qq -oDir::Etc::SourceList=/dev/null -oDir::Etc::SourceParts="$apt/sources"
        -oDir::State::Lists="$apt/lists" -oDir::Cache="$apt/cache" -oAPT::Sandbox::User="$(id -un)")
    flock "$apt" apt-get "${options[@]}" update
    apt-get "${options[@]}" "$@"
}
