# Remedies for a cause that was seen in a log, by its id. The first entry that fits is given, or else the rule's own.
#
# An entry is a text, or a map whose `say` is the text and whose other keys are demands:
#   when, unless   a clue that must, or must not, show
#   subject, line  expressions that the message's subject, and the message, must match. With `in`, `line` reads that clue's line
#   before, until, since  a blank with a release: the toolkit is known to be earlier, no later, or no earlier
# An entry is also passed over when a blank cannot be filled:
#   {subject}, {it}             the first group of `subject`, and of `line`
#   {first}, {last}, {changed}, {before-change}  the releases of the name or the architecture. Of several names,
#                               {last} is the lowest
#   {release}                   the toolkit's, from the log or else from the machine
#   {stubs}                     the folder of its libcuda.so, on the machine
#   {libraries}                 those that the messages name, as --require takes them
#   {variables}                 CMake's variables that the messages name
#   {get-libraries}, {get-package BLANK}, {get-toolkit BLANK}, {get-g++ BLANK}  lines that install those, or what a blank holds
#   {NAME}                      the first entry that fits, of the list NAME
# A log cannot show that `cucanary fix` has a cure, so none is advised here. --confirm does where there is one.

nvcc-not-found:
  - when: cray
    say: Run `module load cudatoolkit`, and build again.
  - when: image-build
    say: Build FROM a -devel image, such as nvidia/cuda:12.6.3-devel-ubuntu22.04. The -runtime and -base images have no nvcc.
  - "If `ls /usr/local/cuda*/bin/nvcc /opt/cuda/bin/nvcc` or `module avail cuda` shows a toolkit, load it, or run `export CUDA_HOME=THAT; export PATH=$CUDA_HOME/bin:$PATH CUDACXX=$CUDA_HOME/bin/nvcc`.\nA makefile may read a variable of its own, such as CUDA_PATH: `cucanary --source .` names it.\nIf there is none: {get-toolkit}"
conda-pin: [" cuda-version={release}", ""]
use-toolkit: ["`export CUDA_HOME=THAT; export PATH=$CUDA_HOME/bin:$PATH`"]

library-missing:
  - subject: (helper_\w+\.h)
    say: "{subject} is in NVIDIA's cuda-samples. Fetch them, and run `export CPATH=/path/to/cuda-samples/Common:$CPATH`."
  - subject: ((?:NvInfer|NvOnnx|nvinfer|nvonnx|nvparsers)[\w.]*)
    say: "{subject} is TensorRT's. Run `sudo apt install tensorrt-dev` with NVIDIA's repository, or put its folders on CPATH and LIBRARY_PATH."
  - subject: ((?:nvshmem|nvcuvid|nvEncode|nvidia-encode|nvcomp|optix)[\w.]*)
    say: "Install NVIDIA's SDK that has {subject}, and run `export CPATH=SDK/include:$CPATH LIBRARY_PATH=SDK/lib:$LIBRARY_PATH`."
  - when: cmake-target-missing
    say: "Put `find_package(CUDAToolkit REQUIRED)` before the target, and configure with -DCUDAToolkit_ROOT=$CUDA_HOME.\nIf the library is absent, {install-library}"
  - when: hpc-sdk
    subject: cu(?:blas|fft|rand|solver|sparse)
    say: "The HPC SDK keeps it apart: run `export CPATH=$NVHPC_ROOT/math_libs/include:$CPATH LIBRARY_PATH=$NVHPC_ROOT/math_libs/lib64:$LIBRARY_PATH`."
  - line: undefined reference to .(cublasLt|cublas|cufft|curand|cusolver|cusparse|cudnn|nvrtc|nccl|nvjpeg|cupti)
    say: Add -l{it} after the objects.
  - line: undefined reference to .(nvml)
    say: Add -L$CUDA_HOME/lib64/stubs -lnvidia-ml after the objects. In CMake, link CUDA::{it}.
  - subject: ^nvidia-ml$
    say: "-lnvidia-ml is NVML. If `find $CUDA_HOME/ -name libnvidia-ml.so` finds its stub, put that folder on LIBRARY_PATH.\nIf not, {install-library}"
  - when: cmake-build
    say: "If it is installed, add its folder to CMAKE_PREFIX_PATH, and delete CMakeCache.txt.\nIf not, {install-library}{also-unset}"
  - "To get it, {install-library}\nIf it is installed, put its include folder on CPATH and its lib folder on LIBRARY_PATH."
