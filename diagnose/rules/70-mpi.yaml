# MPI: wrappers, libraries and launchers.

- id: mpi-header-not-found
  title: the compiler cannot find mpi.h
  explanation: >-
    Only the MPI wrappers add MPI's include folders. nvcc or a plain compiler was used instead, or the build assumed
    MPI_HOME/include, which is not where distributions keep them, or MPI's development package is absent.
  remedy: Compile with the wrapper, or pass the -I folders that `mpicc -show` prints. With nvcc, -ccbin mpicxx works too.
  folds_under: [mpi-wrapper-compiler-missing]
  signatures:
    - message: header-missing
      subject: (.*/)?(mpi(f|o|of|cxx|_proto)?\.h|mpi(_f08)?\.mod|mpi-ext\.h)
    - text: |
        error: .{0,30}((cannot|could not|unable to) find .{0,20}mpi\.h|mpi\.h.{0,10} not found)
        error: Cannot compile MPI programs
        error: mpi\w+ -show failed
        configure: error: (cannot|could not|unable to) find (a |an |the )?(working )?MPI\b
      level: weak
    - message: package-missing
      subject: MPI(_\w+)?|mpi
      level: weak
      note: The build found no working MPI at all. Its development package or its module may be missing.
      or: [mpi-wrapper-compiler-missing]
    - message: command-missing
      subject: (.*/)?mpi(cc|cxx|c\+\+|CC|fort|f90|f77)
      level: weak
      note: There is no MPI wrapper on PATH. MPI's development package or its module is missing.
      or: [not-toolchain]
    - text: |
        Error in opening the compiled module file\. Check INCLUDE paths\. \[MPI(_F08)?\]
    - about: ({any-mpi})(?! (rank|process|comm|pool)|[ -](enabled|capable))
      says: [missing, required, broken]
      or: [mpi-wrapper-compiler-missing, mpi-not-linked]
    - record: configure
      line: ^checking for (function )?(MPI_Init\b|mpi\.h|mpi(cc|cxx|c\+\+|f90|f77|fort)\.)
      level: weak
      or: [mpi-not-linked, mpi-wrapper-compiler-missing]
    - record: cmake
      line: \bMPI::MPI_\w+'? but the target was not found
      level: weak
      note: The project did not run find_package(MPI) for that language, or it found none.

- id: mpi-not-linked
  title: the link lacks the MPI library
  explanation: The objects were compiled against mpi.h, but linked by a compiler that adds no MPI library, or with it before them.
  remedy: Link with mpicc, mpicxx or mpifort, or add the flags from `mpicc -show` after the objects. In CMake, link MPI::MPI_CXX.
  folds_under: [mixed-mpi-libs, conda-linker-system-mpi]
  signatures:
    - message: undefined-in-host-link
      subject: "{mpi-call}"
    - message: undefined-in-host-link
      subject: "{mpi-inside}|{mpi-binding}"
      when: [mpi-call-undefined]
      unless: [conda-linker]
    - message: library-missing
      subject: mpi(ch\w*)?|fmpich
      or: [mixed-mpi-libs]
    - message: undefined-at-load
      subject: P?MPI_(Init|Init_thread|Initialized|Finalize|Comm_rank|Comm_size)|mpi_init_
      rank: first
      or: [mixed-mpi-libs]

- id: mixed-mpi-libs
  title: parts of different MPI installations are used together
  explanation: >-
    The header, the linked library and the libraries loaded at run time must come from one MPI. Open MPI and MPICH share names
    but no binary interface, and Open MPI's inner libraries must be of one release.
  remedy: Leave one MPI on PATH and LD_LIBRARY_PATH, and rebuild from clean with its wrappers.
  folds_under: [conda-linker-system-mpi]
  signatures:
    - message: undefined-in-host-link
      subject: "{mpi-inside}"
      or: [mpi-not-linked]
    - message: undefined-at-load
      subject: "{mpi-inside}|{mpi-call}"
      or: [mpi-not-linked]
    - message: library-missing
      subject: mpi_(mpifh|usempi\w*|f77|f90)|mpifort|open-(rte|pal)
      or: [mpi-not-linked]
    - text: |
        Failing at address: 0x(4400|4c00)[0-9a-f]{4}\b
        Cannot open configuration file \S*wrapper-data\.txt
        compiled for an earlier version of Open MPI
    - text: |
        Fatal error in \w+: Invalid communicator
      line: ^(?!.*MPI_COMM_NULL)
      level: weak
      layer: program
      or: [not-toolchain]
    - text: |
        libmpi\w*\.so\.\d+, needed by \S+ may conflict with libmpi
      level: warning
    - text: |
        or compiled for a different version of Open
      level: suspect
    - message: undefined-in-host-link
      subject: "{mpi-call}|(mpi_fortran|MPI_FORTRAN)_\\w+"
      line: /libmpi(_mpifh|_usempi\w*|fort)\.so[\d.]*:(?= undefined)
      unless: [conda-linker]
      rank: first
      note: MPI's own Fortran library misses these symbols, so the libmpi on this link is not the one it was built with.
      or: [mpi-not-linked]
    - message: undefined-in-host-link
      subject: .*\bompi_(communicator|datatype|op|info)_t\b.*
      when: [two-mpis-linked]
      note: The caller was compiled with Open MPI's handles, and the library with another MPI's.
    - text: |
        error: .{0,40}was configured with (one )?(Open ?MPI|MPICH|MVAPICH|Intel MPI|I_MPI).{0,60} but now appears to be compiling using
    - about: MPI( librar(y|ies)| implementations?| versions?)
      says: mismatched
    - message: [undefined-in-host-link, undefined-at-load]
      subject: "{mpi-neighbour}"
      line: /(libmpi\w*|libopen-\w+|mca_\w+)\.so[\d.]*. undefined
      inferred: true
      note: MPI was built with another release of the library that has this symbol.

