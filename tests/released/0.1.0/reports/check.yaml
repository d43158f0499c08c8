schema: 1
version: "0.1.0"
command: "check"
host: "released"
verdict: "fail"
facts:
  os:
    id: "debian"
    version: "12"
    glibc: "2.36"
    cpu: "x86_64"
  nvcc:
    path: "/usr/bin/nvcc"
    version: "11.8.89"
    layout: "debian"
    root: "/usr"
    default_arch: "sm_52"
  profile:
    path: "/etc/nvcc.profile"
    libraries:
    - "/usr/lib/x86_64-linux-gnu/stubs"
    includes: []
  tools:
  - name: "nvlink"
    path: "/usr/bin/nvlink"
    version: "11.8.89"
  - name: "ptxas"
    path: "/usr/bin/ptxas"
    version: "11.8.89"
  - name: "cicc"
    path: "/usr/lib/nvidia-cuda-toolkit/bin/cicc"
    version: "11.8.89"
  - name: "fatbinary"
    path: "/usr/bin/fatbinary"
    version: "11.8.89"
  - name: "cudafe++"
    path: "/usr/bin/cudafe++"
    version: "11.8.89"
  headers:
    path: "/usr/include"
    version: "11.8"
  cudadevrt:
  - path: "/usr/lib/x86_64-linux-gnu/libcudadevrt.a"
    version: "11.8"
    archs:
    - "sm_35"
    - "sm_37"
    - "sm_50"
    - "sm_52"
    - "sm_60"
    - "sm_61"
    - "sm_70"
    - "sm_75"
    - "sm_80"
    - "sm_86"
    - "sm_89"
    - "sm_90"
    used: false
    damaged: false
  cudart:
  - path: "/usr/lib/x86_64-linux-gnu/libcudart_static.a"
    version: "11.8"
    archs: []
    used: true
    damaged: false
  - path: "/usr/lib/x86_64-linux-gnu/libcudart.so"
    version: "11.8"
    archs: []
    used: false
    damaged: false
  archs:
  - "sm_35"
  - "sm_37"
  - "sm_50"
  - "sm_52"
  - "sm_53"
  - "sm_60"
  - "sm_61"
  - "sm_62"
  - "sm_70"
  - "sm_72"
  - "sm_75"
  - "sm_80"
  - "sm_86"
  - "sm_87"
  - "sm_89"
  - "sm_90"
  host_compiler:
    path: "/usr/bin/g++-11"
    vendor: "gcc"
    version: "11.3.0"
    supported: true
  mpi:
    vendor: "openmpi"
    version: "4.1.4"
    wrapper: "/usr/bin/mpicxx"
    launcher: "/usr/bin/mpiexec"
    cuda_aware: false
    cuda_enabled: false
    compiler:
      path: "/usr/bin/g++"
      vendor: "gcc"
      version: "12.2.0"
    header: "/usr/lib/x86_64-linux-gnu/openmpi/include/mpi.h"
    library: "/usr/lib/x86_64-linux-gnu/openmpi/lib/libmpi.so"
    flags:
    - "-I/usr/lib/x86_64-linux-gnu/openmpi/include"
    - "-I/usr/lib/x86_64-linux-gnu/openmpi/include/openmpi"
    - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
    - "-lmpi_cxx"
    - "-lmpi"
    nvcc_flags:
      compile:
      - "-I/usr/lib/x86_64-linux-gnu/openmpi/include"
      - "-I/usr/lib/x86_64-linux-gnu/openmpi/include/openmpi"
      link:
      - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
      - "-lmpi_cxx"
      - "-lmpi"
  driver: null
  gpus: []
canaries:
- id: "nvcc"
  title: "nvcc starts"
  status: "pass"
  required: true
  reason: null
  seconds: 0.039
  commands:
  - - "/usr/bin/nvcc"
    - "--dryrun"
    - "-rdc=true"
    - "canary.cu"
  output: ""
- id: "tmpdir"
  title: "temporary folder"
  status: "pass"
  required: true
  reason: null
  seconds: 0.0
  commands: []
  output: ""
- id: "host-compiler"
  title: "host compiler accepted"
  status: "pass"
  required: true
  reason: null
  seconds: 0.072
  commands:
  - - "/usr/lib/nvidia-cuda-toolkit/bin/gcc"
    - "-E"
    - "-v"
    - "/tmp/cucanary-f341R1/sources/identify.cpp"
  - - "/usr/bin/gcc-11"
    - "-E"
    - "-P"
    - "-x"
    - "c++"
    - "-D__CUDACC__"
    - "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__"
    - "/usr/include/crt/host_config.h"
  output: ""
