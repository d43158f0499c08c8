# shellcheck shell=bash disable=SC2034
# The extensions of tests/gpu/made.sh with a real PyTorch. nvidia-smi is a stand-in, so they are imported and not run.
suite=wide
toolkit=cuda-13.2
needs=torch-cuda
minutes=45
# shellcheck source=tests/support/driver.sh
. /opt/project/tests/support/driver.sh
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

# A stand-in for another PyTorch in pip's own environment: where it sees none, it calls a function that ours lacks.
isolated_build() {
    project isolated tiny.c 'void _ZN3c107removedEv(void);\nvoid PyInit_tiny(void) {\n#ifdef OTHER\n_ZN3c107removedEv();\n#endif\n}\n' \
        pyproject.toml '[build-system]\nrequires = []\nbuild-backend = "builder"\nbackend-path = ["backend"]\n' \
        setup.py 'import importlib.util, setuptools\nmacros = [] if importlib.util.find_spec("torch") else [("OTHER", 1)]\nsetuptools.setup(name="tiny", version="1", py_modules=[], ext_modules=[setuptools.Extension("tiny", ["tiny.c"], define_macros=macros)])\n'
    mkdir backend
    ln -s "$LAB"/torch-cuda/lib/*/site-packages/{setuptools*,_distutils_hack,pkg_resources,wheel*,packaging*} backend
    printf '%s\n' 'from setuptools.build_meta import *' 'del get_requires_for_build_wheel' >backend/builder.py
    rescue 0 --mpi none -- python -m pip install --no-index --target site .
    assert_finding torch-abi-mismatch warning 'c10::removed()'
    assert_json '.proposal.tried and (.proposal.command | contains("--no-build-isolation"))'
    sh -c "$(jq -r .proposal.command report.json)"
    report 0 inspect site
}

steps() {
    PATH=$LAB/torch-cuda/bin:$PATH
    isolated_build
    stand_in_nvidia_smi 595.45.04 13.2 'NVIDIA H100:9.0'
    CUCANARY=$(command -v cucanary) ONLY_IMPORT=1 SIDE_BY_SIDE=2 BUDGET=300 CASE_SECONDS=900 \
        bash /opt/project/tests/gpu/made.sh | tee made.log
    [ "$(grep -c '^ok' made.log)" = 12 ]
}
