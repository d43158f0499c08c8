#include "run/confinement.h"

#include "base/file.h"
#include "base/path.h"
#include "run/confine/placeholder.h"
#include "run/confine/restrict.h"
#include "run/confine/tracer.h"
#include "run/process.h"

const char *confinement_own_file(Arena *arena, const Confinement *confinement, const char *path)
{
    return str_format(arena, "%s/" LAYER_FOLDER "%s", confinement->folder, path);
}

const char *confinement_file_left(Arena *arena, const char *folder, const char *path)
{
    struct stat status;
    const char *own = folder && path
                          ? confinement_own_file(arena, &(Confinement){.folder = folder}, path_absolute(arena, path))
                          : NULL;
    return own && lstat(own, &status) == 0 && S_ISREG(status.st_mode) && !is_placeholder(&status) ? own : path;
}

Recording confinement_recording(Arena *arena, const Confinement *confinement)
{
    return recording_load(arena, path_join(arena, confinement->folder, RECORDING_FILE));
}

/* A kernel may allow ptrace and yet ignore what a tracer changes, so the writes must be seen to land in the layer. */
static bool diverts_writes(Arena *arena, Env env, const char *folder, Guards guards)
{
    enum { SECONDS = 20 };
    const Confinement confinement = {guards, path_join(arena, folder, "confined")};
    const char *made = path_join(arena, folder, "made");
    const char *search_path =
        str_format(arena, "PATH=/usr/bin:/bin:%s", env_get(env, "PATH") ? env_get(env, "PATH") : "");
    const Command command = {.argv = STRLIST(arena, "/bin/sh", "-c", "mkdir \"$0\" && cd \"$0\" && echo >file", made),
                             .env = {STRLIST(arena, search_path)},
                             .folder = folder,
                             .timeout = SECONDS,
                             .confinement = &confinement};
    return folder_make(arena, confinement.folder, NULL) && run_passed(process_run(arena, &command)) &&
           !path_exists(made) && path_exists(confinement_own_file(arena, &confinement, path_join(arena, made, "file")));
}

Guards guards_available(Arena *arena, Env env, const char *folder)
{
    Guards guards = {true, landlock_is_usable()};
    guards.traces = folder_make(arena, folder, NULL) && diverts_writes(arena, env, path_real(arena, folder), guards);
    folder_remove(folder);
    return guards;
}

const char *guards_name(Guards guards)
{
    if (guards.traces)
        return guards.landlock ? "ptrace+landlock" : "ptrace";
    return guards.landlock ? "outputs-in-scratch+landlock" : "outputs-in-scratch";
}
