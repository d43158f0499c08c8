# The build's flags, scripts and resources, and Python extensions.

- id: host-flag-to-nvcc
  title: a host compiler's flag was given to nvcc
  shown_by: [mpi-nvcc]
  explanation: >-
    nvcc refuses GCC-style options such as -Wl,..., -fopenmp and, in old releases, -pthread. They usually arrive with the flags
    of an MPI wrapper or of pkg-config.
  remedy: Pass such flags with -Xcompiler or -Xlinker, or add --forward-unknown-to-host-compiler.
  signatures:
    - message: option-refused
      subject: -?(pthread|W[a-z].*|f[\w=,+-]+|m(arch|tune|cpu|avx|sse|fma|no-|f16c)[\w=.-]*|isystem.+|rdynamic|pipe|pedantic.*|rpath.*|-?(enable-new-dtags|as-needed)|ggdb\d?|openmp|qopenmp|M[DPT]|B.*|Ofast|specs=.*|-?param.*|grecord-.*|static-lib.*|(mp|acc|tp|gpu)(=.*)?|xHost|(no-)?pie|i(quote|dirafter).*|m(bmi|popcnt|aes|pclmul|mmx|cx16|fpmath|tls-|omit-|branch-|altivec|vsx|cmodel)[\w=.+-]*)
    - message: option-refused
      subject: \S*(/\S*mpi\S*|/lib(64|32)?(/[\w-]*)?|\.so[\d.]+)
      rank: first
      note: A library or its folder arrived as a bare word, as when -Wl,-rpath and its value are split.
      or: [stray-argument]
    - text: |
        nvcc fatal: '[^']*': expected a number
        nvcc fatal: redefinition of argument '(optimize|std)'
        Value '(-[\w=,+-]+|(format|return|implicit|unused|non|sign)-[\w-]+)' is not defined for option 'Werror'
        Value 'gnu\+\+\w+' is not defined for option 'std'
      rank: first

- id: stray-argument
  title: a stray word on nvcc's command line counts as an input file
  explanation: >-
    nvcc takes every word that is not an option for an input file. An unquoted path with a space, or a flag that lost its dash
    or its option, makes a second one.
  remedy: Find the word in the failing command, and quote or remove it. Avoid spaces in the paths of the source and the toolkit.
  folds_under: [profile-malformed]
  signatures:
    - text: |
        A single input file is required for a non-link phase
    - message: option-refused
      line: ^(?=.*know what to do with)
      subject: (?!pthread$|Wl,)[\w/.][ -&(-~]*
      or: [host-flag-to-nvcc]

- id: malformed-flag
  title: a flag holds a placeholder or a typographic character
  explanation: >-
    A flag was pasted from a document with its brackets, a placeholder, a long dash or curly quotes, or was built from an empty
    variable.
  remedy: Retype the flag in plain ASCII, with a real value.
  signatures:
    - message: [option-refused, architecture-refused, ptxas-architecture-refused]
      subject: .*([\x80-\xff]|['\[\]<>${}]).*|(compute|sm)_([xX]+[yY]*|NN|\d\.\d|\d+[;,].*|\d)?|\d\d\d?|
      rank: first
    - text: |
        (error|ld|cannot find|fatal):? '?(?<it>(–|—|−|‐|‑)[\w–=-]+)'?: ({no-such-file}|linker input)
        no such file or directory: '(?<it>(–|—|−|‐|‑)[^']+)'
        Option '--generate-code \S*',? missing (code|architecture)
        Value '' is not defined for option
    - text: |
        (sh|make(\[\d+\])?): (line )?(\d+: )?-[\w-]+\S*: {no-such-command}
      inferred: true
      note: A flag was run as a command, so the variable for the compiler is empty, or a list of flags holds a semicolon.

- id: lost-exec-bit
  title: a script or a tool may not be executed
  explanation: >-
    A file lost its execute permission, as happens in zip archives and on some shared folders, or lies on a noexec mount. When
    it is a generator whose output is redirected, an empty file stays behind, and the build fails much later in the link.
  remedy: Run `chmod +x` on the file, remove what the failed step left behind (`make clean`), and build again.
  signatures:
    - message: cannot-execute
      subject: (?!/(etc|proc|sys|dev|run|var/(log|run|lib))/|.*\.(log|txt|out|err|o|d|h|c|conf|cfg|tmp)$|cd$).*

- id: crlf-script
  title: a script has Windows line ends
  explanation: >-
    The carriage return at the end of each line becomes part of the interpreter's name and of commands, so they are not found.
  remedy: Convert the script with dos2unix, or check the source out again with `git config core.autocrlf input`.
  signatures:
    - text: |
        \^M: (bad interpreter|Defekter Interpreter|mauvais interpr|int\S+rprete (err|inc)|解释器错误|坏的解释器|错误的解释器|不當的直譯器|interpretador incorreto|interprete errato|誤ったインタプリタ|неверный интерпретатор|плохой интерпретатор|{no-such-command})
        env: '?[\w.]+(\\r|\^M|\\015)'?: 
        \$'[^']*\\r'(: {no-such-command}|'|: {no-such-file}|: invalid|: (Befehl|commande|orden))
        (set: (Illegal option )?-\^M|pipefail\^M|bad interpreter: \S+\^M)
        (/bin/(ba)?sh|python(2|3)?|perl)(\^M|\\r): 
    - text: |
        cannot execute: required file not found
      note: bash says this when a script's interpreter or a program's loader is missing, most often for a Windows line end.
      or: [not-toolchain]

