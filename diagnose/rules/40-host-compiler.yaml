# The host compiler, its library headers and glibc, as nvcc sees them.

- id: host-compiler-not-found
  title: nvcc cannot run a host compiler
  explanation: >-
    nvcc needs a host C++ compiler for every file, and runs gcc from PATH unless -ccbin or NVCC_CCBIN names another. That
    compiler is absent or does not start.
  remedy: Install g++, or name an installed compiler with -ccbin (CUDAHOSTCXX for CMake).
  folds_under: [cc1plus-missing]
  signatures:
    - text: |
        Failed to preprocess host compiler properties
        Cannot find compiler '\S+' in PATH
        Host compiler targets unsupported OS
    - text: |
        ^(\S*/)?(?<it>{compiler}): {no-such-file}
    - message: command-missing
      subject: (.*/)?([\w.-]+-)?(gcc|g\+\+|c\+\+)(-[\d.]+)?
      line: ^(?!\S*make(\[\d+\])?:)
      level: weak
      or: [not-toolchain]

- id: cc1plus-missing
  title: gcc is installed without its C++ compiler
  layer: compile
  explanation: >-
    nvcc runs gcc on C++ code, and gcc hands that to cc1plus of its own version. The g++ package of that version is absent,
    even if `g++` runs another one.
  remedy: Install the g++ whose version matches `gcc --version`, or name a complete compiler with -ccbin.
  signatures:
    - text: |
        (exec|execute|ausf\S+hren|cuter|ejecutar|执行|выполнить) ?' ?cc1plus ?'(?!: \w+: {denied})
        ' ?cc1plus ?'.{0,60}(execvp|posix_spawnp?): {no-such-file}

- id: host-gcc-too-new
  title: GCC is newer than this toolkit supports
  layer: compile
  explanation: >-
    Each toolkit refuses GCC releases after the last that it was made for, because its front end cannot parse their headers.
    -allow-unsupported-compiler removes the check, not the reason for it.
  remedy: Run `cucanary fix`, or select an older GCC with -ccbin (CUDAHOSTCXX for CMake), or use a newer toolkit.
  signatures:
    - text: |
        unsupported GNU version
        gcc versions later than \S+ are not supported
        is greater than the maximum required version by CUDA
    - message: compile-error
      subject: .*/include/(.*/)?c\+\+/.*
      line: (user-defined literal operator not found|type name is not allowed|identifier '(__(?!float128|ieee128|ibm128)[a-z]\w+|char8_t)' is undefined)
      note: nvcc cannot parse this GCC's own C++ headers.
    - message: compile-error
      subject: "{system-file}"
      when: [unsupported-compiler-allowed]
      level: weak
    - message: compile-error
      subject: "{system-file}"
      line: cannot overload functions distinguished by return type|attribute '__malloc__' does not take arguments
      note: The system's headers and nvcc disagree, although nvcc's version check passed.
    - text: |
        No supported gcc/g\+\+ host compiler found
      note: Debian's nvcc looks for a GCC of a release that it supports, and none is installed.
      or: [host-compiler-not-found]
    - message: compile-error
      subject: .*/include/(.*/)?c\+\+/.*
      line: __is_\w+'? is not a (function or static data member|template)
      note: nvcc and this GCC's C++ headers disagree on which type traits are built in.
    - text: |
        /c\+\+/\S*chrono:\d+:\d+: internal compiler error
        /c\+\+/[56][\d.]*/tuple:\d+:\d+: error: mismatched argument pack lengths
        /basic_string\.tcc:\d+:\d+: error: cannot call member function .{0,400}_M_set_sharable
        /type_traits:\d+:\d+: error: redefinition of 'constexpr const _Tp std::integral_constant
      when: [nvcc-used]
      note: nvcc rewrites this GCC's C++ headers into code that the GCC rejects. Another release of either avoids it.
    - about: gcc|g\+\+|host compiler
      says: too-new
    - message: compile-error
      subject: .*/include/(.*/)?c\+\+/.*|/usr/include/(std\w+|string|math|wchar|[\w-]+-linux-\w+/(bits|sys)/.*)\.h
      line: ^\S+\(\d+\). error|__mempcpy|'memcpy' was not declared
      unless: [template-instantiated]
      inferred: true
      note: The error is in a header of the compiler or the C library, and nvcc reports it.
      or: [cxx-standard-too-low, not-toolchain]
    - about: CUDA|nvcc
      says: mismatched
      line: \b(gcc|g\+\+|host compiler)
      rank: first

