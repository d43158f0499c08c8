# Errors about a name that belongs to CUDA or to the C++ library, and so not to the project.

- id: cuda-api-removed
  title: the code uses a part of CUDA that this release has removed or changed
  explanation: >-
    Major releases remove names and change the parameters of functions. CUDA 12 dropped texture references, and CUDA 13
    several members of cudaDeviceProp. The toolkit is sound, but the code was written for another release.
  remedy: Update the project, or build with the major release of CUDA before this one.
  signatures:
    - message: [name-unknown, header-missing]
      lookup: removed
    - message: undefined-in-host-link
      lookup: removed
      unless: [basic-runtime-undefined]
      rank: first
      note: C lets a call of an undeclared function through to the link.
      or: [cudart-not-linked]
    - message: call-refused
      lookup: changed
      or: [toolkit-too-old]
    - message: call-refused
      subject: too (few|many) arguments to function '(\w+ )?(cudnn|nccl|cutensor)[A-Z].*
      note: The library's header is of another release than the code was written for, newer or older.
      or: [toolkit-too-old]
    - text: |
        error: (texture is not a template|'texture' does not name a type|no template named 'texture')
        calling a __host__ function\('cudaDeviceSynchronize'\) from a __(global|device)__
      last: "11.8"
      note: CUDA 12 removed texture references, and cudaDeviceSynchronize in device code.
    - message: header-missing
      subject: (thrust|cub|cuda)/.*
      lookup: removed
      or: [cccl-headers-missing]
    - message: [header-missing, library-missing]
      subject: nvToolsExt(\.h)?
      unless: [cuda-with-nvtx-2]
      last: "12.8"
      rank: first
      or: [library-missing]
    - about: (CUDA|nvcc)( toolkit)?(?! (driver|device|arch|compute|capab))
      says: too-new
      note: The project refuses this release of CUDA as too new.
    - message: name-unknown
      lookup: absent
      subject: cusparse([SDCZX][a-z]\w+|\w+_t|(Create|Destroy)\w+)
      note: No cuSPARSE from CUDA 11.8 on has this name. CUDA 11 removed much of the older interface.
      or: [not-toolchain]
    - message: header-missing
      subject: (math_functions|device_functions)\.hpp|dynlink_\w+\.h|cutil(_inline|_math)?\.h|nvgraph\.h|sm_(1\d)_\w+\.h
    - message: library-missing
      subject: cublas_device|nppi|nppicom|nvgraph
      rank: first
    - text: |
        CUDA_(cublas_device|nppi|nppicom)_LIBRARY \(ADVANCED\)
      rank: first
      note: This library is gone from the toolkit, and an old FindCUDA still asks for it. A newer CMake may do.
    - text: |
        error: Instruction '\w+' without '\.sync' is not supported
      note: Warp functions without _sync do not exist from sm_70 on.
    - about: CUDA( toolkit)? version
      says: unsupported
      or: [toolkit-too-old]

