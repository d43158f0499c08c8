# shellcheck shell=bash disable=SC2119
# The advice for everyone works as typed, though sudo drops the modules, and only a module's compiler suits the toolkit.
suite=wide
needs='cuda-12.4 gcc-15'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# What Debian's sudo leaves of the environment.
sudo() {
    env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "$@"
}

# follow_advice OPTION...
follow_advice() {
    sed -i /^INCLUDES/d $APPS/cuda/bin/nvcc.profile
    RUN_AS=nobody report 1 check --quick --mpi none "$@"
    eval "$(jq -r '.findings[].remedy' report.json | sed -n 's/^or for everyone: //p') --quick"
    (module load GCC/11 CUDA/12.4 && build_kernel)
    cucanary undo --nvcc $APPS/cuda
}

steps() {
    install_toolkit cuda 12.4
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    use_conda_compiler gcc-15
    lua_module "$APPS/our modules/CUDA/12.4" cuda
    lua_module "$APPS/our modules/GCC/11" gcc-11
    start_modules lua
    export MODULEPATH="$APPS/our modules"
    follow_advice --module GCC/11 --module CUDA/12.4
    module load GCC/11 CUDA/12.4
    follow_advice
}
