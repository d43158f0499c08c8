/* The names that a toolkit's headers declare, for telling whether source written for another release fits. */
#pragma once

#include "formats/c_tokens.h"

#include <jansson.h>

/* Start with `CudaNames names = {0}`. */
typedef struct {
    json_t *table; /* each name, with a bit for each number of arguments that it takes */
} CudaNames;

/* Adds a header's functions, types and constants, and its members as "cudaDeviceProp::name". */
void cuda_names_read(Arena *arena, CudaNames *names, const char *header_text);

typedef enum { NAME_FITS, NAME_ABSENT, NAME_TAKES_OTHER_ARGUMENTS } NameFit;

/* `arguments` is how many a call passes, or ARGUMENTS_UNKNOWN. Any member of an unknown structure fits. */
NameFit cuda_names_fit(Arena *arena, const CudaNames *names, const char *name, int arguments);

/* Well-known changes, which only add advice to what the headers say. */
typedef struct {
    const char *pattern;
    int release; /* 1300 for 13.0 */
    bool added;  /* that release added the name; otherwise it removed or changed it */
    const char *instead;
} NameChange;

/* NULL for most names. */
const NameChange *cuda_name_change(const char *name);
