# shellcheck shell=bash disable=SC2119
# The hook of docs/recipes.md in real EasyBuild, on a machine whose only gcc is too new for the toolkit.
needs='cuda-12.4 gcc-15 easybuild'
suite=wide
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

write_cuda_module() {
    EB_PYTHON=$LAB/easybuild/bin/python "$LAB/easybuild/bin/eb" --hooks hook.py --module-only --force \
        --allow-use-as-root-and-accept-consequences --accept-eula-for=CUDA --installpath-software=$APPS \
        --installpath-modules=/opt/modules CUDA-12.4.0.eb
}

steps() {
    local gcc
    install_toolkit CUDA/12.4.0 12.4
    rm $APPS/CUDA/12.4.0/{include,lib64,nvvm}
    cp -as "$LAB/cuda-12.4/nvvm" $APPS/CUDA/12.4.0/
    cp -as "$(target_folder cuda-12.4)/include" $APPS/CUDA/12.4.0/include
    cp -as "$(target_folder cuda-12.4)/lib" $APPS/CUDA/12.4.0/lib64
    sed -i /^INCLUDES/d $APPS/CUDA/12.4.0/bin/nvcc.profile
    # The older compilers leave the system's folder, and come back as modules.
    mkdir -p /usr/site
    for gcc in 11 12; do
        mv /usr/bin/*-linux-gnu-g{cc,++}-$gcc /usr/site/
        install_compiler gcc-$gcc /usr/site/*-gcc-$gcc /usr/site/*-g++-$gcc
    done
    rm -f /usr/bin/clang*
    use_conda_compiler gcc-15
    recipe 'An EasyBuild hook' >hook.py
    start_modules lua
    export MODULEPATH=/opt/modules/all

    ! write_cuda_module >failed.log 2>&1 || fail "a module was written with no compiler for it"
    cat failed.log
    assert_contains failed.log 'host-gcc-too-new'
    assert_contains failed.log 'install g++ 13 or older'
    ! grep crashed failed.log || fail "EasyBuild crashed"

    for gcc in 11 12; do
        lua_module $MODULEPATH/GCC/$gcc gcc-$gcc
    done
    write_cuda_module
    for gcc in 11 12; do
        module purge
        module load GCC/$gcc CUDA/12.4.0
        [ "$(command -v gcc) ${CC-unset}" = "$APPS/gcc-$gcc/bin/gcc unset" ]
        build_dynamic_parallelism
        build_mixed_with_cmake
        [ "$(readelf -p .comment mixed/CMakeFiles/*/*.cu.o mixed/CMakeFiles/*/*.cpp.o | grep -c "GCC.* $gcc\.")" = 2 ]
        [ "$(host_major)" = $gcc ]
    done
    module purge
    module load CUDA/12.4.0
    build_kernel
}
