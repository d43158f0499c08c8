# Pieces of patterns, used as {name}. Each line is an alternative. An accented letter is written \S{1,3}, so that it
# matches in any encoding.

start: (?<![^\s'])
symbol: |
  ' ?(?<it>[^'@]{1,500}?)(@[^']*| )?'
  '(?<it>[^'@]{200})
  [^\w\s']{0,9}(?<it>[a-z_$][\w$]*(::[\w~]+)*(\(.*\))?)
file: |
  '? ?(?<it>[^\s':]+) ?'?
library: |
  '?(-l ?)?(?<it>[^\s:']+|:[^\s:']+)'?
no-such-file: |
  No such file
  Datei oder Verzeichnis nicht gefunden
  Aucun fichier ou
  No existe el (fichero|archivo)
  File o directory non esistente
  Arquivo ou diret\S{1,3}rio (inexistente|n\S{1,3}o encontrado)
  没有那个文件或目录
  沒有此一檔案或目錄
  そのようなファイルやディレクトリはありません
  그런 파일이나 디렉터리가 없습니다
  Нет такого файла или каталога
no-such-command: |
  command not found
  not found(?! \()
  (Befehl|Kommando) nicht gefunden
  commande introuvable
  (orden|comando) no encontrad
  no se encontr\S{1,3} la orden
  comando non trovato
  comando n\S{1,3}o encontrado
  未找到命令
  命令未找到
  指令找不到
  コマンドが見つかりません
  명령(어를|을) 찾을 수 없
  (к|К)оманда не найдена
denied: |
  Permission denied
  Keine Berechtigung
  Permission non accord
  Permiso denegado
  Permesso negato
  Permiss\S{1,3}o negada
  权限不够
  拒絕不符權限的操作
  許可がありません
  허가 거부
  Отказано в доступе
disk-full: |
  No space left on device
  Disk quota exceeded
  kein Speicherplatz mehr
  Aucun espace disponible
  No queda espacio en
  设备上没有空间
  デバイスに空き領域がありません
  не осталось свободного места
error: |
  (fatal |catastrophic |internal )?error:(?!:)
  (catastrophic )?error #[\w-]+:
  (schwerwiegender )?Fehler:
  erreur( fatale)?:
  error fatal:
  errore( fatale)?:
  erro( fatal)?:
  (致命|嚴重)?(错误|錯誤):
  (致命的)?エラー:
  (фатальная )?ошибка:
line-word: (line|Zeile|ligne|l\S{1,3}nea|riga|linha|行|列|줄|строка)
# What stands before the name of a program that could not be started.
starter: |
  (sh|make(\[\d+\])?|env|sudo|xargs|exec|execvp|nohup|time|ccache|execve\(\)): ({line-word} ?\d+: |\d+( ?行)?: |第 ?\d+ ?行: )?
  \S: ({line-word} ?\d+|\d+( ?行)?|第 ?\d+ ?行): 

cuda-error-code: |
  (cuda ?(runtime )?(error|failure)|cudaError_t|cudaGetDeviceCount returned)( code| no\.)?[:=( ]{1,3}

# Files.
system-file: |
  .*/usr/include/([^/]+|([\w-]+-linux-\w+|sys|linux|asm|thrust|cub|cuda|nv)/.*)
  (.*/)?(include/c\+\+|lib(64)?/(gcc|clang)|bits|crt)/.*
  {toolkit-file}
  .*(tmpxft_.*|\.stub\.c|link\.stub|<[\w-]+>)
toolkit-file: |
  .*[/-](cuda|CUDA|cudatoolkit|cuda_[a-z]+|nvidia/\w+)([-/]?\d[^/]*)?/+(bin/\.\./+)?include/.*
  .*/targets/[\w-]+/include/.*
temporary: (/var)?/tmp/|/dev/shm/|tmpxft_
toolkit-tool: (cicc|ptxas|nvlink|fatbinary|cudafe\+\+|cudafe|bin2c)
toolkit-utility: cuobjdump|nvprof|nvdisasm|nvprune|cuda-gdb|compute-sanitizer|nsys|ncu
compiler: ([\w.-]+-)?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+|gfortran|icc|icpc|icx|icpx|ifort|ifx|nvc|nvc\+\+|nvfortran)(-[\d.]+)?
cuda-library: (cublas|cufft|curand|cusolver|cusparse|cudnn|nvrtc|npp|nvjpeg|nvToolsExt|nvtx|cupti|cufile|cutensor|nvJitLink|nvblas)
cxx-header: |
  c(stdlib|stdio|stddef|stdint|math|string|assert|limits|float)|bits/c\+\+config\.h
  (io|f|s)stream|string(_view)?|vector|memory(_resource)?|new|utility|algorithm|type_traits|limits|array|atomic|thread|chrono
  filesystem|optional|variant|any|charconv|execution|span|concepts|ranges|bit|compare|format|numbers|version|source_location|coroutine
later-cxx-name: optional|variant|string_view|filesystem|byte|clamp|apply|void_t|invoke_result(_t)?|conjunction|make_unique|(enable_if|conditional|decay)_t|span|ranges
cuda-name: |
  (cuda|cublas(Lt)?|cufft|curand|cusolver|cusparse|cudnn|nccl|nvml|nvrtc|nvtx)[A-Z]\w*|cu[A-Z][a-z]+[A-Z]\w+
  (CU|CUDA_R|CUDA_C|CUDA_ERROR|CUBLAS(LT)?|CUFFT|CURAND|CUSOLVER|CUSPARSE|CUDNN|NCCL|NVML|NVRTC)_\w+|CU[a-z]\w+
  (thread|block)Idx|(block|grid)Dim|dim3|atomic(Add|CAS|Exch|Max|Min)|__(global|device|host|shared)__|__(syncthreads|syncwarp|shfl\w*|half2?|nv_\w+)
  half2|nv_bfloat162?|(make_)?(u?(char|short|int)[234]|(float|double)[234])|npp[is]?[A-Z]\w+|Npp\w+|nvcuda|wmma|warpSize
# A namespace of Thrust, CUB or libcu++.
cccl-namespace: (thrust|cub|cuda)(::\w+)*
# A tool or a library of the toolchain. An error that is about one is never called the project's own.
toolchain-word: (?<![\w/.-])(cuda(_(home|path|root))?|nvcc|nvidia|gpus?|mpi|nccl|cudnn|cublas|gcc|g\+\+|clang|compiler|openmp|glibc)(?![\w/]|\.\w)
# Any trace of the toolchain, also within a name. Where there is one, nothing is inferred to be the project's own.
toolchain-trace: |
  cuda|nvcc|nvidia|gpu|nccl|{cuda-library}|nvml|nvvm|ptx|triton|kokkos_arch|(?<![a-z])(open|lib)?mpi|ucx|pmix?\b
  compil|openmp|Threads|g(cc|\+\+|fortran)|clang|glibc|\bsm_\d|device|driver

# Words for parts of a toolchain or a machine, which may be CUDA's or MPI's although they do not say so.
machinery: |
  librar|\blib|kernel|backend|platform|engine|algorithm|symbol|module|extension|\bops?\b|operator|accelerator|\barch|toolkit|runtime|binar
  executable|header|link|\bld\b|host|\brank|slot|node|processes|processor|parallel|plugin|provider|interface|fabric|\.(so|a|o|h|mod|cuh?)\b
  \bcu[a-z]|\bnv|tensorrt|opencl|openacc|hip|rocm|slurm|srun|fortran|\+\+|\b(cc|cxx|fc|cpu)\b|build|target|command(?! error)|capab|memory|/dev
# A compiler's words about source. Whose fault that is depends on the file, which a complaint does not see.
about-source: identifier|undefined|\btype|include|#error|macro|declar|member|expression|function|token|template|class|namespace|expected
# What only the project, its input or its user can get wrong.
own-matter: |
  NaNs?|(non-?finite|infinite) \w+|diverg\w+|converge\w*|cholesky|singular matrix|(lost|missing|bond) atoms?|time ?step|CFL|negative (density|pressure|volume)
  (input|parameter|config(uration)?|restart|topology|mesh|yaml|json|xml|fast[aq5]|[bs]am|pdb|image|video) (file|script|format|data)|(unknown|invalid|unrecogni[sz]ed) keyword
  shapes?|size mismatch|state_dict|(YAML|nlohmann|boost::(program_options|filesystem))::\w+|connect to (display|X server)
third-party: |
  python\d?|(py)?torch(vision)?|tensorflow|numpy|scipy|cython|setuptools|pybind11|cmake|boost|eigen3?|opencv|hdf5|netcdf|fftw3?|zlib|qt\d?
  (open)?blas|lapack|protobuf|bazel|java|perl|rust|cargo|git|swig|flex|bison

# A line that tells of a failure, and does not call itself a warning or a remark.
failing: ^(?!.*\b(warn(ing)?|info|debug|trace|retrying|fall(ing)? ?back to|ignor\w+)\b).*((?<![\w/.=-])(errors?|fail(s|ed|ure)?|fatal|abort(ed|ing)?|{cannot}|invalid|unexpected|exceeded|refused|not available|timed out)(?![\w/]|\.\w)|\(err=)

# For complaints.
be: (is|was|are|were|be|been|seems to be|appears to be)
cannot: (cannot|can ?not|can't|could ?not|couldn't|unable to|not able to|failed to|fails to)
determiners: ( (a|an|the|any|your|valid|working|functional|functioning|proper|appropriate|simple|suitable|usable|required|compatible|supported|installed|available|NVIDIA|(path|location) (to|of)|dynamic library))*
later: (later|newer|higher|above|greater|up)
cuda-toolkit: |
  nvcc|CUDA ?(toolkit|compiler|installation|SDK|path|root|home|dir(ectory)?)|CUDA_(HOME|PATH|ROOT(_DIR)?|DIR|TOOLKIT\w*|INSTALL_PATH)
  CUDA(?![ -](devices?|driver|librar|libs|runtime|GPU|capable|enabled|compatible|aware|arch|compute|kernel|context|stream|memory|error|ext|op|support|backend|header|include|tensor|graph|sample|algorithm))
gpu: ((CUDA|NVIDIA)([ -](capable|enabled|compatible))? (devices?|GPUs?|cards?)|GPUs?( devices?)?)(?! (arch|support|memory|build|version|kernel|backend|code))
any-mpi: (Open ?)?MPI(CH)?|mpi(cc|cxx|c\+\+|fort|f90|f77)|MPI_(HOME|ROOT|DIR)
host-compiler: gcc|g\+\+|GNU (C\+\+ |C )?compiler|(host |C\+\+ |CXX |C |Fortran )?compiler

# Symbols.
basic-runtime-call: |
  cuda(Malloc(Host|Managed|Pitch)?|Free(Host)?|Mem(cpy|set)(Async|ToSymbol|2D)?|HostAlloc|MemGetInfo|[GS]etDevice(Count)?)
  cuda(GetLastError|PeekAtLastError|GetError(String|Name)|(Device|Stream)Synchronize|DeviceReset|GetDeviceProperties)
  cuda(Launch(Kernel)?|ConfigureCall|SetupArgument|(Event|Stream)(Create|Destroy|Record)|(Runtime|Driver)GetVersion)
  __cuda((Unr|R)egisterFatBinary|Register(Function|Var))
newer-runtime-call: |
  cuda(Graph(?!ics)|MemPool|(Malloc|Free)(FromPool)?Async|Library|Kernel[GS]et|UserObject|GetDriverEntryPoint|GetFuncBySymbol|InitDevice)\w*
  cuda(Launch(KernelEx|HostFunc|CooperativeKernel)|Stream(\w*Capture|IsCapturing|[GS]etAttribute|GetId)|Device\w*MemPool|\w+_v[2-9])\w*
  __cuda(LaunchKernel|GetKernel|RegisterFatBinaryEnd|InitModule)\w*
runtime-call: |
  {basic-runtime-call}(_pt[sd][sz])?
  {newer-runtime-call}
  __cuda(Push|Pop)CallConfiguration
  cuda(Mem|Malloc|Free|Host|Device|Stream|Event|Func|Occupancy|Pointer|Ipc|Graphics|GL|Profiler|Thread|Choose)[A-Za-z0-9]*(_pt[sd][sz])?
  cuda(Get|Set|Create|Destroy|Bind|Unbind)(Device|Symbol|Channel|Texture|Surface)\w*
basic-library-name: |
  (cu(blas|fft|solver|sparse)\w{0,2}|nvrtc)(Handle|Status|Result|Create|Destroy|Program|Operation|(Double)?Complex|Real|Plan|Exec|[SDCZI][a-z]{3,5}$)\w*
  CU\w+_(SUCCESS|OP_[NTC])
driver-call: |
  cu(Init|DriverGetVersion|GetError|GetProcAddress|Ctx|Device|Module|Mem|Launch|Stream|Event|Func|Link|Library|Kernel|Pointer)\w*
  cu(Ipc|Graph|TensorMap|Occupancy|Array|Tex|Surf|Multicast|GL|GreenCtx)\w*
device-runtime-call: (__cudaCDP2|cuda[A-Z]|__cudaDevice|cnp[A-Z])\w+
mpi-call: P?MPI_(?!\w+_(f2c|c2f))[A-Z]\w+|p?mpi_\w+_|mpi_(init|finalize|comm_rank|comm_size)|__mpi_f08\w+
mpi-binding: (.* )?P?MPI::.*|ompi_(mpi_cxx|op_set_cxx)_\w+|_Z\w{1,6}3MPI.*
mpi-inside: (opal|orte|prte|mca|pmix|PMIx|ompi)_\w+|MPI[RDU]I?_\w+|MPI_\w+_(f2c|c2f)
cxx-runtime: |
  __cxa_(guard_\w+|pure_virtual|(begin|end)_catch|(re)?throw\w*|(allocate|free)_exception)|__gxx_personality_v0
  operator (new|delete).*|vtable for __cxxabiv1::.*|std::(ios_base::Init::.*|cout|cerr|terminate\(\))
compiler-symbol: (omp|GOMP|GOACC|acc|_gfortran|__kmpc|for|__intel|__svml|_intel|__pgi|pgf90|__atomic|__asan)_\w+|_Unwind_\w+
glibc-inside: __(isoc\d\d|libc)_\w+|__\w+_finite|__[fl]?xstat\w*|_dl_\w+
# What HDF5 and NetCDF have only when they are built with MPI.
parallel-io-name: (?i:h5p\w+_mpio\w*|h5pset_(all_)?coll_metadata_\w+|n[cf](90)?_(create|open)_par\w*|n[cf]_var_par_access_?)
system-symbol: dl(open|close|sym|v?error)|pthread_\w+|sem_\w+|shm_(open|unlink)|clock_gettime|{maths-call}
mpi-neighbour: (ucp|uct|ucs|ucm|ucc|fi|ibv|rdma|hwloc|psm2?|PMI2?|slurm|nvshmemi?)_\w+
maths-call: (a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|erfc?|[lt]gamma|hypot|fmod|fabs|fmax|fmin|floor|ceil|l?l?round|ldexp)[fl]?

# Architectures that some release has dropped.
old-arch: (compute|sm|lto)_([1-6]\d|7[02])
