#include "probe/modules/roles.h"

#include "base/path.h"
#include "probe/modules.h"

#include <string.h>

static unsigned roles_by_name(Arena *arena, const char *name)
{
    /* One part of the name, as in compiler/gcc/12 or cuda-12.4; but not mpi4py, nor the last part of fftw/3.3/gcc. */
    static const struct {
        Role role;
        const char *names;
    } kinds[] = {
        {ROLE_TOOLKIT, "cuda|cuda-?toolkit|cudacore|nvhpc"},
        {ROLE_MPI, "open-?mpi|mpich|mvapich|impi|intel-?mpi|intel-oneapi-mpi|hpcx|spectrum[-_]mpi|mpi(?=/[^/]*$)"},
        {ROLE_COMPILER, "gcc|gcccore|gnu|gcc-toolset|devtoolset|clang|llvm|aocc|intel|intel-compilers|prgenv-[a-z]+"},
    };
    const char *lower = str_lower(arena, name);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (str_capture(arena, lower,
                        str_format(arena, "^(?:[^/0-9]+/)*(?:%s)[-_.0-9]*(?:/[^/]*[0-9].*)?$", kinds[i].names)))
            return kinds[i].role;
    return 0;
}

static bool sets_any(const ModuleText *module, StrList names)
{
    VEC_EACH (name, names)
        if (strlist_has(module->variables, *name))
            return true;
    return false;
}

static bool names_a_compiler(Arena *arena, const ModuleText *module)
{
    return sets_any(module, STRLIST(arena, "CXX", "CUDAHOSTCXX", "NVCC_CCBIN"));
}

unsigned module_roles_claimed(Arena *arena, const char *name, const ModuleText *module)
{
    const char *family = module->family ? str_lower(arena, module->family) : NULL;
    const unsigned by_name = roles_by_name(arena, name);
    if (by_name)
        return by_name;
    if (str_equal(family, "mpi") || sets_any(module, STRLIST(arena, "MPI_HOME", "MPICC", "MPICXX", "I_MPI_ROOT")))
        return ROLE_MPI;
    if (str_equal(family, "cuda") || sets_any(module, STRLIST(arena, "CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDACXX")))
        return ROLE_TOOLKIT;
    return str_equal(family, "compiler") || names_a_compiler(arena, module) ? ROLE_COMPILER : 0;
}

static bool holds_any(Arena *arena, const char *folder, StrList programs)
{
    VEC_EACH (program, programs)
        if (path_is_file(path_join(arena, folder, *program)))
            return true;
    return false;
}

/* The compilers that nvcc runs only when it is told to. */
static StrList other_compilers(Arena *arena)
{
    return STRLIST(arena, "icpx", "icpc", "nvc++", "clang++");
}

static unsigned roles_in_folder(Arena *arena, const char *folder)
{
    if (!path_is_folder(folder))
        return 0;
    if (holds_any(arena, folder, STRLIST(arena, "nvcc")))
        return ROLE_TOOLKIT | (holds_any(arena, folder, STRLIST(arena, "g++")) ? ROLE_COMPILER : 0) |
               (holds_any(arena, folder, STRLIST(arena, "mpicc")) ? ROLE_MPI : 0);
    const bool has_compiler =
        holds_any(arena, folder, STRLIST(arena, "gcc", "g++")) || holds_any(arena, folder, other_compilers(arena));
    return (has_compiler ? ROLE_COMPILER : 0) |
           (holds_any(arena, folder, STRLIST(arena, "mpicc", "mpicxx")) ? ROLE_MPI : 0);
}

unsigned module_roles_given(Arena *arena, const char *name, const ModuleText *module)
{
    const StrList shared = STRLIST(arena, "/bin", "/usr/bin", "/usr/local/bin");
    unsigned roles = 0;
    VEC_EACH (folder, module->program_folders) {
        const unsigned found = roles_in_folder(arena, *folder);
        roles |= found && paths_have(shared, *folder) ? found & module_roles_claimed(arena, name, module) : found;
    }
    /* nvcc goes on using gcc when a toolkit, such as the HPC SDK, brings compilers of other names. */
    if ((roles & ROLE_TOOLKIT) && !path_first_holding(arena, module->program_folders, "g++"))
        roles &= ~(unsigned)ROLE_COMPILER;
    if (roles || !names_a_compiler(arena, module) || module_gone_folder(arena, name, module))
        return roles;
    /* A toolkit's module may name a compiler too, and not show its own folder. */
    return module->is_opaque ? module_roles_claimed(arena, name, module) : ROLE_COMPILER;
}

