/* Questions about wants and recipes that only the store asks. */
#pragma once

#include "store/store.h"

/* A toolkit or libraries: NVIDIA's files, which work wherever their folder is mounted. */
bool want_is_cuda(const Want *want);
/* Whether a tool must be of the very major version. CMake 4 refuses many a subproject that 3 reads. */
bool want_keeps_major(const Want *want);
/* Whether it has a known kind of version, and names of its kind. */
bool want_is_sound(Arena *arena, const Want *want);
/* Whether its name, version and build can be given to a package manager, which sees no option or URL in them. */
bool package_is_sound(const Package *package);
const Package *recipe_package(const Recipe *recipe, const char *name);
bool tool_version_serves(Version version, const Want *want);
bool recipe_serves(Arena *arena, const Recipe *recipe, const Want *want);
/* Equal for the same want and packages, in any order. */
const char *recipe_digest(Arena *arena, const Recipe *recipe);
/* The start of an entry's name, as "cuda-12.9-cublas". */
const char *recipe_label(Arena *arena, const Recipe *recipe);
