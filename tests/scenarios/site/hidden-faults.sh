# shellcheck shell=bash disable=SC2016
# Faults that --quick could pass over, and what pick and the Spack file make of a stack that can be cured.
suite=wide
needs='cuda-12.4 cuda-13.2 wheels-13.0'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

broken_mpicxx() {
    report 0 pick --quick --require mpi --module CUDA/sound
    rm $APPS/mpi/bin/mpi{cxx,c++}
    # It shows its flags, and compiles nothing.
    forward $APPS/mpi/bin/mpicxx 'env OMPI_CXX=g++ OMPI_CXXFLAGS=-fno-such-flag /usr/bin/mpicxx.openmpi'
    ! $APPS/mpi/bin/mpicxx -x c++ - <<<'int main() {}' || fail "mpicxx works"
    report 1 pick --quick --require mpi --module CUDA/sound
    report 1 check --quick --module CUDA/sound --mpi $APPS/mpi/bin/mpicxx
}

# nvcc 12.4 builds with the headers of 13.2, and not with those of 13.0.
headers_of_another_release() {
    tcl_module "$MODULEPATH/CUDA/mixed" sound "setenv NVCC_PREPEND_FLAGS -I$LAB/wheels-13.0/nvidia/cu13/include"
    tcl_module "$MODULEPATH/CUDA/lucky" sound "setenv NVCC_PREPEND_FLAGS -I$(target_folder cuda-13.2)/include"
    report 0 matrix --site --quick --mpi none
    assert_cell CUDA/mixed '.verdict == "fail" and .fixable and .findings[0].id == "mixed-toolkits"'
    assert_cell CUDA/lucky '.verdict == "pass" and .findings[0].id == "mixed-toolkits"'
    assert_verdicts_agree
    cucanary matrix --site --quick --mpi none --format html >page.html
    assert_contains page.html 'passed --quick, which builds no kernel'
    ! grep -E '> ?(builds|works)[<,]' page.html || fail "the page claims a build"
}

pick_names_each_cure() {
    install_compiler gcc /usr/bin/gcc-11 /usr/bin/g++-11
    lua_module "$MODULEPATH/GCC/11" gcc
    exits 1 cucanary pick --quick --module CUDA/broken >text
    [ "$(grep -c '(fix may cure it)' text)" = 2 ] || fail "a stack with a cure is hidden"
    assert_contains text '2 stacks tried, and fix may cure 2 of them'
    assert_contains text 'cucanary module --site --out'
}

# spack_build OPTION...: as Spack would, with the externals' modules loaded last.
spack_build() (
    cucanary env --as spack --quick --mpi none "$@" | tee packages.yaml
    python3 - >spack.sh <<'END'
import shlex, yaml
packages = yaml.safe_load(open("packages.yaml"))["packages"]
cuda, gcc = (packages[name]["externals"][0] for name in ("cuda", "gcc"))
environment = gcc["extra_attributes"]["environment"]
for name, value in environment.get("set", {}).items():
    print(f"export {name}={shlex.quote(value)}")
for name, value in environment.get("prepend_path", {}).items():
    print(f"export {name}={shlex.quote(value)}${{{name}:+:${name}}}")
for module in gcc.get("modules", []) + cuda.get("modules", []):
    print("module load", module)
END
    eval "$(cat spack.sh)"
    build_kernel
    echo "$LOADEDMODULES ${OWN:-} ${LD_LIBRARY_PATH:-}" >seen
)

spack_keeps_the_cure() {
    spack_build --module GCC/11 --module CUDA/broken
    [ "$(cat seen)" = "GCC/11 kept $APPS/broken/lib64" ] || fail "Spack's build has $(cat seen)"
    site_module "$MODULEPATH/flags/1" "setenv NVCC_PREPEND_FLAGS -I$LAB/wheels-13.0/nvidia/cu13/include" 'setenv OWN too'
    spack_build --module GCC/11 --module CUDA/sound --module flags/1
    [ "$(cat seen)" = "GCC/11 too " ] || fail "Spack's build has $(cat seen)"
    cucanary env --as spack --quick --mpi none --module GCC/11 --module CUDA/sound --ccbin /usr/bin/g++-12 >packages.yaml
    ! grep -e '- "GCC/11"' packages.yaml || fail "gcc 12 has the module of gcc 11"
}

steps() {
    install_toolkit sound 12.4
    install_toolkit broken 12.4
    sed -i /^INCLUDES/d $APPS/broken/bin/nvcc.profile
    install_mpi mpi openmpi
    start_modules lua
    export MODULEPATH=$APPS/modules
    lua_module $MODULEPATH/CUDA/sound sound
    lua_module $MODULEPATH/CUDA/broken broken 'setenv("OWN", "kept")' 'prepend_path("LD_LIBRARY_PATH", root .. "/lib64")'
    lua_module $MODULEPATH/MPI/1 mpi
    broken_mpicxx
    headers_of_another_release
    pick_names_each_cure
    spack_keeps_the_cure
}