- id: toolkit-too-old
  title: the project needs a newer CUDA than the one that the build found
  explanation: >-
    The code uses a name, or the build asks for a release or an option, that came after this toolkit. Often a newer one is
    installed too, and the distribution's /usr/bin/nvcc or its headers are found first.
  remedy: Run `export CUDA_HOME=THAT; export PATH=$CUDA_HOME/bin:$PATH` with a newer toolkit, and configure afresh.
  broad: true
  signatures:
    - message: [name-unknown, header-missing]
      lookup: added
      or: [mixed-toolkits]
    - message: name-unknown
      lookup: kept
      subject: (?!{basic-runtime-call}'?$|cuda(Error|Stream|Event)_t|cudaSuccess|cudaDeviceProp$|CU(result|device|context|stream)|__half2?$|{basic-library-name}$).*
      note: Or its header is not included.
      or: [cuda-name-undeclared]
    - text: |
        Could NOT find CUDA(Toolkit)?: Found unsuitable version
        (error|Exception):? .{0,80}(CUDA|nvcc)( toolkit| version)? (>=? ?)?\d[\d.]*\+? (or (higher|later|newer|above|greater) )?is required
        (error|Exception):? .{0,80}(requires|needs|only supported on) (at least )?CUDA( toolkit| version)? (>=? ?)?\d
        (error|Exception):? .{0,40}CUDA (toolkit |version )?.{0,20}(is too old|must be at least)
      level: weak
      or: [mixed-toolkits]
    - message: option-refused
      subject: -*(generate-dependencies-with-compile|forward-unknown-to-host-(compiler|linker)|threads|extended-lambda|diag-suppress|split-compile|compress-mode|static-global-template-stub|allow-unsupported-compiler)(=.*)?
      layer: compile
    - about: (CUDA|nvcc|ptxas)( toolkit| compiler)?(?! (driver|device|arch|compute|capab))
      says: too-old
      or: [mixed-toolkits]
    - message: header-missing
      subject: cooperative_groups/\w+\.h|mma\.h
      or: [cuda-headers-not-found]

- id: cuda-name-undeclared
  title: the compiler does not know a name that belongs to CUDA or one of its libraries
  explanation: >-
    The file was compiled as plain C++ and not by nvcc, it does not include the name's header, the header is of a release
    that lacks the name, or the architecture is too old for a built-in function.
  remedy: >-
    Compile device code with nvcc (`-x cu`; in CMake, LANGUAGE CUDA) and your GPU's -arch, and include the name's header.
    `grep -rl NAME $CUDA_HOME/include` shows whether this release has it.
  layer: compile
  broad: true
  signatures:
    - message: name-unknown
      subject: "{cuda-name}"
      or: [toolkit-too-old, cuda-api-removed, not-toolchain]
    - text: |
        error: expected (primary-expression before '<' token|constructor, destructor, or type conversion before '(void|int|float|double)')
      when: [device-code-quoted]
    - message: name-unknown
      subject: __(?!builtin_|is_)[a-z]\w+
      line: \.cuh?\(\d+\)
      note: Names that start with two underscores belong to the compiler.
      or: [arch-too-low, toolkit-too-old]
    - message: name-unknown
      subject: .*'(cooperative_groups|nvcuda)(::[\w:]+)?'.*
      or: [toolkit-too-old, cuda-api-removed, arch-too-low]
    - message: name-unknown
      subject: (?:'{cccl-namespace}' has no .*|'\w+' [a-z ]+ '{cccl-namespace}'|(thrust|cub|cuda)::.*)
      note: The name's header may be missing from the file. With another release, some other header may have included it.
      or: [toolkit-too-old, cuda-api-removed, not-toolchain]
    - text: |
        error: expected template-name before '<' token
      when: [cccl-base-quoted]
      note: GCC does not name the base class that it lacks. CUDA 13 removed some, such as thrust::unary_function.
      or: [cuda-api-removed, not-toolchain]

- id: cuda-header-refused
  title: the compiler finds an error in one of the toolkit's own headers
  explanation: >-
    The toolkit's headers are sound when their own nvcc compiles them. Here another compiler or a C compiler reads them, the include
    path mixes two releases, or a macro of the project clashes with them.
  remedy: >-
    Compile the file with nvcc, check that `nvcc -M FILE` lists headers of one toolkit only, and include CUDA's headers before the
    project's own.
  layer: compile
  broad: true
  signatures:
    - message: compile-error
      subject: "{toolkit-file}"
      unless: [template-instantiated]
      inferred: true
      or: [mixed-toolkits, host-gcc-too-new, not-toolchain]

- id: arch-too-low
  title: the code needs a newer GPU architecture than it is compiled for
  explanation: >-
    Half-precision arithmetic, atomicAdd on doubles and many other built-ins exist only from some architecture on. With no
    -arch, nvcc compiles for the oldest that it supports.
  remedy: Name only newer architectures, as in `nvcc -arch=sm_80`, -DCMAKE_CUDA_ARCHITECTURES=80 or TORCH_CUDA_ARCH_LIST=8.0.
  layer: compile
  broad: true
  signatures:
    - message: name-unknown
      subject: __(dp[24]a|h(add|sub|mul|div|fma|max|min|neg)2?|nanosleep|match_(any|all)_sync|reduce_\w+_sync|ldg)
      rank: first
      or: [toolkit-too-old, cuda-name-undeclared]
    - text: |
        no instance of overloaded function 'atomicAdd' matches
        CUDA (atomics|synchronization primitives) are only supported for sm_
      or: [not-toolchain]
    - text: |
        error: (name followed by '::' must be a class or namespace name|name must be a namespace name|namespace 'nvcuda' has no member 'wmma')
      when: [tensor-cores-quoted]
      note: The namespace nvcuda::wmma exists only from sm_70 on.
      or: [cuda-name-undeclared]

- id: cxx-standard-too-low
  title: the code needs a later C++ standard than it is compiled as
  explanation: >-
    CUDA 13's Thrust and CUB need C++17, as do PyTorch's headers. The headers of GCC 14 and later do not pass through nvcc as
    C++11.
  remedy: Replace the build's -std flag with -std=c++17. In CMake, pass -DCMAKE_CUDA_STANDARD=17 -DCMAKE_CXX_STANDARD=17.
  layer: compile
  signatures:
    - text: |
        error:? .{0,80}(requires|need) (at least )?C\+\+ ?(11|14|17|20)\b
        error:? .{0,40}C\+\+ ?(14|17|20) (or (later|newer|higher) )?(compatible compiler )?is required
        error:? .{0,60}requires compiler and library support for the ISO C\+\+
    - message: compile-error
      subject: .*/include/(.*/)?c\+\+/1[4-9].*
      line: __is_nothrow_new_constructible|type name is not allowed|'constexpr' is not valid here
      when: [read-as-cxx-11]
      or: [host-gcc-too-new]
    - message: name-unknown
      subject: (?=.*'std').*'({later-cxx-name}|\w+_v)'.*
      note: Or the name's header is not included.
      or: [cxx-library-unfit, not-toolchain]
    - about: C\+\+ ?(11|14|17|20)
      says: required
      or: [compiler-too-old]
    - text: |
        error: .{0,120}(only (available|allowed) (with|in) '?(-std=|C99|C\+\+)|not allowed in C\+\+98 mode)
        error: ('(constexpr|nullptr|noexcept|decltype|static_assert)' (does not name a type|was not declared)|identifier '(constexpr|nullptr)' is undefined)
      or: [compiler-too-old]

- id: cxx-library-unfit
  title: the compiler's C++ library is missing, too old, or not the one that the code was built with
  explanation: >-
    The standard library's headers and symbols come with the compiler. Its development package is absent, its release is
    older than the code needs, or objects from a newer GCC are linked by an older one.
  remedy: >-
    Name one recent compiler for everything, as in `export CC=gcc-12 CXX=g++-12 CUDAHOSTCXX=g++-12`, and rebuild from clean.
    For clang, install the libstdc++-N-dev of the GCC that `clang++ -v` selects.
  broad: true
  signatures:
    - message: header-missing
      subject: "{cxx-header}"
    - message: [undefined-in-host-link, undefined-at-load]
      subject: ((typeinfo|vtable|VTT) for )?(std|__gnu_cxx)::.*|__cxa_\w+
    - message: library-missing
      subject: stdc\+\+(fs)?|c\+\+(abi)?
    - text: |
        generated with LTO version \S+ instead of
      layer: link
      note: Another release of GCC made this object.

- id: compiler-part-missing
  title: a header or a library that comes with the compiler or the C library is missing
  explanation: >-
    OpenMP's header and runtime, the Fortran runtime and the C library's development files are packaged apart from the
    compiler that needs them.
  remedy: >-
    Install libomp-dev for clang's omp.h and -lomp, gfortran for -lgfortran, or libc6-dev (glibc-devel) for the C library.
    If it is installed, add it to the link: -fopenmp, -lgfortran, or -ldl -lrt -lpthread -lm.
  broad: true
  signatures:
    - message: header-missing
      subject: (omp|openacc|quadmath|crypt|std(io|lib|def|int|arg)|features|limits)\.h|(bits|gnu|sys)/(libc-header-start|stubs[\w-]*|cdefs|types)\.h
    - message: library-missing
      subject: g?omp|iomp5|gfortran|quadmath|gcc(_s|_eh)?|atomic|[atl]san|[cm]|dl|rt|pthread|if(core|port)\w*|imf|svml|irc|pg(f90|c|math)\w*|acc(host|device|cuda)\w*
    - message: [undefined-in-host-link, undefined-at-load]
      subject: "{compiler-symbol}|{system-symbol}|{glibc-inside}"
      note: The link lacks the library, or uses another compiler than the objects did.
    - text: |
        cannot find S?crt[1in]\.o
        cannot find \S*/lib(c|m|mvec|pthread)(_nonshared)?\.(so|a)\b
        (exec|execute) 'f951'
      level: weak
    - message: header-missing
      subject: \w+-linux-gnu\w*/.*|asm/\w+\.h
      note: The compiler does not search the system's multiarch folders. conda's compilers and cross compilers do not.
    - message: package-missing
      subject: OpenMP\w*|Threads
      level: weak
      or: [compiler-unusable]
    - message: name-unknown
      subject: (omp|acc)_(get|set|init|in)_\w+
      note: The name is OpenMP's or OpenACC's. Compile with -fopenmp or -fopenacc, and include omp.h or openacc.h.
      or: [not-toolchain]
    - message: header-missing
      subject: (cudafor|cublas(_v2)?|cufft|cusolverdn|openacc|omp_lib)\.mod
      note: CUDA Fortran's modules come only with the HPC SDK's nvfortran, and the others with a compiler that has OpenACC or OpenMP.

- id: mpi-symbol-missing
  title: this MPI lacks a function that the code calls
  explanation: >-
    MPI is linked, but not every MPI has this function. Open MPI 4 dropped those of MPI-1, such as MPI_Type_struct, and an older
    MPI lacks those of MPI 4. Fortran shows that only in the link.
  remedy: >-
    Build with an MPI that has it, from clean. Or call the successor, such as MPI_Type_create_struct or MPI_Get_address. An Open
    MPI that is configured with --enable-mpi1-compatibility keeps the old names.
  signatures:
    - message: [undefined-in-host-link, undefined-at-load]
      subject: (?i)mpix?_\w+
      lookup: in-some-mpis
      unless: [basic-mpi-undefined]
      or: [mpi-not-linked, mixed-mpi-libs]

- id: mpi-name-undeclared
  title: this MPI lacks a name that the code uses
  explanation: >-
    Open MPI 4 dropped the MPI-1 names, such as MPI_Type_struct and MPI_Address, and Open MPI 5 the C++ bindings. An older MPI
    lacks the names of MPI 4. Or mpi.h is not included.
  remedy: >-
    See whether it has the name with `echo '#include <mpi.h>' | mpicc -E - | grep NAME`. Use the successor, such as
    MPI_Type_create_struct, or another MPI: MPICH keeps the old names.
  layer: compile
  broad: true
  signatures:
    - message: name-unknown
      subject: MPI|MPIX_\w+
      or: [not-toolchain]
    - {message: name-unknown, lookup: in-all-mpis, subject: 'MPIX?_\w+', or: [not-toolchain]}
    - {message: name-unknown, lookup: in-some-mpis, subject: 'MPIX?_\w+'}
    - {message: call-refused, lookup: mpi-changed}
    - text: |
        Symbol '(?<it>mpi_\w+)' at \(1\) (has no IMPLICIT type|not found in module)
      lookup: in-some-mpis
    - text: |
        Symbol 'mpi_(comm_world|status_size|integer|real8?|double_precision|sum|max|min|success)' at \(1\) has no IMPLICIT type
      note: The file lacks `use mpi`, or the project's MPI option is off.
      or: [not-toolchain]
    - text: |
        MPI_\w+ was removed in MPI-3
