# What else a log may show, anywhere, that tells apart the causes of one message. A clue is no failure by itself.

cuda-home-list: |
  CUDA_(HOME|PATH|ROOT) ?= ?'?[^\s':;$]*:(/|'|\s|$)
  (?-i:(-I|-L|-isystem|'):/)(?=[^\s:]*cuda)
  (?-i:-[IL])(?=\S*cuda)/[^\s:]*:/(usr/|opt/|home/|include|lib|app)
nvcc-forced-include: |
  (<command-line>(:\d+)*|cc1(plus)?|<built-in>(:\d+)*): {error} '?cuda_runtime\.h
old-nvcc: |
  Cuda compilation tools, release [6-9]\.
  /cuda-(6\.5|7\.0|7\.5|8\.0|9\.0|9\.1|9\.2)/bin/nvcc
  CUDA compiler identification is NVIDIA [6-9]\.
no-gpu-seen: |
  No CUDA runtime is found
  _get_cuda_arch_flags
  Cannot find valid GPU for
nvcc-ran: |
  nvcc (fatal|error|warning):
  #\$ _HERE_=
  CUDA compiler identification is NVIDIA
  Cuda compiler for the host machine
nvcc-used: |
  \bnvcc\b|Building (CUDA|NVCC) |\.cu\.o\b
nvcc-said-missing: |
  \bnvcc (was |is )?not found\b
cuda-home-used: |
  (cuda_dir|cuda_home|cuda_path) ?(\+|,) ?'/?(bin|include|lib)
cmake-target-missing: |
  but the target was not found
gpu-query-failed: |
  nvidia-smi: ({no-such-command}|{no-such-file})
  NVIDIA-SMI has failed
standard-flag-ignored: |
  flag is not supported with the configured host compiler
separate-compilation-asked: |
  requires separate compilation mode
unsupported-compiler-allowed: |
  \s--?allow-unsupported-compiler(?!')

tegra-target: |
  (sm_53|sm_62|sm_72|sm_87)\b
other-target: |
  (code=|arch=|arch |target: )\[?sm_(?!53|62|72|87)\d
other-target-fails: |
  \(target: sm_(?!53|62|72|87)\d+\w?\)
device-mpi-bindings:
  message: undefined-in-device-link
  subject: "{mpi-binding}"
basic-runtime-undefined:
  message: undefined-in-host-link
  subject: "{basic-runtime-call}"
mpi-call-undefined:
  message: undefined-in-host-link
  subject: "{mpi-call}"
basic-mpi-undefined:
  message: undefined-in-host-link
  subject: (?i)p?mpi_(init|finalize|comm_rank|comm_size|barrier|bcast|allreduce|wtime)_*
cudart-not-found:
  message: library-missing
  subject: cudart(_static)?

two-mpis-linked: |
  libmpi\w*\.so\.\d+, needed by \S+ may conflict with libmpi
conda-linker: |
  compiler_compat/ld:
  -conda[\w-]*(-linux-gnu/bin/ld:|-linux-gnu-ld:)
gcc-offload: |
  nvptx-as|mkoffload|-foffload
clang-cuda: |
  --cuda-gpu-arch|--offload-arch|-fopenmp-targets|ptxas command failed
nvc-compiler: |
  --diag_suppress <warning-name>
  (?-i:nvc(\+\+)?-(Error|Warning|Fatal)-|NVC\+\+-[A-Z]-|PGC-[A-Z]-|NVC\+\+/)
  (?-i:\bCC=\S*(nvc|pgcc)\b)
  \bnvc(\+\+)? \S+ (\S+ )?target on 
  /compilers/bin/(nvc|nvc\+\+|pgcc)\s
  (?-i:C(XX)? compiler identification is (NVHPC|PGI))
  checking for gcc\.\.\. \S*(nvc|pgcc)$

pip-isolated: |
  Getting requirements to build (wheel|editable)
  Installing build dependencies
  pip-build-env-|/builds-v\d+/|--no-build-isolation'
  build_meta|get_requires_for_build|Preparing metadata \(|setup\.py egg_info

several-ranks-asked: |
  (mpirun|mpiexec|srun)\S* (\S+ ){0,8}?(-np?|--np|--ntasks)[ =]?([2-9]|1\d)
later-rank-seen: |
  (rank|process(or)?|task):? #?[1-9]\d*,? (out of|of) \d
mpi-in-backtrace: |
  (libmpi\w*|libopen-pal|libuc[pt]\w*|mca_\w+)\.so[\d.]*\(
  ^libmpi\w*\.so\S* [0-9A-F]{16} 
  (?-i:\s(MPI_[A-Z]|PMPI_|MPIDI_|MPIR_|ompi_|opal_|ucp_|uct_|mxm_proto)\w+ ?\(\))
backtrace: |
  Image PC Routine Line|Failing at address|Backtrace for this error|received signal SIG|^Stack trace|==== backtrace
protected-page: |
  Invalid permissions
device-code-in-backtrace: |
  /libcuda(rt)?\.so\S*\(
one-rank-asked: |
  (mpirun|mpiexec|srun)\S* (\S+ ){0,8}?(-np?|--np|--ntasks)[ =]?1\b
dependency-not-found: |
  , needed by \S+, not found \(try using
libcuda-needed: |
  libcuda\.so\.1, needed by
compiler-ran: |
  nvcc |Building CUDA|Building CXX|ninja: |cc1plus|running build_ext|\.o\] Error 137
clang-outdated: |
  CUDA version (\S+ )?is newer than the latest
driver-compiles: |
  cuModuleLoad|cuLinkAdd|CUDA_ERROR_|Link error log|JIT session|LinkerError|error log buffer
cuda-identification-failed: |
  Compiling the CUDA compiler identification source file
copy-in-backtrace: |
  __mem(cpy|move)_(avx|sse|evex|ssse3|power|erms|generic|aarch64)
  opal_convertor_(un)?pack|uct_\w+_am_short|ucp_dt_pack|MPIR_Localcopy|MPIR_Typerep_(copy|pack)
gpu-program: |
  (?-i:\b(CUDA|GPU|cupy|gpu|cuda)\b)
  \.cuh?:\d+$
template-instantiated: |
  required from here|in instantiation of|during instantiation of
cxx-runtime-undefined:
  message: undefined-in-host-link
  subject: "{cxx-runtime}"
device-code-quoted: |
  \w<<<
  ^(\d+ \| )?(extern 'C' |static |inline )*__(global|device|host)__ 
mpi-call-quoted: |
  ^(\d+ \| )?(if ?\(.*\) ?)?call mpi_\w+ ?\(
tensor-cores-quoted: |
  \b(nvcuda|wmma)(::|;)
cccl-base-quoted: |
  ^\d+ \| .*\b(struct|class|public)\b.*[ :](?<!\w::)(thrust|cub|cuda)::[\w:]+ ?<
cloning: |
  Cloning into '|Could not read from remote repository
gpu-asserted: |
  ^assert torch\.cuda\.is_available
fabric-failed: |
  PSM error handler|can't open hfi unit|psm2?_ep_open failed
# GCC 14 has this variable template in every standard, and nvcc reads it only from C++14 on.
read-as-cxx-11: |
  '__is_nothrow_new_constructible' is not a function or static data member

# The kind of machine, which chooses among remedies.
cuda-release: |
  /cuda-\d+\.\d|Cuda compilation tools, release \d|CUDA compiler identification is NVIDIA \d|Found CUDA(Toolkit)?: .*\(found [a-z ]*version '\d
cuda-13: |
  /cuda-13\b|/nvidia/cu13/|Cuda compilation tools, release 13|CUDA compiler identification is NVIDIA 13
cuda-with-nvtx-2: |
  /cuda-(9|10|11|12\.[0-8])\b|(Cuda compilation tools, release|CUDA compiler identification is NVIDIA) (9|10|11|12\.[0-8])\b
conda: |
  /(ana|mini|\.)?conda[23]?/|/(miniforge3?|mambaforge|micromamba|\.pixi)/|-conda-linux-gnu
wheel-toolkit: |
  /nvidia/(cu13|cuda_nvcc|cuda_runtime)/
debian-nvcc: |
  (^| )/usr/bin/nvcc\b|/usr/lib/nvidia-cuda-toolkit
hpc-sdk: |
  /hpc_sdk/|/nvhpc[/-]
cray: |
  /opt/cray/|PrgEnv-|MPIDI_CRAY
python-build: |
  running build_ext|/site-packages/|/dist-packages/|Building wheel for
torch-build: |
  /torch/(include|utils)/|TORCH_CUDA_ARCH_LIST|-DTORCH_EXTENSION_NAME
cmake-build: |
  CMakeFiles/|CMake (Error|Warning)|Building (CUDA|CXX) object|compiler identification is
make-build: |
  make(\[\d+\])?: \*\*\*
pip-own-environment: |
  pip-build-env-|/builds-v\d+/
cuda-include-given: |
  (?-i:(-I|-isystem) ?)/\S*/cuda/include/?\s
  (?-i:(-I|-isystem) ?)/\S*/cuda-[\d.]+/inc
psm3: |
  \bPSM3\b
not-open-mpi: |
  MPI startup\(\):|(?-i:MPIDI_|MPID_Init|MPIR_Init)
image-build: |
  did not complete successfully: |returned a non-zero code:
docker-step: |
  (process|The command) '/bin/(ba)?sh -c .*(did not complete successfully|returned a non-zero code)

# What a build system's tests found.
toolkit-found-in-part: |
  Could NOT find CUDA(Toolkit)? \(missing: CUDA(_CUDART|(Toolkit)?_INCLUDE)
library-variable-unset: |
  CUDA_{cuda-library}\w*_LIBRARY( \(ADVANCED\)|-NOTFOUND)
program-aborted: |
  application called MPI_Abort|MPI_ABORT was invoked|BAD TERMINATION OF ONE OF YOUR
