#include "probe/modules.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"
#include "probe/modules/roles.h"
#include "run/shell.h"
#include "run/shortage.h"

#include <string.h>

enum { ENVIRONMENT_LIMIT = 4 << 20, MESSAGE_LIMIT = 1500 };

static Env with_values_of(Arena *arena, Env env, Env from, StrList names)
{
    VEC_EACH (name, names)
        env = env_with(arena, env, *name, env_get(from, *name));
    return env;
}

static StrList shell_variables(Arena *arena)
{
    return STRLIST(arena, "_", "PWD", "OLDPWD", "SHLVL", "PS1", "PROMPT_COMMAND");
}

/* The program behind the `module` function; empty when none is set up. */
static StrList system_command(Arena *arena, Env env)
{
    const char *lmod = env_get(env, "LMOD_CMD"), *tcl = env_get(env, "MODULES_CMD");
    const char *home = env_get(env, "MODULESHOME");
    /* Both systems set MODULESHOME, so its value tells which was set up last. */
    if (path_is_program(lmod) && (!path_is_file(tcl) || (home && path_is_inside(lmod, home))))
        return STRLIST(arena, lmod);
    if (path_is_file(tcl))
        return str_ends(tcl, ".tcl") && env_which(arena, env, "tclsh") ? STRLIST(arena, "tclsh", tcl)
                                                                       : STRLIST(arena, tcl);
    /* Environment Modules 3 names its program in no variable. */
    return STRLIST(arena, home ? path_which(arena, "modulecmd", str_format(arena, "%s/bin:/usr/bin", home)) : NULL);
}

/* The site's own init files first, since they also set its MODULEPATH. */
static StrList init_files(Arena *arena, Env env)
{
    static const char *const patterns[] = {
        "etc/profile.d/*{lmod,Lmod,module}*.sh",
        "{usr/share,usr/local,opt,opt/apps,opt/ohpc/admin,opt/cray/pe}/lmod/lmod/init/profile",
        "{usr/share,usr/local,opt}/{Modules,modules}/{,default/}init/sh",
    };
    StrList files = path_glob(arena, env_get(env, "MODULESHOME"), "init/{profile,sh}");
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        strlist_extend(arena, &files, path_glob(arena, "/", patterns[i]));
    return files;
}

bool modules_use_lmod(Arena *arena, Env env)
{
    return strlist_has(system_command(arena, env), env_get(env, "LMOD_CMD"));
}

bool modules_set_up(Arena *arena, Env *env, Error *error)
{
    if (system_command(arena, *env).count)
        return true;
    const StrList files = init_files(arena, *env);
    VEC_EACH (file, files) {
        Env after = *env;
        if (shell_read_scripts(arena, STRLIST(arena, *file), &after, NULL) && system_command(arena, after).count) {
            *env = with_values_of(arena, after, *env, shell_variables(arena));
            return true;
        }
    }
    return error_set(error, ERROR_INPUT,
                     "--module needs Lmod or Environment Modules: neither LMOD_CMD nor MODULES_CMD names a program, "
                     "and no init file in /etc/profile.d or the usual places sets one up");
}

const char *modules_loaded_as(Arena *arena, Env env, const char *name)
{
    const StrList loaded = env_list(arena, env, "LOADEDMODULES");
    VEC_EACH (module, loaded)
        if (str_equal(*module, name) || str_starts(*module, str_format(arena, "%s/", name)))
            return *module;
    return NULL;
}

static bool refuse_module(Arena *arena, const char *action, const char *name, const Run *run, Error *error)
{
    StrList lines = {0};
    const StrList said = str_split(arena, run->errors, "\r\n");
    VEC_EACH (line, said)
        if (*str_trim(arena, *line))
            strlist_push(arena, &lines, str_trim(arena, *line));
    if (!lines.count || run->end != RUN_EXITED)
        strlist_push(arena, &lines, run_ending(arena, run));
    return error_set(error, ERROR_INPUT, "cannot %s the module '%s':\n%s", action, name,
                     text_shorten(arena, strlist_join(arena, lines, "\n"), MESSAGE_LIMIT));
}

/* Adds to `unchanged` the variables that are set for this command alone. */
static const Run *run_module_command(Workspace *workspace, StrList words, Env env, StrList *unchanged)
{
    /* For this command alone: no start-up script, no colour, no cache written to the user's home, and whole lists. */
    static const char *const settings[][2] = {
        {"BASH_ENV", NULL},           {"LMOD_COLORIZE", "no"},        {"MODULES_COLOR", "never"},
        {"LMOD_SHORT_TIME", "86400"}, {"MODULES_AVAIL_INDEPTH", "1"}, {"MODULES_AVAIL_TERSE_OUTPUT", "sym"}};
    Arena *arena = workspace->arena;
    const bool has_bash = path_is_program("/bin/bash");
    Command command = {.argv = STRLIST(arena, has_bash ? "/bin/bash" : "/bin/sh", "-c",
                                       embedded_text("probe/templates/module-load.sh"), "module"),
                       .env = env,
                       .timeout = workspace->timeout,
                       .output_kept = ENVIRONMENT_LIMIT,
                       .split_streams = true};
    strlist_extend(arena, &command.argv, system_command(arena, env));
    STRLIST_ADD(arena, &command.argv, has_bash ? "bash" : "sh");
    strlist_extend(arena, &command.argv, words);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        command.env = env_with(arena, command.env, settings[i][0], settings[i][1]);
        strlist_push(arena, unchanged, settings[i][0]);
    }
    return scheduler_run(workspace->scheduler, &command);
}

