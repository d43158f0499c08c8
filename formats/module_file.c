#include "formats/module_file/reader.h"

#include "base/path.h"

#include <string.h>

void reader_assign(ModuleReader *reader, const char *variable, const char *value)
{
    const char *earlier = env_get(reader->variables, variable);
    if (!earlier && reader->variables.entries.count >= VARIABLE_LIMIT)
        return;
    if (*value == '/' && !str_contains(value, UNKNOWN_PART))
        strlist_push(reader->arena, &reader->module.prefixes, value);
    /* Conditions are not followed, so a second value may be that of another branch. */
    const bool unsure = strlen(value) > VALUE_LIMIT || (earlier && !str_equal(earlier, value));
    reader->variables = env_with(reader->arena, reader->variables, variable, unsure ? UNKNOWN_PART : value);
}

const char *reader_variable(const ModuleReader *reader, const char *variable)
{
    const char *value = env_get(reader->variables, variable);
    return value ? value : UNKNOWN_PART;
}

void module_text_add(Arena *arena, ModuleText *module, const char *variable, const char *entries)
{
    const bool is_path = str_equal(variable, "PATH"), is_tree = str_equal(variable, "MODULEPATH");
    const bool is_home = str_fits(variable, "CUDA_HOME CUDA_PATH CUDA_ROOT");
    const StrList list = str_split(arena, entries, ":");
    strlist_push(arena, &module->variables, variable);
    VEC_EACH (entry, list) {
        if (str_contains(*entry, UNKNOWN_PART)) {
            module->is_opaque |= is_path || is_home;
            module->has_unknown_tree |= is_tree;
        } else if (**entry == '/') {
            strlist_push(arena,
                         is_path || is_home ? &module->program_folders
                         : is_tree          ? &module->trees
                                            : &module->other_paths,
                         is_home ? path_join(arena, *entry, "bin") : *entry);
        }
    }
}

/* The commands of Lmod, Environment Modules, Lua and Tcl that leave PATH alone. Any other command may be the site's
 * own, as from Lmod's SitePackage.lua. */
static bool adds_no_program(const char *command)
{
    return str_fits(command, "help whatis module_* conflict prereq* family extensions *_property is* mode my* Lmod* "
                             "unload unsetenv remove_path set_* unset* complete version* getenv uname hierarchyA "
                             "if elseif not and or return function print tostring tonumber pairs ipairs string.* "
                             "os.* io.* match gsub sub find lower upper proc global puts string regexp regsub expr "
                             "info list lindex split join exec capture subprocess exit break");
}

void reader_command(ModuleReader *reader, const char *command, StrList arguments)
{
    if (str_fits(command, "load load_any always_load try_load depends_on depends_on_any")) {
        VEC_EACH (name, arguments) {
            if (str_contains(*name, UNKNOWN_PART))
                reader->met_unknown = true;
            else
                strlist_push(reader->arena, &reader->module.loads, *name);
        }
        return;
    }
    if (str_fits(command, "source source_sh include dofile loadfile require inherit eval"))
        reader->module.is_opaque = true;
    if (str_equal(command, "family") && arguments.count)
        reader->module.family = arguments.items[0];
    if (!str_fits(command, "prepend_path append_path setenv pushenv")) {
        reader->met_unknown |= !adds_no_program(command);
        return;
    }
    for (size_t i = 1; i < arguments.count; i++)
        module_text_add(reader->arena, &reader->module, arguments.items[0], arguments.items[i]);
    if (str_ends(command, "env") && arguments.count == 2 && strlen(arguments.items[1]) <= VALUE_LIMIT)
        reader->env = env_with(reader->arena, reader->env, arguments.items[0], arguments.items[1]);
}

ModuleText module_text_read(Arena *arena, const char *name, const char *path, const char *text, Env env)
{
    ModuleReader reader = {arena, name, path, env};
    if (str_ends(path, ".lua"))
        read_lua(&reader, text);
    else
        read_tcl(&reader, text);
    /* Once a file is seen to add a folder of programs, its unknown commands are assumed to add no more. */
    reader.module.is_opaque |= reader.met_unknown && !reader.module.program_folders.count;
    return reader.module;
}
