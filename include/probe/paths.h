/* What was at the paths that the facts and the environment name, so that detectors can compare them without a disk.
 * probe/paths.c chooses the paths, and any other path counts as absent. */
#pragma once

#include "base/path.h"

typedef struct {
    const char *path;
    FileId file;
    bool is_folder;
    const char *real; /* with links resolved; only for the paths that findings print that way */
} SeenPath;
typedef VEC(SeenPath) SeenPaths;

/* NULL for a path that is absent. */
const SeenPath *seen_path(SeenPaths seen, const char *path);
bool seen_same_file(SeenPaths seen, const char *a, const char *b);
/* Whether the list has this file or folder, by any name. */
bool seen_among(SeenPaths seen, StrList paths, const char *path);
/* With links resolved, or `path` itself if they were not recorded. */
const char *seen_real_path(SeenPaths seen, const char *path);
