/* Questions about wants and recipes that only the store asks. */
#pragma once

#include "store/store.h"

/* A toolkit or libraries: NVIDIA's files, which work wherever their folder is mounted. */
bool want_is_cuda(const Want *want);
/* Whether a tool must be of the very major version. CMake 4 refuses many a subproject that 3 reads. */
bool want_keeps_major(const Want *want);
/* Whether the store knows all the names, and has the version that this kind of want needs. */
bool want_is_sound(Arena *arena, const Want *want);
/* Whether name, version and build are plain words, which no package manager could take for an option or a URL. */
bool package_is_sound(const Package *package);
const Package *recipe_package(const Recipe *recipe, const char *name);
bool tool_version_serves(Version version, const Want *want);
bool recipe_serves(Arena *arena, const Recipe *recipe, const Want *want);
/* Equal for the same want and packages, in any order. */
const char *recipe_digest(Arena *arena, const Recipe *recipe);
/* The start of an entry's name, as "cuda-12.9-cublas". */
const char *recipe_label(Arena *arena, const Recipe *recipe);