also-unset: ["\nCMake also left these unset: {variables}. Give each that the build needs as -DNAME=PATH.", ""]
install-library:
  - "run: {get-libraries}"
  - "run `cucanary --require {libraries}` on that machine: the log does not show its release of CUDA, and this prints the line that installs it."
  - install its development package for your release of CUDA.
crt-headers-missing:
  - {when: conda, say: "Run `conda install -c conda-forge cuda-crt{conda-pin}`."}
  - "Reinstall the toolkit's cuda-crt package, or take a whole toolkit: {get-toolkit release}"
cccl-headers-missing:
  - {when: cuda-13, say: "Run `export CPATH=$CUDA_HOME/include/cccl:$CPATH`. If that folder is absent, {install-library}"}
  - {since: cccl-apart, say: "Run `export CPATH=$CUDA_HOME/include/cccl:$CPATH`. If that folder is absent, {install-library}"}
  - {before: cccl-apart, say: "To get them, {install-library}"}
  - "With CUDA 13, run `export CPATH=$CUDA_HOME/include/cccl:$CPATH`. If they are not installed, {install-library}"
cccl-apart: ["13.0"]
cuda-headers-not-found:
  - in: cuda-include-given
    line: (?:-I|-isystem) ?(/(?:[\w.+-]+/)*cuda[-\d.]*/include)
    say: "The build names {it}. If `ls {it}/{subject}` fails, find the header with `find /usr /opt -name {subject}`, and point CUDA_HOME at the toolkit that has it, or put its folder on CPATH.\nIf it is there, the failing command lacks that -I: run `export CPATH={it}:$CPATH`."
  - {when: conda, say: "Run `conda install -c conda-forge cuda-cudart-dev{conda-pin}`, and `export CPATH=$CONDA_PREFIX/targets/x86_64-linux/include:$CPATH` (sbsa-linux on Arm)."}
  - Run `export CPATH=$CUDA_HOME/include:$CPATH`, with CUDA_HOME at a full toolkit. In CMake, link the target to CUDA::cudart.
cudart-lib-dir-wrong:
  - {when: conda, say: "Run `export LIBRARY_PATH=$CONDA_PREFIX/lib:$LIBRARY_PATH`. If libcudart is not there, run `conda install -c conda-forge cuda-cudart-dev cuda-cudart-static{conda-pin}`."}
  - Run `export LIBRARY_PATH=$CUDA_HOME/lib64:$CUDA_HOME/lib:$LIBRARY_PATH`, with CUDA_HOME at the toolkit.
libcuda-not-found-at-link:
  - Run `export LIBRARY_PATH={stubs}:$LIBRARY_PATH`. Keep that folder off LD_LIBRARY_PATH and out of any rpath.
  - when: wheel-toolkit
    say: "The wheels have no stub. Where there is a driver, link it as -l:libcuda.so.1. Elsewhere take the stub from `conda install -c conda-forge cuda-driver-dev`."
  - {when: conda, say: "Run `conda install -c conda-forge cuda-driver-dev{conda-pin}`, and `export LIBRARY_PATH=$CONDA_PREFIX/lib/stubs:$LIBRARY_PATH`."}
  - Run `export LIBRARY_PATH=$CUDA_HOME/lib64/stubs:$LIBRARY_PATH`. Keep that folder off LD_LIBRARY_PATH and out of any rpath.
