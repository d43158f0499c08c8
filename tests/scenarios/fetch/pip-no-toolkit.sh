# shellcheck shell=bash disable=SC2034,SC2016
# A machine with no CUDA, where only pip can fetch.
network=yes
suite=wide
# shellcheck source=tests/support/pip_alone.sh
. /opt/project/tests/support/pip_alone.sh

steps() {
    users_project plain t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_80 t.cu -lcudart -cudart shared -o t\n'
    builds_with_fetch 'cuda-[0-9.]+' -- make
    starts ./t

    users_project with-cmake t.cu "$PROGRAM_SOURCE" CMakeLists.txt \
        'cmake_minimum_required(VERSION 3.18)\nproject(p CXX CUDA)\nfind_package(CUDAToolkit REQUIRED)\nadd_executable(t t.cu)\ntarget_link_libraries(t CUDA::cudart)\n'
    offline user_builds 0 --fetch --arch 80 -- sh -c "$WITH_CMAKE"
    starts out/t

    # The wheels have no stub of the driver, and none is installed here.
    users_project driver d.cu '#include <cuda.h>\nint main() { return cuInit(0) + cuMemcpyHtoD(0, 0, 0); }\n' \
        Makefile 'd: d.cu\n\tnvcc --default-stream per-thread d.cu -lcuda -o d\n'
    offline user_builds 0 --fetch -- make
    readelf -d d | grep 'NEEDED.*libcuda\.so\.1]'

    # No wheel has an nvcc that builds for a V100.
    users_project v100 t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_70 t.cu -o t\n'
    user_builds 2 --fetch --arch V100 -- make
    assert_json '.findings | tostring | contains("no wheel has nvcc")'
}
