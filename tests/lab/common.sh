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
