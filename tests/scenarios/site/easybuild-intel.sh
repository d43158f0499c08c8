# shellcheck shell=bash disable=SC2016,SC2030,SC2031
# Intel's real compilers in a flat tree of EasyBuild: their row is judged by icpx, and never gets GCC's MPI.
suite=wide
needs='cuda-12.4 easybuild environment-modules conda-dpcpp_impl_linux-64-2025.3'
# shellcheck source=tests/support/easybuild.sh
. /opt/project/tests/support/easybuild.sh

survey() (
    start_modules "$1"
    export MODULEPATH=$APPS/tcl/all
    report 0 matrix --site --quick
    assert_json '[.cells[] | select(.load | contains("intel")) | [.load, .verdict]] ==
        [["module load intel-compilers/2022.2.1 CUDA/12.4.0 && eval \"$(cucanary env --ccbin icpx)\"", "fail"]]'
    assert_verdicts_agree
    module load intel-compilers CUDA
    icpx -x c++ - -o plain <<<'int main() {}'
    ./plain
    ! build_kernel -ccbin icpx || fail "this toolkit accepts icpx"
)

steps() {
    local tool
    install_easybuild_software
    # The easyconfig is the one of Debian's gcc, and older than these compilers.
    for tool in icx icpx; do
        forward $APPS/software/intel-compilers/2022.2.1/compiler/2022.2.1/linux/bin/$tool "$LAB/conda-dpcpp_impl_linux-64-2025.3/bin/$tool"
    done
    mkdir -p $APPS/software/intel-compilers/2022.2.1/tbb/2021.7.1
    ln -s 2022.2.1 $APPS/software/intel-compilers/2022.2.1/compiler/latest
    ln -s 2021.7.1 $APPS/software/intel-compilers/2022.2.1/tbb/latest
    easybuild_tree $APPS/tcl Tcl intel-compilers-2022.2.1.eb
    survey lua
    survey tcl
}