- id: compiler-out-of-memory
  title: the compiler ran out of memory
  explanation: >-
    The kernel or a job's memory limit killed a compiler. One nvcc job can take several gigabytes, and builds tend to start one
    for each core.
  remedy: Run fewer jobs (-j, MAX_JOBS, nvcc's --threads), build fewer architectures, or ask for more memory.
  signatures:
    - text: |
        '\S+' died due to signal 9
        (Killed|Get\S+tet|Processus arr\S+|Terminado \(killed\)|已杀死|強制終了|Убито) (signal terminated program|\(program) (?<it>\w+)
        ({error}|compiler error:) .{0,30}(Signal Get\S+tet|signal Processus arr|se\S+al Terminado|Killed signal|已杀死|Убито|強制終了)
        (cc1plus|cc1|lto1|f951|cicc|ptxas)( fatal)?: (out of memory|Memory allocation failure)
        virtual memory exhausted
        LLVM ERROR: out of memory
        catastrophic error: out of memory
        unable to execute command: Killed
        ld terminated with signal 9
        Killed +.{0,200}\b(nvcc|cicc|ptxas)\b
    - text: |
        ^Killed$
        \] Killed$
        \] Error 137
        FAILED: \[code=137\]
        did not complete successfully: (exit code: 137|cannot allocate memory)
        Detected \d+ oom[-_]kill event
      when: [compiler-ran]
      level: weak

- id: tmpdir-full
  title: the temporary folder is full
  explanation: >-
    nvcc and the host compiler write large intermediate files to TMPDIR, by default /tmp. It can be full while the disk that
    holds the build has room.
  remedy: Set TMPDIR to a folder with several free gigabytes, or make room in the present one.
  signatures:
    - text: |
        when writing output to ?(\S*): {disk-full}
        {temporary}.{0,200}{disk-full}
        {disk-full}:? '?{temporary}
        error (writing to|closing) {temporary}
        (error while writing|could not write( to)?) (generated C\+?\+? |preprocessing output |\w+ )?file.{0,80}{disk-full}
    - text: |
        {disk-full}
      when: [compiler-ran]
      level: weak
      note: The log does not say which disk is full. Check the build folder's too.
      or: [not-toolchain]

- id: tmpdir-noexec
  title: nothing can be executed from the temporary folder
  explanation: >-
    The temporary folder is mounted noexec, so programs and libraries that a build or a just-in-time compiler puts there cannot
    be run or loaded.
  remedy: Set TMPDIR to a folder on a file system that allows execution.
  signatures:
    - text: |
        {temporary}\S*: (failed to map segment from shared object|Fehler beim Mappen des Shared|\S+chec d'adressage|fallo al asignar un segmento|无法从共享目标中映射段)
    - text: |
        \.so\S*: failed to map segment from shared object
      level: weak
      note: Too low a limit on virtual memory gives the same message.
      or: [not-toolchain]
    - message: cannot-execute
      subject: (/var)?/tmp/.*(/conftest|/a\.out|/build-script-build|/sanitycheck\S*|/cmTC_\w+)
      rank: first
      or: [lost-exec-bit]

- id: tmpdir-unusable
  title: nvcc cannot use the temporary folder
  explanation: >-
    TMPDIR names a folder that is absent or read-only, as when a job's value outlives the job, or its name holds a comma or a
    dollar sign, which nvcc passes to its tools unquoted.
  remedy: Set TMPDIR to an existing, writable folder with a plain name.
  signatures:
    - text: |
        Could not open output file '?\S*tmpxft_
        is not in 'keyword=value' format
        Cannot create temporary file in
        (opening|open) output file '?\S*tmpxft_\S*: ({no-such-file}|{denied})
        No usable temporary directory found

- id: module-not-found
  title: a module that the script loads does not exist here
  explanation: >-
    The script was written for another cluster or an older software stack, or the module shows only after its compiler's is loaded.
  remedy: Find it with `module spider NAME` or `module avail NAME`, and load a version that is listed. If none is, take it out of the script.
  signatures:
    - text: |
        The following module\(s\) are unknown: '(?<it>[^']+)
        module\(s\) (or extension\(s\) )?exist but cannot be loaded as requested: '(?<it>[^']+)
        Unable to locate a modulefile for '(?<it>[^']+)
      level: weak

- id: module-harmful
  title: a loaded module harms the toolchain
  explanation: >-
    A module file sets something that breaks builds or runs, such as the toolkit's stubs folder on LD_LIBRARY_PATH.
  remedy: Correct the module file or unload the module. `cucanary module` writes one that is proven to work.

