# Lines that say how to read the others. Each line of a value is an alternative.

# A configure test starts. Most of them are allowed to fail.
test: |
  configure:\d+: checking 
  ^Running compile:
  ^Determining if (the (function|include file)|files?|the \S+ exist)
  ^Performing \S+ SOURCE FILE Test
  ^Determining size of
  kind: 'try_(compile|run)-v1'
test-passed: |
  configure:\d+: result: (yes|-l|none required)
tests-over: |
  ^Compiling the \S+ compiler identification source file
  ^Determining if the \S+ compiler works
  ^Sanity testing \S+ compiler
  ## Cache variables\. ##
gave-up: |
  configure:\d+: error: 
  meson\.build:\d+:\d+: ERROR: 
# CMake goes on after an error, and may still say that it has written the build files.
cmake-error: |
  (?-i:CMake Error\b)
build-continued: |
  \bBuilt target |Leaving directory|Nothing to be done for|100% tests passed
next-check: |
  ^checking (for|whether) 
succeeded: |
  configure: exit 0
  config\.status(:\d+)?: creating 
  Build files have been written to
  ^Build targets in project: 
  Successfully (installed|built) 
  Build completed successfully
  ^Finished '?(release|dev)'? .*target\(s\)

# Quoted source, commands that print, and failures that the tool says it ignores.
noise: |
  (^|: )\d+ \|( |$)
  \((ignored|ignoriert|ignor\S{1,3}e|no tiene efecto|已忽略|忽略|無視されました|игнорирование|ignorado|ignorato)(\)|）)(?<!Open MPI\? \(ignored\))
  (^\+* ?|\|\| |; |then |else )(echo|printf|grep) 
  ^(raise|assert|print|throw|f?printf)[ (]
  ^(# ?(error|define|if)|//(?![\w.+-]+/)|/\*)(?!.*unsupported \w+ version!)
  ^(-- )?(Looking for|Performing Test|checking (for|whether|if)) .*(- (not found|Failed)|\.\.\. (no|not found))$
  ac_nonexistent\.h
  (unrecognized|unknown) (command.line )?(option|argument|switch):? '?--?(V|qversion|version)\b
  (?<!Runtime|Value|Key|Assertion)errors?: (0\b(?!:)|-?\d+(\.\d|e[-+]))
  \);$
  ^except 
  (^| )-- Could not find (?!CUDA(Toolkit)? \(missing: CUDA(_CUDART|(Toolkit)?_INCLUDE))
  : type: \S+: not found
  Unable to register cu\w+ factory
  ^No CUDA runtime is found, using

warning: |
  ^(?!.*(error|fatal): ).*?(warning( #[\w-]+)?|(?<!= )note|remark|Warnung|Anmerkung|avertissement|attention|aviso|nota|警告|附注|備考|предупреждение|замечание):(?! (un|nicht )definierter)
  (?-i:^(-- Could NOT find |INFO:|W |WARN\b|W\d{4} |I tensorflow))
  dlerror: 

starts-message: |
  ^[^\s:]+(:\d+:|\(\d+\):)
  ^(g?make(\[\d+\])?|collect2|ninja|-?(ba|z)?sh|\S*\bld(\.\w+)?|gcc|g\+\+|clang\S*|error|\w+Error|FAILED):
  ^(nvcc|nvlink|ptxas|CMake) (fatal|error|warning|info)
  ^[^\s:]+:\(\.\w
  ^(\$|--) 
  ^No CUDA runtime is found
  ^(Building|Linking|Compiling|Built target|In file included) 

# A person's words about a message, as in a pasted mail. What a tool printed is believed first. A linker's message
# follows a place and a colon, so one that follows the start of a sentence is a person's too.
prose: |
  ^[^']*?(?<![\w/.-])(?-i:(I|[Ww]e)('m|'ve| am| have| get| got| see| think| guess| tried| believe| suspect| keep)|[Mm]y (guess|code|build)) (?!.*(error|fatal): )
  ^[^':]*\b(is caused|because|it seems|seems to|probably|apparently|complains|gets|getting|complaining)\b[^':]*\b(undefined ref|unsupported|not found|cannot find|no kernel)
  ^[a-z][\w']*,?( [\w'(),-]+){3,} '?undefined references?\b

about-gpu: |
  cuda|gpu|(?-i:\bcu[A-Z])|\.cuh?\b

# The rest is tried only on a log's last lines, from the end, when no failure was recognised.
ended-well: |
  Built target |Nothing to be done for|ninja: no work to do| is up to date\.$
  Build files have been written to|^Build targets in project: |configure: exit 0|config\.status(:\d+)?: (creating|executing)
  Successfully (installed|built|tagged) |Build completed successfully|^Finished '?(release|dev)|naming to \S+ .*done$
  100% tests passed|^Result = PASS|\bTest PASSED|^=* ?\d+ passed(?!.*(failed|error))|^(-- )?(Installing|Up-to-date): |Job succeeded
harmless: |
  \bwarning\b|fall(ing)? ?back|(using|to|on) (the )?CPU\b(?!-only)|skipping|disabling|continuing|^CCLD |^CXXLD |Linking \w+ (executable|shared|static)
error-word: |
  (?<![\w/.=-])(errors?|fail(s|ed|ure)?|fatal|abort(ed|ing)?|killed|terminated|cannot|can't|could not|couldn't|unable to|not found|denied|invalid|timed out|cancell?ed|exception|traceback|unsupported|mismatch)(?![\w/]|\.\w)
# As a log's very last line, these are a failure. A count of failures or a numerical error is none.
final-error: |
  (^|: |\] )(cannot|can't|could not|couldn't|unable to|failed to) [a-z]
  ^(?!.*\b(passed|tests?|0 failed|no)\b).*[a-z)] failed(\.|!+|: \D.*| with .*)?$
  \b(but|and) no \w+( \w+)? (found|detected|available)
  \b(requested|specified|selected|enabled),? but\b|^This (program|application|code|tool) (needs|requires)\b
  (?-i:[a-z]Error\w*: |\bERROR\b(?! ?[=:] ?[-\d]))
  \baborting[.!]*$
step-begun: |
  ^(Building|Compiling|Collecting|Downloading|Running|checking|Scanning|Generating|Creating) |Entering directory|^(NVCC|CXX|CC|FC) \S+$
