#include "store/usage.h"

#include "base/str.h"

#include <fts.h>
#include <sys/stat.h>

Usage folder_usage(const char *path, const char *record)
{
    Usage usage = {0};
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (const FTSENT *item; walk && (item = fts_read(walk));) {
        if (item->fts_info != FTS_F)
            continue;
        const struct stat *status = item->fts_statp;
        const bool was_read = status->st_atime > status->st_mtime && !str_equal(item->fts_name, record);
        const time_t used = was_read ? status->st_atime : status->st_mtime;
        usage.files++;
        usage.bytes += (uint64_t)status->st_size / (status->st_nlink ? status->st_nlink : 1);
        usage.last_use = used > usage.last_use ? used : usage.last_use;
    }
    if (walk)
        fts_close(walk);
    return usage;
}

const char *size_text(Arena *arena, uint64_t bytes)
{
    const double size = (double)bytes;
    return size >= 999.5e6   ? str_format(arena, "%.1f GB", size / 1e9)
           : size >= 999.5e3 ? str_format(arena, "%.0f MB", size / 1e6)
                             : str_format(arena, "%.0f kB", size / 1e3);
}
