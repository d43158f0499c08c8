/* Runs a command so that nothing it does outlasts it, and records what it did. Set Command.confinement.
 *
 * The command sees the real machine at its real paths, but what it writes, removes or renames goes to a layer in a
 * scratch folder. It reaches no network, no outside socket and no outside process. A seccomp filter refuses each system
 * call that is not known to be harmless, and hands those that name a file, an address or a process to a tracer, which
 * diverts or refuses them. Where the kernel has Landlock, that also forbids writing outside the layer.
 *
 * It needs ptrace, and no privilege or namespace. It guards against accidents, not against a hostile build. */
#pragma once

#include "run/interception.h"

typedef struct {
    bool traces;   /* ptrace and seccomp work. Without them there is no layer and no recording */
    bool landlock; /* by itself, it refuses writes outside the folder */
} Guards;

typedef struct Confinement {
    Guards guards;
    const char *folder; /* an empty one, without links in its path. Remove it afterwards */
    StrList hidden;     /* real files and folders that the command is not to see */
    /* Is asked, in the tracer's process, when a program has ended. True ends the run. May be NULL. */
    bool (*has_seen_enough)(void *context, const Program *ended);
    void *context;
    Interceptor interceptor; /* may be zero */
    const char *earlier;     /* the folder of an earlier run, whose new files this one starts with; may be NULL */
} Confinement;

/* Tries the kernel with a small command, in a new folder at this path. */
Guards guards_available(Arena *arena, Env env, const char *folder);
/* As the report spells it. */
const char *guards_name(Guards guards);

/* After the run. */
Recording confinement_recording(Arena *arena, const Confinement *confinement);
/* Where the run's own version of a file lies, if it wrote one. */
const char *confinement_own_file(Arena *arena, const Confinement *confinement, const char *path);
/* That, for the run in this folder, or else the real file. `folder` may be NULL. */
const char *confinement_file_left(Arena *arena, const char *folder, const char *path);
