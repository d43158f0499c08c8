# shellcheck shell=bash disable=SC2016
# A library's module joins the stacks that it was built for, and only when a requirement needs it.
needs='cuda-12.4 cuda-13.2'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

steps() {
    local tree=$APPS/modules release
    for release in 12.4 13.2; do
        install_toolkit cuda-$release $release
        lua_module $tree/CUDA/$release cuda-$release
    done
    install_mpi openmpi openmpi
    lua_module $tree/OpenMPI/4 openmpi
    # Stand-ins for NCCL and for UCX's CUDA transport.
    mkdir -p $APPS/nccl/{include,lib} $APPS/ucx-cuda/ucx $tree/{NCCL,UCX-CUDA}
    echo 'extern "C" int ncclGetVersion(int *);' >$APPS/nccl/include/nccl.h
    gcc -shared -x c -o $APPS/nccl/lib/libnccl.so - <<<'int ncclGetVersion(int *version) { return *version = 0; }'
    cp $APPS/nccl/lib/libnccl.so $APPS/ucx-cuda/ucx/libuct_cuda.so
    printf '%s\n' 'depends_on("CUDA/12.4")' "prepend_path('CPATH', '$APPS/nccl/include')" \
        "prepend_path('"{LD_,}"LIBRARY_PATH', '$APPS/nccl/lib')" >$tree/NCCL/2.lua
    printf '%s\n' 'depends_on("CUDA/12.4")' "setenv('UCX_MODULE_DIR', '$APPS/ucx-cuda/ucx')" >$tree/UCX-CUDA/1.lua
    start_modules lua
    export MODULEPATH=$tree

    report 0 pick --no-run --require nccl
    assert_json '.stack.load == "module load CUDA/12.4 NCCL/2"'
    assert_json '[.rejected[] | .load, .findings[0].id] == ["module load CUDA/13.2", "library-missing"]'
    eval "$(jq -r .stack.load report.json)"
    build_kernel -include nccl.h -lnccl
    module purge

    report 0 pick --quick
    assert_json '.stack.load == "module load CUDA/13.2"'
    # Debian's Open MPI may not pass as CUDA-aware; the lines are what matters here.
    cucanary matrix --site --quick --require mpi,cuda-aware-mpi --format json >report.json || true
    assert_json '[.cells[].modules | join(" ")] == ["CUDA/13.2 OpenMPI/4", "CUDA/12.4 OpenMPI/4 UCX-CUDA/1"]'
}
