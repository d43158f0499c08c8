# The CUDA toolkit itself: nvcc, its profile, its tools and its headers.

- id: nvcc-not-found
  title: nvcc is not where the build looks for it
  explanation: >-
    The build could not start nvcc. Either no toolkit is installed (a driver, a runtime image or PyTorch's wheels bring no
    compiler), or PATH, CUDACXX or CUDA_HOME names a place without one. CMake words this as an unknown compiler
    identification or a complaint about CUDA architectures.
  remedy: Install or load a CUDA toolkit, put its bin folder on PATH, and point CUDA_HOME and CUDACXX at the same toolkit.
  folds_under: [cuda-home-malformed, nvcc-not-on-path]
  signatures:
    - message: command-missing
      subject: (.*/)?nvcc
      or: [nvcc-not-on-path]
    - text: |
        No CMAKE_CUDA_COMPILER could be found
        Failed to find nvcc
        (?<!-- )Could not find '?nvcc'? executable
        (?<!-- )Could not find (compiler set in environment variable CUDACXX|nvcc)
        The CMAKE_CUDA_COMPILER: (\S+ is not a full path|$)
        CMAKE_CUDA_COMPILER-NOTFOUND
        CUDA_HOME environment variable is not set
        (Error|error:|Exception:) .*(nvcc (binary |compiler |executable )?(was |is |could )?not (be )?(found|located)|(cannot|could not|unable to) (find|locate) '?nvcc)
        CUDA_HOME does not exist
        No rule to make target '(\S*/)?nvcc'
        Unknown compiler\(s\): \[\['\S*nvcc'
        Could not find suitable CUDA compiler
        Specify CUDA_TOOLKIT_ROOT_DIR
        (?<!-- )(cannot|could not|unable to) (find|locate) (a |the )?(valid )?cuda (installation|toolkit)(?!.*--cuda-path)(?![.;] ?$)
        Could NOT find CUDA \(missing:[\w ]* CUDA_NVCC_EXECUTABLE
      or: [nvcc-not-on-path]
    - text: |
        CMAKE_CUDA_ARCHITECTURES must be (non-empty|valid) if set
        Failed to detect a default CUDA architecture
        CUDA_ARCHITECTURES is empty for target 'cmTC
      level: weak
      unless: [nvcc-ran]
      note: CMake complains about architectures when it could not run nvcc at all.
      or: [nvcc-not-on-path, host-compiler-not-found]
    - text: |
        The CUDA compiler identification is unknown
        which: no nvcc in
      level: suspect
      unless: [nvcc-ran]
      or: [nvcc-not-on-path]
    - text: |
        ^(The output was: )?No such file or directory$
      when: [cuda-identification-failed]
      unless: [nvcc-ran]
    - text: |
        \bnvcc (was |is )?not found\b
      line: ^(?!-- |checking|Program)
      level: weak
      or: [nvcc-not-on-path]
    - message: cannot-execute
      subject: nvcc
      rank: first
      note: A search of PATH ends with these words too when it finds no nvcc, and one of the folders may not be read.
      or: [nvcc-not-on-path, lost-exec-bit]
    - message: cannot-execute
      subject: .*\.cu
      rank: first
      note: The shell was asked to run a source file, so the build's variable for nvcc is empty.
    - text: |
        \.cu: (line )?\d+: (\S+\.cu: )?\S+: ({no-such-command}|Syntax error)
      note: The shell was asked to run a source file, so the build's variable for nvcc is empty.
    - text: |
        TypeError: (unsupported operand type\(s\) for \+: 'NoneType' and 'str'|expected str, bytes or os\.PathLike object, not NoneType)
      when: [cuda-home-used]
      unless: [nvcc-ran]
      note: The script found no toolkit, and then used the empty value as its folder.
      or: [nvcc-not-on-path]
    - text: |
        (error|Exception): .{0,60}\bCUDA_?(HOME|PATH|ROOT)'? (environment variable )?(is |was )?(not (set|defined|found)|must be set)
      level: weak
      unless: [nvcc-ran]
      or: [nvcc-not-on-path]
    - text: |
        ^(cannot|could not|unable to|couldn't) (find|locate) '?nvcc\b
      level: weak
      or: [nvcc-not-on-path]
    - about: '{cuda-toolkit}'
      says: missing
      or: [nvcc-not-on-path]
      unless: [nvcc-ran, toolkit-found-in-part]
    - about: nvcc|CUDA ?(toolkit|compiler)|CUDA_(HOME|PATH|ROOT)
      says: [required, unavailable]
      or: [nvcc-not-on-path]
      unless: [nvcc-ran]
    - text: |
        (?<!-- )CUDA Toolkit not found
      unless: [toolkit-found-in-part]
      or: [nvcc-not-on-path]
    - message: package-missing
      subject: (?i)cuda(toolkit)?
      level: weak
      unless: [nvcc-ran, toolkit-found-in-part]
      or: [nvcc-not-on-path]
    - {record: configure, line: '^checking for \S*nvcc\.', level: weak, or: [nvcc-not-on-path]}
    - text: |
        \b(?-i:(Name|UnboundLocal)Error): 
      when: [nvcc-said-missing]
      unless: [nvcc-ran]
      layer: packaging
      note: The script found no nvcc, and then used a value that it would have learnt from it.
      or: [nvcc-not-on-path]
    - message: command-missing
      subject: c|o|O\d|gencode|arch\S*|ccbin|dc|Xcompiler
      inferred: true
      note: make ran a flag as a command, so its variable for the compiler, most often nvcc's, is empty.
      or: [build-compiler-not-found]

- id: nvcc-not-on-path
  title: a CUDA toolkit is installed, but its nvcc is not on PATH
  settled_by_facts: true
  explanation: >-
    NVIDIA's installers leave PATH alone, and sudo resets it. A build that runs plain nvcc fails although the toolkit works.
  remedy: Add the toolkit's bin folder to PATH, or load its module.

- id: cuda-home-malformed
  title: CUDA_HOME does not name one toolkit folder
  settled_by_facts: true
  explanation: >-
    Builds append /include, /lib64 and /bin/nvcc to CUDA_HOME. When it was written as a list, like PATH, the results hold a
    colon and name nothing, so a header, a library or nvcc seems to be missing.
  remedy: Set CUDA_HOME to a single folder, with no colon, such as `export CUDA_HOME=/usr/local/cuda`.
  signatures:
    - message: header-missing
      subject: (cuda\w*|{cuda-library}\w*)\.h
      when: [cuda-home-list]
    - message: library-missing
      subject: (cuda\w*|{cuda-library}\w*)
      when: [cuda-home-list]
    - text: |
        (No such file or directory:|error: command) '[^'\s]*:[^'\s]*/bin/nvcc'
        \S:/(?=[^\s']*/bin/nvcc)[^\s']*'?( failed)?: ({no-such-command}|{no-such-file})
      rank: first
    - text: |
        /bin(/nvcc)?/bin/nvcc'?(: ({no-such-command}|{no-such-file}|Not a directory)|$)
      line: not found|no such file|not a directory
      rank: first
      note: CUDA_HOME names nvcc or its bin folder, and not the folder above that.

- id: profile-missing
  title: nvcc finds no nvcc.profile beside itself
  layer: compile
  settled_by_facts: true
  explanation: >-
    nvcc learns where its headers and tools are from the nvcc.profile in the folder that it was started from, and does not
    follow symbolic links to find it. Started through a link or as a lone copy, it finds neither cuda_runtime.h nor cicc.
  remedy: Run the real nvcc, by putting its folder on PATH instead of linking to it. If the profile is gone, run `cucanary fix`.
  signatures:
    - message: header-missing
      subject: cuda_runtime\.h
      when: [nvcc-forced-include]
      unless: [cuda-home-list]
      note: nvcc includes this header by itself, so it is nvcc that does not know the toolkit's include folder.
      or: [cuda-headers-not-found]
    - text: |
        Path to libdevice library not specified

- id: profile-malformed
  title: nvcc.profile has a line that nvcc cannot read
  layer: compile
  explanation: >-
    nvcc's parser accepts only assignments and whole-line comments. A byte order mark, an unclosed $( or a line without an
    equals sign stops it, and a comment after a value ends up on the command lines of its tools.
  remedy: Correct or remove the line in nvcc.profile.
  signatures:
    - text: |
        Wrong syntax in file

- id: profile-private
  title: other users cannot read nvcc.profile
  explanation: >-
    The profile was saved under a strict umask. Its owner's builds pass. For everybody else nvcc runs without it, says nothing
    of that, and finds neither its headers nor its tools.
  remedy: Make the profile, and the folders above it, readable by all.

- id: fix-stale
  title: an earlier fix no longer matches the toolkit
  explanation: >-
    The toolkit or its profile changed after cucanary wrote a fix, or there are fragments that the profile's managed block does
    not hold. The fault that was cured may be back.
  remedy: Run `cucanary fix` again, with --refresh for a fix folder or --apply for the real profile.

- id: toolkit-tool-missing
  title: a tool that nvcc runs is missing
  explanation: >-
    nvcc only drives other programs: cudafe++, cicc, ptxas, fatbinary and nvlink. One of them is not installed, or is not in
    the folder that nvcc.profile gives. Split packages and partly copied toolkits cause this.
  remedy: Point nvcc.profile at this toolkit's own copy of the tool (`cucanary fix` does), or reinstall the compiler packages.
  folds_under: [profile-missing, profile-malformed]
  signatures:
    - message: command-missing
      subject: (.*/)?{toolkit-tool}
      or: [profile-missing]
    - text: |
        crt/link\.stub'?(: {no-such-file}|$)
        (Couldn't|cannot|could not) (invoke|find) (a suitable version of )?ptxas
        Executable '{toolkit-tool}' doesn't exist
        (cannot|could not) (open|find) (file )?'?\S*libdevice\.10\.bc
    - about: '{toolkit-tool}|libdevice|(lib)?nvvm'
      says: missing
      or: [nvcc-not-found]
      rank: first
    - message: command-missing
      subject: (.*/)?({toolkit-utility})
      inferred: true
      or: [nvcc-not-on-path]

- id: mixed-toolkits
  title: parts of different CUDA toolkits are used together
  explanation: >-
    nvcc, ptxas, nvlink, the headers and the libraries must come from one release. Here one of them comes from another, found
    first through PATH, CPATH, LIBRARY_PATH, nvcc.profile or a flag, or objects are left from a build with another toolkit.
    `nvcc --version` looks right all the same. A PTX version in a message is not a CUDA version.
  remedy: >-
    Run `cucanary` to see which files are really used. Take the other toolkit out of the environment and the flags, then
    rebuild from clean.
  signatures:
    - text: |
        newer than toolkit
        ABI version '\d+' is incompatible with target ABI
        libcudadevrt\.a\S*' size does not match target
        nvlink (error|fatal): (Uncompress failed|elfLink fatbinary error)
        CUDA compiler and CUDA toolkit headers are incompatible
        macro '__cudaLaunch\w*' (passed|requires) \d
        (fatbinary|ptxas|nvlink|cicc) fatal: Unknown option
        Command-line error: invalid option: --
        FindCUDA says CUDA version is
        Found two conflicting CUDA installs
        The version of CUB in your include path is not compatible
    - text: |
        Unsupported \.version \d+\.\d+
      unless: [clang-cuda]
      note: The ptxas that ran is older than the compiler that wrote the PTX.
    - text: |
        Unsupported \.version \d+\.\d+
      when: [clang-cuda]
      line: ^(?!.*application ptx input)
      note: clang wrote PTX for a newer toolkit than the one whose ptxas ran.
      or: [clang-cuda-not-found]
    - message: ptxas-architecture-refused
      unless: [gcc-offload, clang-cuda]
      note: nvcc accepted this architecture, so the ptxas that refused it is another toolkit's.
      or: [arch-removed, arch-too-new]
    - message: undefined-in-host-link
      subject: "{newer-runtime-call}"
      unless: [basic-runtime-undefined]
      note: Only newer runtime functions are undefined, so a runtime is linked, but an older one than the headers.
      or: [cudart-not-linked]
    - message: undefined-in-host-link
      subject: "{runtime-call}|{cuda-library}\\w+|__nvJitLink\\w+"
      line: (?<!symbol )'\w+@+lib\w+\.so\.\d
      or: [cudart-not-linked]
    - message: undefined-at-load
      subject: __cuda((Push|Pop)CallConfiguration|RegisterFatBinaryEnd|GetKernel|LaunchKernel)
      note: The file was compiled by a newer nvcc than the CUDA runtime that is loaded.
      or: [cudart-not-linked, torch-cuda-mismatch]
    - message: compile-error
      subject: .*(\.stub\.c|crt/(host_runtime|device_functions)\.h)
      line: __cuda(Launch|GetKernel|Pop|Push|RegisterFatBinaryEnd)
    - message: compile-error
      subject: .*/(cuda[^/]*|targets/[\w-]+)/include/.*
      line: identifier '__(nv|NV|cuda)\w+' is undefined
      note: The toolkit's headers use a built-in that this nvcc lacks, so they are newer than it.
    - message: compile-error
      subject: .*/cuda_(fp16|bf16|fp8)\.h(pp)?
      line: overloaded function '__(half|nv_bfloat16)::\w+' matches the specified type|identifier 'NV_(IF|IS|PROVIDES)_\w+' is undefined
      note: The toolkit's headers disagree with each other, so the include path holds some of another release.
    - about: (CUDA|nvcc)( toolkit| runtime| compiler)?( versions?)?(?! (driver|device|error|tensor|capab))
      says: mismatched
      or: [torch-cuda-mismatch]

- id: hpcsdk-cuda-version-missing
  title: the HPC SDK chose a CUDA version that it does not hold
  explanation: >-
    The HPC SDK's compilers and its nvcc front end pick a CUDA version from the driver or from a flag, and stop when the SDK's
    cuda folder lacks that version.
  remedy: Select an installed version with NVHPC_CUDA_HOME or -gpu=cudaX.Y, or install the SDK's multi-version bundle.
  signatures:
    - text: |
        (was not installed with|is not available in) this (HPC SDK|installation)
        A CUDA toolkit matching the current driver version
        CUDA version \S+ (is not available|was not installed)

- id: cuda-headers-not-found
  title: the compiler cannot find the CUDA headers
  layer: compile
  depends_on_compiler: true
  explanation: >-
    nvcc adds the toolkit's include folder by itself, but gcc, clang and MPI wrappers do not. Either the build gives them no
    -I for it, or the folder that it gives, often from CUDA_HOME, holds no headers.
  remedy: Pass -I$CUDA_HOME/include, with CUDA_HOME at a full toolkit. With split packages, install the runtime's development package.
  folds_under: [cuda-home-malformed, profile-missing, profile-malformed, nvcc-not-found]
  signatures:
    - message: header-missing
      subject: (cuda(_runtime(_api)?|_fp16|_bf16|_device_runtime_api|_gl_interop|TypedDefs)?|device_launch_parameters|driver_types|vector_types|builtin_types|cuComplex|cooperative_groups|vector_functions|library_types|math_constants|cuda_occupancy|cuda_pipeline)\.h
    - text: |
        Could NOT find CUDA(Toolkit)? \(missing:[\w ]* CUDA(Toolkit)?_INCLUDE_DIR
        Unable to find cuda_runtime\.h in
        error: .{0,30}(cannot|could not|unable to) find .{0,20}cuda(_runtime)?\.h
        error: .{0,60}\bcuda(_runtime(_api)?)?\.h'? (header |file )*(is |was )?(not found|missing)
      level: weak
    - about: cuda(_runtime(_api)?)?\.h|CUDA (headers?|include)
      says: missing
      rank: first
    - {record: configure, line: '^checking (for )?cuda\w*\.h\b', level: weak}

- id: crt-headers-missing
  title: the toolkit's crt headers are missing
  layer: compile
  explanation: >-
    The runtime's headers include files from crt/, which split packagings (conda, pip, NVIDIA's repositories) ship with the
    compiler instead. The runtime's half is installed and the compiler's half is absent or in another folder.
  remedy: Install the cuda-crt (formerly cuda-nvcc) package of the same version, or add the folder that holds crt/ with -I.
  folds_under: [cuda-headers-not-found, profile-missing]
  signatures:
    - message: header-missing
      subject: crt/\w+\.h(pp)?

- id: cccl-headers-missing
  title: the CCCL headers (libcu++, Thrust, CUB) are missing
  layer: compile
  explanation: >-
    cuda_fp16.h and many libraries include nv/target and other CCCL headers. Split packagings ship them apart, and CUDA 13
    keeps them in include/cccl, where a host compiler does not look.
  remedy: Install the cuda-cccl package of the toolkit's version. With CUDA 13 and a host compiler, add -I$CUDA_HOME/include/cccl.
  folds_under: [cuda-headers-not-found, profile-missing]
  signatures:
    - message: header-missing
      subject: (nv|cuda)/[\w/]+|(cuda/std|thrust|cub)/.*

- id: library-missing
  title: a CUDA library that the build needs is missing
  explanation: >-
    The header or the library of cuBLAS, cuFFT, cuDNN, NCCL or a relative was not found, or was built for another major CUDA
    version. cuDNN and NCCL are never part of the toolkit, and minimal installs leave out the others too.
  remedy: Install the library's development package for this CUDA version, or pass its folders with -I and -L.
  folds_under: [cuda-home-malformed, cuda-headers-not-found, cudart-lib-dir-wrong, nvcc-not-found]
  signatures:
    - message: header-missing
      subject: ({cuda-library}\w*(/\w+)?|nvml|cuda_profiler_api)\.h(pp)?
    - message: library-missing
      subject: ({cuda-library}|nccl|nvidia-ml)[\w-]*
    - message: undefined-in-host-link
      subject: ({cuda-library}|nccl|nvml)([A-Z]|[is][A-Z])\w+
      note: The library may be installed, but it is not on this link, or is older than its header.
      or: [not-toolchain]
    - text: |
        CUDA_{cuda-library}\w*_LIBRARY( \(ADVANCED\)|-NOTFOUND)
        links to:? (target )?'?CUDA::{cuda-library}\w*'? but the target was not found
    # What else CMake did not find is named with it, since the library alone would not cure the build.
    - text: |
        (?-i:\b(?<it>\w+_(DIRS?|LIB|LIBRARY|LIBRARIES))(-NOTFOUND| \(ADVANCED\)))
      when: [library-variable-unset]
      level: suspect
    - message: package-missing
      subject: (?i)cudnn|nccl|cutensor
      level: weak
    - text: |
        error: .{0,20}(could not|cannot|unable to) (link|find|locate) (against |to |with )?(lib)?{cuda-library}
      level: weak
    - text: |
        ^CUDA::{cuda-library}\w*$
      when: [cmake-target-missing]
      or: [not-toolchain]
    - text: |
        error: .{0,40}\b({cuda-library}|nccl|nvml)(\.h)? (headers? |library )?(is |was |were )?(not found|missing)
      level: weak
    - message: header-missing
      subject: cudaProfiler\.h|nccl\.h
    - about: (lib)?({cuda-library}|nccl|nvshmem)\w*(\.(so|h)[\d.]*)?(?! algorithm)
      says: [missing, required, unavailable, too-old]
      or: [runtime-lib-not-found]
      rank: first
    - {record: configure, line: '^checking for (\w+ in -l)?({cuda-library}|nccl)[\w.]*\.\.\.', level: weak}
    - message: header-missing
      subject: (.*/)?(NvInfer\w*|NvOnnxParser|nvshmemx?|nvcuvid|nvEncodeAPI|nvcomp|optix|helper_(cuda|math|functions|timer|string))\.h
      note: This header comes with one of NVIDIA's separate SDKs or with the CUDA samples, and not with the toolkit.
      or: [not-toolchain]
    - message: library-missing
      subject: nv(infer|onnxparser|parsers|cuvid|shmem|comp|idia-encode)\w*
      note: This library comes with one of NVIDIA's separate SDKs, and not with the toolkit.
      or: [not-toolchain]
    - message: undefined-in-host-link
      subject: (cublas|cufft|cusolver|cusparse)\w+_
      note: This is a Fortran name. With nvfortran, link with -cudalib; another compiler needs a binding.
      or: [not-toolchain]

- id: arch-too-new
  title: the architecture is newer than this toolkit
  layer: compile
  explanation: >-
    The build asks for a GPU architecture that came out after this nvcc, often because it detected the GPU in the machine. The
    CUDA version that nvidia-smi shows is the driver's, and says nothing of nvcc.
  remedy: Use a newer toolkit, or build PTX for the newest architecture in `nvcc --list-gpu-arch` and let the driver compile it.
  signatures:
    - message: architecture-refused
      subject: (compute|sm|lto)_(7[5-9]|[89]\d|[1-9]\d\d)[af]?|([89]|1\d)\.\d|7\.5|native|all(-major)?
    - message: architecture-refused
      subject: (compute|sm)_(6\d|7\d)
      when: [old-nvcc]
    # CUDA 13, which dropped these, refuses in other words.
    - message: architecture-refused
      subject: (compute|sm)_[5-7]\d
      line: is not defined for option
      rank: first
    - message: ptxas-architecture-refused
      subject: sm_(7[5-9]|[89]\d|[1-9]\d\d)[af]?
      note: The ptxas that ran is too old for this architecture. It may not be the one that belongs to nvcc.
      or: [mixed-toolkits]
    - text: |
        invalid value for --gpu-architecture
      or: [arch-removed]

- id: arch-removed
  title: this toolkit no longer supports the architecture
  layer: compile
  explanation: >-
    Major releases drop old GPUs: CUDA 9 dropped sm_20, 11 dropped sm_30, 12 dropped sm_35 and sm_37, and 13 dropped all below
    sm_75. The build's list of architectures still holds one of them.
  remedy: Take the architecture off the build's list. If you need that GPU, use an older toolkit.
  signatures:
    - message: architecture-refused
      subject: "{old-arch}|[1-6]\\.\\d|(compute|sm)_101[af]?"
    - message: ptxas-architecture-refused
      subject: "{old-arch}"
      when: [clang-cuda]
    - text: |
        GPU arch sm_\d+ is supported by CUDA versions between
      or: [arch-too-new]

- id: cxx-standard-unsupported
  title: nvcc does not know this C++ standard
  explanation: >-
    nvcc accepts C++14 from CUDA 9, C++17 from CUDA 11 and C++20 from CUDA 12, and only with a host compiler that has it too.
    An old nvcc from the distribution is often first on PATH.
  remedy: Use a newer toolkit and host compiler, or ask for an older standard.
  signatures:
    - text: |
        Value '(c|gnu)\+\+\w+' is not defined for option 'std'
        requires the language dialect 'CUDA\d+'
        The compiler feature 'cuda_std_\d+' is not known
    - text: |
        flag is not supported with the configured host compiler
      level: warning
    - message: compile-error
      line: '#error .*C\+\+ ?(\d\d|20\d\d)|namespace .std. has no member'
      when: [standard-flag-ignored]
      note: nvcc dropped the -std flag, because the host compiler is too old for it.
