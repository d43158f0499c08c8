schema: 1
version: "0.1.0"
command: "probe"
host: "released"
verdict: "pass"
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
canaries: []
findings: []
critical_path:
- step: "tool versions"
  from: 0.116
  to: 0.118
- step: "tool versions"
  from: 0.118
  to: 0.118
seconds: 0.119
