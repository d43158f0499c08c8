/* The environment that tools run in: the user's, changed only where a canary could not otherwise be built or read. */
#include "probe/steps.h"

#include "base/path.h"
#include "formats/options.h"
#include "formats/variables.h"

#include <string.h>

/* Tools run in the probe's folder, where a relative entry would mean something else. */
static Env with_absolute_entries(Arena *arena, Env env, const char *variable)
{
    const StrList entries = str_fields(arena, env_get(env, variable), ':');
    bool changed = false;
    VEC_EACH (entry, entries) {
        if (**entry && **entry != '/') {
            *entry = path_absolute(arena, *entry);
            changed = true;
        }
    }
    return changed ? env_with(arena, env, variable, strlist_join(arena, entries, ":")) : env;
}

/* A relative path in a flag, alone or after "=", as it reads from the user's own folder. */
static const char *with_absolute_path(Arena *arena, const char *word)
{
    const char *path = *word == '-' ? str_after(word, "=") : word;
    if (!path || *path == '/' || !strpbrk(path, "/.") || !path_exists(path))
        return word;
    return str_format(arena, "%.*s%s", (int)(path - word), word, path_absolute(arena, path));
}

/* -dlto cannot be combined with the -gencode that canaries need. With --threads, some releases fail a dry run, and any
 * would take more CPUs than --jobs allows. */
static Env with_flags_for_canaries(Arena *arena, Env env, const char *variable)
{
    const StrList words = str_fields(arena, env_get(env, variable), ' ');
    bool is_thread_count = false;
    VEC_EACH (word, words) {
        if (!**word)
            continue;
        const bool threads = is_thread_count || str_capture(arena, *word, "^(-t|--threads)=?[0-9]*$");
        is_thread_count = str_equal(*word, "-t") || str_equal(*word, "--threads");
        *word = option_has(*word, OPTION_DEVICE_LTO) || threads ? "" : with_absolute_path(arena, *word);
    }
    return words.count ? env_with(arena, env, variable, strlist_join(arena, words, " ")) : env;
}

Env environment_for_tools(const Workspace *workspace, Env env)
{
    Arena *arena = workspace->arena;
    const StrList paths = variables_with(arena, VARIABLE_CANARY_PATH),
                  flags = variables_with(arena, VARIABLE_NVCC_FLAGS);
    VEC_EACH (variable, paths)
        env = with_absolute_entries(arena, env, *variable);
    VEC_EACH (variable, flags)
        env = with_flags_for_canaries(arena, env, *variable);
    env = env_with(arena, env, "TMPDIR", path_join(arena, workspace->scratch, "tmp"));
    env = env_with(arena, env_with(arena, env, "LANGUAGE", NULL), "LC_ALL", "C");
    /* A cached result would not be a fresh verdict, and looking must not fill the user's caches. */
    return env_with(arena, env_with(arena, env, "CCACHE_DISABLE", "1"), "CUDA_CACHE_DISABLE", "1");
}

unsigned environment_requirements(Arena *arena, Env env)
{
    const StrList variables = variables_with(arena, VARIABLE_NVCC_FLAGS);
    VEC_EACH (variable, variables) {
        const StrList words = str_split(arena, env_get(env, *variable), " ");
        VEC_EACH (word, words)
            if (option_has(*word, OPTION_DEVICE_LTO))
                return CAPABILITY_LTO;
    }
    return 0;
}
