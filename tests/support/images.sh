# shellcheck shell=bash
# Making images without a container engine.

# docker_archive FILE 'NAME=VALUE...' FOLDER...: each folder is a layer, uncompressed because that unpacks fastest.
docker_archive() {
    local file=$1 variables=$2 work folder layers=() digests=()
    shift 2
    work=$(mktemp -d "$file.XXXXXX")
    for folder in "$@"; do
        layers+=("layer${#layers[@]}.tar")
        tar -C "$folder" -cf "$work/${layers[-1]}" .
        digests+=("sha256:$(sha256sum <"$work/${layers[-1]}" | cut -d ' ' -f 1)")
    done
    jq -n --arg variables "$variables" --arg cpu "$(dpkg --print-architecture)" \
        '{architecture: $cpu, os: "linux", config: {Env: ($variables | split(" "))},
          rootfs: {type: "layers", diff_ids: $ARGS.positional}}' --args "${digests[@]}" >"$work/config.json"
    jq -n '[{Config: "config.json", RepoTags: ["test:latest"], Layers: $ARGS.positional}]' --args "${layers[@]}" \
        >"$work/manifest.json"
    tar -C "$work" -cf "$file" manifest.json config.json "${layers[@]}"
    rm -r "$work"
}

# small_root FOLDER [PROGRAM...]: a few megabytes of this machine: a shell, some tools and their libraries.
small_root() {
    local root=$1 program file
    shift
    mkdir -p "$root"/{etc,usr/bin}
    ln -s usr/bin "$root/bin"
    for program in sh env cat ls sleep touch "$@"; do
        program=$(type -P "$program")
        cp "$program" "$root/usr/bin/"
        for file in $(ldd "$program" | grep -o '/[^ ]*'); do
            cp --parents --no-clobber "$file" "$root" || true
        done
    done
    printf 'ID=small\nVERSION_ID=1\n' >"$root/etc/os-release"
}

# The toolkit is a script that tells where PATH led, and what else it sees.
add_nvcc() {
    mkdir -p "$1"
    cat >"$1/nvcc" <<'END'
#!/bin/sh
[ ! -e /etc/deleted ] && [ -z "${HOST_ONLY:-}" ] || exit 1
echo "Cuda compilation tools, release 12.4, V12.4.${PATCH:-0}"
END
    chmod 755 "$1/nvcc"
}

assert_nvcc() {
    as_user cucanary probe --format json --root "$1" "${@:4}" >report.json || [ $? = 1 ] || fail_on_report "no report"
    assert_json ".facts.os.id == \"small\" and .facts.nvcc.path == \"$2\" and .facts.nvcc.version == \"12.4.$3\""
    assert_nothing_left
}

# Changes whenever anything in the tree does.
fingerprint() {
    find "$1" -printf '%p %y %m %s %T@ %C@ %l\n' | sort | sha256sum
}

assert_nothing_left() {
    ! compgen -G '/tmp/cucanary-*' >&2 || fail "a temporary folder was left"
}
