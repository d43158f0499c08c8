# Variables that decide which GPU code is built, and which the driver may use.

- id: arch-variable-refused
  title: a list of architectures is not written as its reader wants
  explanation: >-
    PyTorch reads TORCH_CUDA_ARCH_LIST as numbers with a dot, separated by semicolons or single spaces. CMake reads CUDAARCHS
    and CMAKE_CUDA_ARCHITECTURES as numbers without one, separated by semicolons. Neither takes a comma, or the other's spelling.
  remedy: Write it as in TORCH_CUDA_ARCH_LIST="8.0;9.0+PTX" or CUDAARCHS="80;90", with the quotes.
  signatures:
    - text: |
        Unknown CUDA arch \((?!\d+\.\d[af]?(\+PTX)?\))[^)]*\) or GPU not supported
        a semicolon-separated list of integers, each optionally
      rank: first
    - record: cmake
      line: ^CMake Error.*a semicolon-separated list of integers
      rank: first

- id: ptx-jit-disabled
  title: the program needs its PTX compiled, and a variable forbids that
  explanation: >-
    The program has no machine code for this GPU, so the driver would compile its PTX. CUDA_DISABLE_PTX_JIT=1 or
    CUDA_DISABLE_JIT=1 tells it not to.
  remedy: Build machine code for this GPU (code=sm_NN), or unset CUDA_DISABLE_PTX_JIT and CUDA_DISABLE_JIT.
  signatures:
    - text: |
        PTX JIT compilation was disabled
        cudaErrorJitCompilationDisabled|CUDA_ERROR_JIT_COMPILATION_DISABLED
        {cuda-error-code}223\b
