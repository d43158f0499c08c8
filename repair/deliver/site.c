/* Wrappers: modules that take the place of a site's toolkit modules. Each runs the site's file, and then puts its fixes
 * in effect. */
#include "repair/deliver/common.h"

#include "base/path.h"
#include "check/clean_stack.h"
#include "check/stacks.h"
#include "fixups/outputs/wrappers.h"
#include "probe/modules.h"

#include <string.h>

/* The stack that any user starts with, but without `out` on MODULEPATH: an earlier run's wrappers would hide the site's
 * modules. */
static bool site_start_stack(const DeliveryJob *job, const char *out, Stack *start, Error *error)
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
        if (!path_same_file(*tree, out))
            strlist_push(arena, &trees, *tree);
    start->env = env_with(arena, start->env, "MODULEPATH", strlist_join(arena, trees, ":"));
    return modules_load(job_workspace(job), (StrList){0}, start, error);
}

/* Inside a module tree, the wrappers would show up as further modules of the site, under other names. */
static bool check_outside_trees(Arena *arena, Env env, const char *out, Error *error)
{
    const StrList trees = env_list(arena, env, "MODULEPATH");
    for (const char *folder = out; strlen(folder) > 1; folder = path_parent(arena, folder))
        if (paths_have(trees, folder) || paths_have(trees, path_real(arena, path_join(arena, folder, ".."))))
            return error_set(error, ERROR_INPUT,
                             "refusing --out '%s': it is in one of the site's module trees\n"
                             "give --site a folder of its own, which then goes before the site's on MODULEPATH",
                             out);
    return true;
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
static bool has_fewest_modules(Arena *arena, OfferedStacks stacks, const OfferedStack *offered, const char *file)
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

static bool comes_into_effect(Workspace *workspace, Stack stack, const SiteModule *module, Error *error)
{
    Arena *arena = workspace->arena;
    StrList names = strlist_copy(arena, module->needs);
    strlist_push(arena, &names, module->name);
    return load_as_user(workspace, module->place.out, names, &stack, error) &&
           (path_same_file(env_which(arena, stack.env, "nvcc"),
                           path_join(arena, module->delivery.folder, "bin/nvcc")) ||
            error_set(error, ERROR_INPUT,
                      "it was written, but loading it still gives the site's own; append a --snippet to %s instead",
                      module->place.form.original));
}

/* The module that a name without a version loads, as cuda/12.4 for cuda. Its name is NULL if the load fails. */
static LoadedModule default_of(Workspace *workspace, const char *first, const SiteModule *module, Stack stack)
{
    Arena *arena = workspace->arena;
    StrList names = strlist_copy(arena, module->needs);
    strlist_push(arena, &names, module->place.form.name);
    if (!load_as_user(workspace, first, names, &stack, &(Error){0}) || !stack.modules.count)
        return (LoadedModule){0};
    const char *full_name = stack.modules.items[stack.modules.count - 1];
    return (LoadedModule){full_name, file_of(arena, stack.env, full_name)};
}

/* Environment Modules takes the default from the first tree that has the name at all, and Lmod prefers a file that is
 * marked as the default. So users could get another version than before, or the file that was not mended. */
static bool keep_default(Workspace *workspace, Stack start, const SiteModule *module, Wrappers wrappers, Error *error)
{
    Arena *arena = workspace->arena;
    const ModulePlace *place = &module->place;
    if (!wrappers_mark_default(arena, place, NULL, error))
        return false;
    StrList wrapped = {0};
    VEC_EACH (wrapper, wrappers)
        if (str_equal(wrapper->place.form.name, place->form.name))
            strlist_push(arena, &wrapped, module_full_name(arena, &wrapper->place.form));
    if (!wrapped.count)
        return true;
    const LoadedModule before = default_of(workspace, NULL, module, start),
                       now = default_of(workspace, place->out, module, start);
    const bool is_mended = before.name && strlist_has(wrapped, before.name);
    return (str_equal(before.name, now.name) && (!is_mended || path_is_inside(now.file, place->out))) ||
           wrappers_mark_default(arena, place, before.name, error);
}

/* Where each tree of MODULEPATH would have the wrapper's original, as TREE/cuda/12.4.lua. */
static StrList places_on_modulepath(Arena *arena, Env env, const ModuleForm *form)
{
    const StrList trees = env_list(arena, env, "MODULEPATH");
    StrList files = {0};
    VEC_EACH (tree, trees)
        strlist_push(arena, &files,
                     str_format(arena, "%s%s", path_join(arena, *tree, module_full_name(arena, form)),
                                str_ends(form->original, ".lua") ? ".lua" : ""));
    return files;
}

/* A site's module that has a working fix folder of its own, as from a snippet, needs no wrapper. */
static bool was_mended_by_site(const DeliveryJob *job, Delivery *delivery)
{
    if (job_unwrapped(job) == job->now)
        return false;
    delivery_of_examination(trial_run(job->now, job->now->workload.depth), delivery);
    return examination_verdict(delivery->examination, job->strict) == VERDICT_PASS;
}

static void mend(const DeliveryJob *job, Stack start, const OfferedStack *offered, SiteModule *module)
{
    Arena *arena = job_workspace(job)->arena;
    ModuleForm *form = &module->place.form;
    Error *error = &module->obstacle;
    Stack stack = offered->stack;
    stack.ccbin = start.ccbin;
    DeliveryJob own = *job;
    own.now = trial_on(job->now, stack);
    VEC_EACH (name, stack.modules)
        if (!str_equal(*name, module->name))
            strlist_push(arena, &module->needs, *name);
    if (!module_parse_name(arena, module->name, form, error) || was_mended_by_site(&own, &module->delivery))
        return;
    const bool can_be_replaced = paths_have(places_on_modulepath(arena, start.env, form), form->original);
    own.dry_run |= !can_be_replaced;
    if (!deliver_as_module(&own, &module->place, &module->delivery, error))
        module->delivery = (Delivery){0};
    if (module->delivery.folder && !can_be_replaced) {
        module->delivery = (Delivery){0};
        error_set(error, ERROR_INPUT,
                  "it has a proven fix, but its branch of the hierarchy would come before --out\n"
                  "append a --snippet to %s",
                  form->original);
    }
}

/* A module without a version is a file at the top of its tree. */
static SiteModule site_module(const char *name, const char *file, const char *out, bool all_in_lua)
{
    const ModuleSyntax syntax = all_in_lua || str_ends(file, ".lua") ? SYNTAX_LUA : SYNTAX_TCL;
    return (SiteModule){name, {out, {syntax, .snippet = true, .version = "", .original = file}}};
}

/* A wrapper is removed when the site's module is sound, or the site's file is gone. A run with --module, or with a
 * shorter MODULEPATH, sees only some toolkits, and keeps the wrappers of the others. */
static void review_wrapper(const DeliveryJob *job, Env env, const Wrapper *wrapper, SiteDelivery *site)
{
    Arena *arena = job_workspace(job)->arena;
    const ModuleForm *form = &wrapper->place.form;
    const char *file = module_file(arena, &wrapper->place);
    SiteModule unseen = {module_full_name(arena, form), wrapper->place}, *module = &unseen;
    bool is_sound = true;
    VEC_EACH (judged, site->modules) {
        if (!str_equal(judged->name, unseen.name))
            continue;
        module = judged;
        is_sound &= !judged->delivery.folder && site_module_verdict(judged, job->strict) == VERDICT_PASS;
    }
    const StrList places = places_on_modulepath(arena, env, form);
    bool is_offered = false;
    VEC_EACH (place, places)
        is_offered |= path_exists(*place);
    /* Lua finds the site's file by its name, and Tcl by its path. */
    const bool runs = path_exists(form->original) || (is_offered && form->syntax == SYNTAX_LUA);
    const size_t below_tree = strlen(unseen.name) + (str_ends(form->original, ".lua") ? strlen(".lua") : 0);
    const bool is_unmounted = strlist_has(places, form->original) &&
                              !path_exists(str_slice(arena, form->original, strlen(form->original) - below_tree));
    if (module == &unseen && !is_offered && (runs || is_unmounted)) {
        error_set(&unseen.obstacle, ERROR_SYSTEM, "%s is %s\nif the site has retired it, remove %s", form->original,
                  runs ? "not on MODULEPATH" : "in a tree that is not there", file);
    } else if (runs && (module == &unseen || !is_sound)) {
        return;
    } else if (wrapper_remove(arena, &wrapper->place, job->dry_run, &module->obstacle)) {
        module->is_retired = module == &unseen;
        module->unused_folder = module_folder(arena, &wrapper->place, wrapper->compiler_key);
        strlist_push(arena, &module->removed, file);
    }
    if (module == &unseen)
        VEC_PUSH(arena, &site->modules, unseen);
}

/* Loads into `user` the modules of `start` that give no toolkit. */
static bool without_toolkit(Workspace *workspace, Stack start, Stack *user, Error *error)
{
    VEC_EACH (load, start.loads)
        if (!(load->roles & ROLE_TOOLKIT) && !modules_load_one(workspace, load->name, user, error))
            return false;
    return true;
}

static bool put_in_effect(Workspace *workspace, Stack user, const char *out, SiteDelivery *site, Error *error)
{
    Wrappers wrappers;
    StrList names = {0};
    if (!wrappers_list(workspace->arena, out, &wrappers, error))
        return false;
    VEC_EACH (module, site->modules) {
        const ModuleForm *form = &module->place.form;
        if (!str_is_empty(form->version) && !strlist_has(names, form->name)) {
            strlist_push(workspace->arena, &names, form->name);
            keep_default(workspace, user, module, wrappers, &module->obstacle);
        }
        if (module->delivery.folder && !module->obstacle.kind)
            comes_into_effect(workspace, user, module, &module->obstacle);
    }
    return true;
}

static void add_unloadable(Arena *arena, const ModuleStacks *found, const char *out, SiteDelivery *site)
{
    VEC_EACH (refused, found->refused) {
        if (!(refused->roles & ROLE_TOOLKIT))
            continue;
        SiteModule module = site_module(refused->name, refused->file, out, false);
        error_set(&module.obstacle, ERROR_INPUT, "it does not load; module-unloadable has the reason");
        VEC_PUSH(arena, &site->modules, module);
    }
}

bool deliver_to_site(const DeliveryJob *job, const char *out, bool all_in_lua, SiteDelivery *site, Error *error)
{
    Workspace *workspace = job_workspace(job);
    Arena *arena = workspace->arena;
    ModuleStacks found;
    const StackQuery query = {.mpis = STRLIST(arena, "none"), .with_modules = true, .loaded = &found};
    Wrappers wrappers;
    Stack user;
    if (!wrappers_list(arena, out, &wrappers, error) || !site_start_stack(job, out, &user, error))
        return false;
    Stack start = user;
    StackList list;
    if (!modules_load(workspace, job->now->stack.modules, &start, error) ||
        !without_toolkit(workspace, start, &user, error) ||
        !stacks_load_modules(trial_on(job->now, start), &query, &found, error) ||
        !stacks_list(trial_on(job->now, start), &query, &list, error))
        return false;
    VEC_EACH (offered, list.stacks)
        if (!check_outside_trees(arena, offered->stack.env, out, error))
            return false;
    *site = (SiteDelivery){.findings = list.findings};
    VEC_EACH (offered, list.stacks) {
        const char *name = offered->parts.toolkit, *file = name ? file_of(arena, offered->stack.env, name) : NULL;
        if (!file || !has_fewest_modules(arena, list.stacks, offered, file))
            continue;
        SiteModule module = site_module(name, file, out, all_in_lua);
        mend(job, start, offered, &module);
        VEC_PUSH(arena, &site->modules, module);
    }
    add_unloadable(arena, &found, out, site);
    if (!workspace_is_sound(workspace, error) || !wrappers_list(arena, out, &wrappers, error))
        return false;
    VEC_EACH (wrapper, wrappers)
        review_wrapper(job, start.env, wrapper, site);
    if (!site->modules.count)
        return error_set(error, ERROR_INPUT, "no module gives a toolkit, on a MODULEPATH of '%s' without --out",
                         env_get(start.env, "MODULEPATH"));
    return (job->dry_run || put_in_effect(workspace, user, out, site, error)) && workspace_is_sound(workspace, error);
}

Verdict site_module_verdict(const SiteModule *module, bool strict)
{
    if (module->obstacle.kind == ERROR_INPUT)
        return VERDICT_FAIL;
    if (module->obstacle.kind || module->delivery.gap)
        return VERDICT_NONE;
    return module->is_retired ? VERDICT_PASS : examination_verdict(module->delivery.examination, strict);
}
