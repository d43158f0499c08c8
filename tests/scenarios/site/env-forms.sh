# shellcheck shell=bash disable=SC2016
# The other forms of env, and modules that only env loaded.
suite=wide
needs=cuda-12.4
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

assert_spack_file() {
    python3 - <<'END'
import os, subprocess, yaml
packages = yaml.safe_load(open("stack.spack"))["packages"]
cuda, gcc, mpi = (packages[name]["externals"][0] for name in ("cuda", "gcc", "openmpi"))
assert cuda["spec"].startswith("cuda@12.4.") and gcc["spec"].startswith("gcc@11."), packages
assert os.path.isfile(mpi["prefix"] + "/bin/mpicc") and packages["mpi"] == {"buildable": False}
assert gcc["modules"] == ["GCC/11"] and "modules" not in cuda and "modules" not in mpi
environment = gcc["extra_attributes"]["environment"]
assert set(environment) <= {"set", "unset", "prepend_path"}
assert environment["set"]["CUDA_HOME"] == cuda["prefix"] and environment["set"]["CPLUS_INCLUDE_PATH"] == "/opt/mine"
subprocess.run([cuda["prefix"] + "/bin/nvcc", "-ccbin", gcc["extra_attributes"]["compilers"]["cxx"],
                "/opt/project/tests/support/programs/kernel.cu"], check=True,
               env={"PATH": "/usr/bin", "WHERE": "/usr/bin"})  # WHERE is from the listed module.
END
}

steps() {
    local form odd=$'a "b" $(touch ran) ${c} @d@ `touch ran`; \\ !\''
    install_broken_stack
    # This compiler starts only with its module's variable.
    install_compiler gcc-11 '${WHERE:?}/gcc-11' '${WHERE:?}/g++-11'
    lua_module $APPS/modules/GCC/11 gcc-11 'setenv("WHERE", "/usr/bin")' "setenv(\"ODD\", [==[$odd]==])"
    lua_module $APPS/modules/CUDA/12.4 cuda
    start_modules lua
    export MODULEPATH=$APPS/modules
    local stack=(--module GCC/11 --module CUDA/12.4 --arch sm_80 --no-run)
    for form in sh csh cmake cmake-presets meson spack; do
        cucanary env --quiet --as $form "${stack[@]}" >"stack.$form"
    done
    [ "$(grep -ho '/root/.local/share/cucanary/[a-z0-9_.-]*' stack.* | sort -u | wc -l)" = 1 ] || fail "the forms differ"

    (
        eval "$(cat stack.sh)"
        build_on_stack mpi && [[ $ODD == 'a "b" '* ]] && module is-loaded GCC/11
        printenv ODD >odd
    )
    tcsh -ec 'eval "`cat stack.csh`"; printenv ODD | cmp - odd; nvcc '"$PROGRAMS/kernel.cu"

    cp -r "$PROGRAMS"/{ranks,mixed} .
    cp stack.cmake-presets ranks/CMakeUserPresets.json
    printf '%s\n' 'file(WRITE ${CMAKE_BINARY_DIR}/odd "$ENV{ODD}\n")' >>ranks/CMakeLists.txt
    (cd ranks && cmake --preset cucanary && cmake --build --preset cucanary && build/ranks | grep 'Open MPI')
    cmake -G Ninja -S ranks -B by-cmake --toolchain "$PWD/stack.cmake"
    cmake --build by-cmake
    cmp odd ranks/build/odd
    cmp odd by-cmake/odd
    meson setup --native-file stack.meson by-meson ranks
    ninja -C by-meson
    readelf -p .comment by-cmake/ranks by-meson/ranks | grep -c 'GCC.* 11\.' | grep -x 2
    assert_spack_file
    [ -z "$(find . -name ran)" ] || fail "a variable's text was run"
}