- id: host-clang-too-new
  title: clang is newer than this toolkit supports as a host compiler
  layer: compile
  explanation: Each toolkit refuses clang releases after the last that it was made for.
  remedy: Run `cucanary fix`, or select an older clang or a GCC with -ccbin (CUDAHOSTCXX for CMake), or use a newer toolkit.
  folds_under: [host-compiler-unsupported]
  signatures:
    - text: |
        unsupported clang version
        clang version must be less than
        of the host compiler \('(Apple )?clang'\) is not supported

- id: host-compiler-unsupported
  title: the toolkit does not take this vendor's compiler as a host compiler
  layer: compile
  explanation: nvcc accepts only some vendors' compilers. It refuses Intel's icx and icpx whatever their release.
  remedy: Give nvcc a GCC or a clang with -ccbin (CUDAHOSTCXX for CMake). The rest of the build can keep its compiler.
  signatures:
    - text: |
        unsupported Intel ICX compiler
        ICC is not supported as a host compiler

- id: glibc-c23-math-noexcept
  title: glibc's math.h conflicts with the toolkit's declarations
  layer: compile
  header_clash: true
  explanation: >-
    glibc 2.41 and later declare the C23 functions sinpi, cospi and rsqrt as noexcept, while the toolkit's math_functions.h
    declares them without. Every CUDA file fails. The header is glibc's, so another host compiler does not help.
  remedy: Run `cucanary fix`, which overlays a corrected header, or use a newer toolkit (13.2 has all the corrections).
  signatures:
    - text: |
        exception specification is incompatible with that of previous function '(?<it>(rsqrt|(sin|cos|tan|sincos)pi)[fl]?)'
        declaration of '[^']*\b(rsqrt|sinpi|cospi)f?\([^']*' has a different exception specifi
    - message: compile-error
      subject: .*(bits/mathcalls|crt/math_functions)\.h
      line: exception specifi

- id: glibc-floatn
  title: the system headers use floating-point types that nvcc lacks
  layer: compile
  depends_on_compiler: true
  header_clash: true
  explanation: >-
    glibc and libstdc++ use _Float32, _Float128, __float128 and their relatives as built-in types when GCC is new enough to
    have them. An older nvcc reports that GCC's version but does not know the types.
  remedy: Select an older GCC with -ccbin, or use a newer toolkit.
  folds_under: [host-gcc-too-new]
  signatures:
    - message: compile-error
      subject: "{system-file}"
      line: (_Float(32|64|128)x?|__float128|__ieee128|__ibm128|__TC__|__KC__|__KF__)'?( is undefined| does not name| is not supported| was not declared)|(unknown type name|machine mode) '(_Float\d+x?|__float128|__[TK][CF]__)'
    - message: compile-error
      subject: .*bits/floatn(-common)?\.h

- id: glibc-arm-vector-math
  title: glibc's Arm vector types are unknown to nvcc
  layer: compile
  header_clash: true
  explanation: >-
    On aarch64, math.h of glibc 2.38 and later declares vector functions with NEON and SVE types, which nvcc's front end did not
    know before CUDA 12.5.
  remedy: Use CUDA 12.5 or later, or build in an image with an older glibc.
  signatures:
    - message: compile-error
      subject: .*bits/math-vector\.h
    - text: |
        identifier '__(Float(32x4|64x2)|SV(Float\d+|Bool))_t' is undefined

- id: libstdcxx-std-function
  title: nvcc cannot compile this libstdc++'s std::function
  layer: compile
  depends_on_compiler: true
  header_clash: true
  explanation: >-
    nvcc before 11.6.2 mistranslates <functional> of GCC 11.2 and later, although its version check accepts that GCC. Ubuntu
    22.04's own packages are such a pair.
  remedy: Select GCC 10 with -ccbin (CUDAHOSTCXX for CMake), or use CUDA 11.7 or later.
  folds_under: [host-gcc-too-new]
  signatures:
    - message: compile-error
      subject: .*/std_function\.h
      line: parameter packs|Parameterb|\.\.\.

- id: gcc-intrinsics-unknown
  title: nvcc does not know the built-ins in GCC's intrinsics headers
  layer: compile
  header_clash: true
  explanation: >-
    immintrin.h and the headers under it call built-in functions of the GCC that they came with. When that GCC is newer than
    nvcc's front end, any CUDA file that includes them fails.
  remedy: Keep the intrinsics headers out of CUDA files, select an older GCC with -ccbin, or use a newer toolkit.
  folds_under: [host-gcc-too-new, host-clang-too-new, wrong-compiler-as-cc, glibc-floatn]
  signatures:
    - message: compile-error
      subject: .*/(\w*intrin|arm_(neon|sve|bf16|fp16))\.h
      line: is undefined|is incompatible with|invalid type conversion|vector_size

- id: assembler-too-old
  title: the assembler is older than the compiler
  layer: compile
  explanation: >-
    The compiler emits instructions or directives that `as` does not know. This is usual when a new GCC from a module runs over
    an old system's binutils with -march=native.
  remedy: Load or install newer binutils, or choose an older -march.
  signatures:
    - text: |
        Error: (no such instruction|unknown pseudo-op: '\.(base64|arch|cfi_\w+|nops)|(unsupported instruction|suffix or operands invalid for|invalid register operand for|operand size mismatch for) 'v|bad register name '%(zmm|tmm|k\d)|junk at end of line, first unrecognized character is '-'|file number less than one)
        Error: (unknown (architectural extension|architecture|cpu)|unrecognized opcode)
        (Fehler: (unbekannter Befehl|keine solche Anweisung)|Erreur: pas de telle instruction|no hay tal instrucci|错误: 没有这条指令|такая инструкция не существует)
        \bas: unrecognized option '--(gdwarf-\d|compress-debug|64)

- id: wrong-compiler-as-cc
  title: the C compiler is not the kind that the project expects
  explanation: >-
    The HPC SDK's modules set CC and CXX to nvc and nvc++, and its MPI wrappers run them too. A project written for GCC then
    passes flags or uses built-ins that they lack.
  remedy: Set CC=gcc and CXX=g++, and OMPI_CC and OMPI_CXX for the MPI wrappers, then configure afresh.
  signatures:
    - text: |
        (nvc|nvc\+\+|nvfortran|pgcc|pgc\+\+|pgf\w+)-Error-Unknown switch: (?<it>\S+)
        unsupported (pgc|nvc)\+\+ configuration
        cannot make (nvcc|nvc|pgcc) report undeclared builtins
    - text: |
        <inline asm>:\d+:\d+: error:
        undefined reference to '__builtin_\w+
        identifier '__builtin_\w+' is undefined
      when: [nvc-compiler]
      note: The compiler was the HPC SDK's nvc, whatever `gcc --version` says.
    - text: |
        undefined reference to '__builtin_ia32_\w+
      or: [not-toolchain]

- id: system-include-first
  title: the C library's headers come before the C++ library's
  layer: compile
  explanation: >-
    The C++ library's <cstdlib> and <cmath> go on to the next stdlib.h and math.h in the search order. When /usr/include is
    moved to the front, by CPLUS_INCLUDE_PATH or by -isystem, there is no next one, and a file that exists is reported missing.
  remedy: Remove /usr/include from CPLUS_INCLUDE_PATH and from the build's -isystem flags.
  signatures:
    - text: |
        /c\+\+/\S*(cstdlib|cmath|std_abs\.h):\d+:\d+: fatal error: '?(stdlib|math)\.h
      rank: first
