# shellcheck shell=bash disable=SC2016
# The page in headless Chromium, the metrics in promtool, and Markdown in a real reader. One module's name is markup.
machine=browser
suite=wide
needs='cuda-12.4 cuda-13.2 gcc-15'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# publish NAME STATUS COMMAND...
publish() {
    local format
    for format in html markdown prometheus; do
        exits "$2" cucanary "${@:3}" --format $format --output "$1.$format"
    done
    promtool check metrics <"$1.prometheus"
    cmark-gfm --unsafe --extension table "$1.markdown" >"$1.rendered"
    ! grep -E '<(img|script|em|a)[ >]' "$1.rendered" || fail "a text became markup in $1.markdown"
}

steps() {
    local tree=$APPS/modules odd='<img src=x onerror=alert(1)>"*a*|`b`\&amp;'
    install_toolkit cuda-12.4 12.4
    install_toolkit cuda-13.2 13.2
    install_toolkit patched 12.4
    sed -i /^LIBRARIES/d $APPS/patched/bin/nvcc.profile
    install_compiler gcc-15 "$LAB"/gcc-15/bin/*-conda-linux-gnu-gcc "$LAB"/gcc-15/bin/*-conda-linux-gnu-g++
    lua_module $tree/CUDA/12.4 cuda-12.4
    lua_module $tree/CUDA/12.4-patched patched
    lua_module $tree/CUDA/13.2 cuda-13.2
    lua_module $tree/GCC/15 gcc-15
    start_modules lua
    export MODULEPATH=$tree
    local options=(--quick --mpi none)

    publish site 0 matrix --site "${options[@]}"
    assert_contains site.prometheus 'stack="GCC/15 CUDA/12.4",toolkit="CUDA/12.4",compiler="GCC/15",mpi="",report="site.prometheus"} 0'
    assert_contains site.rendered '<td><code>module load GCC/15 CUDA/13.2</code></td>'
    publish check 1 check "${options[@]}" --nvcc $APPS/cuda-13.2 --ccbin "/$odd"
    publish refused 2 check --source "/$odd"
    assert_contains refused.prometheus 'cucanary_verdict{command="check",verdict="none",report="refused.prometheus"} 1'
    publish probe 0 probe --mpi none --nvcc $APPS/cuda-13.2

    report 0 matrix --site "${options[@]}"
    jq --arg odd "$odd" '.host = $odd | .cells[0] |= (.verdict = "fail" | .load = $odd | .parts.toolkit = $odd | .archs = [$odd]
        | .findings = [{id: $odd, severity: "error", summary: $odd, evidence: [$odd], remedy: $odd}])' report.json >odd.json
    publish stacks 1 diff report.json odd.json
    report 0 check "${options[@]}" --nvcc $APPS/cuda-13.2
    jq --arg odd "$odd" '.host = $odd | .facts.os.id = $odd' report.json >odd.json
    publish machines 1 diff report.json odd.json

    python3 -B /opt/project/tests/support/browse.py "$odd"
}