- id: "assembler"
  title: "assembler knows this CPU"
  status: "pass"
  required: false
  reason: null
  seconds: 0.089
  commands:
  - - "/usr/bin/g++-11"
    - "-x"
    - "c"
    - "-O3"
    - "-march=native"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/vector_loop.c"
    - "-o"
    - "vector_loop.o"
  output: ""
- id: "cudart"
  title: "link with libcudart"
  status: "pass"
  required: true
  reason: null
  seconds: 0.301
  commands:
  - - "/usr/bin/nvcc"
    - "-nodlink"
    - "/tmp/cucanary-f341R1/sources/runtime.c"
    - "-o"
    - "runtime"
  output: ""
- id: "compile"
  title: "compile and link"
  status: "pass"
  required: true
  reason: null
  seconds: 1.716
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/kernels.cu"
    - "-o"
    - "bare.o"
    - "-DWITH_PEER"
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/peer.ptx"
    - "-o"
    - "peer.o"
  - - "/usr/bin/nvcc"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/main.c"
    - "-o"
    - "main.o"
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-rdc=true"
    - "bare.o"
    - "peer.o"
    - "main.o"
    - "-o"
    - "bare"
  output: ""
- id: "cmath"
  title: "<cmath>"
  status: "pass"
  required: true
  reason: null
  seconds: 3.439
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/kernels.cu"
    - "-o"
    - "full.o"
    - "-DWITH_PEER"
    - "-DWITH_CMATH"
    - "-DWITH_FUNCTIONAL"
    - "-DWITH_FP16"
    - "-DWITH_NESTED_LAUNCH"
    - "-gencode=arch=compute_52,code=lto_52"
  output: ""
- id: "functional"
  title: "<functional>"
  status: "pass"
  required: true
  reason: null
  seconds: 3.439
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/kernels.cu"
    - "-o"
    - "full.o"
    - "-DWITH_PEER"
    - "-DWITH_CMATH"
    - "-DWITH_FUNCTIONAL"
    - "-DWITH_FP16"
    - "-DWITH_NESTED_LAUNCH"
    - "-gencode=arch=compute_52,code=lto_52"
  output: ""
- id: "fp16"
  title: "<cuda_fp16.h>"
  status: "pass"
  required: true
  reason: null
  seconds: 3.439
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/kernels.cu"
    - "-o"
    - "full.o"
    - "-DWITH_PEER"
    - "-DWITH_CMATH"
    - "-DWITH_FUNCTIONAL"
    - "-DWITH_FP16"
    - "-DWITH_NESTED_LAUNCH"
    - "-gencode=arch=compute_52,code=lto_52"
  output: ""
- id: "intrinsics"
  title: "the CPU's intrinsics headers"
  status: "pass"
  required: false
  reason: null
  seconds: 0.939
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=compute_52"
    - "-ptx"
    - "/tmp/cucanary-f341R1/sources/intrinsics.cu"
    - "-o"
    - "intrinsics.ptx"
    - "-D__CUDA_RUNTIME_H__"
  output: ""
- id: "rdc"
  title: "relocatable device code across two files"
  status: "pass"
  required: true
  reason: null
  seconds: 1.716
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/kernels.cu"
    - "-o"
    - "bare.o"
    - "-DWITH_PEER"
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dc"
    - "-Xcompiler=-fPIC"
    - "/tmp/cucanary-f341R1/sources/peer.ptx"
    - "-o"
    - "peer.o"
  - - "/usr/bin/nvcc"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/main.c"
    - "-o"
    - "main.o"
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-rdc=true"
    - "bare.o"
    - "peer.o"
    - "main.o"
    - "-o"
    - "bare"
  output: ""
- id: "cudadevrt"
  title: "device link with libcudadevrt"
  status: "fail"
  required: true
  reason: "nvlink error   : Undefined reference to 'cudaCGGetIntrinsicHandle' in '/tmp/cucanary-f341R1/tmp/tmpxft_000001c3_00000000-6_device_runtime.o'"
  seconds: 0.282
  commands:
  - - "/usr/bin/nvcc"
    - "-rdc=true"
    - "-fatbin"
    - "/tmp/cucanary-f341R1/sources/device_runtime.ptx"
    - "-o"
    - "device_runtime.fatbin"
    - "-dlink"
    - "-gencode=arch=compute_52,code=sm_52"
  output: "nvlink error   : Undefined reference to 'cudaCGGetIntrinsicHandle' in '/tmp/cucanary-f341R1/tmp/tmpxft_000001c3_00000000-6_device_runtime.o'\n"
