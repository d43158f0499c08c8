/* Modules that take the place of a site's toolkit modules. Each runs the site's file, and then puts its fixes in effect. */
#include "repair/deliver/common.h"

#include "base/path.h"
#include "check/clean_stack.h"
#include "check/stacks.h"
#include "probe/modules.h"

/* What any user starts with, but for `out`: the modules of an earlier run would hide the site's. */
static bool start_of_site(const DeliveryJob *job, const char *out, Stack *start, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    const Stack own = job->now->stack;
    const Env shell = own.modules.count ? own.before_modules : own.env;
    *start = own;
    start->env = own.in_root ? shell : environment_for_everyone(arena, shell);
    start->modules = (StrList){0};
    start->loads = (ModuleLoads){0};
    if (!modules_set_up(arena, &start->env, error))
        return false;
    const StrList all = env_list(arena, start->env, "MODULEPATH");
    StrList trees = {0};
    VEC_EACH (tree, all)
        STRLIST_ADD(arena, &trees, path_same_file(*tree, out) ? NULL : *tree);
    start->env = env_with(arena, start->env, "MODULEPATH", strlist_join(arena, trees, ":"));
    return modules_load(job_workspace(job), own.modules, start, error);
}

static const char *file_of(Arena *arena, Env env, const char *name)
{
    const LoadedModules loaded = modules_loaded_in(arena, env);
    VEC_EACH (module, loaded)
        if (str_equal(module->name, name))
            return module->file;
    return NULL;
}

/* A toolkit is proven with as few other modules as will load it, since its users may load any others. */
static bool is_barest(OfferedStacks stacks, const OfferedStack *offered)
{
    VEC_EACH (other, stacks)
        if (str_equal(other->parts.toolkit, offered->parts.toolkit) &&
            (other->stack.modules.count < offered->stack.modules.count ||
             (other->stack.modules.count == offered->stack.modules.count && other < offered)))
            return false;
    return true;
}

/* Loads it as a user would after `module use`. In a hierarchy, a compiler's branch may come before `out`. */
static bool comes_into_effect(Workspace *workspace, Stack stack, StrList names, const SiteModule *module, Error *error)
{
    Arena *arena = workspace->arena;
    const char *trees = env_get(stack.env, "MODULEPATH");
    stack.env = env_with(arena, stack.env, "MODULEPATH", str_format(arena, "%s:%s", module->place.out, trees));
    stack.env = env_with(arena, stack.env, "LMOD_IGNORE_CACHE", "1");
    VEC_EACH (name, names)
        if (!strlist_has(stack.modules, *name) && !modules_load_one(workspace, *name, &stack, error))
            return false;
    return path_same_file(env_which(arena, stack.env, "nvcc"), path_join(arena, module->delivery.folder, "bin/nvcc")) ||
           error_set(error, ERROR_INPUT,
                     "it was written, but loading it still gives the site's own; append a --snippet to %s instead",
                     module->place.form.original);
}

static void mend(const DeliveryJob *job, Stack start, const OfferedStack *offered, SiteModule *module)
{
    Workspace *workspace = job_workspace(job);
    ModuleForm *form = &module->place.form;
    Error *error = &module->obstacle;
    Stack stack = offered->stack;
    stack.ccbin = start.ccbin;
    DeliveryJob own = *job;
    own.now = trial_on(job->now, stack);
    if (!module_parse_name(workspace->arena, module->name, form, error))
        return;
    /* A module without a version is a file at the top of its tree. */
    if (!form->version)
        form->version = "";
    if (!deliver_as_module(&own, &module->place, &module->delivery, error))
        module->delivery = (Delivery){0};
    else if (module->delivery.folder && !job->dry_run)
        comes_into_effect(workspace, start, stack.modules, module, error);
}

bool deliver_to_site(const DeliveryJob *job, const char *out, bool all_in_lua, SiteModules *modules, Error *error)
{
    Workspace *workspace = job_workspace(job);
    Arena *arena = workspace->arena;
    const StackQuery query = {.mpis = STRLIST(arena, "none"), .with_modules = true};
    Stack start;
    StackList list;
    *modules = (SiteModules){0};
    if (!start_of_site(job, out, &start, error) || !stacks_list(trial_on(job->now, start), &query, &list, error))
        return false;
    VEC_EACH (offered, list.stacks) {
        const char *name = offered->parts.toolkit, *file = name ? file_of(arena, offered->stack.env, name) : NULL;
        if (!file || !is_barest(list.stacks, offered))
            continue;
        const ModuleSyntax syntax = all_in_lua || str_ends(file, ".lua") ? SYNTAX_LUA : SYNTAX_TCL;
        SiteModule module = {name, {out, {syntax, .snippet = true, .original = file}}};
        mend(job, start, offered, &module);
        VEC_PUSH(arena, modules, module);
    }
    return workspace_is_sound(workspace, error) &&
           (modules->count ||
            error_set(error, ERROR_INPUT,
                      "no module gives a toolkit, on a MODULEPATH of '%s'\n--out is left out of it, and must be a "
                      "folder of its own",
                      env_get(start.env, "MODULEPATH")));
}

Verdict site_module_verdict(const SiteModule *module, bool strict)
{
    if (module->obstacle.kind == ERROR_INPUT)
        return VERDICT_FAIL;
    return module->obstacle.kind || module->delivery.gap ? VERDICT_NONE
                                                         : examination_verdict(module->delivery.examination, strict);
}