- id: conda-linker-system-mpi
  title: conda's linker cannot link the system's MPI
  layer: link
  explanation: >-
    conda's Python and compilers bring their own ld, which does not search the system's library folders. It finds libmpi by its
    -L but not the libraries that libmpi needs.
  remedy: Install MPI (and mpi4py) from conda, or build with the system's linker, outside the conda environment.
  signatures:
    - message: undefined-in-host-link
      rank: first
      line: /lib(mpi|open-)[\w-]*\.so
      when: [conda-linker]
    - text: |
        ld: warning: lib(open-(rte|pal)|hwloc|pmix)\S*, needed by \S*libmpi
      when: [conda-linker]
      level: suspect

- id: mpi-cxx-bindings
  title: mpi.h brings in the C++ bindings, and their library is not linked
  explanation: >-
    In C++ and CUDA files, mpi.h of Open MPI before 5 and of MPICH includes the old MPI:: classes even when nothing uses them.
    They need a library that the C wrapper's flags lack.
  remedy: Compile with -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX, or link with mpicxx or -lmpi_cxx.
  signatures:
    - message: [undefined-in-host-link, undefined-at-load]
      subject: "{mpi-binding}"
      rank: first
    - message: undefined-in-device-link
      subject: "{mpi-binding}"
      note: The compiler put the bindings into device code, where no library supplies them. Only the macros help here.
    - message: undefined-in-device-link
      subject: "{mpi-call}|{mpi-inside}|{cxx-runtime}"
      when: [device-mpi-bindings]
    - message: library-missing
      subject: mpi_cxx|mpicxx

- id: mpi-wrapper-compiler-missing
  title: the compiler behind the MPI wrapper is missing
  explanation: >-
    An MPI wrapper runs the compiler that MPI was built with, by a name fixed at that time. That compiler is not installed or
    its module is not loaded, which is usual with conda's MPI.
  remedy: Install or load that compiler, or name another with OMPI_CC and OMPI_CXX (MPICH_CC and MPICH_CXX).
  signatures:
    - text: |
        wrapper compiler was unable to find the specified compiler
        mpi(cc|cxx|c\+\+|fort|f90|f77|icc|icpc|ifort|icx|icpx|ifx|gcc|gxx)[\w.]*: ({line-word} )?\d+: (eval: )?(?<it>\S+): ({no-such-command}|{no-such-file})
      rank: first
      layer: compile
    - {record: mpi-help, lookup: class, level: weak, layer: compile}

