#include "probe/steps.h"

#include "base/file.h"
#include "formats/binary.h"
#include "probe/modules/roles.h"

static const char *driver_stub_in(Arena *arena, const char *folder)
{
    const StrList libraries = path_glob(arena, folder, "libcuda.so{.1,}");
    VEC_EACH (library, libraries) {
        const Binary binary = binary_read_to(arena, *library, READ_LINKAGE);
        if (binary_is_driver_stub(&binary))
            return *library;
    }
    return NULL;
}

LoadedModules modules_loaded_in(Arena *arena, Env env)
{
    LoadedModules loaded = {0};
    const StrList names = env_list(arena, env, "LOADEDMODULES"), files = env_list(arena, env, "_LMFILES_");
    for (size_t i = 0; i < names.count && names.count == files.count; i++)
        VEC_PUSH(arena, &loaded, {names.items[i], files.items[i], file_text(arena, files.items[i])});
    return loaded;
}

ModuleText loaded_module_text(Arena *arena, const LoadedModule *module, Env env)
{
    return module && module->text ? module_text_read(arena, module->name, module->file, module->text, env)
                                  : (ModuleText){.is_opaque = true};
}

unsigned loaded_module_roles(Arena *arena, const LoadedModule *module, Env env)
{
    Arena *reading = arena_new();
    const ModuleText text = loaded_module_text(reading, module, env);
    unsigned roles = module_roles_given(reading, module->name, &text);
    if (!roles && (text.is_opaque || text.trees.count || module_gone_folder(reading, module->name, &text)))
        roles = module_roles_claimed(arena, module->name, &text);
    arena_free(reading);
    return roles;
}

static bool any_exists(StrList paths)
{
    VEC_EACH (path, paths)
        if (path_exists(*path))
            return true;
    return false;
}

static const char *dangling_link_of(Arena *arena, const char *folder)
{
    StrList names = STRLIST(arena, "nvcc");
    strlist_extend(arena, &names, path_list(arena, folder));
    const char *link = NULL;
    VEC_EACH (name, names)
        link = link ? link : path_dangling_link(arena, path_join(arena, folder, *name));
    return link;
}

/* A library's module may name a bin folder that never existed. So a module with no known role is dead only if it was
 * requested, and nothing that it names is there. `load` is NULL for a module that the shell had loaded. */
static void note_if_dead(Probe *probe, const char *name, const LoadedModule *module, const ModuleLoad *load)
{
    Arena *arena = probe->arena;
    const Env env = probe->stack.env;
    ModuleText text = loaded_module_text(arena, module, env);
    if (load && (text.is_opaque || !text.program_folders.count))
        text = load->effect;
    const char *folder = module_gone_folder(arena, name, &text);
    /* The module's file may name the folder in a branch that was not taken. */
    if (!folder ||
        !(strlist_has(env_list(arena, env, "PATH"), folder) || (load && !strlist_has(text.variables, "PATH"))))
        return;
    const unsigned roles = load && load->roles ? load->roles : module_roles_claimed(arena, name, &text);
    const Role first_role = (Role)(roles & -roles); /* the lowest bit */
    if (roles || (load && !any_exists(text.other_paths)))
        VEC_PUSH(arena, &probe->facts.modules.dead,
                 {name, module ? module->file : NULL, folder, path_exists(folder), roles, load != NULL,
                  roles ? role_program(arena, env, first_role) : NULL, dangling_link_of(arena, folder)});
}

static void find_dead_modules(Probe *probe, StrList names)
{
    VEC_EACH (name, names) {
        const LoadedModule *module = NULL;
        const ModuleLoad *load = NULL;
        VEC_EACH (loaded, probe->facts.modules.loaded)
            module = str_equal(loaded->name, *name) ? loaded : module;
        VEC_EACH (requested, probe->stack.loads)
            load = str_equal(requested->name, *name) ? requested : load;
        note_if_dead(probe, *name, module, load);
    }
}

void probe_loaded_modules(Probe *probe)
{
    Arena *arena = probe->arena;
    ModuleFacts *modules = &probe->facts.modules;
    const Env env = probe->stack.env;
    const StrList names = env_list(arena, env, "LOADEDMODULES");
    if (!names.count)
        return;
    modules->loaded = modules_loaded_in(arena, env);
    find_dead_modules(probe, names);
    const StrList entries = env_list(arena, env, "LD_LIBRARY_PATH");
    VEC_EACH (entry, entries) {
        const char *stub = driver_stub_in(arena, *entry);
        if (stub)
            VEC_PUSH(arena, &modules->stubs, {*entry, stub});
    }
}
