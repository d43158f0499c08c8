/* A private temporary folder. While it exists, signals wait for it to be removed (base/interrupt.h). */
#pragma once

#include "base/env.h"
#include "base/error.h"

#include <stdint.h>

enum { SCRATCH_BYTES_NEEDED = 48 << 20 };

/* The first of $TMPDIR and the usual places that is writable, roomy, plainly named and allows programs to run. */
const char *scratch_parent(Arena *arena, Env env);
const char *scratch_create(Arena *arena, Env env, Error *error);
void scratch_remove(const char *folder);
/* For a program that must exit without unwinding. */
void scratch_remove_all(void);

/* Bytes free for this user, or UINT64_MAX when the file system does not say. */
uint64_t folder_free_bytes(const char *path);
bool folder_is_noexec(const char *path);