- id: mpi-fortran-module-mismatch
  title: MPI's Fortran modules were made by another compiler
  layer: compile
  explanation: >-
    A .mod file can be read only by the compiler, and often only the release, that wrote it. This MPI was built with another
    Fortran compiler than the one in use.
  remedy: Use the Fortran compiler that this MPI was built with, or an MPI built with yours.
  folds_under: [mpi-wrapper-compiler-missing]
  signatures:
    - text: |
        (mpi\w*|pmpi\w*)\.mod\b.{0,120}(created by a different vers|is not a (GNU Fortran|GFORTRAN) module|wrong module version|Unexpected EOF)
        (Corrupt or Old Module file|Wrong module version .{0,60}for file) '?\S*mpi\w*\.mod
        Reading module '?\S*mpi\w*(\.mod)?'? at line
        module file was not generated by any release of this compiler\. \[MPI
    - text: |
        Cannot read module file .{0,300}created by a different version of GNU Fortran
      inferred: true
      note: This module is not MPI's, but the same holds for it.
      or: [not-toolchain]

- id: mpi-fortran-call-refused
  title: the Fortran compiler refuses the arguments of an MPI call
  layer: compile
  explanation: >-
    MPI's routines take buffers of any type. From release 10, gfortran refuses that unless MPI's module declares it, which mpif.h
    and some MPIs' modules do not. Where the module does declare the routine, an argument may really be of the wrong kind.
  remedy: >-
    Run `export FFLAGS=-fallow-argument-mismatch FCFLAGS=-fallow-argument-mismatch`, and configure afresh. If the error stays,
    check the call's arguments, or build with an MPI that this compiler built.
  broad: true
  signatures:
    - text: |
        Error: (Type|Rank) mismatch (between actual argument|in argument)
      when: [mpi-call-quoted]
      or: [not-toolchain]
    - text: |
        no specific subroutine for the generic 'mpi_\w+
        Could not resolve generic procedure mpi_\w+
      or: [not-toolchain]

- id: mpi-launcher-mismatch
  title: the launcher belongs to another MPI than the program
  layer: mpi-launch
  explanation: >-
    A program started by another MPI's mpiexec, or by an srun without the right PMI, cannot find its peers. Often nothing fails:
    every process runs alone as rank 0 of 1.
  remedy: Start the program with the mpiexec that is installed beside the wrapper that built it, or give srun the matching --mpi.
  signatures:
    - text: |
        Invalid rank has value \d+ but must be nonnegative and less than 1\b
      unless: [one-rank-asked]
    - text: |
        No PMIx server was reachable, but a PMI1/2 was detected
        appears to have been direct launched using 'srun'
        OMPI was not built with SLURM's PMI support
        OPAL ERROR: (Unreachable|Not initialized) in file (ext|pmix)\w+\.c
        PMI server not found\. Please set I_MPI_PMI_LIBRARY
    - text: |
        Fatal error in (internal_|P?MPI_)Init\w*: Internal MPI error
        PMI2?_(Init|Job_GetId) returned
        match_arg \S+ unrecognized argument (mca|allow-run-as-root|oversubscribe)\b
      level: weak
      unless: [fabric-failed]
      or: [unrecognised]
    - message: lone-rank
      times: 2
      when: [several-ranks-asked]
      unless: [later-rank-seen]
    - message: lone-rank
      times: 2
      level: weak
      unless: [later-rank-seen, one-rank-asked]
    - {record: mpi-help, lookup: class, level: weak}
    - text: |
        \b(mpirun|mpiexec|prterun|orterun)\S*: (Error: )?(unknown|unrecognized) option '-+(ppn|genv\w*|env\w*|hosts|perhost|launcher|bootstrap|f)'
      level: weak
      note: That option belongs to MPICH's and Intel's launcher, and this one is Open MPI's.
    - about: (only (one|1)|(on|with) (one|1|a single)) (MPI )?(process(or)?|rank|task)
      says: mentioned
      line: ^(?=.*(error|fatal|abort))(?=.*(\bMPI|parallel))
      unless: [one-rank-asked]
      note: The program found itself alone. It was started without a launcher, or by another MPI's.
      or: [not-toolchain]

- id: mpi-not-cuda-aware
  title: this MPI cannot take device pointers
  layer: mpi-transport
  explanation: >-
    An MPI or a UCX built without CUDA treats a device buffer as host memory, and crashes when it copies from it. Distributions'
    packages are usually built so.
  remedy: Use an MPI and a UCX built with CUDA, with that support switched on, or copy buffers to the host before sending them.
  folds_under: [cray-gtl-not-linked]
  signatures:
    - text: |
        Read -1, expected \d+, errno = 14
        process_vm_readv\(.{0,200}Bad address
        process_vm_readv.{0,60}(errno 14|errno = 14)
        CUDA support.{0,60}was not compiled with|not compiled with any( CUDA)? support.{0,30}CUDA
        The user requested CUDA support with the --mca mpi_cuda_support
        (MPI|library) (is|was) not (CUDA|GPU)[ -]aware
        (MPI|library) does not (have|support) (CUDA|GPU)[ -]aware
        error: .{0,60}\bMPI\b.{0,20} (doesn't|does not) (have|support) (CUDA|GPU)[ -]aware
        Caught signal 11 \(Segmentation fault: invalid permissions for mapped object
    - message: runtime-crash
      when: [protected-page, mpi-in-backtrace]
      or: [not-toolchain]
    - message: runtime-crash
      when: [copy-in-backtrace, mpi-in-backtrace, gpu-program]
      or: [not-toolchain]
    - text: |
        process_vm_readv: Bad address
        #error .{0,60}\b(CUDA|GPU)[ -]aware
    - about: (CUDA|GPU)[ -]aware( MPI)?
      says: [missing, required, unavailable, left-out]
      rank: first

- id: cray-gtl-not-linked
  title: Cray MPICH's GPU support is on, but its GTL library is not linked
  layer: mpi-transport
  explanation: >-
    With MPICH_GPU_SUPPORT_ENABLED=1, Cray MPICH needs its GPU transport layer in the program. The Cray wrappers link it only
    when an accelerator target is set.
  remedy: Load craype-accel-nvidia80 (or your GPU's) or set CRAY_ACCEL_TARGET, and link again with cc, CC or ftn.
  signatures:
    - text: |
        GTL library is not linked
