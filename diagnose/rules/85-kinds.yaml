# Kinds of failure, for all that a tool can say. tools/harvest gives each message one; a rule that names a cause wins.

- id: nvcc-usage
  title: nvcc refuses its command line
  explanation: An option is unknown to this release, lacks its value or conflicts with another, or an input file is absent.
  remedy: Show the command (`make VERBOSE=1`, `ninja -v`), and compare the option that nvcc names with `nvcc --help`.
  layer: compile
  broad: true
  signatures:
    - text: |
        nvcc(\.exe)? fatal: \S
      level: weak
    - text: |
        error: .{0,300}(requires|flag) '?--(expt-)?(extended-lambda|relaxed-constexpr)
      note: The code needs the option of nvcc that the message names.
      or: [not-toolchain]

- id: host-flag-refused
  title: the host compiler refuses a flag
  explanation: >-
    The compiler is older than the flag, such as a C++ standard or a processor, or the flag is meant for nvcc or another
    compiler.
  remedy: Check `$CXX --version`, and name a newer compiler in CC, CXX and CUDAHOSTCXX. Give nvcc's flags only to CUDA files.
  layer: compile
  broad: true
  signatures:
    - text: |
        error: (unrecognized (command.line )?option|unknown argument:|unsupported option) '-
        error: bad value \(?'[^']+'\)? for '?-m
        error: unknown value '[^']+' for '?-m
        error: language \S+ not recognized
        error: invalid value '[^']+' in '-std
      level: weak
    - text: |
        error: inlining failed in call to '?always_inline.{0,300}target specific option mismatch
      note: The code uses instructions that the flags do not allow.

- id: torch-cannot-build
  title: PyTorch cannot build or run CUDA extensions here
  explanation: The installed PyTorch is the CPU build, or its extension builder lacks ninja or refuses the host compiler's version.
  remedy: >-
    Check `python -c 'import torch; print(torch.version.cuda)'`, and install a CUDA build if it prints None. Run
    `pip install ninja`, and name a compiler of the version that the message asks for in CXX.
  layer: packaging
  broad: true
  signatures:
    - text: |
        Torch not compiled with CUDA enabled
        Ninja is required to load C\+\+ extensions
        is less than the minimum required version by CUDA
        build PyTorch with a too old version of
      level: weak

- id: compiler-crash
  title: the compiler crashed
  explanation: A compiler that dies or reports an internal error has a bug, whatever the code. A small stack can kill it too.
  remedy: Try `ulimit -s unlimited`, then -O1 for that file, then another release of the compiler.
  broad: true
  signatures:
    - text: |
        internal compiler error
        (nvcc|nvlink|ptxas) (error|fatal): '\S+' (died (due to|with)|core dumped)
        (nvlink|ptxas) (error|fatal): Internal error
        (clang frontend command failed|PLEASE submit a bug report to)
        -Fatal-\S+ TERMINATED by signal
        Internal error: assertion failed
      level: weak
    - text: |
        \berror #\d+: Fatal error in \S+ terminated by
      level: weak
      or: [compiler-out-of-memory]

- id: ptx-rejected
  title: ptxas rejects the device code
  explanation: >-
    The PTX that a compiler or inline assembly produced is not valid for this ptxas or this architecture, or exceeds a limit
    of the GPU.
  remedy: Compile with `nvcc --keep`, and read the line that ptxas names. Check that -arch is one that the code was written for.
  layer: compile
  broad: true
  signatures:
    - text: |
        ptxas (error|fatal): (?!Ptx assembly aborted|.*uses too much shared data)
      level: weak
      or: [not-toolchain]
    - text: |
        \.ptx, line \d+; (error|fatal):
      inferred: true
      or: [not-toolchain]

- id: device-link-limit
  title: the device code exceeds a limit of the GPU
  explanation: >-
    Constant memory, registers and stack are limited for each kernel. With relocatable device code, all that a kernel may call
    counts towards them, so the limit shows only in the device link.
  remedy: >-
    For constants, compile with `-Xptxas --disable-optimizer-constants`. For registers, give every file the same
    -maxrregcount. Or build without -rdc=true.
  layer: device-link
  broad: true
  signatures:
    - text: |
        nvlink (error|fatal): .*(uses too much|max regcount|bytes stack but limited|More than \d+ \S+ used)

