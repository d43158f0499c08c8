# Families of messages that many causes share, in each tool's wording and language. Each line is an alternative, and the
# group named "it" is the subject: the symbol, file or value that the message is about.

undefined-in-host-link: |
  (?<!nvlink error: )(?!(?-i:Undefined reference to '))undefined references? to(?=[ '])( symbol)? ?{symbol}
  error: undefined (hidden )?(symbol|reference)( due to \S+)?: (\S+\.o: )?(?<it>.{1,300}?)( >>>.*)?$
  unresolved external symbol {symbol}
  (nicht |un)definierter Verweis auf (Symbol )?{symbol}
  rence (ind|non d)\S{1,3}finie (vers|\S{1,3}) (le symbole )?{symbol}
  rences ind\S{1,3}finies suivent vers {symbol}
  rence au symbole non d\S{1,3}fini ?{symbol}
  referencias? a {symbol} sin definir
  referencia sin definir al s\S{1,3}mbolo {symbol}
  riferimento non definito al? (simbolo )?{symbol}
  ncia (n\S{1,3}o |in)definida (para|a|ao s\S{1,3}mbolo) {symbol}
  {symbol} ?未定义的引用
  未定(义的引用|義(的)?參考到|义(的)?参考到) ?{symbol}
  {symbol} ?に対する定義されていない参照
  {symbol} ?への未定義参照
  неопредел\S{1,3}нная ссылка на (символ )?{symbol}

undefined-in-device-link: |
  nvlink( error)?: Undefined reference to {symbol}
  (?-i:Undefined reference to) {symbol} in '
  unresolved symbol (?<it>\w+) (collect2|mkoffload)

undefined-at-load: |
  (?<!error): undefined symbol: (?<it>\w+)
  symbol (?<it>\w+),? version \S+ not defined in file

header-missing: |
  {error} {file}: {no-such-file}
  (?-i:\d): (?<it>[^\s:']+\.(h|hpp|cuh)): {no-such-file}
  {error} '(?<it>[^']+)' file not found
  (cannot|could not|can't) (open|find) (source|include|included|module) file:? '?(?<it>[^\s']+)
  Unable to open (include|MODULE) file:? '?(?<it>[^\s']+)

library-missing: |
  (cannot|could not|can't) find -l ?(?<it>:?[^\s:']+)
  (unable to find library|library not found( for|:)) {library}
  (?<=\s)-l(?<it>[^\s:']+) kann nicht gefunden werden
  (ne peut( pas)? trouver|impossible de trouver|no se puede encontrar|impossibile trovare) -l(?<it>[^\s:']+)
  foi poss\S{1,3}vel (localizar|encontrar) -l(?<it>[^\s:']+)
  (找不到|невозможно найти|не удалось найти) ?-l(?<it>[^\s:']+)
  (?<=\s)-l(?<it>[^\s:']+) ?が見つかりません
  could not find native static library '(?<it>[^']+)'
  (No rule to make target|cannot find|error:) '?\S*/lib(?<it>[\w+-]+)\.(so|a)[\d.]*('?, needed by|: {no-such-file})

library-not-loaded: |
  {start}(?<it>[^\s:']+\.so[\w.]*): (cannot open shared object|Kann die Shared-Object-Datei|Ne peut ouvrir le fichier d.objet|no se puede abrir el \w+ del objeto|无法打开共享(对象|目标)文件|共有オブジェクトファイルを開けません|невозможно открыть раздел)
  error while loading shared libraries: (?<it>[^\s:]+)(?=:( cannot open| ?$))
  (Fehler beim Laden (von )?\w+ Bibliotheken|erreur lors du chargement des biblioth\S+ partag\S+): (?<it>[^\s:]+)(?=: (?!failed to map))
  {start}(?<it>lib\S+) => not found

command-missing: |
  {starter}{file}: ({no-such-command}|{no-such-file})
  {start}(?<it>[\w./+-]+): (command not found|Befehl nicht gefunden|commande introuvable|未找到命令)
  (^'?|: )(?<it>[\w./+-]+): not found'?$
  command not found: (?<it>\S+)
  exec: '(?<it>[^']+)': executable file not found
  error invoking '(?<it>[^\s']+)[^']*': \[Errno 2\]
  Command '(?<it>[^']+)' not found
  No such file or directory: '(?<it>[^']*bin/[^'/]+|nvcc|nvidia-smi|mpi(cc|cxx|fort|f90|run|exec))'
  (unable to execute|command|Failed to (run|execute|find tool\. Is)) '(?<it>[^']+)'(( failed)?: {no-such-file}| installed)

cannot-execute: |
  {starter}{file}: ((/\S+: )?[^\s:]+ [^\s:]+: )?{denied}
  {denied}: '?(?<it>\./\S+?|\S*/bin/[^\s'/]+|\S+\.sh|nvcc)('|$)
  (cannot execute|unable to execute|error trying to exec|cannot run|Failed to exec\w*) '(?<it>[^']+)': (exec\w+: )?{denied}