- id: "dynamic-parallelism"
  title: "dynamic parallelism"
  status: "skip"
  required: true
  reason: "needs \"device link with libcudadevrt\", which failed"
  seconds: 0.0
  commands: []
  output: ""
- id: "shared-library"
  title: "shared library"
  status: "pass"
  required: true
  reason: null
  seconds: 0.14
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-rdc=true"
    - "bare.o"
    - "peer.o"
    - "-shared"
    - "-Xcompiler=-fPIC"
    - "-o"
    - "libcanary.so"
  output: ""
- id: "program-starts"
  title: "the program finds its libraries"
  status: "pass"
  required: false
  reason: null
  seconds: 0.001
  commands:
  - - "/tmp/cucanary-f341R1/build-1/bare"
  output: ""
- id: "architectures"
  title: "the default architecture, sm_52"
  status: "skip"
  required: true
  reason: "needs \"device link with libcudadevrt\", which failed"
  seconds: 0.0
  commands: []
  output: ""
- id: "lto-library"
  title: "nvlink loads libnvvm"
  status: "fail"
  required: false
  reason: "nvlink fatal   : elfLink linker library load error"
  seconds: 0.062
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dlink"
    - "-fatbin"
    - "-dlto"
    - "peer.o"
    - "-o"
    - "lto_library.fatbin"
  output: "nvlink fatal   : elfLink linker library load error\n"
- id: "lto"
  title: "device link-time optimisation"
  status: "skip"
  required: false
  reason: "needs \"nvlink loads libnvvm\", which failed"
  seconds: 0.0
  commands: []
  output: ""
- id: "mpi-c"
  title: "MPI from C"
  status: "pass"
  required: false
  reason: null
  seconds: 0.18
  commands:
  - - "/usr/bin/mpicc"
    - "/tmp/cucanary-f341R1/sources/mpi_ranks.c"
    - "-o"
    - "mpi-c"
  output: ""
- id: "mpi-cxx"
  title: "MPI from C++"
  status: "pass"
  required: false
  reason: null
  seconds: 0.486
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dlink"
    - "-Xcompiler=-fPIC"
    - "-o"
    - "mpi-dlink.o"
    - "bare.o"
    - "peer.o"
    - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
  - - "/usr/bin/mpicxx"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/mpi_main.cpp"
    - "-o"
    - "mpi-main.o"
  - - "/usr/bin/mpicxx"
    - "mpi-main.o"
    - "bare.o"
    - "peer.o"
    - "mpi-dlink.o"
    - "-L/usr/lib/x86_64-linux-gnu/stubs"
    - "-lcudadevrt"
    - "-lcudart_static"
    - "-lrt"
    - "-lpthread"
    - "-ldl"
    - "-o"
    - "mpi-wrapper-link"
  output: ""
- id: "mpi-nvcc"
  title: "MPI with RDC, linked by nvcc"
  status: "pass"
  required: false
  reason: null
  seconds: 0.427
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dlink"
    - "-Xcompiler=-fPIC"
    - "-o"
    - "mpi-dlink.o"
    - "bare.o"
    - "peer.o"
    - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
  - - "/usr/bin/mpicxx"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/mpi_main.cpp"
    - "-o"
    - "mpi-main.o"
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "--no-device-link"
    - "mpi-main.o"
    - "bare.o"
    - "peer.o"
    - "mpi-dlink.o"
    - "-I/usr/lib/x86_64-linux-gnu/openmpi/include"
    - "-I/usr/lib/x86_64-linux-gnu/openmpi/include/openmpi"
    - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
    - "-lmpi_cxx"
    - "-lmpi"
    - "-o"
    - "mpi-nvcc"
  output: ""