cudadevrt-not-on-nvlink-path:
  - {when: debian-nvcc, say: "Add -L/usr/lib/x86_64-linux-gnu to the device link, as with `export NVCC_APPEND_FLAGS=-L/usr/lib/x86_64-linux-gnu`."}
  - Find the archive with `find $CUDA_HOME/ /usr/lib -name libcudadevrt.a`, and run `export NVCC_APPEND_FLAGS=-L/its/folder`.
device-lto-broken:
  - Build without -dlto, or install the toolkit's NVVM package (cuda-nvvm; libnvvm4 on Debian).
profile-missing:
  - Run the real nvcc and not a link or a copy, with `export PATH=$(dirname $(realpath $(which nvcc))):$PATH`. If there is no nvcc.profile in that folder, reinstall the cuda-nvcc package.
toolkit-tool-missing:
  - {when: conda, say: "Run `conda install --force-reinstall -c conda-forge cuda-nvcc-tools cuda-nvvm-tools{conda-pin}`."}
  - Run the real nvcc and not a link, with `export PATH=$(dirname $(realpath $(which nvcc))):$PATH`. If the tool is absent, reinstall the cuda-nvcc and cuda-nvvm packages.
host-gcc-too-new:
  - line: later than (\d+)
    say: "If `ls /usr/bin/g++-*` or `module avail gcc` shows a g++ of version {it} or older, run `export CXX=THAT CUDAHOSTCXX=THAT NVCC_PREPEND_FLAGS=\"-ccbin THAT\"`, and configure afresh.\nIf not: {get-g++ it}"
  - Run `cucanary matrix` to see which GCC works, name it in CXX, CUDAHOSTCXX and -ccbin, and configure afresh. Or use a newer toolkit.
host-clang-too-new:
  - Run `export CUDAHOSTCXX=g++ NVCC_PREPEND_FLAGS='-ccbin g++'` and configure afresh, or name an older clang in the same way.
arch-too-new:
  - {since: first, say: "CUDA {release} knows {subject}, so an older tool or toolkit took part. {which-toolkit}"}
  - "Use CUDA {first} or later, the first that knows {subject}: {use-toolkit}.\nOr build for the newest architecture in `nvcc --list-gpu-arch`, with PTX, {arch-setting}."
which-toolkit:
  - {when: cmake-build, say: "Compare `which -a nvcc ptxas` with `grep CUDA CMakeCache.txt`, and configure afresh."}
  - "`which -a nvcc ptxas` and `cucanary --source .` show which."
arch-removed:
  - {until: last, say: "CUDA {release} builds for {subject}, so a newer toolkit took part. {which-toolkit}"}
  - "Take {subject} off the build's list, {arch-setting}.\nFor that GPU, use CUDA {last} or older: {get-toolkit last}"
arch-setting:
  - {when: torch-build, say: "as in `export TORCH_CUDA_ARCH_LIST='7.5+PTX'`"}
  - {when: cmake-build, say: "as in `cmake -DCMAKE_CUDA_ARCHITECTURES=75`, or in the project's own option if it has one (`cmake -L | grep -i arch`)"}
  - {when: make-build, say: "in the makefile's own variable, which `grep -rnE 'sm_|compute_|-arch' --include='*[mM]ake*' --include='*.mk' .` leads to"}
  - {when: python-build, say: "as in `export TORCH_CUDA_ARCH_LIST='7.5+PTX'` for a PyTorch extension"}
  - as in `nvcc -arch=sm_75`
