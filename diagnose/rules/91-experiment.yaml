# Causes that are found by running a failed step again.

- id: harmful-setting
  title: a setting of the environment makes the build fail
  explanation: >-
    The step that failed passes when one variable, one entry of a list or one flag is taken away, and fails again when it is put
    back. The finding's `culprit` names it.
  remedy: Take it out of the environment, or unload the module that sets it.

- id: missing-setting
  title: the build needs something that the environment does not give
  explanation: >-
    The step that failed passes with an addition, such as the toolkit's libraries on the loader's path, or another family of
    compilers.
  remedy: Source the env.sh of the fix folder that `cucanary build` wrote.

- id: stale-build-folder
  title: the build folder remembers an earlier toolchain
  layer: configure
  explanation: >-
    CMake, Meson and autotools keep the compilers and flags of the first configuration, so a change to the environment does not reach a
    build folder that is already there.
  remedy: Configure the folder afresh. `cucanary build` gives the line that does so and keeps your options.

- id: folder-not-writable
  title: the build may not write in its folder
  explanation: >-
    The step that failed was refused a write. A build folder that was made with sudo, or by a colleague, is the usual case.
  remedy: Build in a folder of your own, or have its owner give this one to you with chown.

- id: flaky-step
  title: the failure comes and goes
  explanation: >-
    The same step both failed and passed with nothing changed, so no experiment can show a cause. The usual ones are a missing
    dependency in a parallel build, too little memory, and a file server or a download that fails now and then.
  remedy: Build again with one job. If that always passes, look for a missing dependency or use fewer jobs.
