# shellcheck shell=bash
# As on RHEL 8: gcc 8 is the default, and a newer one is installed beside it.
toolkit=cuda-12.4
needs=enterprise-8
suite=wide
expect=cxx-standard-unsupported
evidence='use gcc 12'
options='--mpi none --no-run --require c++20'
cure=folder
explains=nothing

fault() {
    local name
    for name in gcc g++ cc c++; do
        ln -sf "$LAB/$needs"/bin/*-conda-linux-gnu-$name /usr/bin/$name
    done
}

build() {
    echo 'template <class T> concept anything = true; int main() {}' >new.cu
    nvcc -std=c++20 new.cu -o new
}
