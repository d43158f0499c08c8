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
    /* The tracer calls this each time that a program ends, and stops the run if it returns true. May be NULL. */
    bool (*has_seen_enough)(void *context, const Program *ended);
    void *context;
    Interceptor interceptor; /* may be zero */
    const char *earlier;     /* the folder of an earlier run, whose new files this one starts with; may be NULL */
} Confinement;

/* Finds out which guards this kernel honours, by confining a small command. `folder` is made and removed for that. */
Guards guards_available(Arena *arena, Env env, const char *folder);
/* The report's `confinement`, such as "ptrace+landlock". */
const char *guards_name(Guards guards);

/* Loads the recording of a run that has ended. */
Recording confinement_recording(Arena *arena, const Confinement *confinement);
/* Where the run's own version of a file lies, if it wrote one. */
const char *confinement_own_file(Arena *arena, const Confinement *confinement, const char *path);
/* Where to read `path` as the run in `folder` left it: its own version, or else the real file. `folder` may be NULL. */
const char *confinement_file_left(Arena *arena, const char *folder, const char *path);
