# Faults that show when the program is loaded or run.

- id: no-kernel-image
  title: the program holds no code for this GPU
  layer: kernel
  explanation: >-
    Machine code runs only on GPUs of its own major architecture, and PTX only on its own architecture or a later one. The
    program, or a library that it uses, has neither for this GPU.
  remedy: Rebuild with this GPU's architecture, or install a build that has it. `cucanary inspect` lists what a file holds.
  folds_under: [dlink-arch-mismatch, arch-too-new, arch-removed]
  signatures:
    - text: |
        no kernel image is available
        Rebuild this file with -(gpu=|ta=tesla)
        cudaErrorNoKernelImageForDevice|CUDA_ERROR_NO_BINARY_FOR_GPU
        {cuda-error-code}209\b
    - text: |
        invalid device function|cudaErrorInvalidDeviceFunction
      level: weak
      or: [mixed-toolkits]
    - text: |
        with CUDA capability sm_\d+ is not compatible with the current PyTorch
      level: warning
    - {message: cuda-failure, lookup: class, level: weak}
    - about: (compute|CUDA) capability|GPU arch(itecture)?
      says: [too-old, unsupported]
      or: [arch-too-new, arch-removed]
      unless: [compiler-ran]
    - text: |
        (only supports?|requires?) (NVIDIA )?(Pascal|Volta|Turing|Ampere|Ada|Hopper|Blackwell|sm_?\d+)( GPUs?| architecture)? (or|and) {later}
        running kernels compiled for compute capability .{0,80}not supported
        ERROR: likely mismatch of architecture
      line: error|fail|fatal
      inferred: true
    - text: |
        (not compiled|not built|no code|no kernels?) for (this|the current|your) (GPU|accelerator|device|architecture)
        No CUDA device code available
        Unsupported SM: 0x
      line: error|fatal|fail
      level: weak

- id: ptx-newer-than-driver
  title: the driver cannot compile this toolkit's PTX
  layer: kernel
  explanation: >-
    With no machine code for the GPU, the driver compiles the program's PTX, and it can read only PTX from toolkits no newer
    than itself, even within one major version. A PTX version is not a CUDA version.
  remedy: Build machine code for this GPU (code=sm_NN), update the driver, or use a toolkit no newer than the driver's CUDA version.
  folds_under: [driver-too-old]
  signatures:
    - text: |
        PTX was compiled with an unsupported toolchain
        cudaErrorUnsupportedPtxVersion|CUDA_ERROR_UNSUPPORTED_PTX_VERSION
        (application ptx input|ptxas application).{0,40}Unsupported \.version
        {cuda-error-code}222\b
      rank: first
    - text: |
        Unsupported \.version \d+\.\d+
      when: [driver-compiles]
    - text: |
        PTX JIT compilation failed|CUDA_ERROR_INVALID_PTX|cudaErrorInvalidPtx
      level: weak
      note: Old drivers say no more than this. Faulty or missing PTX gives the same message.
      or: [not-toolchain]
    - {message: cuda-failure, lookup: class, level: weak}

- id: driver-too-old
  title: the driver is older than the CUDA runtime needs
  layer: driver
  explanation: >-
    Each major CUDA version needs a minimum driver. The runtime gives the same message when it finds no driver at all, as in a
    container started without its GPUs.
  remedy: Update the driver, install the cuda-compat package on data-centre GPUs, or build with an older toolkit.
  folds_under: [stub-libcuda-at-run, driver-library-mismatch]
  signatures:
    - text: |
        driver version is insufficient
        cudaErrorInsufficientDriver|cudaErrorCallRequiresNewerDriver|CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER
        NVIDIA driver on your system is too old
        API call is not supported in the installed CUDA driver
        unsatisfied condition: cuda>=
        {cuda-error-code}35\b
    - {message: cuda-failure, lookup: class, level: weak}
    - about: (CUDA|NVIDIA|GPU|display) driver
      says: too-old
      rank: first
    - message: undefined-at-load
      subject: nvml\w+|cu[A-Z]\w+
      line: /lib(nvidia-ml|cuda)\.so[\d.]*. undefined
      rank: first
      layer: load
      note: The driver's own library lacks this function.
    - about: (CUDA|NVIDIA) driver (release|version) [\d.]+ or {later}
      says: mentioned
      line: \bbut\b

