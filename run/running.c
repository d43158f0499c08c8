#include "run/running.h"

#include "base/file.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the bracket that ends the name. */
enum { STATE = 1, PARENT = 2, SESSION = 4, STARTED = 20 };

static long number_at(StrList fields, int index)
{
    return strtol(fields.items[index], NULL, 10);
}

RunningList running_list(Arena *arena)
{
    RunningList list = {0};
    if (!str_equal(path_link_target(arena, "/proc/self"), str_format(arena, "%d", getpid())))
        return list;
    const StrList names = path_list(arena, "/proc");
    VEC_EACH (name, names) {
        long id;
        const char *status = str_to_long(*name, 1, 1L << 30, &id)
                                 ? file_read(arena, str_format(arena, "/proc/%ld/stat", id), 4096, NULL, NULL)
                                 : NULL;
        const char *start = str_after(status, "("), *end = start ? strrchr(start, ')') : NULL;
        const StrList fields = str_split(arena, end, " ");
        if (fields.count <= STARTED)
            continue;
        const Running process = {(pid_t)id,
                                 (pid_t)number_at(fields, PARENT),
                                 (pid_t)number_at(fields, SESSION),
                                 str_slice(arena, start, (size_t)(end - start)),
                                 *fields.items[STATE],
                                 number_at(fields, STARTED)};
        VEC_PUSH(arena, &list, process);
    }
    return list;
}

size_t running_threads_of(uid_t user)
{
    Arena *arena = arena_new();
    const StrList names = path_list(arena, "/proc");
    size_t threads = 0;
    VEC_EACH (name, names) {
        long id;
        struct stat status;
        /* The folder has a link for each thread, besides the usual two. */
        if (str_to_long(*name, 1, 1L << 30, &id) && stat(str_format(arena, "/proc/%ld/task", id), &status) == 0 &&
            status.st_uid == user)
            threads += status.st_nlink > 2 ? status.st_nlink - 2 : 1;
    }
    arena_free(arena);
    return threads;
}

void running_name_of_hung(pid_t session, char *name, size_t size)
{
    Arena *arena = arena_new();
    const RunningList list = running_list(arena);
    const Running *youngest = NULL;
    bool asleep = true;
    VEC_EACH (process, list) {
        if (process->session != session || process->state == 'Z')
            continue;
        asleep = asleep && process->state == 'S';
        if (!youngest || process->started >= youngest->started)
            youngest = process;
    }
    snprintf(name, size, "%s", asleep && youngest ? youngest->name : "");
    arena_free(arena);
}