cuda-api-removed:
  - subject: nvToolsExt
    say: NVTX 2 is gone from CUDA 12.9 on. Include <nvtx3/nvToolsExt.h>, and drop -lnvToolsExt (in CMake, link CUDA::nvtx3). With an older toolkit, install cuda-nvtx.
  - {before: first, say: "CUDA {release} does not have {subject} yet. Build with CUDA {first} to {last}: {get-toolkit last}"}
  - subject: cudaDeviceProp\.(clockRate|memoryClockRate|computeMode|kernelExecTimeoutEnabled)
    say: "Update the project (cudaDeviceGetAttribute gives {subject}), or build with CUDA {last} or older: {get-toolkit last}"
  - {until: last, say: "CUDA {release} still has {subject}, so the build took the headers of another toolkit. {which-toolkit}"}
  - {until: last, say: "CUDA {release} still accepts this, so the build took another toolkit. {which-toolkit}"}
  - "Update the project, or build with CUDA {last} or older: {get-toolkit last}"
  - since: changed
    say: "The code was written for a release before CUDA {changed}, and this is {release}. Update the project, or use {before-change}: {get-toolkit before-change}"
  - before: changed
    say: "This is CUDA {release}, and the code was written for {changed} or later, or the build took a newer toolkit's headers (`nvcc -M FILE` lists them).\nFor the first: {get-toolkit changed}"
  - "CUDA {changed} changed this call, and `nvcc --version` tells which side you are on. From {changed} on, update the project, or use CUDA {before-change}. Before it, use {changed} or later."
  - line: function '(?:\w+ )?(cudnn|nccl|cutensor)
    say: "Install the release of {it} that the project names, which may be newer or older than yours. `grep -rh 'define.*_MAJOR' $CUDA_HOME/include/{it}*.h /usr/include/{it}*.h` shows yours."
cuda-name-undeclared:
  - line: expected template-name
    say: "Include the base class's header. If `grep -rlw NAME $CUDA_HOME/include` finds none, update the project, or use the major release of CUDA before this one."
  - line: (?:namespace|member of) '(thrust|cub|cuda)[:']
    say: "Include the header of {it} that declares the name, which `grep -rlw NAME $CUDA_HOME/include` finds. If there is none, check the spelling, and which release of CUDA the project names."
cuda-header-refused:
  - "`nvcc -M FILE` tells the causes apart. If it lists headers of two toolkits, or the project's own copy of CUB or Thrust, remove one from the include path.\nIf not, compile the file with nvcc, and include CUDA's headers first. Where that fails too, the project was written for another major release of CUDA: use the one that it names."
toolkit-too-old:
  - line: required is at least '(\d[\d.]*)
    say: Point CMake at CUDA {it} or later with -DCUDAToolkit_ROOT=THAT -DCUDA_TOOLKIT_ROOT_DIR=THAT, put its bin folder first on PATH, and delete CMakeCache.txt.
  - {since: first, say: "CUDA {release} has {subject}, so its header is not included, or the build took an older toolkit's. {which-toolkit}"}
  - "Build with CUDA {first} or later: {use-toolkit}, and configure afresh."
