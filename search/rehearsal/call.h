/* One call of a compiler, taken apart. */
#pragma once

#include "run/interception.h"

typedef enum {
    MAKES_OTHER, /* such as a precompiled header, whose content a later step needs */
    MAKES_OBJECT,
    MAKES_DEPENDENCIES,
    MAKES_LINK, /* a device link or an archive too */
} Product;

typedef struct {
    Interception *interception;
    StrList words; /* with the options of response files in their place */
    Product product;
    StrList sources, inputs;              /* the latter are objects and libraries, as its words name them */
    const char *output, *dependency_file; /* either may be NULL */
    const char *kind; /* the same for calls that differ only in their sources, objects and outputs */
} CompilerCall;

/* Turns the interception of `sh -c "cd /out && /usr/bin/cc -c a.c"` into one of the compiler itself. False if the shell
 * has more to do. */
bool compiler_in_shell(Interception *shell);
CompilerCall compiler_call_read(Interception *interception);
/* Its own words, changed so that it only preprocesses, and writes nothing. */
StrList compiler_call_preprocessing(const CompilerCall *call);
