# shellcheck shell=bash disable=SC2034
# Real EasyBuild installs the static program from the easyconfig, and its module gives a cucanary that works.
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh
suite=wide
toolkit=cuda-13.2
needs=easybuild

steps() {
    local name
    name=$(cucanary --version | tr ' ' -)
    cp /run/build/cucanary-static "$name-linux-$(uname -m)"
    cp /opt/project/packaging/cucanary.eb "$name.eb"
    start_modules lua
    EB_PYTHON=$LAB/easybuild/bin/python EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1 \
        "$LAB/easybuild/bin/eb" --prefix=/tmp/work/apps "$name.eb"
    module use /tmp/work/apps/modules/all
    module load cucanary
    [[ $(command -v cucanary) = /tmp/work/apps/software/* ]] || fail "the module does not give cucanary"
    report 0 check --quick --mpi none
}