- id: driver-library-mismatch
  title: the driver's kernel module and libraries differ in version
  layer: driver
  explanation: >-
    The driver's packages were updated while the old kernel module stayed loaded, or a container or a compat folder brings a
    libcuda that does not suit the host's module.
  remedy: Finish the update and reboot. In a container, take any other libcuda, such as cuda/compat, off the loader's path.
  signatures:
    - text: |
        Driver/library version mismatch
        unsupported display driver ?/ ?cuda driver combination
        cudaErrorSystemDriverMismatch|CUDA_ERROR_SYSTEM_DRIVER_MISMATCH|NVML_ERROR_LIB_RM_VERSION_MISMATCH
        forward compatibility was attempted on non supported HW
        cudaErrorCompatNotSupportedOnDevice|CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE
        kernel version \S+ does not match DSO version
        NVRM: API mismatch
        {cuda-error-code}80[34]\b
    - {message: cuda-failure, lookup: class, level: weak}

- id: stub-libcuda-at-run
  title: the stub libcuda is loaded instead of the driver
  layer: driver
  explanation: >-
    The toolkit's stubs folder is for linking only. On LD_LIBRARY_PATH or in an rpath it hides the real driver, and every CUDA
    call fails.
  remedy: Take the stubs folder off LD_LIBRARY_PATH and out of the rpath. For linking, LIBRARY_PATH is enough.
  signatures:
    - text: |
        CUDA driver is a stub library
        cudaErrorStubLibrary|CUDA_ERROR_STUB_LIBRARY
        You should always run with libnvidia-ml\.so that is installed with your
        {cuda-error-code}34\b
    - {message: cuda-failure, lookup: class, level: weak}

- id: gpu-not-found
  title: no GPU is visible
  layer: driver
  explanation: >-
    The machine has no NVIDIA GPU or no loaded driver, the job or the container was given none, or CUDA_VISIBLE_DEVICES hides
    them.
  remedy: Check nvidia-smi and CUDA_VISIBLE_DEVICES, and ask for a GPU (srun --gpus, docker --gpus, apptainer --nv).
  folds_under: [stub-libcuda-at-run, driver-library-mismatch, driver-too-old]
  signatures:
    - text: |
        no CUDA-capable device is detected
        cudaErrorNoDevice\b|CUDA_ERROR_NO_DEVICE
        No CUDA GPUs are available
        Found no NVIDIA driver on your system
        couldn't communicate with the NVIDIA driver
        could not select device driver '+ with capabilities
        {cuda-error-code}100\b
      level: weak
    - {message: cuda-failure, lookup: class, level: weak}
    - about: '{gpu}|(CUDA|NVIDIA) driver|nvidia-smi'
      says: [missing, unavailable]
    - about: (torch\.)?CUDA
      says: unavailable
      or: [built-without-gpu, driver-too-old]
    - text: |
        unknown or invalid runtime name: nvidia
        unresolvable CDI devices nvidia
        nvidia-container-cli: .{0,60}libnvidia-ml\.so
      rank: first
    - text: |
        \b0 active drivers
      level: weak
    - about: CUDA
      says: required
      when: [no-gpu-seen]
      note: The script asks PyTorch whether it sees a GPU. In an image build, FORCE_CUDA=1 often overrides that.
      or: [built-without-gpu, nvcc-not-found]
    - message: command-missing
      subject: (.*/)?nvidia-smi
      inferred: true
      rank: last
    - text: |
        ^AssertionError$
      when: [gpu-asserted]
      level: weak
      or: [built-without-gpu]
    - about: '{gpu}'
      says: required
      line: ^(?=.*(error|fatal))(?!.*(\bsm_?\d|capability|architecture))
      rank: last
      or: [built-without-gpu]

