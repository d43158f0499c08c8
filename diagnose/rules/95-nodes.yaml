# Saved nodes that a build is judged against.

- id: cpu-mismatch
  title: a node has another kind of processor
  explanation: >-
    A node given to --against has another processor architecture than the machine that builds, such as aarch64 against
    x86_64. Nothing that is built here starts there, whatever its GPU.
  remedy: Build on a machine of the node's own architecture.

- id: gpu-not-judged
  title: whether the code runs on a GPU could not be judged
  explanation: >-
    A GPU's architecture or its driver's CUDA release could not be learnt, or a report given to --against shows no GPU.
    That part was not compared, so a pass says nothing of it.
  remedy: Save the node's report from a job that has its GPUs and a C compiler, or run `cucanary --require gpu` there.

- id: image-overlay-not-examined
  title: the image has an overlay, which was left out
  explanation: >-
    Apptainer lays the overlay partitions of a SIF over its root. cucanary unpacks the root alone, so what was installed into
    an overlay was not examined, and nothing passes.
  remedy: Run cucanary-static inside the container, with `apptainer exec`.

- id: tool-lacks-library
  title: a tool cannot start in the image, which lacks one of its libraries
  explanation: >-
    A site's compilers and MPIs are linked to libraries of the system that they were built on. A leaner image leaves some of
    those out, and a newer one may have only another major version.
  remedy: Install the library's package in the image, or rebuild the tool for the image.

- id: driver-lacks-gpu
  title: the image's driver cannot run a GPU that was asked for
  explanation: >-
    A driver knows no GPU that is newer than itself, and new drivers drop the oldest GPUs. Code for that GPU still builds,
    and a node that boots the image then finds no device.
  remedy: Give the nodes with that GPU an image with a driver that supports it.

- id: kernel-module-missing
  title: the image's kernel has no module of its NVIDIA driver
  explanation: >-
    The driver's libraries are installed, but its kernel module was not built for a kernel of the image. Inside a container,
    DKMS builds for the kernel of the machine around it, and the package may install although that failed.
  remedy: Install the kernel's headers in the image, and run `dkms autoinstall -k RELEASE` there.
