# shellcheck shell=bash disable=SC2034
# A site's toolkit, bound into the next distribution, and the options that name something on the host.
suite=wide
needs='trixie cuda-12.9 cuda-13.2'

steps() {
    local site=(--root "$LAB/trixie" --bind "$LAB/cuda-12.9:/apps/12.9" --bind "$LAB/cuda-13.2:/apps/13.2")
    report 0 matrix "${site[@]}" --nvcc /apps/12.9 --nvcc /apps/13.2 --ccbin g++
    assert_json '[.cells[] | [.nvcc, .verdict]] | sort == [["/apps/12.9/bin/nvcc", "fail"], ["/apps/13.2/bin/nvcc", "pass"]]'

    site+=(--nvcc /apps/13.2)
    mkdir source
    echo '#define ANSWER 42' >answer.h
    printf '#include "answer.h"\nint main() { return ANSWER - 42; }\n' >site.cu
    printf 'canaries:\n  - name: ours\n    source: site.cu\n' >policy.yaml
    RUN_AS=nobody report 0 check "${site[@]}" --policy policy.yaml --source source --keep kept
    assert_json 'any(.canaries[]; (.id | contains("ours")) and .status == "pass")'
    [ -s kept/nvcc.sh ] || fail "--keep wrote nothing on the host"

    echo "nvcc fatal   : Unsupported gpu architecture 'compute_35'" >build.log
    report 1 explain --confirm --quick "${site[@]}" build.log
    assert_json '.findings[0].id == "arch-removed"'
    report 1 explain --confirm --quick "${site[@]}" - <build.log

    report 0 fix --quick "${site[@]}" --out dry --dry-run
    [ ! -e dry ] || fail "--dry-run wrote a folder"
    exits 127 cucanary exec --quick "${site[@]}" -- no-such-program
}
