#include "diagnose/own_prefix.h"

#include "base/text.h"

const char *own_prefix_client(Arena *arena, const Facts *facts)
{
    return text_shell_word(arena, facts->packages.conda ? facts->packages.conda : "micromamba");
}

const char *own_prefix_prepend(Arena *arena, const char *variable, const char *folders)
{
    return str_format(arena, "%s=\"%s${%s:+:$%s}\"", variable, folders, variable, variable);
}

static const char *under_each(Arena *arena, StrList homes, const char *name, const char *more)
{
    return str_format(arena, "%s%s%s", strlist_join(arena, homes, str_format(arena, "%s:", name)), name, more);
}

const char *own_prefix_exports(Arena *arena, PrefixFolders folders)
{
    StrList homes = {0};
    STRLIST_ADD(arena, &homes, folders.target ? "$t" : NULL);
    STRLIST_ADD(arena, &homes, folders.top ? "$p" : NULL);
    return str_format(arena, "%sexport %s %s %s %s", folders.target ? "t=$(echo \"$p\"/targets/*-linux) && " : "",
                      own_prefix_prepend(arena, "CPATH",
                                         under_each(arena, homes, "/include", folders.cccl ? ":$t/include/cccl" : "")),
                      own_prefix_prepend(arena, "LIBRARY_PATH",
                                         under_each(arena, homes, "/lib", folders.stubs ? ":$t/lib/stubs" : "")),
                      own_prefix_prepend(arena, "LD_LIBRARY_PATH", under_each(arena, homes, "/lib", "")),
                      own_prefix_prepend(arena, "CMAKE_PREFIX_PATH", under_each(arena, homes, "", "")));
}

const char *own_prefix_line(Arena *arena, const Facts *facts, const char *folder, StrList packages, const char *then)
{
    return str_format(arena, "p=\"$HOME/cucanary-envs/%s\" && %s create -p \"$p\" -c conda-forge %s && %s%s", folder,
                      own_prefix_client(arena, facts), text_shell_line(arena, packages), then,
                      facts->packages.conda ? "" : "\n(micromamba is one file that needs no root; conda does as well)");
}