- id: device-link-refused
  title: nvlink cannot join these objects
  explanation: The objects of a device link disagree on a declaration, an architecture or a release, or one cannot be read.
  remedy: Rebuild every object and static library from clean, with one nvcc and the same -arch, -rdc and -dlto options.
  layer: device-link
  broad: true
  signatures:
    - text: |
        nvlink (error|fatal): (?!Multiple definition|merge_elf|Undefined reference)
      level: weak

- id: cmake-cuda-failed
  title: CMake cannot set up CUDA or MPI
  explanation: One of CMake's own modules for CUDA or MPI gave up. The reason is in its message, or in the output that it quotes.
  remedy: Delete CMakeCache.txt, and configure with `-DCMAKE_CUDA_COMPILER=$CUDA_HOME/bin/nvcc -DCUDAToolkit_ROOT=$CUDA_HOME` or `-DMPI_HOME=DIR`.
  folds_under: [cudart-lib-dir-wrong, cuda-headers-not-found]
  layer: configure
  broad: true
  signatures:
    - record: cmake
      line: ^CMake Error at \S*/Modules/(\S*/)?(\w*CUDA\w*|FindMPI|select_compute_arch)\.cmake|Could NOT find CUDA(Toolkit)?\b|Compiling the CUDA compiler identification
      level: suspect
    - record: cmake
      line: ^CMake Error.*\bCUDA\b.*not (be )?found
      when: [toolkit-found-in-part]
      level: weak
    - text: |
        CUDA_ARCHITECTURES is empty for target '(?!cmTC)
        Missing variable is: CMAKE_CUDA_
        Unknown CMake command 'cuda_
        ^CMAKE_CUDA_(COMPILE|LINK|CREATE|DEVICE)_\w+$
      level: weak
    - record: cmake
      line: (Cannot|can not) determine link(er)? language for target
      level: weak
      note: A target that has only .cu files needs CUDA among the project's languages. Or the target has no sources.
      or: [not-toolchain]

- id: compiler-unusable
  title: the compiler cannot build even a test program
  explanation: >-
    The build system's first test of the compiler failed. A flag in CFLAGS or LDFLAGS is wrong, a module is not loaded, or the
    compiler's installation is incomplete. The compiler's own words are in config.log or CMakeFiles.
  remedy: Run `echo 'int main(){}' | $CC $CFLAGS -xc - $LDFLAGS`, and read what it says.
  layer: configure
  broad: true
  signatures:
    - about: '{host-compiler}'
      says: broken
      line: ^(?!.*\bMPI(-IO)? )
    - text: |
        cannot run \S+ compiled programs
        cannot compute suffix of (object files|executables)
      level: weak

- id: compiler-too-old
  title: the project needs a newer host compiler
  explanation: The project checks the version of the C or C++ compiler, and refuses this one. The system's own is often found first.
  remedy: Name a newer one, as in `export CC=gcc-12 CXX=g++-12 CUDAHOSTCXX=g++-12`, and configure afresh.
  broad: true
  signatures:
    - about: '{host-compiler}'
      says: too-old
      line: ^(?!.*(CUDA|nvcc) compiler)
    - text: |
        Can't find an intrinsic module named
    - record: cmake
      line: requires the language dialect 'C(XX)?\d+'|The compiler feature 'c(xx)?_\w+' is not known
      level: weak
      note: Or CMake is older than that standard.
    - message: name-unknown
      subject: _mm(256|512)?_\w+|__m(256|512)\w*|_Float16
      note: The name belongs to the compiler. Or its header is not included, or the processor is not x86.
      or: [not-toolchain]

- id: link-refused
  title: the linker refuses its options or its input
  explanation: An option is meant for another linker or for the compiler, a linker script is faulty, or the output cannot be written.
  remedy: Show the command (`make VERBOSE=1`, `ninja -v`), and check `echo $LDFLAGS` and `$CXX -Wl,--version`.
  layer: link
  broad: true
  signatures:
    - text: |
        \bld(\.\w+)?: (error: )?(unrecognized (option|emulation)|unknown (option|argument))
      level: weak

- id: link-too-large
  title: the program is too large for its code model
  explanation: >-
    Code and data must lie within 2 GB of each other. Device code for many architectures, static CUDA libraries and large static
    arrays can exceed that.
  remedy: Build for fewer architectures, add `-Xfatbin -compress-all`, and link shared libraries. For large arrays, add -mcmodel=medium.
  layer: link
  broad: true
  signatures:
    - text: |
        relocation truncated to fit
        relocation R_\w+ out of range
        failed to convert GOTPCREL relocation
        PC-relative offset overflow in