bool modules_available(Workspace *workspace, Env env, StrList *names)
{
    Arena *arena = workspace->arena;
    const Run *run = run_module_command(workspace, STRLIST(arena, "-t", "avail"), env, &(StrList){0});
    if (!run_passed(run))
        return false;
    const StrList lines = str_split(arena, run->errors, "\r\n");
    /* Besides "name" and "name(default)" there are headings, folders, aliases and messages. */
    VEC_EACH (line, lines)
        if (!str_fits(*line, "*: */ *(@*") && !memchr(*line, ' ', strcspn(*line, "(")))
            strlist_push(arena, names, str_slice(arena, *line, strcspn(*line, "(")));
    return true;
}

static bool load_or_unload(Workspace *workspace, const char *action, const char *name, Env *env, Error *error)
{
    Arena *arena = workspace->arena;
    StrList unchanged = shell_variables(arena);
    const Run *run = run_module_command(workspace, STRLIST(arena, action, name), *env, &unchanged);
    if (!run_passed(run) || !run->output_size)
        return scheduler_has_resources(workspace->scheduler, error) && shortage_ruled_out(arena, run, error) &&
               refuse_module(arena, action, name, run, error);
    Env after = {0};
    for (const char *entry = run->output; entry < run->output + run->output_size; entry += strlen(entry) + 1)
        strlist_push(arena, &after.entries, entry);
    /* A module file can decline to load and yet not fail. An alias of a loaded module changes nothing either, but
     * prints no message. */
    const StrList was = env_list(arena, *env, "LOADEDMODULES"), is = env_list(arena, after, "LOADEDMODULES");
    if (str_equal(action, "load") && !modules_loaded_as(arena, after, name) && (*run->errors || !is.count) &&
        str_equal(strlist_join(arena, was, ":"), strlist_join(arena, is, ":")))
        return refuse_module(arena, action, name, run, error);
    *env = with_values_of(arena, after, *env, unchanged);
    return true;
}

bool modules_unload_one(Workspace *workspace, const char *name, Env *env, Error *error)
{
    return load_or_unload(workspace, "unload", name, env, error);
}

/* Lmod unloads another version of the same name. Environment Modules keeps both unless they say that they conflict. */
static const char *replaced_by(Arena *arena, const ModuleLoad *load, const Stack *before, Env after)
{
    const StrList was = env_list(arena, before->env, "LOADEDMODULES"), is = env_list(arena, after, "LOADEDMODULES");
    VEC_EACH (earlier, before->loads) {
        const bool hidden = !str_equal(earlier->name, load->name) && (earlier->roles & load->roles) &&
                            str_equal(path_parent(arena, earlier->name), path_parent(arena, load->name));
        const bool same_part = earlier->roles == load->roles && (load->roles & (ROLE_TOOLKIT | ROLE_MPI));
        if (strlist_has(was, earlier->name) && (!strlist_has(is, earlier->name) || hidden || same_part))
            return earlier->name;
    }
    return NULL;
}

/* The roles that the module's own file shows. Only if it shows none does all that the load added count, dependencies
 * included. */
static unsigned roles_of_load(Arena *arena, const ModuleLoad *load, Env after)
{
    const LoadedModules loaded = modules_loaded_in(arena, after);
    unsigned roles = 0;
    VEC_EACH (module, loaded)
        roles |= str_equal(module->name, load->name) ? loaded_module_roles(arena, module, after) : 0;
    return roles ? roles : module_roles_given(arena, load->name, &load->effect);
}

bool modules_load_one(Workspace *workspace, const char *name, Stack *stack, Error *error)
{
    Arena *arena = workspace->arena;
    Env env = stack->env;
    if (!load_or_unload(workspace, "load", name, &env, error))
        return false;
    const char *full = modules_loaded_as(arena, env, name);
    ModuleLoad load = {full ? full : name, .effect = module_effect(arena, stack->env, env)};
    load.roles = roles_of_load(arena, &load, env);
    load.replaces = strlist_has(stack->modules, load.name) ? NULL : replaced_by(arena, &load, stack, env);
    /* Copies, since other stacks may have grown from the same one. */
    ModuleLoads loads = {0};
    VEC_EACH (earlier, stack->loads)
        VEC_PUSH(arena, &loads, *earlier);
    VEC_PUSH(arena, &loads, load);
    stack->loads = loads;
    stack->modules = strlist_copy(arena, stack->modules);
    strlist_push_new(arena, &stack->modules, load.name);
    stack->env = env;
    return true;
}

bool modules_load(Workspace *workspace, StrList names, Stack *stack, Error *error)
{
    Arena *arena = workspace->arena;
    stack->before_modules = stack->env;
    VEC_EACH (name, names)
        if (!**name || **name == '-')
            return error_set(error, ERROR_INPUT, "--module takes a module's name, not '%s'", *name);
    if (names.count && !modules_set_up(arena, &stack->env, error))
        return false;
    VEC_EACH (name, names)
        if (!modules_load_one(workspace, *name, stack, error))
            return false;
    return true;
}

bool modules_is_own_variable(const char *variable)
{
    const char *name = variable + strspn(variable, "_");
    return str_starts(name, "LMOD_") || str_starts(name, "MODULE") || str_starts(name, "ModuleTable") ||
           str_starts(name, "LMFILES_") || str_starts(name, "LOADEDMODULES") || str_starts(name, "BASH_FUNC_") ||
           str_ends(name, "_modshare") || str_equal(name, "BASH_ENV") || str_equal(name, "FPATH");
}

Env modules_carry_setup(Arena *arena, Env env, Env from)
{
    VEC_EACH (entry, from.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if ((str_starts(name, "LMOD_") || str_starts(name, "MODULE")) && !str_contains(name, "_FAMILY_") &&
            !str_starts(name, "MODULES_LM") && !str_ends(name, "_modshare"))
            env = env_with(arena, env, name, env_get(from, name));
    }
    return env;
}
