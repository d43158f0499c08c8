# shellcheck shell=bash disable=SC2016
# Files for the cases that cases.sh runs.

# put FILE LINE...: in a line, @/ is the case's folder, and a leading \t is a tab.
put() {
    local lines=("${@:2}")
    lines=("${lines[@]//@\//$T/}")
    [[ $1 != */* ]] || mkdir -p "${1%/*}"
    printf '%s\n' "${lines[@]/#\\t/$'\t'}" >"$1"
}

# program FILE LINE...: a shell script.
program() {
    put "$1" '#!/bin/sh' "${@:2}"
    chmod +x "$1"
}

# Every case has these. bad.c has a typo, and unused.c a warning. real.c prints 8 with -DDOUBLE, and else 4.
plain_sources() {
    put good.c '#include <stdio.h>' 'int main(void) { return 0; }'
    put bad.c 'int bad(void) { return nmber; }'
    put unused.c 'int main(void) { int unused; return 0; }'
    put real.c '#include <stdio.h>' '#ifdef DOUBLE' '#define float double' '#endif' \
        'int main(void) { printf("%zu\n", sizeof(float)); }'
}

# cmake_lists LANGUAGES LINE...
cmake_lists() {
    needs cmake
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' "project(p $1)" "${@:2}"
}

# meson_build SOURCE
meson_build() {
    needs meson ninja
    put meson.build "project('p', 'c')" "executable('prog', '$1')"
}

# python_package LINE...: a package whose setup.py runs these lines, and a virtual environment for it. Its module
# remembers whether FORCE_CUDA was set. Always name pip as $pip: by PATH, a trial might reach the machine's own.
# shellcheck disable=SC2034
python_package() {
    needs python3
    python3 -c 'import setuptools, pip, venv, wheel' 2>/dev/null || skip "pip, setuptools or wheel is not installed"
    python3 -m venv --without-pip --system-site-packages "$T/venv"
    python=$T/venv/bin/python pip=$T/venv/bin/pip
    offline=(--no-build-isolation --no-index --no-deps --no-cache-dir --disable-pip-version-check)
    put "$pip" "#!$python" 'import sys' 'from pip._internal.cli.main import main' 'sys.exit(main())'
    chmod +x "$pip"
    put setup.py 'import os, subprocess, setuptools' "$@" \
        'open("kernels.py", "w").write("KIND = %r" % ("gpu" if os.getenv("FORCE_CUDA") else "cpu"))' \
        'setuptools.setup(name="kernels", version="1", py_modules=["kernels"])'
}

# Prints which build of that package is installed: gpu, cpu or none.
installed_kind() {
    "$python" -I -c 'import kernels; print(kernels.KIND)' 2>/dev/null || echo none
}
