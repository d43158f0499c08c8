# Verdicts that name no particular fault.

- id: policy-violation
  title: the toolchain is not what the policy asks for
  explanation: The toolchain may work, but it does not meet a demand of the site's policy file, such as a range of CUDA versions.
  remedy: Select a toolchain that meets the policy, or change the policy.

- id: canary-failed
  title: a canary failed, and no rule says why
  depends_on_compiler: true
  explanation: A small test build failed or ran out of time, so a real build is likely to fail in the same way.
  remedy: Run again with --keep DIR, and repeat the canary's command by hand to see all of its output.

- id: not-toolchain
  title: the failure is not in the CUDA or MPI toolchain
  explanation: >-
    The first error is in the project's own code, concerns a third-party header, library or tool, or is a crash of the program.
    Changing the CUDA or MPI installation is unlikely to help.
  remedy: Start from the first error, in the project's source or its list of dependencies.
  signatures:
    - message: compile-error
      subject: (?!{system-file}$|(.*/)?meson\.build$).*
      line: ^(?!.*(#error|static.assert|error. \(-\d+).*{toolchain-word})
    - message: compile-error
      when: [template-instantiated]
      level: weak
      note: The error is in a system header, but in a template that the project's code uses.
    - message: header-missing
      subject: (?!cuda[A-Z_]\w*\.h$|(std\w+|features|limits|math|string|bits/.*|sys/.*|gnu/.*)\.h$|[a-z_]+$|.*\.o$).*
    - message: [undefined-in-host-link, library-missing]
      subject: (?!nvidia-|nvcuvid|nvshmem|uc[pst]$|pmi|cuda[a-z]+_$|{mpi-neighbour}$).*
      line: ^(?!.*@GLIBC)
    - message: undefined-at-load
      subject: (?!{mpi-neighbour}$|_*(cuda|cu|nv|nvml|nccl)[A-Z]).*
      level: weak
    - message: python-module-missing
      subject: (?!.*(cuda|CUDA|\._C$)).*
      level: weak
    - message: command-missing
      subject: (?!(.*/)?({compiler}|ld|as|mpi\w+|srun|nvidia-smi|module|{toolkit-utility}|-.*|c|o|O\d|gencode|arch\S*|ccbin|dc|Xcompiler)$).*
      level: weak
    - message: package-missing
      subject: (?i)(?!cuda|OpenMP|Threads|nv[a-z]|{cuda-library}|(o|open)?mpi).*
      level: weak
    - message: runtime-crash
      line: ^(?!.*(nvcc|cicc|ptxas|nvlink|cudafe|compiler error|unable to execute))
      level: weak
      when: [backtrace]
      unless: [mpi-in-backtrace, device-code-in-backtrace]
    - text: |
        multiple definition of
        ^Error: .* at \(1\)
        error: duplicate symbol
        uses too much shared data
    - text: |
        No rule to make target|Keine Regel vorhanden|Aucune r\S+gle pour fabriquer|No hay ninguna regla para|没有规则可制作目标|するルールがありません|Нет правила для сборки
        missing and no known rule to make it
        \*\*\* missing separator
        an illegal memory access was encountered
        device-side assert triggered
        CUDA (error: )?out of memory
        invalid configuration argument
        \b(?-i:(Syntax|Name|Indentation|Key|ZeroDivision)Error): (?!.*(cuda|nvcc|(?<![a-z])mpi))
        No matching distribution found
        ^error: .{0,120}(has no member|was not declared in this scope|no matching function for|no instance of overloaded function)
        ImportError: cannot import name
        Could not resolve host(?!name)
        (Unknown CMake command(?! 'cuda_)|Cannot find source file|does not appear to contain CMakeLists)
      level: weak
    - text: |
        error: .{0,40}__CUDACC_VER__ is no longer supported
      note: The project, or a library that it includes, uses a macro that CUDA 9 removed.
    - text: |
        line \d+; error: (Feature|Instruction|Modifier) .{1,80} (requires|not supported on) \.target
      level: weak
      note: The code uses an instruction that one of the architectures it is built for does not have.
      or: [arch-too-low]
    - text: |
        line \d+; error: (Arguments mismatch for instruction|Duplicate definition of label)
        (?-i:(NVFORTRAN|PGF90)-S-(?!0000)\d{4}-)
        CMake \S+ or higher is required
        Compatibility with CMake < \S+ has been removed
        does not contain a CMakeLists\.txt file
        add_subdirectory given source '
        Parse error\. (Expected|Function missing)
        A required package was not found
        Could NOT find (?!CUDA|MPI)\w+: Found unsuitable version
        configure: error: (?!.*(cu[a-z]|nv|gpu|mpi|pmi|ucx|nccl|compiler|preprocessor|\b[cf](c|xx|77)\b|\+\+|fortran|openmp)).*\b(not found|(cannot|could not|unable to) find)
        AttributeError: module '[\w.]+' has no attribute
        requires a different Python
        (?-i:^error\[E0\d{3}\]: )
        Error compiling Cython file
        ^Error: Unexpected end of file in '\S+\.f\d*'
        block: \[[\d,]+\], thread: \[[\d,]+\] Assertion
      level: weak
    - text: |
        Fortran runtime error:
        forrtl: severe \((?!174|41\))\d+\)
        terminate called after throwing an instance of 'std::(out_of_range|length_error|invalid_argument|logic_error|domain_error)'
        ERROR: AddressSanitizer: (heap|stack|global)-
        stack smashing detected
        Floating point exception ?\((core dumped|8)\)
        double free or corruption|corrupted (double-linked list|size vs)|malloc\(\): (memory corruption|corrupted|invalid)
        (?-i:free\(\): (invalid (pointer|next size|size)|double free))
        error:? .{0,60}(misaligned address|too many resources requested for launch)
      level: weak
      unless: [mpi-in-backtrace, device-code-in-backtrace]
    - text: |
        MPI_ERR_(TRUNCATE|COUNT|TAG): (message|invalid)
        Fatal error in \w+: (Message truncated|Invalid (count|tag))
      level: weak
      note: MPI refused the arguments that the program gave it.
    - {message: cuda-failure, lookup: class, level: weak, layer: kernel}
    - {record: mpi-help, lookup: class, level: weak, layer: program}
    - text: |
        (Remote end closed connection|Temporary failure in name resolution|urlopen error|HTTP Error [45]\d\d|CERTIFICATE_VERIFY_FAILED|Failed to clone repository)
      line: error|fatal|fail
      level: weak
      layer: download
      note: A download failed.
    - text: |
        TypeError: .*(incompatible function arguments|unexpected keyword argument|positional argument)
        '(?!NoneType)\w+' object has no attribute '
        (?<!libcuda|libcudart|libmpi)\.so: (invalid ELF header|file too short)
      level: weak
    - record: cmake
      line: ^(?!.*{toolchain-word})CMake Error.*\bCould NOT find (?!CUDA|{cuda-library}|NV|NCCL|MPI|OpenMP|Threads)\w+
      level: weak
    - record: python
      inferred: true
      line: ^(?!.*{toolchain-trace})([\w.]+\.)?(Type|Value|(Runtime|Assertion|Permission|Timeout|EOF|Overflow|NotImplemented)(?=Error. \S)(?!.*(extension|build|librar|load|CPU|kernel|backend|engine|algorithm))|Index|Attribute|FileNotFound|IsADirectory|Unicode\w+|JSONDecode|Unpickling|Recursion|UnboundLocal|Connection\w*|HTTP)Error\b(?!.*(\.so\b|/bin/|NoneType))
      layer: program
      note: Neither the exception nor the frames that raised it concern CUDA, MPI or a compiler.
    - record: cmake
      inferred: true
      line: ^CMake Error(?!.*({toolchain-trace}|Error generating)).*(not (be )?found|{cannot} (find|locate)|does not exist|is required|submodule|in-source|already exists|not an existing)
      note: The message names neither CUDA, MPI nor a compiler.
    - text: |
        Detected \d+ oom[-_]kill event|: task \d+: Out Of Memory
        CANCELLED AT \S+ DUE TO TIME LIMIT|job killed: (walltime|mem)
        throwing an instance of 'std::bad_alloc'
        \b(?-i:(Array)?MemoryError)\b(?!.*(cuda|gpu))
      level: weak
      layer: program
      note: The job ran out of memory or time.
    - text: |
        Unable to locate package |has no installation candidate
        Could not find a version that satisfies the requirement
        \b(ResolutionImpossible|PackagesNotFoundError|ResolvePackageNotFound|(LibMamba)?UnsatisfiableError)
      level: weak
      layer: packaging
      note: A package manager cannot supply what was asked for.
    - text: |
        (?-i:(NVC\+\+|PGC)-S-(?!0000)\d{4}-)
        Expected all tensors to be on the same device
      level: weak
    - text: |
        \b(cp|mv|ln|cd|chmod|tar|cat|sed|install|unzip): .{0,40}(cannot|can't) (stat|access|open|cd to|read|find)
        : cd: \S+ {no-such-file}
      line: ^(?!.*(/cuda[-/'][\d.]*(/|'|$)|nvcc|libcu|nvidia|mpi|\.(o|so|a)'))
      inferred: true
    - record: cmake
      inferred: true
      line: ^CMake Error(?!.*{toolchain-trace}) (at )?\((?!message|project|enable_language|try_|find_|execute_process)\w+\)
      note: A command of the project's own CMake files is refused, and the message names neither CUDA, MPI nor a compiler.
    - about: ((input|data|config(uration)?|parameter|restart|model|checkpoint|mesh) (file|script|directory|folder|path)|dataset|checkpoint)
      says: missing
      line: ^(?!.*{toolchain-trace})
      layer: program
    - text: |
        fatal: (destination path|repository|could not read (from remote|Username)|unable to access|reference is not a tree|clone of)
        error: could not create '[^']+': {denied}
        all warnings being treated as errors
        \w\.go:\d+:\d+: (undefined|cannot use|syntax error)
        Address already in use
      inferred: true
      line: ^(?!.*(mpi|pmi|btl|oob|warning:))
    - about: '{own-matter}'
      says: mentioned
      line: ^(?=.*(error|fatal|terminate called))(?!.*({toolchain-trace}|kernel|backend|librar|identifier|declar|token|template))
      layer: program
      note: The message concerns the program's input or its results, and names neither CUDA, MPI nor a compiler.
    - about: '{third-party}'
      says: [missing, required, too-old, too-new, unsupported]
      line: ^(?=.*(error|fatal))(?!.*({toolchain-trace}|parallel|\.so\b))
      note: The message asks for a third-party package, and names neither CUDA, MPI nor a compiler.
    - about: '[a-z][\w.-]+'
      says: missing
      line: ^(?=.*(error|fatal))(?!.*({toolchain-trace}|{machinery}|{about-source}|CMake Error|configure:))
      note: What the message misses is no part of CUDA, MPI or a compiler.
    - text: |
        externally-managed-environment|is not a supported wheel on this platform|invalid command 'bdist_wheel'
        Could not install packages due to|Cannot uninstall '?\w|has inconsistent (name|version)|Invalid requirement: 
        Multiple top-level (packages|modules) discovered|does not appear to be a Python project|neither 'setup\.py' nor
        could not have their rosdep keys resolved|\bnothing provides \S|Could not solve for environment specs
        none of the providers can be installed|concretization failed|failed to concretize
        ^E: (The repository|Unmet dependencies|Unable to correct problems|Failed to fetch|Version '\S+ for)
        failed to resolve source metadata|manifest unknown|pull access denied|failed to compute cache key
        \b(ChecksumError|FetchError|CondaHTTPError|NoChecksumException)\b|Checksum verification for \S+ .{0,200}failed|Couldn't find file \S+ anywhere
        can't find Rust compiler
      inferred: true
      layer: packaging
      note: A package manager refused or failed before anything was compiled.
    - text: |
        : error: (the following arguments are required|unrecognized arguments|argument -\S+: )
        numpy\.\w+ size changed|numpy\S+ failed to import
        Error\(s\) in loading state_dict|shapes cannot be multiplied|Input type \S+ and (weight|bias) type|Expected object of (scalar type|backend)|expected scalar type
        sh: (line )?\d+: (eval: )?Syntax error|: syntax error near unexpected token
        : could not connect to display|cannot open display
      inferred: true
    - text: |
        RESOURCE_EXHAUSTED: |ResourceExhaustedError|OutOfMemoryError
        (failed|unable) to allocate (device |GPU )?memory (for|on)|Out of memory (while trying to allocate|allocating)
      line: ^(?!.*(warning|/dev/shm|UCX|\bP?MPI|\bld:\s|pinned|regist))
      inferred: true
      layer: program
      note: The program asked for more memory than there is.
    - text: |
        ^\w+_(LIBRARY|LIBRARIES|INCLUDE_DIRS?)\w* \(ADVANCED\)$
      line: ^(?!.*({toolchain-trace}|^nv|^cu|tensorrt|\bpthread|omp_))
      level: weak
      layer: configure
    - text: |
        \.(c|cc|cpp|cxx|h|hpp):\d+: .{0,400}Assertion '.{0,300}' failed
      line: ^(?!.*({toolchain-trace}|Assertion '(0|false)'|Assertion '.*(err|status|success|result|\bret|\brc\b|rank|size|handle)|opal|orte|/uc[pst]|glibc|malloc))
      inferred: true
      layer: program
      note: One of the program's own assertions failed, and it names neither CUDA nor MPI.
    - text: |
        process rank \d+ with PID \d+ on node \S+ exited on signal 9\b
        (?-i:: line \d+: \d+ Killed )
      unless: [compiler-ran]
      inferred: true
      layer: program
      note: A process was killed, most often because the node ran out of memory.
    - about: '[a-z][\w.]+'
      says: retired
      line: ^(Import|Attribute|Runtime)Error(?!.*({toolchain-trace}))
      layer: program
      note: The code was written for another release of a Python package.
    - text: |
        (?-i:^E (assert |AssertionError))
      line: ^(?!.*{toolchain-trace})
      inferred: true
      layer: program
      note: One of the project's own tests failed.

- id: unrecognised
  title: the log shows a failure that no rule explains
  explanation: Something failed, but the log holds no message that cucanary knows, and it does not guess.
  remedy: Start from the first error. Run `cucanary` on the machine that built it to rule the toolchain in or out.
  signatures:
    - text: |
        (?<![\w/.-]){error}
        \b(?-i:[A-Z]\w*(Error|Exception):)( |$)
        (nvcc|nvlink|ptxas|fatbinary|\d;) fatal:
        (^|: )fatal: (?!not a git|No names found|No tags|no tag)
        (?-i:-(Error|Fatal)-|(NVC\+\+|NVFORTRAN|PGC|PGF90)-(F|S)-\d{4}-)
        (?-i:CMake Error\b)
        Fatal error in \w+|MPI_ABORT was invoked|application called MPI_Abort|An error occurred in MPI_|MPICH ERROR
        undefined reference to
        terminate called (after|without)
        \(core dumped\)
        (exited on|died due to|terminated with|Caught) signal \d
        BAD TERMINATION OF ONE OF YOUR
        \bpanicked at\b
        ^Aborted$
        (?-i:^(AssertionError$|FAILED \((failures|errors)=))
        \b(build|compilation|installation|link|linking) failed\b
        : ({denied}|{disk-full})$
        Assertion '.*' failed
        error occurred( in cc-rs)?: 
        \bCUDA (error|failure)\b(?! check| handl|s)
        (?-i:\*\*\* .*\. Stop\.)
        (?-i:^(\[ERROR\]|\[FATAL\]|FATAL ERROR|FATAL:) )
        (?-i:^(\[ERROR |ERROR on proc \d+: ))
        \] Check failed: 
        (?-i:\bError Code \d+: |^(INTERNAL|FAILED_PRECONDITION|INVALID_ARGUMENT|UNAVAILABLE|Exception): |^Exception in thread )
        ^\[(\w+[ :]|\w+::)?error\]:? 
        (?-i:- ERROR - |^ERROR(!| \*)|^(FATAL|CRITICAL)( - |!| (?=\w+ [a-z])))
        (?-i:^Error (in|using|while|during|opening|reading|loading|running|calling|initialising|initializing|creating) )(?!.*[=:] ?-?\d\.\d)
        ::Abort::\d|(?-i:^Exception \(\w)
        Error response from daemon: |^Error in routine \w+
        Assertion failed in file
        UNABLE to CONFIGURE with GIVEN OPTIONS
        \bBus error\b
        error while loading shared libraries
        : (could not read symbols|error adding symbols|final link failed): 
      level: weak
    - message: [runtime-crash, command-missing, undefined-in-host-link, undefined-at-load, library-missing, header-missing, cannot-execute, option-refused, architecture-refused]
      level: weak
    - text: |
        make(\[\d+\])?: \*+ ?\[.*\] ?(Error|Fehler|Erreur|Errore|Erro|错误|錯誤|エラー|오류|Ошибка|Błąd|Killed|Aborted|Segmentation)
        \*\*\* ?\[[^\]]+\] ?\S+ \d+
        recipe for target '[^']*' failed
        (?-i:^FAILED: |^Result = FAIL)
        ninja: build stopped
        collect2(\.exe)?: 
        (linker|\w+) command failed (with exit|due to)
        \d errors? (detected in the compilation|generated)
        ^compilation terminated
        (mkoffload|lto-wrapper): fatal error: .* returned \d
        Configuring incomplete, errors occurred
        configure: exit [1-9]
        # --error 0x
        error: (command '.*' failed with exit|subprocess-exited-with-error|could not compile|failed to run custom build|builder for)
        (Failed building wheel|Failed to build) 
        RuntimeError: Error (compiling objects|building extension)
        returned non-zero exit status
        Command errored out with exit status|Error executing process >|ChildFailedError|failed \(exitcode: -?\d+\) local_rank
        (?-i:^Failed <<< )|Invoking '[^']+' failed|process has died \[pid
        (did not complete successfully|returned a non-zero code|Build did NOT complete)
        (Process completed with|Job failed:|Command exited with|Exited with) (exit )?(code|status) [1-9]
        [1-9]\d* tests failed out of
        detected that one or more processes exited with non-zero status
      level: aftermath
    - text: |
        (?-i:[A-Z]\w*(Error|Exception):) .*{toolchain-word}
        configure: error: .*{toolchain-word}
        (?-i:ERROR:) (?!.*(wheel|requirement|distribution|did not complete|failed to solve|pip\b)).*{toolchain-word}
    - record: cmake
      line: ^CMake Error(?!.*Error generating).*{toolchain-word}
    - record: python
      level: weak
    - {record: mpi-help, lookup: class, level: aftermath, layer: program}
    - text: |
        (slurmstepd|srun): error: .*(CANCELLED|Exited with exit code|Killed|oom)
        ==> ERROR: A failure occurred
        Ptx assembly aborted
        Check failure stack trace
        ^(stack traceback:|Stack trace returned \d|Stacktrace:|Execution aborted)
      level: aftermath