/* A folder of links outlives the installation that they lead to. */
static bool holds_something(const char *folder)
{
    Arena *arena = arena_new();
    const StrList names = path_list(arena, folder);
    bool found = false;
    VEC_EACH (name, names)
        found = found || path_exists(path_join(arena, folder, *name));
    arena_free(arena);
    return found;
}

const char *module_gone_folder(Arena *arena, const char *name, const ModuleText *module)
{
    if (!module->program_folders.count || module->is_opaque)
        return NULL;
    const bool needs_nvcc = roles_by_name(arena, name) == ROLE_TOOLKIT;
    VEC_EACH (folder, module->program_folders)
        if (needs_nvcc ? path_exists(path_join(arena, *folder, "nvcc")) : holds_something(*folder))
            return NULL;
    return module->program_folders.items[0];
}

unsigned module_roles(Arena *arena, const char *name, const ModuleText *module)
{
    const unsigned given = module_roles_given(arena, name, module);
    /* The module of the system's own compiler only opens its part of the hierarchy. */
    const bool stands_for_system = !module->program_folders.count && (module->trees.count || module->has_unknown_tree);
    if (given || !(stands_for_system || module->is_opaque || module_gone_folder(arena, name, module)))
        return given;
    return module_roles_claimed(arena, name, module);
}

bool module_holds(Arena *arena, const ModuleText *module, const char *file)
{
    StrList folders = strlist_copy(arena, module->other_paths);
    VEC_EACH (folder, module->program_folders)
        strlist_push(arena, &folders, path_parent(arena, *folder));
    return path_first_holding(arena, folders, file) || path_first_holding(arena, folders, path_name(file));
}

/* The C++ compiler in the first folder that has one. A toolkit's own, as the HPC SDK's nvc++, does not count. */
static const char *first_compiler(Arena *arena, StrList folders)
{
    StrList names = STRLIST(arena, "g++");
    strlist_extend(arena, &names, other_compilers(arena));
    VEC_EACH (folder, folders)
        VEC_EACH (name, names)
            if (path_is_file(path_join(arena, *folder, *name)) && !holds_any(arena, *folder, STRLIST(arena, "nvcc")))
                return path_join(arena, *folder, *name);
    return NULL;
}

const char *compiler_to_name(Arena *arena, StrList folders, Env before, Env after)
{
    const ModuleText effect = module_effect(arena, before, after);
    const char *own = first_compiler(arena, folders.count ? folders : effect.program_folders);
    if (!own && strlist_has(effect.variables, "CXX") && !str_starts(path_name(env_get(after, "CXX")), "mpi"))
        own = env_which(arena, after, env_get(after, "CXX"));
    const StrList found_by_nvcc = STRLIST(arena, "g++", env_get(after, "NVCC_CCBIN"));
    VEC_EACH (name, found_by_nvcc)
        if (!own || path_same_file(own, env_which(arena, after, *name)))
            return NULL;
    return path_same_file(own, env_which(arena, after, path_name(own))) ? path_name(own) : own;
}

unsigned main_role(unsigned roles)
{
    return roles & ROLE_TOOLKIT ? ROLE_TOOLKIT : roles & ROLE_MPI ? ROLE_MPI : roles;
}

const char *role_program(Arena *arena, Env env, Role role)
{
    return env_which(arena, env, role == ROLE_TOOLKIT ? "nvcc" : role == ROLE_MPI ? "mpicc" : "g++");
}

ModuleText module_effect(Arena *arena, Env before, Env after)
{
    ModuleText effect = {0};
    VEC_EACH (entry, after.entries) {
        if (strlist_has(before.entries, *entry))
            continue;
        const char *variable = str_slice(arena, *entry, strcspn(*entry, "="));
        if (modules_is_own_variable(variable) && !str_equal(variable, "MODULEPATH"))
            continue;
        const StrList was = env_list(arena, before, variable), is = env_list(arena, after, variable);
        VEC_EACH (part, is)
            if (!strlist_has(was, *part))
                module_text_add(arena, &effect, variable, *part);
    }
    return effect;
}
