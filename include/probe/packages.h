/* The package manager here, and what its records say of the toolkit's lost files. */
#pragma once

#include "base/str.h"

typedef enum { PART_COMPILER, PART_NVVM, PART_RUNTIME, PART_CRT, PART_CCCL, PART_DRIVER_STUBS, PART_COUNT } ToolkitPart;
typedef enum { INSTALLER_UNKNOWN, INSTALLER_APT, INSTALLER_DNF, INSTALLER_YUM, INSTALLER_ZYPPER } Installer;

typedef struct {
    Installer installer; /* the system's */
    bool lacks_root;
    bool toolkit_is_read_only; /* for this user */
    const char *conda;         /* conda, mamba or micromamba, whichever is here; or NULL */
    /* The packages that installed a part's absent or damaged files: the system's, conda's or pip's, by the layout. */
    StrList owners[PART_COUNT];
} PackageFacts;