- id: mixed-runtime-libs
  title: CUDA libraries of different releases are loaded together
  layer: load
  explanation: >-
    One CUDA library needs a symbol that the loaded copy of another lacks. Usually LD_LIBRARY_PATH puts a system toolkit ahead of
    the libraries that came with a Python wheel.
  remedy: Take the other toolkit off LD_LIBRARY_PATH, or install libraries of one release.
  signatures:
    - message: undefined-at-load
      subject: _*({cuda-library}|nccl)\w+|{newer-runtime-call}(?<!FatBinaryEnd|GetKernel|LaunchKernel)
    - message: undefined-at-load
      line: version lib(cudart|{cuda-library})\w*\.so
    - text: |
        version 'lib(cudart|{cuda-library})\w*\.so[\d.]*' not found
        cuDNN version incompatibility
    - about: ({cuda-library}|nccl)( library| version)?
      says: mismatched
      rank: first
    - text: |
        Loaded runtime CuDNN library: \S+ but source was compiled with
        CUDNN_STATUS_(SUBLIBRARY_)?VERSION_MISMATCH

- id: runtime-lib-not-found
  title: the loader cannot find a library that the program needs
  layer: load
  explanation: >-
    The library was found when linking, but its folder is not on the loader's path here, or the installed one has another major
    version. Remote ranks and batch jobs often start without the login shell's environment.
  remedy: Link with -Wl,-rpath for the library's folder, or load the module that sets LD_LIBRARY_PATH on every node.
  signatures:
    - message: library-not-loaded
      subject: (.*/)?lib(cudart|{cuda-library}|nccl|nvshmem|nvvm|mpi|open-(rte|pal)|pmi|uc[mpst]|fabric|hwloc|g?omp|iomp|nv[a-z]+|acc|stdc\+\+|gfortran|imf|svml).*
    - message: library-not-loaded
      subject: (.*/)?lib(cuda|nvidia-ml)\.so.*
      rank: first
      note: This library comes with the driver, not with the toolkit. The machine or the container may have no driver.
      or: [gpu-not-found]
    - message: undefined-in-host-link
      line: "\\.so[.\\d]*: undefined"
      when: [dependency-not-found]
      unless: [conda-linker, libcuda-needed]
      rank: first
      note: ld did not find a library that this one needs, and looks for it where the loader will. Its warning names it.
    - message: library-not-loaded
      level: weak
      or: [not-toolchain]
    - text: |
        error: failed to open (?<it>libnvrtc-builtins\.so[\d.]*\d)
        Unable to load any of \{(?<it>libcudnn\w*\.so[\d.]*)
    - text: |
        CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED
      or: [mixed-runtime-libs]
    - about: lib(cuda(rt)?|{cuda-library}|nccl|mpi)\w*\.so\.\S+|'?cuda'? shared library
      says: missing
      line: \.so\.|shared library
      rank: first
    - text: |
        NVML Shared Library Not Found
        (cannot|could not|unable to|failed to) (load|dlopen) (the )?(MPI|CUDA( runtime| driver)?|NVML|cuDNN|NCCL) (shared |dynamic )?librar
      line: error|fatal
      inferred: true
      rank: first
    - text: |
        CUDA Setup failed despite GPU being available
      level: weak
      note: The package found no CUDA runtime of a release that it has a binary for.
      or: [built-without-gpu]

- id: libstdcxx-too-old-at-run
  title: the loaded libstdc++ is older than the compiler's
  explanation: >-
    The program was built by a newer GCC than the one whose libstdc++ the loader finds, which is often the system's or conda's.
  remedy: Load the compiler's module when running too, link with an rpath to its lib64, or update conda's libstdcxx-ng.
  signatures:
    - text: |
        version '?(?<it>(GLIBCXX|CXXABI)_[\d.]+)'? not found
    - message: undefined-in-host-link
      line: '@+(GLIBCXX_3\.4\.[2-9]\d|CXXABI_1\.3\.1\d)'
      level: weak
      note: The linker found an older libstdc++ than the one that this library was built with.

- id: glibc-too-old-at-run
  title: the program was built against a newer glibc than this system's
  layer: load
  explanation: A program needs at least the glibc that it was linked against, and glibc cannot be swapped by a module.
  remedy: Build on the oldest system that must run the program, or run it in a container.
  signatures:
    - text: |
        version '?(?<it>GLIBC_[\d.]+)'? not found
    - message: undefined-in-host-link
      line: \.so[\d.]*. undefined reference to '\w+@GLIBC_
      rank: first
      layer: link
      note: The library needs a newer glibc than the linker uses. conda's compilers bring an old one of their own.
