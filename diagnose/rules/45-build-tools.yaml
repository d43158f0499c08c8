# The tools that a build picks beside nvcc: its own compilers, their cache, CMake and Meson.

- id: build-compiler-not-found
  title: the build's own compiler is not found
  explanation: >-
    make, CMake and Meson compile C and C++ files with CC and CXX, or else with cc and c++. One of those names no program.
  remedy: Install that compiler, or set CC and CXX to one that is here.
  signatures:
    - text: |
        No CMAKE_(C|CXX|Fortran)_COMPILER could be found
        The CMAKE_(C|CXX|Fortran)_COMPILER: \S+ is not a full path
        Could not find (the )?compiler (set|specified) in (the )?environment variable (CC|CXX|FC)\b
        Unknown compiler\(s\): \[\['(?!\S*nvcc)
      level: weak
    - about: (acceptable )?(C|C\+\+|CXX|Fortran) compiler|(?<=supported |working |suitable |valid )compiler
      says: missing
      line: ^(?!.*(cuda|nvcc|\bMPI))
    - message: command-missing
      subject: (.*/)?(?!(gcc|g\+\+|c\+\+)(-[\d.]+)?$)(g?fortran|f77|f9[05]|ftn|cc|CC|clang(\+\+)?|i(cc|cpc|cx|cpx|fort|fx)|nv(c|c\+\+|fortran)|pg(cc|c\+\+|f90|fortran))(-[\d.]+)?
      level: weak
    - message: command-missing
      subject: (.*/)?([\w.-]+-)?(gcc|g\+\+|c\+\+)(-[\d.]+)?
      line: ^\S*make(\[\d+\])?:\s
      level: weak
    - text: |
        Command '\['which', '(\S*/)?{compiler}'\]' returned non-zero
        error: linker '{compiler}' not found
      level: weak

- id: cxx-rejected-by-nvcc
  title: nvcc does not take the build's C++ compiler as its host compiler
  explanation: >-
    Many projects run nvcc -ccbin $(CXX), so it does not help that nvcc by itself would choose another compiler, as Debian's does.
  remedy: Set CXX to a compiler that the toolkit accepts.

- id: mixed-cxx-compilers
  title: C++ files and CUDA files are built by compilers whose objects do not link together
  explanation: >-
    Objects from a newer g++ need symbols that an older C++ library lacks, such as __cxa_call_terminate. A link of C++ and CUDA
    objects meets the library of nvcc's host compiler first.
  remedy: Give nvcc the build's own compiler, with CUDAHOSTCXX for CMake or with -ccbin.

- id: compiler-cache-unusable
  title: the compiler cache fails
  explanation: >-
    ccache or sccache stands in front of the compilers and cannot write its folder, as in a container with a read-only home.
    Or it poses as nvcc or as the host compiler through a link, and cannot pass their commands on.
  remedy: Set CCACHE_DIR or SCCACHE_DIR to a folder that you can write, or take the links off PATH.
  signatures:
    - text: |
        ccache: error: 

- id: build-system-unfit
  title: CMake or Meson is missing, or too old for this build
  explanation: >-
    The build system is not installed, or does not know how to ask this nvcc for what the project needs, such as a C++ standard.
  remedy: Install a newer one. pip has both, and needs no root.
  signatures:
    - text: |
        By not providing 'FindCUDAToolkit\.cmake'
      note: CMake has FindCUDAToolkit from 3.17 on.

- id: profile-confuses-cmake
  title: nvcc.profile sets LIBRARIES twice, which CMake 3 cannot follow
  explanation: >-
    CMake looks for the first value of LIBRARIES in nvcc's link line, and nvcc uses the last. It then stops with "Failed to extract
    nvcc implicit link line".
  settled_by_facts: true
  remedy: In nvcc.profile, add to LIBRARIES with += or =+, or remove the earlier line.
  signatures:
    - text: |
        Failed to extract nvcc implicit link line
      level: weak
      or: [cmake-cuda-failed]

- id: mpi-home-unset
  title: the build reads MPI_HOME, which is not set
  explanation: >-
    Makefiles that build with nvcc rather than an MPI wrapper often take the header and the library from below MPI_HOME.
  remedy: Set MPI_HOME to the folder that has include/mpi.h.

- id: cuda-home-incomplete
  title: CUDA_HOME does not look like a toolkit
  explanation: >-
    Makefiles and Meson expect include and lib64 below CUDA_HOME. conda, Debian and pip's wheels lay their files out otherwise.
  remedy: Start the build with `cucanary exec --`, which gives it a CUDA_HOME of that form, or give it the include and library folders apart.
  signatures:
    - message: package-missing
      subject: cuda
      when: [nvcc-ran]
      level: weak
      note: Meson ran nvcc, and then missed the runtime or a library that the project asks for.
      or: [library-missing, cudart-lib-dir-wrong]

- id: cuda-hidden-from-compiler
  title: the build's C or C++ compiler is not told of a folder of the toolkit
  explanation: >-
    nvcc knows where CUDA's headers and libraries are, and gcc does not. The build hands it such a file without the folder, or expects
    it in include or lib64 beside nvcc. conda and pip keep them elsewhere, Debian its driver stubs, and CUDA 13 Thrust and CUB.
  remedy: Add the folder to CPATH for headers, or to LIBRARY_PATH for libraries.
