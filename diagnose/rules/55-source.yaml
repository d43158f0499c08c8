- id: script-interpreter-missing
  title: a script's interpreter is not installed
  explanation: >-
    The build runs a script whose first line names a program that this machine lacks, such as `python` where there is only
    `python3`. When the script is a generator, make may go on without its output and fail much later.
  remedy: Install the interpreter, or load the module that puts it on PATH.
  signatures:
    - text: |
        env: '?(?<it>(python|perl|ruby|t?csh|ksh|bash)[\d.]*)'?: {no-such-file}
        (?<it>/[\w./-]+): bad interpreter: {no-such-file}
      level: weak
      or: [not-toolchain]

- id: submodule-not-fetched
  title: a git submodule of the tree is empty
  explanation: >-
    A plain `git clone` leaves the folders that .gitmodules lists empty. The build then misses a header or a CMakeLists.txt, or
    takes another copy of that library from the machine.
  remedy: Run `git submodule update --init --recursive` in the tree.

- id: source-not-examined
  title: part of the source tree could not be examined
  explanation: >-
    A folder or a build file was unreadable or past a limit, so a fault in it would not have been seen.
  remedy: Make it readable, or give --source the part of the tree that is to be built.
