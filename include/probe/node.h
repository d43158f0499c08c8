/* A machine that runs programs: the local machine, or a node known from a saved report. */
#pragma once

#include "base/str.h"
#include "base/version.h"

typedef struct {
    const char *name;
    int arch;         /* 90 for sm_90; 0 when unknown */
    const char *uuid; /* only while the driver is probed, since it identifies the machine */
} Gpu;
typedef VEC(Gpu) GpuList;

typedef struct {
    const char *host;
    const char *cpu;
    GpuList gpus;
    Version driver;
    Version driver_cuda; /* the newest release that the driver fully supports */
    Version glibc;
    Version driver_cuda_at_least; /* when `driver_cuda` is unknown */
} RunNode;
typedef VEC(RunNode) RunNodes;
