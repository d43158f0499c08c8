# shellcheck shell=bash disable=SC2016
# CMake looks for nvcc beside the C++ compiler before it looks on PATH.
suite=wide
machine=debian-11.8
toolkit=cuda-12.9
expect=mixed-toolkits
evidence='beside the C++ compiler'
options='--mpi none --require cmake'
cure=folder
explains=nothing

fault() { export CUDAARCHS=120; }
build() { build_mixed_with_cmake; }
