# shellcheck shell=bash
# For the scenarios of --source.

# examine STATUS TREE
examine() {
    report "$1" check --quick --mpi none --source "$2"
}

# assert_silent TREE: --source adds no finding, not even a note, to those of the toolchain.
assert_silent() {
    local others='[.findings[] | select(.id != "device-lto-broken")]'
    if [ ! -e /tmp/toolchain-findings ]; then
        report 0 check --quick --mpi none
        jq -c "$others" report.json >/tmp/toolchain-findings
    fi
    examine 0 "$1"
    assert_json "$others == $(cat /tmp/toolchain-findings)"
}

# Runs the commands of a finding's remedy.
follow_remedy() {
    jq -r --arg id "$1" '.findings[] | select(.id == $id) | .remedy' report.json |
        sed -n 's/.*: \(rm -d \)/\1/; /^\(chmod\|sed\|rm\) /p' | bash -e
}

# A library whose device code is generated, and whose makefile ignores the generator's failure.
generated_library() {
    mkdir -p "$1/src/device"
    # shellcheck disable=SC2016
    printf 'default: src.build\n%%.build:\n\t$(MAKE) -C $* build\n' >"$1/Makefile"
    # shellcheck disable=SC2016
    printf 'build:\n\t$(MAKE) -C ./device\n' >"$1/src/Makefile"
    cat >"$1/src/device/Makefile" <<'END'
OUT ?= ../../out
glue.o: caller.ptx
	nvcc -arch=sm_80 -rdc=true -dlink caller.ptx $(GENERATED) -o $@
$(OUT)/gen:
	@mkdir -p $@
	(command -v sh >/dev/null || exit 1) \
	&& KIND="all" ./generate.py $@
$(OUT)/gen/rules.mk: $(OUT)/gen ;
-include $(OUT)/gen/rules.mk
END
    printf '.version 7.0\n.target sm_80\n.address_size 64\n.extern .func table();\n.visible .entry k()\n{\ncall table;\nret;\n}\n' \
        >"$1/src/device/caller.ptx"
    cat >"$1/src/device/generate.py" <<'END'
#!/usr/bin/env python3
import sys
out = sys.argv[1]
open(out + "/table.ptx", "w").write(".version 7.0\n.target sm_80\n.address_size 64\n.visible .func table()\n{\nret;\n}\n")
open(out + "/rules.mk", "w").write(f"GENERATED = {out}/table.ptx\n")
END
    chmod +x "$1/src/device/generate.py"
}

# project NAME [NVCC FLAG...]: a makefile that compiles the CUDA source on standard input.
project() {
    mkdir "$1"
    cat >"$1/k.cu"
    printf 'k.o: k.cu\n\tnvcc %s -c $< -o $@\n' "${*:2}" >"$1/Makefile"
}

# fails_with TEXT COMMAND...
fails_with() {
    ! logged "${@:2}" >build.log || fail "it builds: ${*:2}"
    assert_contains build.log "$1"
}

# assert_need WHAT WHERE CERTAIN MET
# shellcheck disable=SC2016
assert_need() {
    assert_json --arg what "$1" --arg where "$2" --argjson certain "$3" --argjson met "$4" \
        'any(.needs[]; . == {$what, $where, $certain, $met})'
}
