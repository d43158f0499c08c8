# A site's modules.

- id: module-dead
  title: a module gives nothing, because its folder is gone
  explanation: >-
    The module loads without complaint, but the folder that it puts on PATH was removed, renamed or is not mounted here. A
    build then silently gets the system's compiler, toolkit or MPI, or none.
  remedy: Load another version. To mend the site, restore or mount the folder, or remove the module file.

- id: module-compiler-bypassed
  title: nvcc does not run the compiler that a module gives
  explanation: >-
    A compiler's module is loaded, and nvcc runs another compiler: the toolkit refuses the loaded one, or a wrapper, a variable
    or the toolkit's module names its own. C++ and CUDA files are then built by different compilers, and may not link.
    It is an error if the loaded compiler does not work at all.
  remedy: >-
    Give nvcc the loaded one with `-ccbin g++`. If cucanary 0.2.0 or earlier wrote the toolkit's module, write it again, and it
    follows the loaded compiler.

- id: module-replaced
  title: one requested module replaces another
  explanation: >-
    Two modules of one name or family were requested. The later one unloads the earlier or hides its programs, so only the
    later one is examined.
  remedy: Name one of them. `cucanary matrix --site` examines each.

- id: module-unloadable
  title: a compiler, toolkit or MPI module does not load
  explanation: >-
    The module system refused this module by itself and after every compiler, toolkit and MPI that the site offers, so it is
    in no stack. Its file may have a mistake, or need a module that is gone.
  remedy: Correct the module file. If it needs another module first, name that one with --module.

- id: module-sticky
  title: a loaded module cannot be unloaded
  explanation: >-
    The site made this module sticky, or another module needs it. Every stack starts with it loaded, and other modules of its
    kind are offered only where the module system lets them load.
  remedy: To see every stack, run cucanary in a shell without it, as after `module --force purge`.

- id: modules-hidden
  title: some compiler, toolkit or MPI modules are hidden
  explanation: >-
    `module avail` does not show these modules, and no module that it shows loads them. Sites hide what they have retired or
    not yet released, so they are not offered.
  remedy: To judge one of them, name it with --module.

- id: no-modules-found
  title: a survey of the site found no module that gives a toolkit, a compiler or an MPI
  explanation: >-
    Sites set MODULEPATH in a profile script, which cron, systemd and a plain ssh command do not read. The survey then covers
    only the tools that are installed in the usual places.
  remedy: If this site has modules, run cucanary from a login shell, as with `bash -lc`, or set MODULEPATH.

- id: modules-not-read
  title: some module files do not show what they give
  explanation: >-
    These files include others or work their paths out in a way that their text does not show, their names suggest no
    compiler, toolkit or MPI, and they are too many to load one by one.
  remedy: If one of them gives a part of a stack, name it with --module.