# The subject is the file that the compiler complains about.
compile-error: |
  {start}(?<it>[^\s:(']+)(:\d+(:\d+)?|\(\d+(,\d+)?\)): ?{error}
  '(?<it>[^']+)', line \d+: {error}

architecture-refused: |
  Unsupported (CUDA )?gpu architecture:? '?(?<it>[^\s']*)
  Value '(?<it>[^']*)' is not defined for option '(gpu-architecture|gpu-code|arch)'
  Unknown CUDA arch(itecture Name)? (?!\(\d+\))\(?(?<it>[\d.]+)

ptxas-architecture-refused: |
  Value '(?<it>[^']*)' is not defined for option 'gpu-name'
  Unsupported \.target '?(?<it>sm_\w+)

option-refused: |
  nvcc(\.exe)? fatal: (Unknown option|Don't know what to do with|Keyword) '(?<it>.*?)'(?![^\s*_])

runtime-crash: |
  Segmentation fault|Speicherzugriffsfehler|Erreur de segmentation|段错误|Ошибка сегментирования|SIGSEGV

package-missing: |
  Could NOT find (?<it>[\w+-]+) \(missing
  Could not find a package configuration file provided by '(?<it>[^']+)'
  ERROR: Dependency '(?<it>[^']+)' not found
  No package '(?<it>[^']+)' found
  Package '(?<it>[^']+)', required by '[^']+', not found

python-module-missing: |
  Error: No module named '?(?<it>[\w.]+)

lone-rank: |
  (rank|process(or)?|proc|task|I am):? 0,? (out of|of) 1\b(?![.,]\d)
  (rank|process(or)?) 0/1\b(?![.,/]\d)
  (rank|process|myid)(: | = |=| )0\b.{0,40}\b(size|nprocs|numprocs)(: | = |=| is | )1\b(?![.,]\d)

# The subject is the name, or the words that hold a structure and its member.
name-unknown: |
  error: identifier '(?<it>\w+)' is undefined
  error: '(?<it>((thrust|cub|cuda)::(\w+::)*)?\w+)' (was not declared|undeclared|does not name a type|has not been declared)
  error: (use of undeclared identifier|unknown type name|implicit declaration of function|call to undeclared function) '(?<it>\w+)'
  error: (class |struct |namespace )?(?<it>'[^']+'( \{aka [^}]+\})? has no (member|field)( named| class)? '\w+')
  error: (?<it>'\w+' (in namespace|is not a member of) '[\w:]+')
  error: no (member|template|type) named (?<it>'\w+' in (namespace )?'[^']+')

call-refused: |
  error: (?<it>too (few|many) arguments (in|to) function.*)
  error: (?<it>(cannot convert|could not convert|invalid conversion from|no matching function for call to) .*)
  error: (?<it>(no suitable (constructor|conversion|user-defined conversion)|argument of type|no instance of overloaded function) .*)

# Its class is in diagnose/tables/phrases.tsv. The subject is the error's number.
cuda-failure: |
  {cuda-error-code}(?<it>\d+)\b
  (?-i:cudaError[A-Z]|CUDA_ERROR_[A-Z])
  \bcuda ?(runtime |driver |api |call |kernel )?(error|failure|failed)\b
  \.cuh? at line \d+ \(error-code (?<it>\d+)
  cudaSuccess \((?<it>\d+) vs\. 0\)
  Check failed: \S+ == cudaSuccess
  \bcall to (?-i:cu[A-Z])\w+ returned (error|status) (?<it>\d+)
  (?-i:\bcu(da)?[A-Z][a-z]\w+)(\(.{0,200}\))?:? (failed|returned error)
  cuda\w*(Check|SafeCall|Assert)\w*(\(\))?:? (FAIL|error|runtime API error)
  invalid device (symbol|ordinal|context|pointer)
  (error|failed):? (unknown error|invalid argument|out of memory|initialization error)\b.{0,200}\.cuh?\b
  \.cuh?\b.{0,80}[ '(](unknown error|out of memory|initialization error)
  GPUassert|CUDA initialization: |error from cudaGetDeviceCount|failed call to cuInit
  (cudaGetDeviceCount|cuInit|cudaSetDevice|cudaMalloc|cudaMemcpy|cudaDeviceSynchronize)\w*(\(.*\))?:? (failed|returned|error)