- id: binary-unfit
  title: an object, a library or a program is damaged or for another processor
  explanation: >-
    The file is empty or cut short, as after a full disk or an interrupted build, or it was made for another processor or word size.
  remedy: Run `file -L` on the file that the message names, and compare with `uname -m`. Rebuild or reinstall it.
  broad: true
  signatures:
    - text: |
        Exec format error
        is incompatible with (elf|aarch64|armelf)\w+
      level: weak

- id: load-refused
  title: the loader found a library and cannot load it
  explanation: The loader ran out of memory or of static TLS, or the system forbids what the library needs, such as an executable stack.
  remedy: >-
    For static TLS, run with `LD_PRELOAD=THAT_LIBRARY`. For an executable stack, run `patchelf --clear-execstack THAT_LIBRARY`.
    Otherwise check `ulimit -v`, and run with `LD_DEBUG=files`.
  layer: load
  broad: true

- id: cpu-lacks-instruction
  title: the program was built for a newer processor than this one
  explanation: >-
    -march=native on a login node or a build server, or a prebuilt package, uses instructions such as AVX-512 that this node lacks.
  remedy: Compare `lscpu` on both machines, and rebuild on this one or with an older target, such as -march=x86-64-v2.
  layer: program
  broad: true
  signatures:
    - text: |
        Illegal instruction(?! was encountered)( \(core dumped\)| \(4\)|\)|$)
        \bSIGILL\b
        CPU ISA level is lower than required
        CPU does not support x86-64-v\d
      line: ^(?!.*(cuda|warp))
      level: weak
      or: [not-toolchain]

