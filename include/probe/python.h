/* What a Python installation holds, and the libraries in a wheel. No package is imported. */
#pragma once

#include "base/env.h"
#include "base/version.h"

typedef struct {
    const char *program; /* NULL: there is none, or it did not answer */
    StrList folders;     /* its sys.path */
    const char *torch;   /* the package's folder, or NULL */
    const char *tag;     /* as in the names of its extensions: cpython-312 */
} Python;

/* For both, `named` is a path or a name on PATH. NULL means PATH's python, or else its python3. */
const char *python_find(Arena *arena, Env env, const char *named);
Python python_ask(Arena *arena, Env env, const char *named);
/* By the file's name. An egg, which `setup.py install` may write, counts as a wheel. */
bool python_is_wheel(const char *path);
/* Unpacks a wheel's shared libraries into a folder. Gives the reason if it cannot, and else NULL. */
const char *python_unpack_wheel(Arena *arena, Env env, const Python *python, const char *wheel, const char *folder);

/* From the version.py of a torch package: PyTorch's release, or NULL; and CUDA's, unknown for a CPU build. */
const char *torch_release(Arena *arena, const char *package);
Version torch_cuda_release(Arena *arena, const char *package);
