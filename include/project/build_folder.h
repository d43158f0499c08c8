/* What an earlier configuration left in a build folder. */
#pragma once

#include "base/env.h"

/* The entries of its CMakeCache.txt that a user can set; with `switches_only`, just the BOOL ones. */
Env cache_settings(Arena *arena, const char *build_folder, bool switches_only);
/* The source tree that CMake or Meson configured it for, or NULL. */
const char *cache_cmake_tree(Arena *arena, const char *build_folder);
const char *cache_meson_tree(Arena *arena, const char *build_folder);
/* The build folder that was configured for `tree`: the tree itself or a folder directly in it. NULL unless there is
 * exactly one. */
const char *cache_find_build_folder(Arena *arena, const char *tree);
/* One entry of its CMakeCache.txt, or NULL. */
const char *cache_value(Arena *arena, const char *build_folder, const char *name);
/* Whether CMake or Meson has begun to configure this folder. */
bool is_build_folder(Arena *arena, const char *folder);
/* The nearest such folder that holds this one, or NULL. */
const char *build_folder_around(Arena *arena, const char *folder);
