/* Reads the manifest of a fix folder. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <jansson.h>

#define MANIFEST_NAME "manifest.json"
/* A script in a module's fix folder. It runs the user's g++ if the toolkit accepts that, and else the proven one. */
#define FOLDER_HOST_COMPILER "host/g++"
enum { MANIFEST_FORMAT = 1 };

/* NULL when `folder` is not a fix folder. It lives in the arena: do not release it. */
const json_t *manifest_read(Arena *arena, const char *folder, Error *error);
/* The same for what will be run or written: root refuses one that another user could have changed. */
const json_t *manifest_read_trusted(Arena *arena, const char *folder, Error *error);
/* "nvcc", "program", "version", "profile" or "profile_sha256" of the toolkit that it was proven for. */
const char *manifest_toolkit(const json_t *manifest, const char *key);
/* The path that the fix folder's files use for the folder. For an image, that is its path inside the image. */
const char *manifest_folder(const json_t *manifest);
/* The fix folder whose bin/nvcc this is, or NULL. */
const char *fix_folder_of(Arena *arena, const char *nvcc);
