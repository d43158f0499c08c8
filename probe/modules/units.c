#include "probe/modules/units.h"

#include "base/file.h"
#include "base/path.h"
#include "probe/modules.h"
#include "probe/modules/roles.h"

/* The most files that are read for one bundle, which may load itself. */
enum { READ_LIMIT = 128 };

typedef struct {
    Arena *arena;
    Env env;
    StrList folders; /* MODULEPATH, and what the modules read so far add to it */
    size_t files_read;
} Reading;

/* For a name without a version, any version tells what it gives. */
static const char *file_of(const Reading *reading, const char *name)
{
    Arena *arena = reading->arena;
    VEC_EACH (folder, reading->folders) {
        const char *plain = path_join(arena, *folder, name), *lua = str_format(arena, "%s.lua", plain);
        if (path_is_file(lua) || path_is_file(plain))
            return path_is_file(lua) ? lua : plain;
        const StrList versions = path_glob(arena, plain, "*");
        if (versions.count)
            return versions.items[versions.count - 1];
    }
    return NULL;
}

static bool only_loads_others(const ModuleText *module)
{
    VEC_EACH (variable, module->variables)
        if (str_ends(*variable, "PATH") && !str_fits(*variable, "MODULEPATH MANPATH CMAKE_PREFIX_PATH"))
            return false;
    return module->loads.count && !module->is_opaque && !module->program_folders.count;
}

/* As a library does with UCX_MODULE_DIR. The folder of a toolchain holds only EasyBuild's logs. */
static bool names_files_of_its_own(Arena *arena, const ModuleText *module)
{
    VEC_EACH (folder, module->other_paths) {
        const StrList names = path_list(arena, *folder);
        VEC_EACH (name, names)
            if (!str_equal(*name, "easybuild"))
                return true;
    }
    return false;
}

/* Autotools only loads others too, with a compiler among them. A toolchain is named as one, or joins different parts,
 * or loads nothing but parts and a linker. */
static unsigned roles_loaded_by(Reading *reading, const char *name, const ModuleText *module)
{
    Arena *arena = reading->arena;
    if (!only_loads_others(module))
        return 0;
    unsigned all = 0;
    bool joins_parts = false, loads_more = false;
    VEC_EACH (loaded, module->loads) {
        const char *file = reading->files_read++ < READ_LIMIT ? file_of(reading, *loaded) : NULL;
        const char *source = file ? file_text(arena, file) : NULL;
        const ModuleText text =
            source ? module_text_read(arena, *loaded, file, source, reading->env) : (ModuleText){.is_opaque = true};
        strlist_extend(arena, &reading->folders, text.trees);
        const unsigned bundled = roles_loaded_by(reading, *loaded, &text);
        const unsigned roles = bundled ? bundled : module_roles(arena, *loaded, &text);
        joins_parts |= all && (roles & ~all);
        loads_more |= !roles && !path_first_holding(arena, text.program_folders, "ld");
        all |= roles;
    }
    const bool is_toolchain = all && (module_roles_claimed(arena, name, module) ||
                                      ((joins_parts || !loads_more) && !names_files_of_its_own(arena, module)));
    return is_toolchain ? all : 0;
}

unsigned bundle_roles(Arena *arena, const char *name, const ModuleText *module, Env env)
{
    Reading reading = {arena, env, env_list(arena, env, "MODULEPATH")};
    strlist_extend(arena, &reading.folders, module->trees);
    return roles_loaded_by(&reading, name, module);
}

static Unit unit_of(Arena *arena, const LoadedModule *module, Env env, StrList wanted)
{
    Arena *reading = arena_new();
    const ModuleText text = loaded_module_text(reading, module, env);
    const unsigned bundled = bundle_roles(reading, module->name, &text, env);
    Unit unit = {str_copy(arena, module->name), bundled ? bundled : loaded_module_roles(reading, module, env),
                 bundled != 0};
    VEC_EACH (file, wanted)
        unit.holds_wanted |= module_holds(reading, &text, *file);
    VEC_EACH (folder, text.program_folders)
        strlist_push(arena, &unit.folders, str_copy(arena, *folder));
    VEC_EACH (name, text.loads) {
        const char *full = modules_loaded_as(reading, env, *name);
        STRLIST_ADD(arena, &unit.loads, full ? str_copy(arena, full) : NULL);
    }
    arena_free(reading);
    return unit;
}

Units units_loaded(Arena *arena, Env env, const StrList *wanted)
{
    Arena *reading = arena_new();
    const LoadedModules loaded = modules_loaded_in(reading, env);
    Units units = {0};
    VEC_EACH (module, loaded) {
        const Unit unit = unit_of(arena, module, env, wanted ? *wanted : (StrList){0});
        VEC_PUSH(arena, &units, unit);
    }
    arena_free(reading);
    return units;
}

StrList units_below(Arena *arena, Units units, const char *name)
{
    StrList names = STRLIST(arena, name);
    for (size_t i = 0; i < names.count; i++)
        VEC_EACH (unit, units)
            if (str_equal(unit->name, names.items[i]))
                VEC_EACH (loaded, unit->loads)
                    strlist_push_new(arena, &names, *loaded);
    return names;
}

const char *units_giving_parts(Arena *arena, Units units)
{
    StrList names = {0};
    VEC_EACH (unit, units)
        if (unit->roles && !unit->is_bundle)
            strlist_push(arena, &names, unit->name);
    strlist_sort(&names);
    return strlist_join(arena, names, ":");
}

unsigned unit_named_roles(const Unit *unit)
{
    return unit->is_bundle && unit->roles != main_role(unit->roles) ? 0 : unit->roles;
}

const char **part_for(StackParts *parts, unsigned role)
{
    return role == ROLE_TOOLKIT ? &parts->toolkit : role == ROLE_MPI ? &parts->mpi : &parts->compiler;
}

void name_parts(StackParts *parts, unsigned roles, const char *name)
{
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1)
        if (roles & role)
            *part_for(parts, role) = name;
}

StackParts stack_parts(Arena *arena, const Stack *stack)
{
    StackParts parts = {0};
    const Units units = units_loaded(arena, stack->env, NULL);
    VEC_EACH (unit, units) {
        unsigned roles = unit_named_roles(unit);
        /* The file could not be read, but loading it showed what it gives. */
        VEC_EACH (load, stack->loads)
            if (!unit->roles && !unit->folders.count && !unit->loads.count && str_equal(load->name, unit->name))
                roles = load->roles;
        name_parts(&parts, roles, unit->name);
    }
    return parts;
}
