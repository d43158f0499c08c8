/* Reads the sources that are not compiled: their headers, and the names that they may define. */
#pragma once

#include "search/rehearsal.h"
#include "search/rehearsal/call.h"

#include <jansson.h>

/* The functions of CUDA's libraries, MPI and OpenMP, which a link should get from a library. */
#define LIBRARY_NAME_START                                                                                             \
    "(?:cu(?:da|blas|fft|rand|sparse|solver|dnn)?|nccl|nvml|nvrtc|npp[is]?)[A-Z]|P?MPI_|ompi_|__cuda[A-Z]|GOMP_|__"    \
    "kmpc_"
/* A device link defines one of these for each object that was compiled with -dc. */
#define DEVICE_LINK_SYMBOL "__cudaRegisterLinkedBinary"

/* What the sources so far have shown. Each is a set of texts. */
typedef struct {
    const Rehearsal *rehearsal;
    json_t *asked;   /* the #include lines that were followed, for each kind */
    json_t *settled; /* those that were left to the compiler */
    json_t *read;    /* files that were read for names */
    json_t *defined; /* the library names that the project may define itself, as a stub of MPI does */
    bool may_define_any;
} SourceNotes;

/* Follows a source's #include lines. Returns whether only the compiler can tell that its headers are in order: one is
 * not found, or is of a part of the toolkit, such as Thrust, that no source of this kind has used. */
bool source_needs_preprocessing(SourceNotes *notes, const CompilerCall *call, LayerFile source);
/* Whether a Fortran source defines, uses or includes what none of its kind has. Only compiling it writes its modules.
 */
bool fortran_has_new_modules(SourceNotes *notes, const CompilerCall *call, LayerFile source);
/* Whether it is a library's symbol that no source of the project seems to define. */
bool symbol_must_be_linked_in(const SourceNotes *notes, Arena *arena, const char *symbol);
