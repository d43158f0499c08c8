#include "run/confine/placeholder.h"

#include "base/file.h"

#include <fcntl.h>

/* No program gives a file this mode. */
enum { PLACEHOLDER_MODE = S_IFREG | S_ISVTX };

bool placeholder_make(Arena *arena, StrList *targets, const char *path, const char *real)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PLACEHOLDER_MODE & ~S_IFMT);
    if (file < 0)
        return false;
    const struct timespec number = {(time_t)targets->count};
    strlist_push(arena, targets, str_copy(arena, real));
    return file_close_after(file, futimens(file, (struct timespec[]){number, number}) == 0);
}

bool is_placeholder(const struct stat *status)
{
    return status->st_mode == PLACEHOLDER_MODE;
}

const char *placeholder_target(StrList targets, const struct stat *status)
{
    return is_placeholder(status) && (size_t)status->st_mtime < targets.count ? targets.items[status->st_mtime] : NULL;
}
