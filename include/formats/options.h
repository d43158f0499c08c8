/* What toolchains document of their options, from formats/tables/options.tsv, and a command line split by that. */
#pragma once

#include "base/str.h"

/* The table spells these in lower case, as "finds-library". */
typedef enum {
    OPTION_SEPARATE, /* its value may be the next word */
    OPTION_PLACE,    /* it only says where to look, so the build is the same without it */
    OPTION_SELECTS,  /* a definition, library, check or feature: never dropped unasked, even if a tool refuses it */
    OPTION_CHOSEN,   /* the compiler, the architectures or a safety check, which no fix overrules */
    OPTION_COMPILER,
    OPTION_SWITCH, /* by its name it turns CUDA, MPI or the tests on */
    OPTION_LATE,   /* it has no part in what an object file holds */
    OPTION_OUTPUT, /* it names a file to write, or asks for one beside the output */
    OPTION_WRITES, /* it may write or run something that dropping the output options does not prevent */
    /* Between gcc and nvcc. */
    OPTION_JOINS,         /* it means the same with its value in one word, as in -I/opt/include */
    OPTION_PREPROCESSES,  /* for the preprocessor, and spelled alike by both */
    OPTION_FINDS_LIBRARY, /* for the linker, and spelled alike by both */
    OPTION_HOST_LTO,
    OPTION_DEVICE_LTO,
    OPTION_NVCC_TOO,     /* one of gcc's for making code, which nvcc takes as it is */
    OPTION_MARKS_NVCC,   /* a command that has it is nvcc's, whatever its program is called */
    OPTION_NO_HOST_LINK, /* nvcc stops before it links a program */
    OPTION_TRAIT_COUNT,
} OptionTrait;

/* `option` has its value with it, as in "-include config.h". */
bool option_has(const char *option, OptionTrait trait);
/* How many of the words from `at` on are one option or operand: two for `-include config.h`, else one. */
size_t option_length(StrList words, size_t at);
/* The words, with each option joined to its value by a space. */
StrList options_grouped(Arena *arena, StrList words);
/* The same for the text of a variable such as CFLAGS. Each keeps its quotes and spaces as the text spells them. */
StrList options_in_text(Arena *arena, const char *text);
