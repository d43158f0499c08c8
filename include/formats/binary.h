/* What an ELF file or an archive of them holds, read with libelf. Nothing is executed. */
#pragma once

#include "base/path.h"
#include "formats/fatbin.h"

typedef enum {
    BINARY_UNREADABLE,
    BINARY_OTHER,
    BINARY_ARCHIVE,
    BINARY_OBJECT,
    BINARY_LINKED,
    BINARY_DEVICE, /* a .fatbin or .cubin file */
} BinaryKind;

/* Symbols that tell what a shared library is, whatever its name. */
typedef enum {
    EXPORTS_DRIVER_API = 1 << 0,
    EXPORTS_MPI = 1 << 1,
    EXPORTS_OPEN_MPI = 1 << 2,
    EXPORTS_MPICH = 1 << 3,
    EXPORTS_PYTHON_MODULE = 1 << 4,
} Exports;

/* The newest symbol versions of glibc and libstdc++. */
typedef struct {
    Version glibc, glibcxx;
} SymbolVersions;

typedef struct {
    BinaryKind kind;
    FileId file;
    bool damaged;     /* cut short or being rewritten, or its tables point outside it */
    bool foreign_cpu; /* made for another processor than this program was */
    const char *cpu;  /* as uname says it; NULL for one that CUDA does not run on */
    bool program;     /* a linked file that is not a library */
    bool no_sections; /* its section table was stripped, so nothing below is known */
    size_t objects;   /* ELF members of an archive; 1 for any other ELF file */
    DeviceCode loadable, relocatable;
    const char *soname;
    const char *loader; /* a program's PT_INTERP */
    StrList needed;
    StrList rpath, runpath; /* as written, $ORIGIN and all */
    unsigned exports;       /* Exports bits */
    SymbolVersions versions_needed, versions_defined;
    /* The __cudaRegisterLinkedBinary functions, which a device link makes, among its dynamic symbols. */
    StrList device_links_needed, device_links_defined;
} Binary;

/* Each depth includes those before it. */
typedef enum { READ_HEADER, READ_LINKAGE, READ_DEVICE_CODE } BinaryDepth;

Binary binary_read(Arena *arena, const char *path);
Binary binary_read_to(Arena *arena, const char *path, BinaryDepth depth);
/* The toolkit's libcuda for linking, which unlike a driver needs no other library. */
bool binary_is_driver_stub(const Binary *binary);
/* Whether it names one of PyTorch's libraries. */
bool binary_needs_torch(const Binary *binary);
