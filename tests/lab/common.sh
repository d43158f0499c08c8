# shellcheck shell=bash
# Where the lab keeps real toolchains, shared by the scripts that fill and use it.

# Root's home is closed to the unprivileged user that some scenarios become.
if [ -n "${CUCANARY_LAB:-}" ]; then
    LAB=$CUCANARY_LAB
elif [ "$(id -u)" = 0 ]; then
    LAB=/var/cache/cucanary-lab
else
    LAB=${XDG_CACHE_HOME:-$HOME/.cache}/cucanary-lab
fi
export LAB

lab_has() {
    [ -e "$LAB/$1.ready" ]
}

# setting FILE NAME: the value of a scenario's or a pair's top-level NAME=... line.
setting() {
    sed -n "s/^$2=['\"]\{0,1\}\([^'\"]*\).*/\1/p" "$1"
}

toolchains_of() {
    echo "$(setting "$1" machine) $(setting "$1" toolkit) $(setting "$1" needs)" | tr ' ' '\n' | grep -vx -e plain -e '' || true
}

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