- id: arch-autodetect-no-gpu
  title: the build wants to detect the GPU, and none is visible
  explanation: >-
    With no list of architectures, PyTorch's extension builder and "native" settings ask the GPUs in the machine. Image builds
    and login nodes have none.
  remedy: Name the architectures, as in TORCH_CUDA_ARCH_LIST="8.0;9.0" or -DCMAKE_CUDA_ARCHITECTURES="80;90".
  signatures:
    - text: |
        IndexError: list index out of range
      when: [no-gpu-seen]
    - text: |
        CUDA_ARCHITECTURES is set to 'native', but no (NVIDIA )?GPU was detected
        Unsupported gpu architecture 'compute_(native)?'
        No GPUs found\. Please specify the target
        No CUDA (devices?|GPUs?) (found|detected).{0,80}(arch|compute cap)
      rank: first
    - text: |
        Cannot find valid GPU for '-arch=native'
      level: warning
    - message: architecture-refused
      subject: (compute|sm)_
      when: [gpu-query-failed]
      rank: first
      note: The build asked nvidia-smi for the architecture and got no answer.
    - about: (CUDA|GPU) (arch(itecture)?s?|compute capabilit(y|ies))|compute capabilit(y|ies)
      says: missing
      line: ^(?!.*working CUDA arch)
      rank: first
    - about: (CUDA|GPU) arch(itecture)?s?|compute capabilit(y|ies)
      says: undetected
      rank: first

- id: torch-cuda-mismatch
  title: nvcc is not of the CUDA version that PyTorch was built with
  layer: packaging
  explanation: >-
    PyTorch builds extensions only with a toolkit of its own major CUDA version, torch.version.cuda. Its wheels bring the
    libraries but no nvcc, so the one from CUDA_HOME or PATH is used.
  remedy: Point CUDA_HOME at a toolkit of PyTorch's version, or install the PyTorch that was built for your toolkit.
  signatures:
    - text: |
        The detected CUDA version \(%?[\w.]+\) mismatches
        Cuda extensions are being compiled with a version of Cuda that does not match
        Installed CUDA version \S+ does not match the version torch was compiled with
        PyTorch and torch\w+ were compiled with different CUDA
    - about: CUDA( major)?( versions?)?(?! (driver|device|error|tensor|capab))
      says: mismatched
      line: torch
      or: [mixed-toolkits]

- id: torch-refuses-cxx
  title: PyTorch's extension builder refuses the C++ compiler
  layer: packaging
  explanation: >-
    Before a setup.py compiles anything, PyTorch compares CXX with a table of its own for the toolkit's release. It does not help
    that nvcc gets an older compiler through CC.
  remedy: Name a compiler within PyTorch's bounds in CXX.

- id: torch-stale-lock
  title: a stale lock makes PyTorch's load() wait for ever
  layer: packaging
  explanation: >-
    load() makes a file named lock in the extension's build folder, and waits in silence while one exists. A build that was killed
    leaves it there.
  remedy: Remove the file, below TORCH_EXTENSIONS_DIR or ~/.cache/torch_extensions.

- id: pip-of-another-python
  title: pip belongs to another Python than the one that has PyTorch
  layer: packaging
  explanation: >-
    An environment without a pip of its own, as uv makes them, leaves the system's first on PATH. That one builds without this
    PyTorch, and installs elsewhere.
  remedy: Run `python -m pip` in place of `pip`.

- id: pip-build-isolation
  title: pip's isolated build cannot see the installed PyTorch
  layer: packaging
  explanation: >-
    pip and uv build a package in a fresh environment that holds only its declared requirements. Many CUDA extensions import
    torch in setup.py without declaring it.
  remedy: Install torch first, then install the extension with --no-build-isolation.
  signatures:
    - message: python-module-missing
      subject: torch
      when: [pip-isolated]
      or: [not-toolchain]

- id: torch-abi-mismatch
  title: the extension was built against another PyTorch
  layer: load
  explanation: >-
    PyTorch's C++ interface changes with each release. An extension from a prebuilt wheel, from pip's cache or from before an
    upgrade asks for symbols that the installed PyTorch lacks.
  remedy: Rebuild the extension against the installed PyTorch (pip install --no-build-isolation --no-cache-dir --force-reinstall --no-deps).
  signatures:
    - message: undefined-at-load
      subject: (.* )?(c10|at|torch|caffe2)::.*|_Z\w{1,6}(3c10|2at|5torch|6caffe2).*|THPVariable\w+
    - text: |
        operator torchvision::\w+ does not exist
        Couldn't load custom C\+\+ ops
    - message: library-not-loaded
      subject: lib(torch|c10)\w*\.so
      note: Or the extension was imported before torch, or the installed PyTorch is the CPU build.
      or: [torch-cuda-mismatch, runtime-lib-not-found]

- id: known-upstream-bug
  title: this release of the project has a known build fault
  explanation: >-
    The toolchain is sound, but this release of the project cannot be built with these options.
  remedy: Use a release that has the correction, or build without the option that brings the fault out.
  signatures:
    - text: |
        PVAR_TIMER_mv2_coll_timer_allgather_cuda\W{1,9} undeclared
      note: MVAPICH2 2.3.2 lacks this declaration when built with --enable-cuda and --enable-mpit-pvars. 2.3.3 has it.
