# The host link.

- id: cudart-not-linked
  title: the link lacks the CUDA runtime
  explanation: >-
    nvcc adds the CUDA runtime when it links, but gcc, gfortran and MPI wrappers do not. The library is absent from the link,
    or stands before the objects that need it.
  remedy: Add -L$CUDA_HOME/lib64 -lcudart after the objects. In CMake, link CUDA::cudart.
  folds_under: [cudart-lib-dir-wrong]
  signatures:
    - message: undefined-in-host-link
      subject: "{runtime-call}"
    - message: undefined-at-load
      subject: "{basic-runtime-call}"
      line: ^(?!.*version libcudart)
      or: [mixed-toolkits]
    - message: undefined-in-host-link
      subject: __fatbinwrap_\w*cuda_device_runtime\w*
      rank: first
      note: The device link used libcudadevrt.a, so the host link needs -lcudadevrt too.
    - message: undefined-in-host-link
      subject: (__)?cuda(?!RegisterLinkedBinary)[A-Z]\w+
      when: [basic-runtime-undefined]

- id: driver-lib-not-linked
  title: the link lacks the CUDA driver library
  explanation: >-
    Functions such as cuInit and cuCtxCreate belong to the driver API in libcuda, which not even nvcc links by default.
  remedy: Add -lcuda after the objects, with -L$CUDA_HOME/lib64/stubs where there is no driver. In CMake, link CUDA::cuda_driver.
  folds_under: [libcuda-not-found-at-link]
  signatures:
    - message: undefined-in-host-link
      subject: "{driver-call}"
    - message: undefined-at-load
      subject: "{driver-call}"
      or: [driver-too-old]

- id: cxx-runtime-not-linked
  title: the link lacks the C++ runtime
  explanation: >-
    nvcc compiles C++, and from CUDA 13 even a bare kernel launch needs the C++ runtime. A link driven by a C or Fortran
    compiler does not add it.
  remedy: Add -lstdc++ after the objects, or link with the C++ compiler.
  signatures:
    - message: undefined-in-host-link
      subject: "{cxx-runtime}"
    - message: undefined-at-load
      subject: __cxa_guard_\w+|__gxx_personality_v0
    - message: undefined-in-host-link
      subject: (.* )?(std|__gnu_cxx)::.*|__cxa_\w+|__dynamic_cast
      when: [cxx-runtime-undefined]

- id: cudart-lib-dir-wrong
  title: the linker cannot find the CUDA runtime library
  settled_by_facts: true
  explanation: >-
    Toolkits keep their libraries in lib64, lib or targets/*/lib, depending on the packaging, and the build or nvcc.profile
    assumed another of them. LD_LIBRARY_PATH does not help: the linker searches -L folders and LIBRARY_PATH.
  remedy: Run `cucanary fix`, or add the folder that holds libcudart to LIBRARY_PATH or to the link with -L.
  folds_under: [cuda-home-malformed, profile-missing, profile-malformed, nvcc-not-found]
  signatures:
    - message: library-missing
      subject: cudart(_static)?|culibos
    - message: library-missing
      subject: cudadevrt
      or: [cudadevrt-missing]
    - text: |
        Could NOT find CUDA(Toolkit)? \(missing: CUDA_CUDART(_LIBRARY)?\)
        CUDA_(CUDART|cudart_static)_LIBRARY( \(ADVANCED\)|-NOTFOUND)
        Unable to find cudart library
        configure: error: .{0,40}((cannot|could not|unable to) find (lib)?cudart\b|\b(lib)?cudart(\.so)? (library )?not found)
        Couldn't find requested CUDA module 'cudart
      level: weak
    - about: (lib)?cudart(_static)?|CUDA (runtime( library)?|librar(y|ies)|libs)(?! root)
      says: missing
      or: [runtime-lib-not-found, nvcc-not-found]
    - {record: configure, line: '^checking .{0,60} in -lcudart\.', level: weak}

- id: libcuda-not-found-at-link
  title: the linker cannot find libcuda
  shown_by: [driver-api]
  explanation: >-
    libcuda.so comes with the driver, so login nodes and image builds lack it. The toolkit has a stub to link against, in a
    folder that is not searched by default.
  remedy: Add $CUDA_HOME/lib64/stubs to LIBRARY_PATH or with -L. Keep it off LD_LIBRARY_PATH and out of any rpath.
  folds_under: [cuda-home-malformed, profile-missing, profile-malformed]
  signatures:
    - message: library-missing
      subject: cuda|:libcuda\.so.*
    - text: |
        CUDA_(CUDA|cuda_driver|DRIVER)_LIB(RARY)?( \(ADVANCED\)|-NOTFOUND')
        links to:? (target )?'?CUDA::cuda_driver'? but the target was not found
        libcuda\.so cannot found
        configure: error: .{0,40}((cannot|could not|unable to) find libcuda\b|\blibcuda(\.so)? not found)
    - message: undefined-in-host-link
      subject: "{driver-call}"
      when: [libcuda-needed]
    - text: |
        ^CUDA::cuda_driver$
      when: [cmake-target-missing]
      or: [not-toolchain]
    - {record: configure, line: '^checking for \w+ in -lcuda\.', level: weak}

- id: missing-fpic
  title: an object in a shared library is not position-independent
  layer: link
  explanation: >-
    Every object of a shared library needs -fPIC. nvcc passes it on only through -Xcompiler, and the device link compiles a
    small file of its own, which needs it too.
  remedy: Add -Xcompiler -fPIC to every nvcc command, -dlink included. In CMake, turn on POSITION_INDEPENDENT_CODE.
  signatures:
    - text: |
        (can ?not be used when making a (shared|PIE) object|recompile with -fPI[CE])
        (mit -fPI[CE] neu|neu mit -fPI[CE]|(recompil\w+|erneut) (avec|con|mit|com) -fPI[CE]|使用 ?-fPI[CE] ?重新编译|-fPI[CE] ?を付けて再コンパイル|с параметром -fPI[CE])
        relocation R_\w+ against .{1,200} can ?not be used

- id: host-lto-fatbin
  title: host link-time optimisation breaks nvcc's objects
  layer: link
  shown_by: [mpi-nvcc]
  explanation: >-
    Each object from nvcc defines a local assembler symbol, fatbinData. With -flto the host compiler merges the objects into
    one assembly file, where the symbols collide. Several distributions' packaging flags turn -flto on.
  remedy: Take -flto out of the flags for CUDA files, or add -Xcompiler -fno-lto.
  signatures:
    - text: |
        symbol '?fatbinData'? is already defined
        (Symbol|symbole|mbolo|符号|シンボル|символ) ?' ?fatbinData ?'

- id: linker-too-old
  title: the linker is too old for this system's libraries
  layer: link
  explanation: >-
    glibc 2.36 and later pack their relocations into a .relr.dyn section, which GNU ld reads from release 2.38. An older ld,
    often from a binutils module or a conda environment on PATH, skips such a library, and then says that it cannot find it.
  remedy: Take the old binutils off PATH, or install binutils 2.38 or later.
  signatures:
    - text: |
        unknown type \[0x13\]
        section '\.relr\.dyn'$
