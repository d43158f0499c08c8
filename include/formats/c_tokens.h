/* C, C++ and CUDA source as tokens, without comments. No macro is expanded and no header is followed. */
#pragma once

#include "base/str.h"

typedef enum {
    TOKEN_NAME,
    TOKEN_MARK,    /* one character, or -> :: == */
    TOKEN_LITERAL, /* a number, a string or a character */
    TOKEN_INCLUDE, /* its text is the header, without the quotes or brackets */
    TOKEN_DEFINE,  /* its text is the macro's name; the body follows, as guarded tokens */
    TOKEN_TESTED,  /* a name in an #if */
    TOKEN_ERROR,   /* an #error */
} TokenKind;

typedef struct {
    const char *start;
    unsigned length;
    int line;
    TokenKind kind;
    bool guarded; /* under an #if that cannot be decided, or in a macro's body */
} Token;
typedef VEC(Token) Tokens;

/* An #if is decided when it tests a single macro that is in `defined`, is in `undefined`, or names a system, as _WIN32
 * does. A branch that is left out gives no tokens. An include guard counts as true. */
Tokens c_tokens(Arena *arena, const char *text, StrList defined, StrList undefined);

bool token_is(const Token *token, const char *text);
const char *token_text(Arena *arena, const Token *token);
/* Spelt as CUDA spells its own: cudaMalloc, cuInit, CUdevice or CU_MEM_LOCATION_TYPE_DEVICE. */
bool token_looks_like_cuda(const Token *token);

enum { ARGUMENTS_UNKNOWN = -1 };

typedef struct {
    int count;        /* ARGUMENTS_UNKNOWN where a template's comma or a "..." may spoil it */
    int with_default; /* in a declaration */
} Arguments;

/* Counts the arguments of the call or declaration whose "(" is the token at `open`. */
Arguments tokens_count_arguments(Tokens tokens, size_t open);