- id: "mpi-wrapper-link"
  title: "MPI with RDC, linked by the wrapper"
  status: "pass"
  required: false
  reason: null
  seconds: 0.486
  commands:
  - - "/usr/bin/nvcc"
    - "-gencode=arch=compute_52,code=sm_52"
    - "-dlink"
    - "-Xcompiler=-fPIC"
    - "-o"
    - "mpi-dlink.o"
    - "bare.o"
    - "peer.o"
    - "-L/usr/lib/x86_64-linux-gnu/openmpi/lib"
  - - "/usr/bin/mpicxx"
    - "-c"
    - "/tmp/cucanary-f341R1/sources/mpi_main.cpp"
    - "-o"
    - "mpi-main.o"
  - - "/usr/bin/mpicxx"
    - "mpi-main.o"
    - "bare.o"
    - "peer.o"
    - "mpi-dlink.o"
    - "-L/usr/lib/x86_64-linux-gnu/stubs"
    - "-lcudadevrt"
    - "-lcudart_static"
    - "-lrt"
    - "-lpthread"
    - "-ldl"
    - "-o"
    - "mpi-wrapper-link"
  output: ""
- id: "mpi-run"
  title: "MPI, two ranks"
  status: "pass"
  required: false
  reason: null
  seconds: 0.379
  commands:
  - - "/usr/bin/mpiexec"
    - "--host"
    - "localhost:2"
    - "--oversubscribe"
    - "--bind-to"
    - "none"
    - "--allow-run-as-root"
    - "--mca"
    - "plm"
    - "isolated"
    - "--mca"
    - "ras"
    - "^slurm,tm,lsf,gridengine"
    - "--mca"
    - "oob_tcp_if_include"
    - "lo"
    - "--mca"
    - "orte_default_hostfile"
    - "none"
    - "-n"
    - "2"
    - "/tmp/cucanary-f341R1/build-1/mpi-c"
  output: "canary library: Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4, repo rev: v4.1.4, May 26, 2022\ncanary library: Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4, repo rev: v4.1.4, May 26, 2022\ncanary rank 0 of 2, sum 3\ncanary rank 1 of 2, sum 3\n"
- id: "gpu-kernel"
  title: "run a kernel on the GPU"
  status: "skip"
  required: false
  reason: "no driver here"
  seconds: 0.0
  commands: []
  output: ""
- id: "gpu-dynamic-parallelism"
  title: "run dynamic parallelism on the GPU"
  status: "skip"
  required: false
  reason: "no driver here"
  seconds: 0.0
  commands: []
  output: ""
- id: "mpi-device-buffer"
  title: "MPI, a device buffer between two ranks"
  status: "skip"
  required: false
  reason: "this MPI does not claim CUDA support"
  seconds: 0.0
  commands: []
  output: ""
findings:
- id: "cudadevrt-not-on-nvlink-path"
  severity: "error"
  summary: "nvlink cannot find libcudadevrt.a"
  evidence:
  - "/etc/nvcc.profile:15: LIBRARIES gives only /usr/lib/x86_64-linux-gnu/stubs"
  - "libcudadevrt.a is in /usr/lib/x86_64-linux-gnu (CUDA 11.8, as nvcc)"
  - "seen as: nvlink error   : Undefined reference to 'cudaCGGetIntrinsicHandle' in '$TMP/tmp/tmpxft_000001c3_00000000-6_device_runtime.o'"
  remedy: "fix it for yourself: cucanary fix --nvcc /usr/bin/nvcc\nor for everyone: sudo cucanary fix --apply --nvcc /usr/bin/nvcc\nor by hand: add -L/usr/lib/x86_64-linux-gnu to LIBRARIES there, or to each link"
  fixable: true
- id: "device-lto-broken"
  severity: "warning"
  summary: "nvlink cannot load libnvvm, so links with -dlto fail"
  evidence:
  - "/etc/nvcc.profile:9: NVVMIR_LIBRARY_DIR makes it look in /usr/lib/nvidia-cuda-toolkit/lib64"
  - "the library is /usr/lib/x86_64-linux-gnu/libnvvm.so"
  - "seen as: nvlink fatal   : elfLink linker library load error"
  remedy: "fix it for yourself: cucanary fix --nvcc /usr/bin/nvcc\nor for everyone: sudo cucanary fix --apply --nvcc /usr/bin/nvcc\nor by hand: link it there as libnvvm.so, or build without -dlto"
  fixable: true
critical_path:
- step: "compile one kernel"
  from: 3.496
  to: 4.849
- step: "link one kernel"
  from: 4.849
  to: 4.964
- step: "compile and link"
  from: 4.964
  to: 4.964
- step: "relocatable device code across two files"
  from: 4.964
  to: 4.964
- step: "device link for MPI"
  from: 4.964
  to: 5.078
- step: "MPI with RDC, linked by the wrapper"
  from: 5.078
  to: 5.371
- step: "MPI from C++"
  from: 5.371
  to: 5.371
seconds: 5.393
