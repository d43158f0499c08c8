# shellcheck shell=bash disable=SC2034
# A tiny PyTorch extension for a real PyTorch, and the judge of what `build` does when it fails. No jq is needed.

python=$(command -v python3)
install=("$python" -m pip install --no-build-isolation --no-deps --no-index --no-cache-dir --target site .)

# Its light headers keep a build to seconds, where torch/extension.h takes a minute.
write_extension() {
    cat >kernel.cu <<'END'
__global__ void store(int *value) { *value = 42; }
void launch(int *value) { store<<<1, 1>>>(value); }
END
    cat >tiny.cpp <<'END'
#include <Python.h>
#include <c10/util/Exception.h>
#include <optional>
void launch(int *value);
static PyObject *fill(PyObject *, PyObject *address)
{
    launch(static_cast<int *>(PyLong_AsVoidPtr(address)));
    Py_RETURN_NONE;
}
static PyMethodDef methods[] = {{"fill", fill, METH_O, nullptr}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "tiny", nullptr, -1, methods};
PyMODINIT_FUNC PyInit_tiny() { return PyModule_Create(&definition); }
END
    cat >setup.py <<'END'
import os
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
setup(name="tiny", version="1", py_modules=[], cmdclass={"build_ext": BuildExtension},
      ext_modules=[CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"], include_dirs=[os.path.abspath("third_party")])])
END
    printf '%s\n' 'from torch.utils.cpp_extension import load' 'load("tiny", ["tiny.cpp", "kernel.cu"])' >jit.py
    export TORCH_EXTENSIONS_DIR=$PWD/site
}

give_up() {
    echo "$1"
    tail -n 25 "$2"
    exit 1
}

# from_report EXPRESSION: of the Python dictionary `report`.
from_report() { "$python" -c "import json; report = json.load(open('report.json')); print($1)"; }

is_built() { [ -n "$(find site -name 'tiny*.so')" ]; }

# rescued TEXT CAUSES COMMAND...: the command fails with this text. Then `build` repairs it, or its line builds when
# typed, or it names one of the causes first. With no causes, a name is not enough.
rescued() {
    local text=$1 causes=$2 line first
    shift 2
    ! "$@" >plain.log 2>&1 || give_up "it builds without help" plain.log
    grep -qE -e "$text" plain.log || give_up "it fails, but not with: $text" plain.log
    rm -rf build site
    if "$CUCANARY" build --mpi none --budget 70 --format json --output report.json -- "$@" >build.log 2>&1; then
        is_built || give_up "build passed, and made nothing" build.log
        echo repaired
        return
    fi
    from_report 'json.dumps([report["proposal"], report["story"], report["findings"]], indent=1)' >answer.log ||
        give_up "there is no report" build.log
    line=$(from_report '(report["proposal"] or {}).get("command", "")')
    if [ -n "$line" ]; then
        if sh -c "$line" >typed.log 2>&1 && is_built; then
            echo "built by: $line"
            return
        fi
        [ "$(from_report 'report["proposal"]["tried"]')" = False ] || give_up "a tried line fails: $line" typed.log
    fi
    first=$(from_report 'report["findings"][0]["id"]')
    [[ " $causes " == *" $first "* ]] || { cat answer.log && give_up "not built, and the first cause is $first" build.log; }
    echo "named: $first"
}

# foreseen ID SEVERITY: by the check of this tree.
foreseen() {
    "$CUCANARY" check --mpi none --no-run --require torch --source . --format json >report.json || true
    from_report '*(f["severity"] + ":" + f["id"] for f in report["findings"])' >check.log
    grep -qw -e "$2:$1" check.log || give_up "check has no $2 $1" check.log
}
