/* Stacks that were loaded on this machine, for use in an image that has no module system. */
#include "probe/module_stacks.h"

#include "base/path.h"
#include "probe/loaded_modules.h"

#include <string.h>

/* Puts around `other` what modules put around `was` to make `is`. For "b", "a:b:c" and "x", that is "a:x:c". */
static const char *moved_list(Arena *arena, StrList was, StrList is, StrList other)
{
    StrList moved = {0}, after = {0};
    bool passed_old = false;
    VEC_EACH (entry, is) {
        passed_old |= strlist_has(was, *entry);
        if (!strlist_has(was, *entry))
            strlist_push(arena, passed_old ? &after : &moved, *entry);
    }
    strlist_extend(arena, &moved, other);
    strlist_extend(arena, &moved, after);
    return strlist_join(arena, moved, ":");
}

static Env moved_environment(Arena *arena, Env before, Env after, Env env)
{
    VEC_EACH (entry, before.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        env = env_get(after, name) ? env : env_with(arena, env, name, NULL);
    }
    VEC_EACH (entry, after.entries) {
        if (strlist_has(before.entries, *entry))
            continue;
        const char *name = str_slice(arena, *entry, strcspn(*entry, "=")), *value = str_after(*entry, "=");
        if ((str_ends(name, "PATH") && !str_equal(name, "CUDA_PATH")) || str_equal(name, "LOADEDMODULES") ||
            str_equal(name, "_LMFILES_"))
            value = moved_list(arena, env_list(arena, before, name), env_list(arena, after, name),
                               env_list(arena, env, name));
        env = env_with(arena, env, name, value);
    }
    return env;
}

void module_stacks_move(Arena *arena, ModuleStacks *found, Env env)
{
    VEC_EACH (listed, found->stacks) {
        listed->stack.env = moved_environment(arena, found->start, listed->stack.env, env);
        listed->stack.before_modules = env;
        listed->stack.in_root = true;
    }
    found->start = env;
}

static void add_path(Arena *arena, StrList *paths, const char *path)
{
    const char *real = strlist_has(*paths, path) ? NULL : path_real(arena, path);
    if (!real)
        return;
    strlist_push(arena, paths, path);
    strlist_push_new(arena, paths, real);
}

StrList module_stacks_paths(Arena *arena, const ModuleStacks *found)
{
    StrList paths = {0}, folders = {0};
    VEC_EACH (listed, found->stacks) {
        const StrList files = env_list(arena, listed->stack.env, "_LMFILES_");
        VEC_EACH (file, files)
            add_path(arena, &paths, *file);
        VEC_EACH (load, listed->stack.loads) {
            VEC_EACH (path, load->effect.other_paths)
                add_path(arena, &paths, *path);
            VEC_EACH (folder, load->effect.program_folders)
                strlist_push_new(arena, &folders, *folder);
        }
    }
    VEC_EACH (folder, folders) {
        const StrList programs = path_glob(arena, *folder, "{nvcc,gcc,g++,clang++,mpicc,mpicxx}");
        add_path(arena, &paths, *folder);
        VEC_EACH (program, programs)
            add_path(arena, &paths, *program);
    }
    return paths;
}
