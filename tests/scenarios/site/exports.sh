# shellcheck shell=bash
# Spack's file keeps what is known of the stack, and the line in the Meson file's heading is all that a build needs.
needs='cuda-12.4 cuda-13.2'
suite=wide
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

steps() {
    install_toolkit cuda 12.4
    install_compiler gcc /usr/bin/gcc-12 /usr/bin/g++-12
    forward $APPS/gcc/bin/gfortran /usr/bin/gfortran-12
    install_mpi openmpi openmpi
    lua_module $APPS/modules/GCC/12 gcc
    lua_module $APPS/modules/CUDA/12.4 cuda
    lua_module $APPS/modules/OpenMPI/4 openmpi
    start_modules lua
    export MODULEPATH=$APPS/modules
    cucanary env --as spack --quick --module GCC/12 --module CUDA/12.4 --module OpenMPI/4 | tee packages.yaml
    ! grep 'not run' packages.yaml || fail "the heading is stale"
    python3 - <<'END'
import yaml
packages = yaml.safe_load(open("packages.yaml"))["packages"]
cuda, gcc, mpi = (packages[name]["externals"][0] for name in ("cuda", "gcc", "openmpi"))
assert (gcc["modules"], cuda["modules"], mpi["modules"]) == (["GCC/12"], ["CUDA/12.4"], ["OpenMPI/4"])
assert mpi["spec"].endswith("~cuda") and gcc["spec"].endswith("languages='c,c++,fortran'")
assert gcc["extra_attributes"]["compilers"]["fortran"] == "/opt/apps/gcc/bin/gfortran"
END

    install_toolkit other 13.2
    ln -s $APPS/other /usr/local/cuda
    cucanary env --as meson --quick --mpi none --module CUDA/12.4 >THIS-FILE
    cp "$PROGRAMS/kernel.cu" .
    echo "project('p', 'cpp', 'cuda')
executable('kernel', 'kernel.cu', dependencies: dependency('cuda', version: ['>=12.4', '<13']))" >meson.build
    eval "$(sed -n 's/^# Use: //p' THIS-FILE)"
    ninja -C BUILD
}
