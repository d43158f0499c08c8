/* Modules that take the place of a site's toolkit modules. Each runs the site's file, and then puts its fixes in
 * effect. */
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
static bool is_barest(Arena *arena, OfferedStacks stacks, const OfferedStack *offered, const char *file)
{
    VEC_EACH (other, stacks)
        if (str_equal(other->parts.toolkit, offered->parts.toolkit) &&
            (other->stack.modules.count < offered->stack.modules.count ||
             (other->stack.modules.count == offered->stack.modules.count && other < offered)) &&
            str_equal(file_of(arena, other->stack.env, other->parts.toolkit), file))
            return false;
    return true;
}

/* Loads the names as a user would, after `module use FIRST` unless that is NULL. */
static bool load_as_user(Workspace *workspace, const char *first, StrList names, Stack *stack, Error *error)
{
    Arena *arena = workspace->arena;
    StrList trees = STRLIST(arena, first);
    STRLIST_ADD(arena, &trees, env_get(stack->env, "MODULEPATH"));
    stack->env = env_with(arena, stack->env, "MODULEPATH", strlist_join(arena, trees, ":"));
    stack->env = env_with(arena, stack->env, "LMOD_IGNORE_CACHE", "1");
    VEC_EACH (name, names)
        if (!strlist_has(stack->modules, *name) && !modules_load_one(workspace, *name, stack, error))
            return false;
    return true;
}

static bool comes_into_effect(Workspace *workspace, Stack stack, StrList names, const SiteModule *module, Error *error)
{
    Arena *arena = workspace->arena;
    return load_as_user(workspace, module->place.out, names, &stack, error) &&
           (path_same_file(env_which(arena, stack.env, "nvcc"),
                           path_join(arena, module->delivery.folder, "bin/nvcc")) ||
            error_set(error, ERROR_INPUT,
                      "it was written, but loading it still gives the site's own; append a --snippet to %s instead",
                      module->place.form.original));
}

/* The module that a name without a version gives; no name if that does not load. */
static LoadedModule default_of(Workspace *workspace, const char *first, const char *name, Stack stack)
{
    Arena *arena = workspace->arena;
    if (!load_as_user(workspace, first, STRLIST(arena, name), &stack, &(Error){0}) || !stack.modules.count)
        return (LoadedModule){0};
    const char *full_name = stack.modules.items[stack.modules.count - 1];
    return (LoadedModule){full_name, file_of(arena, stack.env, full_name)};
}

/* Environment Modules takes the default from the first tree that has the name at all, and Lmod prefers a file that is
 * marked as the default. So users could get another version than before, or the file that was not mended. */
static bool keep_default(Workspace *workspace, Stack start, const ModulePlace *place, Error *error)
{
    Arena *arena = workspace->arena;
    if (str_is_empty(place->form.version))
        return true;
    if (!module_mark_default(arena, place, NULL, error))
        return false;
    const LoadedModule before = default_of(workspace, NULL, place->form.name, start),
                       now = default_of(workspace, place->out, place->form.name, start);
    const char *ours = before.name ? path_join(arena, place->out, before.name) : NULL;
    const bool is_mended = ours && (path_exists(ours) || path_exists(str_format(arena, "%s.lua", ours)));
    return (str_equal(before.name, now.name) && (!is_mended || path_is_inside(now.file, place->out))) ||
           module_mark_default(arena, place, before.name, error);
}

static bool is_on_modulepath(Arena *arena, Env env, const SiteModule *module)
{
    const char *file = module->place.form.original, *ending = str_ends(file, ".lua") ? ".lua" : "";
    const StrList trees = env_list(arena, env, "MODULEPATH");
    VEC_EACH (tree, trees)
        if (path_same_file(file, str_format(arena, "%s/%s%s", *tree, module->name, ending)))
            return true;
    return false;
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
    const bool can_be_replaced = is_on_modulepath(workspace->arena, start.env, module);
    own.dry_run |= !can_be_replaced;
    if (!module_parse_name(workspace->arena, module->name, form, error))
        return;
    /* A module without a version is a file at the top of its tree. */
    if (!form->version)
        form->version = "";
    if (!deliver_as_module(&own, &module->place, &module->delivery, error))
        module->delivery = (Delivery){0};
    if (module->delivery.folder && !can_be_replaced) {
        module->delivery = (Delivery){0};
        error_set(error, ERROR_INPUT,
                  "it has a proven fix, but its branch of the hierarchy would come before --out\n"
                  "append a --snippet to %s",
                  form->original);
    }
    if (module->delivery.folder && !job->dry_run && keep_default(workspace, start, &module->place, error))
        comes_into_effect(workspace, start, stack.modules, module, error);
}

bool deliver_to_site(const DeliveryJob *job, const char *out, bool all_in_lua, SiteDelivery *site, Error *error)
{
    Workspace *workspace = job_workspace(job);
    Arena *arena = workspace->arena;
    const StackQuery query = {.mpis = STRLIST(arena, "none"), .with_modules = true};
    Stack start;
    StackList list;
    if (!start_of_site(job, out, &start, error) || !stacks_list(trial_on(job->now, start), &query, &list, error))
        return false;
    *site = (SiteDelivery){.findings = list.findings};
    VEC_EACH (offered, list.stacks) {
        const char *name = offered->parts.toolkit, *file = name ? file_of(arena, offered->stack.env, name) : NULL;
        if (!file || !is_barest(arena, list.stacks, offered, file))
            continue;
        const ModuleSyntax syntax = all_in_lua || str_ends(file, ".lua") ? SYNTAX_LUA : SYNTAX_TCL;
        SiteModule module = {name, {out, {syntax, .snippet = true, .original = file}}};
        mend(job, start, offered, &module);
        VEC_PUSH(arena, &site->modules, module);
    }
    return workspace_is_sound(workspace, error) &&
           (site->modules.count ||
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
