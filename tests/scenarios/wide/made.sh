# shellcheck shell=bash disable=SC2034,SC2016
# Builds that pass, and whose programs could not use the GPU. Each line is typed.
suite=wide
toolkit=cuda-13.2
minutes=30
# shellcheck source=tests/support/made.sh
. /opt/project/tests/support/made.sh
# shellcheck source=tests/support/driver.sh
. /opt/project/tests/support/driver.sh

# The device link is given no architecture, and nvlink only warns. A loop hides what else fails.
device_link_for_the_default() {
    project dlink main.c 'int main(void) {}\n' Makefile 'CAP = 75\nall:\n\tfor f in k.cu broken.cu; do nvcc -Dmain=launch -dc $$f -gencode arch=compute_$(CAP),code=sm_$(CAP); done; true\n\tnvcc -dlink k.o -o link.o\n\tc++ main.c k.o link.o -L$(TOOLKIT)/lib -lcudart_static -lcudadevrt -o app\n' \
        broken.cu 'int broken() { return missing; }\n'
    export TOOLKIT
    rescue 0 --mpi none -- make CAP=86
    assert_finding dlink-arch-mismatch warning broken.cu
    rebuilt NVCC_APPEND_FLAGS sm_86 app
}

stale_object() {
    project stale Makefile 'app: k.o ; nvcc k.o -o app\nk.o: ; nvcc -c k.cu -gencode arch=compute_$(SM),code=sm_$(SM)\n'
    make k.o SM=80
    rescue 1 --mpi none --arch sm_90 -- make SM=90
    rebuilt '^(\(.*&& )?rm -f k.o app && .*make SM=90\)?$' sm_90 app
}

cmake_and_a_saved_node() {
    cmake_project cmake CUDA 'add_executable(app k.cu)\ninstall(TARGETS app)'
    cmake -S . -B out -DCMAKE_CUDA_ARCHITECTURES=80-real -DCMAKE_INSTALL_PREFIX=/tmp/apps
    cucanary --replay /opt/project/tests/captures/sm_90-healthy.json --format json >/tmp/node.json
    rescue 1 --mpi none --against /tmp/node.json -- cmake --build out --target install
    assert_json '[.made[].path] == ["/tmp/apps/bin/app", "out/app"]'
    rebuilt 'CMAKE_CUDA_ARCHITECTURES=80-real;90' sm_90 /tmp/apps/bin/app
}

cuda_is_off_by_default() {
    cmake_project off C 'option(USE_CUDA "" OFF)\nif(USE_CUDA)\nenable_language(CUDA)\nadd_executable(app k.cu)\nelse()\nadd_executable(app main.c)\nendif()' \
        main.c 'int main(void) {}\n'
    unremarked -- sh -c "$WITH_CMAKE"
    unremarked --arch sm_75 -- sh -c 'cmake -S . -B cpu -DUSE_CUDA=OFF && cmake --build cpu'
    rm -r out cpu
    rescue 1 --mpi none --arch sm_75 -- sh -c "$WITH_CMAKE"
    assert_finding built-without-gpu error USE_CUDA=OFF
    rebuilt USE_CUDA=ON sm_75 out/app
}

script_goes_on_after_an_error() {
    project script broken.cu 'int broken() { return missing; }\n' build.sh 'nvcc broken.cu -o app\necho done\n'
    rescue 0 --mpi none -- sh build.sh
    assert_finding nothing-built warning '"missing" is undefined'
}

only_a_helper_is_out_of_date() {
    project helper main.c 'int main(void) {}\n' Makefile 'all: app tool\napp: ; nvcc -arch=sm_80 k.cu -o app\ntool: ; cc main.c -o tool\nclean: ; rm app tool\n'
    unremarked --arch sm_90 -- make
    rm tool
    unremarked --arch sm_90 -- make
    unremarked --arch sm_90 -- make clean
}

# Last, since the stand-in for nvidia-smi stays.
the_gpu_here() {
    stand_in_nvidia_smi 595.45.04 13.2 'NVIDIA H100:9.0'
    project here
    local command=(nvcc -gencode 'arch=compute_80,code=sm_80' k.cu -o app)
    unremarked --arch sm_80 -- "${command[@]}"
    rescue 1 --mpi none --no-retry --strict -- "${command[@]}"
    rescue 1 --mpi none --no-retry --require gpu -- "${command[@]}"
    rescue 0 --mpi none -- "${command[@]}"
    assert_finding no-kernel-image warning 'sm_90 on this machine'
    rebuilt sm_90 sm_90 app
}

steps() {
    each_case device_link_for_the_default stale_object cmake_and_a_saved_node cuda_is_off_by_default \
        script_goes_on_after_an_error only_a_helper_is_out_of_date the_gpu_here
}