- id: cxx-abi-mismatch
  title: two parts were built with different C++ string ABIs
  explanation: >-
    libstdc++ has an old and a new std::string, chosen by _GLIBCXX_USE_CXX11_ABI. This code asks a library for the old one, which
    only old compilers and some prebuilt packages, such as older PyTorch wheels, use.
  remedy: Build every part with one value of -D_GLIBCXX_USE_CXX11_ABI. `nm -DC LIBRARY | grep -c __cxx11` is 0 for the old ABI.
  layer: link
  broad: true
  signatures:
    - message: undefined-in-host-link
      subject: (?!std::)\S+\(.*\bstd::string\b.*
      or: [not-toolchain]

- id: built-without-gpu
  title: the program or package was built without GPU support
  explanation: >-
    A GPU was asked for, but this build has no CUDA code. Its configure step found no toolkit and went on, or the CPU package was
    installed.
  remedy: Install the CUDA build of the package, or rebuild it with its CUDA option on, `nvcc` on PATH and CUDA_HOME set.
  layer: program
  broad: true
  signatures:
    - about: (CUDA|GPU|NCCL|cuDNN)(/\w+)*(?![ -]aware)
      says: left-out
      rank: first
    - text: |
        implementation for device cuda:\d+ not found
        no registered Platform called 'CUDA'
        Could not run '[\w:.]+' with arguments from the 'CUDA' backend
      level: weak
    - text: |
        NameError: name '_C' is not defined
      level: weak
      or: [torch-abi-mismatch, not-toolchain]
    - text: |
        (module '[\w.]+'|'module' object) has no attribute '(\w+_)?(\w*Gpu|gpu_|cuda_|_cuda)\w*'
        Cannot use GPU in CPU-only
      level: weak
      or: [not-toolchain]
    - message: header-missing
      subject: opencv2/cuda\w+\.hpp|c10/cuda/impl/cuda_cmake_macros\.h
      layer: compile
      note: Only the CUDA build of that package has this header.
    - message: library-missing
      subject: (c10|torch)_cuda\w*|opencv_cuda\w+
      layer: link
      note: Only the CUDA build of that package has this library.
    - about: CPU[ _-]only
      says: mentioned
      line: ^(?=.*(error|fatal)).*(compiled|built|build|install)

- id: built-without-mpi
  title: the program or one of its libraries was built without MPI
  explanation: >-
    A parallel run or build was asked for, but this is the serial build. Distributions and conda ship HDF5, NetCDF and many
    programs both ways, and the serial one is the default.
  remedy: >-
    Install the MPI build, as with `sudo apt install libhdf5-openmpi-dev` or `conda install 'PACKAGE=*=mpi_*'`. Or rebuild it with
    its MPI option on and `CC=mpicc CXX=mpicxx FC=mpifort`.
  broad: true
  signatures:
    - about: MPI(-IO)?|parallel( I/?O| HDF5| NetCDF)?
      says: left-out
      line: ^(?!.*(CUDA|GPU)[ -]aware)
      rank: first
    - about: (dummy|stub|serial)( \w+)? (library|version|build)
      says: mentioned
      line: (cannot|can't|not) .*\b(parallel|MPI)\b
    - message: [undefined-in-host-link, undefined-at-load, name-unknown]
      subject: "{parallel-io-name}"
      note: HDF5 and NetCDF have this function only when they are built with MPI.
    - text: |
        has no attribute '\w+_mpio'
      level: weak
    - about: (parallel|MPI[ -](enabled|capable)) (HDF5|(lib)?NetCDF[\w-]*|build|version)|parallel (I/?O )?support
      says: [required, missing, unavailable]
      line: ^(?=.*\b(MPI|parallel)\b)
      rank: first

- id: gpu-unusable
  title: the GPU or its driver is not in working order
  explanation: >-
    The driver did not start, the GPU is held by another process or has a hardware fault, the program asked for a GPU that
    it was not given, or a service that it needs is down. Error 802 means that the fabric manager is not running, and error 3
    can mean that CUDA was used before a fork.
  remedy: >-
    Run `nvidia-smi`, `echo $CUDA_VISIBLE_DEVICES` and `sudo dmesg | grep NVRM` on that node. For error 802, run
    `sudo systemctl start nvidia-fabricmanager`; for 999, `sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm`.
  layer: driver
  broad: true
  signatures:
    - {message: cuda-failure, lookup: class, level: weak}
    - text: |
        Failed to initialize NVML
        GPU has fallen off the bus
        Unable to determine the device handle for GPU
        nvidia-container-cli: \w+ error
        CUDA unknown error
      level: weak
    - about: CUDA( driver| runtime| context)?|NVML|accelerator|{gpu}
      says: failed
    - about: NVIDIA (kernel )?(module|driver)|Module nvidia\w*|nvidia[-_]uvm|/dev/nvidia\w+
      says: [missing, failed]
      line: module|uvm|/dev/
      rank: first
    - text: |
        \bcall to cuInit (results in|returned|failed)
      inferred: true
    - text: |
        (?-i:what\(\): (unknown|initialization) error)$
      inferred: true
      rank: last
      note: These are the CUDA runtime's words, although the message does not say so.

- id: gpu-code-not-loaded
  title: the driver cannot load the program's device code
  explanation: >-
    The code is for another GPU or from a newer toolkit than the driver reads, lacks a symbol, or needs the driver's PTX
    compiler, which is absent or switched off.
  remedy: Run `cucanary inspect PROGRAM` on that node, `unset CUDA_DISABLE_PTX_JIT`, and rebuild for this GPU's architecture.
  layer: kernel
  broad: true
  signatures:
    - {message: cuda-failure, lookup: class, level: weak, or: [no-kernel-image, driver-too-old]}

- id: cuda-call-failed
  title: a CUDA call failed while the program ran
  explanation: >-
    The runtime refused a call, or a kernel died. The program may have misused CUDA, or may need something that this GPU or
    driver lacks. The error alone does not tell which.
  remedy: Run it again as `CUDA_LAUNCH_BLOCKING=1 compute-sanitizer PROGRAM`, which names the first call that fails.
  layer: kernel
  broad: true
  signatures:
    - {message: cuda-failure, lookup: class, level: weak, or: [not-toolchain]}
    - text: |
        (?-i:CU(BLAS|DNN|FFT|SOLVER|SPARSE|RAND)_STATUS_(?!SUCCESS)[A-Z_]+)
      line: error|fail
      level: weak
      or: [not-toolchain, mixed-runtime-libs]
    - about: cu(BLAS(Lt)?|DNN|FFT|SOLVER|SPARSE|RAND|TENSOR)(_\w+)?|DNN library|Blas x?GEM[MV]\w*|convolution algorithm
      says: erred
      line: ^(?!.*(CMake|configure|version|build|compil|install|download|\.(h|so)\b))
      rank: last
      or: [not-toolchain, mixed-runtime-libs]
    - text: |
        unable to find (an engine to execute|a valid cuDNN algorithm)
        \[CUDNN ERROR\]
      level: weak
      or: [not-toolchain, mixed-runtime-libs]
    - about: CUDA (error|failure)
      says: mentioned
      line: ^(?!.*(CMake|configure))
      rank: last
      or: [not-toolchain]
    - text: |
        (cuda\w*\.c\w*|\.cuh?):\d+: .{0,200}Assertion '(0|false|.{0,60}(cuda|CU\w+)_?Success.{0,60})' failed
      inferred: true
      rank: last
      or: [not-toolchain]
    - text: |
        (?-i:: invalid argument)$
      when: [gpu-program]
      inferred: true
      rank: last
      or: [not-toolchain]
    - text: |
        fail(ed|ure)? to launch (\w+ )?kernel|\bkernel (launch|execution) (fail|error)|error launching (\w+ )?kernel
      inferred: true
      rank: last
      or: [no-kernel-image, not-toolchain]

- id: gpu-ipc-blocked
  title: ranks cannot open each other's GPU memory
  explanation: >-
    Ranks on one node share device buffers through CUDA IPC, which needs each to see the other's GPU. Slurm's --gpus-per-task
    and --gpu-bind hide those, and so do separate containers.
  remedy: >-
    Run with `srun --gpus-per-node=N --gpu-bind=none`, and choose the GPU in the program. Or switch IPC off, with
    MPICH_GPU_IPC_ENABLED=0 or UCX_TLS=^cuda_ipc.
  layer: mpi-transport
  signatures:
    - text: |
        cu(da)?IpcOpenMemHandle\S*( \S+){0,6}? (failed|invalid|returned|error)

- id: mpi-component-missing
  title: Open MPI or PMIx lacks a component that it was told to use
  explanation: >-
    An MCA parameter, often set by Slurm, a module or a configuration file, selects a component that this installation was
    built without, or whose libraries cannot be loaded.
  remedy: Look for the setting with `env | grep _MCA_`, and unset it. `ompi_info` lists the components that there are.
  layer: mpi-launch
  broad: true
  signatures:
    - {record: mpi-help, lookup: class, level: weak}

- id: mpi-placement-failed
  title: the launcher cannot place the ranks as asked
  explanation: There are fewer slots, cores or hosts than the ranks and their binding need, or the host list is wrong.
  remedy: Ask for fewer ranks or a larger allocation. To test on few cores, add `--oversubscribe --bind-to none`.
  layer: mpi-launch
  broad: true
  signatures:
    - {record: mpi-help, lookup: class, level: weak}
    - text: |
        There are not enough slots available
        srun: error: (Unable to (allocate resources|create step)|CPU binding outside)
        Requested node configuration is not available|More processors requested than permitted
      level: weak
    - text: |
        Duplicate GPU detected
      note: Two ranks were given the same GPU.
      or: [gpu-unusable]

- id: mpi-launch-failed
  title: MPI could not start the job
  explanation: The launcher could not start a daemon or the program, or the ranks could not find each other in MPI_Init.
  remedy: Run `mpiexec -n 2 hostname` in the same job. If that works, check that `which mpiexec` and `ldd PROGRAM` show one MPI.
  folds_under: [mixed-mpi-libs, mpi-launcher-mismatch, mpi-not-found, mpi-launch-setting, mpi-transport-failed, mpi-transport-unavailable, mpi-shared-memory-small]
  layer: mpi-launch
  broad: true
  signatures:
    - {record: mpi-help, lookup: class, level: weak}
    - text: |
        HYD(U|T|_)\w+ \(\S+\): (unable to|execvp error|error|assert)
        Fatal error in (internal_|P?MPI_)Init
        An error occurred in MPI_Init
        (?-i:(PMIX|PRTE) ERROR: )
        (opal|orte|ompi_mpi|ompi_rte|MPI)_init failed
      level: weak
    - about: MPI|PMI[x2]?
      says: failed
    - text: |
        (?-i:hydra_\w+\.c:|\bbstrap_proxy|HYD(U|T|_)\w+ \(|ORTE_ERROR_LOG|PRTE_ERROR_LOG|OPAL ERROR: |\bPMI2?_\w+ (returned|failed))
        (srun|slurmstepd): error: .{0,60}(mpi/|\bPMI|MPI type|mpi plugin)
      line: '{failing}|_ERROR_LOG'
      unless: [program-aborted]
      inferred: true
    - text: |
        ^(mpirun|mpiexec|prterun|orterun|jsrun|aprun)\S*: (Error|unrecognized|unknown|cannot|unable|no executable)
        (Open MPI|mpirun|prterun) (has detected that|was unable to|could not)
      inferred: true
    - message: undefined-at-load
      subject: (slurm|PMI2?)_\w+
      level: weak
      note: The PMI library or a plugin of Slurm does not suit the Slurm or the MPI that loads it.
      or: [mpi-launcher-mismatch]
    - text: |
        ^ssh: (connect to host \S+ port \d+|Could not resolve hostname \S+): 
        Host key verification failed
      line: ^(?!.*git)
      unless: [compiler-ran, pip-isolated, cloning]
      rank: last
      inferred: true
      note: The launcher starts remote ranks through ssh. If this was a download, the fault is not MPI's.
      or: [not-toolchain]

- id: mpi-transport-failed
  title: the ranks cannot reach each other
  explanation: >-
    The network or shared-memory layer under MPI or NCCL failed: a device or a provider is absent, an interface is the wrong
    one, or locked memory or /dev/shm ran out.
  remedy: >-
    Check `ulimit -l`, `df /dev/shm` and `env | grep -E '^(UCX|FI|NCCL|OMPI_MCA)_'`. To rule the fabric out, run with
    `OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp`, `UCX_TLS=tcp,self`, `FI_PROVIDER=tcp` or `NCCL_IB_DISABLE=1`.
  folds_under: [mpi-shared-memory-small, mpi-not-cuda-aware, gpu-ipc-blocked]
  layer: mpi-transport
  broad: true
  signatures:
    - {record: mpi-help, lookup: class, level: weak}
    - text: |
        (?-i:\bOFI) .{0,60}failed
        pml_ucx\.c:\d+ Error:
        psm2?_ep_open failed|NCCL WARN Bootstrap ?: no socket|gloo/transport/\S+ (Connection|Timed out|connect)
        \bibv_\w+(\(.{0,200}\))? failed
        Watchdog caught collective operation timeout
        ncclSystemError|ncclRemoteError|ncclUnhandledCudaError|NCCL (error|failure).{0,120}unhandled (system|cuda) error
      level: weak
    - text: |
        (?-i:\[(btl|mtl|pml|osc|coll)_\w+\.c:\d+)
        (?-i:PSM[23]|\b(ib|rc|ud|dc)_(mlx5|verbs|iface|ep|md|device)\w*\.c:|\bmlx5: |libibverbs: |libfabric:)
        (?-i:MPID_nem_|MPIDI_(OFI|NM|UCX|SHM|POSIX|CRAY)_|MPI startup\(\): |ofi netmod|ofi_open)
        (?-i:NCCL (error|failure)|nccl(Internal|System|Remote)Error|NVSHMEM|nvshmem\w+ failed)
      line: '{failing}'
      inferred: true

- id: mpi-call-failed
  title: an MPI call failed while the program ran
  explanation: >-
    MPI refused a handle or gave up inside a call. A handle is invalid when the program is wrong, and also when it was compiled with
    another MPI's header. A call fails too when another rank has died.
  remedy: Look for an earlier error from another rank, and check that `ldd PROGRAM` and `mpicc -show` name one MPI.
  folds_under: [mixed-mpi-libs, mpi-launcher-mismatch, mpi-not-cuda-aware, mpi-transport-failed, mpi-launch-failed]
  layer: program
  broad: true
  signatures:
    - text: |
        (?-i:MPI_ERR_(?!TRUNCATE|COUNT|TAG|PENDING)[A-Z_]+): 
        Assertion failed in file \S*src/(mpi|mpid|util|include)/
      level: weak
      or: [mixed-mpi-libs, not-toolchain]
    - text: |
        function was called (before MPI_INIT|after MPI_FINALIZE) was invoked
        Attempting to use an MPI routine .{0,40}(before initializing|after finalizing)
      level: weak
      or: [mixed-mpi-libs, not-toolchain]
    - about: MPI_THREAD_(MULTIPLE|SERIALIZED|FUNNELED)
      says: [unsupported, required, unavailable, left-out]
      note: This MPI does not give the level of thread support that the program asks for.
    - text: |
        mpi4py\.MPI\.Exception: 
        Assertion '.{0,80}MPI_SUCCESS.{0,80}' failed
        (?-i:(Fatal error|An error occurred) in (P?MPI|internal)_(?!Init|Abort)\w+)
      inferred: true
      rank: last
      or: [mixed-mpi-libs, not-toolchain]
