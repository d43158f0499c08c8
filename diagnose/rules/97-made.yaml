# What a build that passed has made.

- id: undefined-symbol
  title: a program or an extension needs a symbol that nothing defines
  explanation: >-
    The linker lets a shared library leave symbols undefined, so a source or a library that was left out shows only when it is
    loaded. A program meets this when the loader takes another version of a library than the linker did.
  remedy: Add the source or the library that defines it to the build, or put the right version of that library first.

- id: nothing-built
  title: the command passed, and made no program or library
  explanation: >-
    make ignores the failure of a line that starts with a dash, as `$(NVCC) -O2 ...` does when NVCC is empty. A loop or a script
    without `set -e` goes on after a failure too, and a makefile may skip its targets when it finds no nvcc.
  remedy: Mend the first error in the output, and build again.