torch-cuda-mismatch:
  - when: pip-own-environment
    say: "pip fetched a PyTorch of its own for this build. Run it again with `--no-build-isolation`, so that it takes yours.\nIf `python -c 'import torch; print(torch.version.cuda)'` and `nvcc --version` differ too, point CUDA_HOME at a toolkit of PyTorch's version."
  - line: PyTorch \((\d+\.\d+)\)
    say: Install a toolkit of CUDA {it} (`conda install -c conda-forge cuda-toolkit={it}`, or NVIDIA's installer), and point CUDA_HOME at it. Or install the PyTorch that was built for your toolkit.
ptx-newer-than-driver:
  - line: INVALID_PTX|InvalidPtx|PTX JIT compilation failed
    say: "If `nvidia-smi` shows a lower CUDA version than `nvcc --version`, build machine code for this GPU (code=sm_NN), update the driver, or use an older toolkit.\nIf not, try another GPU or node. Where it passes there, this GPU needs its administrator; where it fails too, the PTX is faulty."
missing-rdc:
  - subject: ^(malloc|free|vprintf|__assertfail)$
    say: "CUDA itself supplies {subject} to device code, but only under the usual calling convention. Remove -abi=no from the flags, or use the old toolkit that the project was written for."
runtime-lib-not-found:
  - subject: (lib(?:cuda|nvidia-ml)\.so[.\d]*)
    say: "{subject} comes with the driver. Run on a node with a GPU, or start the container with `docker run --gpus all` or `apptainer exec --nv`."
  - when: python-build
    subject: libcudart\.so\.(1[12])
    say: Run `pip install nvidia-cuda-runtime-cu{subject}` and put its lib folder on LD_LIBRARY_PATH, or install the build of the package that suits your CUDA.
  - subject: libcudart\.so\.(\d+)
    say: It needs the runtime of CUDA {subject}. Run `export LD_LIBRARY_PATH=$CUDA_HOME/lib64:$LD_LIBRARY_PATH`, with CUDA_HOME at that release.
  - Find it with `find /usr/local /opt $CONDA_PREFIX -name '{subject}'`, and run `export LD_LIBRARY_PATH=/its/folder:$LD_LIBRARY_PATH`. If only another version is there, install this one or rebuild.
libstdcxx-too-old-at-run:
  - {when: conda, say: "Run `conda install -c conda-forge libstdcxx-ng`, and `export LD_LIBRARY_PATH=$CONDA_PREFIX/lib:$LD_LIBRARY_PATH`."}
  - Run `export LD_LIBRARY_PATH=$(dirname $(g++ -print-file-name=libstdc++.so.6)):$LD_LIBRARY_PATH`, with the g++ that built the program.
mpi-header-not-found:
  - {when: cray, say: "Build with Cray's wrappers: `export CC=cc CXX=CC FC=ftn MPICC=cc`."}
  - "If `mpicc -show` works, run `export CC=mpicc CXX=mpicxx`, or give nvcc -ccbin mpicxx.\nIf not, run {install-mpi}."
install-mpi:
  - {when: conda, say: "`conda install -c conda-forge openmpi`"}
  - "`sudo apt install libopenmpi-dev`, or `sudo dnf install openmpi-devel; module load mpi`"
mpi-name-undeclared:
  - {subject: '^MPI_Type_(struct|hvector|hindexed)$', say: "Call MPI_Type_create_{subject} instead, or build with MPICH, which keeps the old name."}
  - {subject: '^MPI_(?:Init|Finalize|Comm|COMM_WORLD|Comm_rank|Comm_size|Status|Request|Datatype)$', say: "Include <mpi.h> in that file, or switch on the project's MPI option, which does."}
mpi-not-cuda-aware:
  - {when: cray, say: "Run `module load craype-accel-nvidia80` (or your GPU's), link again, and run with `export MPICH_GPU_SUPPORT_ENABLED=1`."}
nvcc-usage:
  - {line: '--(?:expt-)?(extended-lambda|relaxed-constexpr)', say: "Run `export NVCC_APPEND_FLAGS=--expt-{it}`, and build again."}
host-flag-refused:
  - line: (?:option|argument:) '(-(?:Xcompiler|Xptxas|Xcudafe|gencode|arch|ccbin|rdc|dc|lineinfo|-expt-[a-z-]+|-use_fast_math))
    say: "{it} is a flag of nvcc's, and another compiler was given it. Give it only to CUDA files: `env | grep -e {it}` and `grep -rn -e {it} .` show where it comes from."
  - {line: 'target specific option mismatch', say: "Run `export CFLAGS=-march=native CXXFLAGS=-march=native`, and configure afresh. If this processor lacks the instruction, switch off the project's SIMD option."}
mpi-launch-setting:
  - {line: plm_rsh_agent, say: "Install ssh. For ranks on this node alone, `export OMPI_MCA_plm_rsh_agent=false` will do."}
  - {line: 'No network interfaces', say: "For ranks on this node alone, run `export OMPI_MCA_oob_tcp_if_include=lo`."}
mpi-transport-failed:
  - "{rule-out-fabric}\nCheck `ulimit -l` and `df /dev/shm` too. If the same job passes on other nodes, avoid these, and tell the administrators."
rule-out-fabric:
  - {when: psm3, say: "PSM3 cannot use this network. For ranks on one node run `export PSM3_DEVICES=self,shm`, and across nodes `export FI_PROVIDER=tcp`."}
  - {line: '(?i)nccl', say: "To rule the fabric out, run with `NCCL_IB_DISABLE=1`. `NCCL_DEBUG=INFO` shows the interface that was chosen."}
  - {when: not-open-mpi, say: "To rule the fabric out, run with `FI_PROVIDER=tcp` or `UCX_TLS=tcp,self`; with Intel MPI before 2019, `I_MPI_FABRICS=shm:tcp`."}
  - "See what is set with `env | grep -E '^(UCX|FI|OMPI_MCA)_'`. To rule the fabric out, run with `OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp`, `UCX_TLS=tcp,self` or `FI_PROVIDER=tcp`."
mpi-call-failed:
  - line: Invalid rank|MPI_ERR_RANK
    say: "Either the program computes a wrong rank, or each process started alone as rank 0 of 1. `cucanary --require mpi` starts two, and tells which.\nIf they are alone, use the launcher that belongs to the program's MPI, or another build of that MPI."
module-not-found:
  - "If `module spider {subject}` or `module avail {subject}` lists it, load what that says.\nIf not, it was withdrawn: take it out of the script or the settings file that `grep -rn {subject} .` finds."
mpi-component-missing:
  - {line: 'Framework: (psec) Component: munge', say: "Run `export PMIX_MCA_{it}=native`, or use an MPI that was built against Slurm's own PMIx."}
  - {line: 'Framework: (\w+)', say: "See what asks for it with `env | grep _MCA_{it}`, and unset that. `ompi_info | grep {it}` lists the components that there are."}
compiler-out-of-memory:
  - {when: python-build, say: "Run `export MAX_JOBS=2 NVCC_THREADS=1`, and name only your GPU in TORCH_CUDA_ARCH_LIST."}
build-compiler-not-found:
  - line: (?i)\b(?:C|C\+\+|CXX) compiler|CMAKE_(?:C|CXX)_COMPILER could
    say: "If `which gcc g++` finds both, set CC and CXX to them. If not, install them (as root: `apt install build-essential`, or `dnf install gcc-c++`), or run: {get-g++}"
not-toolchain:
  - line: (?:file provided by '|Could NOT find )([\w+-]+)
    say: "If {it} is installed, add its folder to CMAKE_PREFIX_PATH.\nIf not, run: {get-package it}"
  - line: (?:file provided by '|Could NOT find )([\w+-]+)
    say: "If {it} is installed, add its folder to CMAKE_PREFIX_PATH. If not, install its development package, which `apt-cache search {it}` or `conda search -c conda-forge '*{it}*'` names."
  - line: (?i)No such file|not found|cannot find
    say: "{subject} is a third party's, and was not found. To get it, run: {get-package subject}"
  - line: (?:Dependency|[Pp]ackage) '([\w.+-]+)'.* (?:not )?found
    say: "If {it} is installed, add the folder of its .pc file to PKG_CONFIG_PATH. If not, install its development package, which `apt-cache search {it}` or `conda search -c conda-forge '*{it}*'` names."
unrecognised:
  - line: CMakeCUDACompilerId
    say: "CMake's test file is sound, so nvcc and the host compiler do not fit. Most often that is too new: `cucanary` names one that works. Set CUDAHOSTCXX to an older g++, and delete the build folder."
  - line: (?i)\b(?:sm_?\d+|capability \d[\d.]*) or (?:higher|later|newer|above)
    say: "Compare that with `nvidia-smi --query-gpu=compute_cap --format=csv`. If the GPU is lower, it is too old for this program.\nIf it is not, the toolkit may be too old to know it: use one whose `nvcc --list-gpu-arch` has it."
  - line: ^CMake Error
    say: "Configure in a new folder, since CMake keeps what it found earlier. If that passes, delete the old one.\nIf not, start from the first error. `cucanary` on that machine rules the toolchain in or out."
