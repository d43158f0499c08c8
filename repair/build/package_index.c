#include "repair/build/package_index.h"

#include <stdint.h>
#include <string.h>

/* The lines that it printed. It runs as a trial, so it downloads nothing and writes no cache. */
static StrList ask_index(const Failure *failure, StrList argv)
{
    enum { MOST_SECONDS = 4 };
    Arena *arena = failure->arena;
    if (!env_which(arena, failure->env, argv.items[0]))
        return (StrList){0};
    const TrialPlan plan = {{.folder = "/", .argv = argv, .env = failure->env}, "the index of packages", MOST_SECONDS};
    const Run *run = trial_confined(arena, &failure->build->budget, &plan).run;
    return str_split(arena, run_passed(run) ? run->output : NULL, "\n");
}

/* The first group of the shortest line that fits: /usr/include/zlib.h, rather than a copy deep in another package. */
static const char *name_in(Arena *arena, StrList lines, const char *pattern)
{
    const char *shortest = NULL;
    size_t length = SIZE_MAX;
    VEC_EACH (line, lines)
        if (strlen(*line) < length && str_capture(arena, *line, pattern)) {
            shortest = *line;
            length = strlen(shortest);
        }
    return str_capture(arena, shortest, pattern);
}

IndexedPackage package_with_header(const Failure *failure, const char *header)
{
    Arena *arena = failure->arena;
    const Installer installer = failure->build->machine->observation->facts.packages.installer;
    if (installer == INSTALLER_DNF) {
        const StrList lines = ask_index(failure, STRLIST(arena, "dnf", "-qC", "repoquery", "--qf", "%{name}\n",
                                                         "--file", str_format(arena, "*/include/%s", header)));
        return (IndexedPackage){name_in(arena, lines, "^[\\w.+-]+$"), "dnf install", true};
    }
    if (installer > INSTALLER_APT)
        return (IndexedPackage){0};
    const StrList files = ask_index(failure, STRLIST(arena, "apt-file", "search", str_format(arena, "/%s", header)));
    const char *owner =
        name_in(arena, files, str_format(arena, "^([\\w.+-]+): /usr/(?:\\S*/)?include/(?:\\S*/)?\\Q%s\\E$", header));
    if (files.count)
        return (IndexedPackage){owner, "apt install", true};
    /* Without apt-file, apt knows only names. A folder, as in numpy/arrayobject.h, often has its package's name. */
    const char *folder = str_lower(arena, str_slice(arena, header, strcspn(header, "/")));
    if (!strchr(header, '/') || !str_capture(arena, folder, "^[a-z][a-z0-9-]+$"))
        return (IndexedPackage){0};
    const StrList named = ask_index(failure, STRLIST(arena, "apt-cache", "search", "--names-only",
                                                     str_format(arena, "^((lib)?%s-dev|python3-%s)$", folder, folder)));
    const char *development = name_in(arena, named, "^(\\S+-dev) - ");
    return (IndexedPackage){development ? development : name_in(arena, named, "^(\\S+) - "), "apt install"};
}
