/* The NVIDIA driver and its GPUs, found without opening a context. nvidia-smi is asked first. What it leaves in doubt
 * is asked of libcuda, in a child process. */
#pragma once

#include "probe/node.h"
#include "run/process.h"

/* A kernel that an image could boot. */
typedef struct {
    const char *release;
    const char *module, *module_version; /* NVIDIA's; NULL when it is absent, or could not be read */
} ImageKernel;

typedef struct {
    GpuList gpus;            /* those that a program here would see */
    GpuList hidden;          /* by CUDA_VISIBLE_DEVICES */
    bool some_may_be_hidden; /* the variable picks among different GPUs, and its choice is unknown */
    Version version, cuda;
    Version cuda_at_least;       /* when `cuda` is unknown, and the driver is newer than the table of releases */
    const char *version_text;    /* as NVIDIA spells it, leading zeros and all */
    const char *kernel_version;  /* of the loaded module */
    const char *library;         /* the libcuda.so.1 that the loader takes */
    const char *library_version; /* from its file name */
    bool library_is_stub;
    bool exclusive;   /* a context of ours could lock a job out */
    const Run *query; /* nvidia-smi, when there is one */
    /* Of an image that has a driver. The version is that of the system's libcuda, whatever LD_LIBRARY_PATH says. */
    VEC(ImageKernel) kernels; /* the newest last */
    const char *installed_version;
} DriverFacts;

/* Reads nvidia-smi's CSV of name, driver_version and compute_mode, then any of compute_cap and uuid. */
void driver_read_query(Arena *arena, const char *csv, DriverFacts *driver);
/* The release in the output of `nvidia-smi --version`, or in its banner. */
Version driver_read_release(Arena *arena, const char *output);
/* Moves the GPUs that CUDA_VISIBLE_DEVICES hides to `hidden`. */
void driver_hide_gpus(Arena *arena, Env env, DriverFacts *driver);
/* The machine that these facts describe. */
RunNode driver_node(const DriverFacts *driver, const char *host);
