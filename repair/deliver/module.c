/* A module file, proven in the environment that its users start from. */
#include "repair/deliver/folder.h"

#include "base/path.h"
#include "check/clean_stack.h"
#include "check/stacks.h"
#include "fixups/fetched.h"
#include "fixups/outputs/module_settings.h"

/* Lmod and Environment Modules load one version of a name at a time, so cuda/12.4-fixed cannot load cuda/12.4. */
static bool check_dependencies(Arena *arena, StrList modules, const ModuleForm *form, Error *error)
{
    VEC_EACH (module, modules)
        if (!form->snippet && (str_equal(*module, form->name) || str_equal(path_parent(arena, *module), form->name)))
            return error_set(error, ERROR_INPUT,
                             "a module named %s cannot depend on %s\ngive it another --name, or write a --snippet to "
                             "append to that module",
                             form->name, *module);
    return true;
}

/* Whether all who can use the toolkit and --out can use this compiler too. */
static bool is_shared(Arena *arena, const ModulePlace *place, const Observation *shell, const char *compiler)
{
    const Env env = shell->stack.before_modules;
    return !module_path_is_private(arena, env, compiler) || module_path_is_private(arena, env, place->out) ||
           (shell->facts.nvcc.root && path_is_inside(compiler, shell->facts.nvcc.root));
}

/* The module keeps the compiler that nvcc runs in this shell, if the toolkit accepts it and the module's users can
 * reach it. */
static Trial *with_shells_compiler(Trial *clean, const ModulePlace *place, const Observation *shell, Error *error)
{
    Arena *arena = clean->examiner->workspace->arena;
    const Compiler *compiler = &shell->facts.host.compiler;
    Stack stack = clean->stack;
    if (stack.ccbin && !is_shared(arena, place, shell, stack.ccbin)) {
        error_set(error, ERROR_INPUT,
                  "refusing --ccbin '%s': a module for everyone cannot refer to a home or a temporary folder",
                  stack.ccbin);
        return NULL;
    }
    if (stack.ccbin || compiler->accepted != ANSWER_YES || !is_shared(arena, place, shell, compiler->path) ||
        path_same_file(compiler->path, trial_facts(clean, DEPTH_FACTS)->host.compiler.path))
        return clean;
    stack.ccbin = compiler->path;
    return trial_on(clean, stack);
}

/* If the toolkit accepts none of the system's compilers, look for one that it accepts among the site's modules. */
static Trial *with_sites_compiler(Trial *clean, const ModulePlace *place, const Observation *shell)
{
    Workspace *workspace = clean->examiner->workspace;
    const HostFacts *host = &trial_facts(clean, DEPTH_QUICK)->host;
    bool has_compiler = host->compiler.accepted != ANSWER_NO || host->chosen_by;
    VEC_EACH (other, host->others)
        has_compiler |= other->accepted == ANSWER_YES;
    const StackQuery query = {STRLIST(workspace->arena, clean->stack.nvcc), .mpis = STRLIST(workspace->arena, "none"),
                              .with_modules = true, .search.replaces_modules = true};
    StackList list;
    if (has_compiler || !stacks_list(clean, &query, &list, &(Error){0}))
        return clean;
    stacks_sort(workspace, list.stacks);
    VEC_EACH (offered, list.stacks) {
        Stack stack = clean->stack;
        stack.ccbin = offered->parts.compiler ? stack_program(workspace->arena, &offered->stack, ROLE_COMPILER) : NULL;
        if (!stack.ccbin || !is_shared(workspace->arena, place, shell, stack.ccbin))
            continue;
        Trial *trial = trial_on(clean, stack);
        if (trial_facts(trial, DEPTH_FACTS)->host.compiler.accepted == ANSWER_YES)
            return trial;
    }
    return clean;
}

/* Modules written by 0.2.0 could replace gcc and CC. Returns those fixes, which are dropped. The new module is then not
 * compared with the old, which may have passed more canaries through them. */
static Fixes drop_compiler_fixes(Arena *arena, RepairJob *job)
{
    Fixes kept = {0}, dropped = {0};
    VEC_EACH (fix, job->installed) {
        const bool changes = fix_changes_build_compilers(fix);
        if (changes)
            job->in_use.count = 0;
        fix->family = NULL;
        Fixes *list = changes && !fix->ccbin ? &dropped : &kept;
        VEC_PUSH(arena, list, *fix);
    }
    job->installed = kept;
    return dropped;
}

/* `has_fragments` tells whether the admin has put some of their own in the module's folder. */
static bool search(Trial *clean, Fixes given, const ModulePlace *place, ModuleStamp existing, Delivery *delivery,
                   bool *has_fragments, Error *error)
{
    Arena *arena = clean->examiner->workspace->arena;
    const Observation *toolkit = trial_run(clean, DEPTH_QUICK)->observation;
    const char *key = module_compiler_key(arena, toolkit);
    /* Where a fix may yet choose another compiler, only the proof can tell. */
    const bool settled =
        toolkit->facts.host.compiler.accepted == ANSWER_YES && (clean->stack.ccbin || !existing.compiler_by_fix);
    RepairJob job = {REPAIR_FOR_FOLDER,
                     clean,
                     .bare = &clean->stack,
                     .goal = GOAL_EVERY_NODE,
                     .extras = module_extras(arena, toolkit, place->form.snippet),
                     .given = given};
    FixFolder folder;
    if ((settled && !module_may_replace(arena, place, existing, key, error)) ||
        !fix_folder_read(arena, module_earlier_folder(arena, place, existing.compiler ? existing.compiler : key),
                         &folder, error))
        return false;
    *has_fragments = folder.site_fragments.count > 0;
    const bool same_toolkit = repair_job_inherit(&job, &folder);
    const Fixes dropped = drop_compiler_fixes(arena, &job);
    if (!delivery_search(&job, delivery, error))
        return false;
    VEC_EACH (fix, dropped)
        VEC_PUSH(arena, &delivery->repair.dropped, *fix);
    if (!same_toolkit)
        delivery->repair.dropped = folder.fixes;
    return true;
}

static bool write_module(const DeliveryJob *job, const ModulePlace *place, Delivery *delivery, Error *error)
{
    const Repair *repair = &delivery->repair;
    Arena *arena = repair->set.arena;
    StrList options = job_options(job, repair->set.toolkit);
    /* `fix --refresh` on the module's folder must keep its compiler. */
    if (!strlist_has(options, "--ccbin"))
        STRLIST_ADD(arena, &options, "--ccbin", repair->result->observation->facts.host.compiler.path);
    delivery->folder = module_folder(arena, place, module_compiler_key(arena, repair->result->observation));
    return module_write(repair, place, options, job->dry_run, &delivery->outcome, error);
}

static bool fill_in_version(Trial *own, ModuleForm *form, Error *error)
{
    Workspace *workspace = own->examiner->workspace;
    const Observation *shell = trial_run(own, DEPTH_FACTS)->observation;
    Version version = shell->facts.nvcc.version;
    if (form->version)
        return true;
    /* The shell's flags can keep nvcc from even telling its version. */
    if (!version_is_known(version)) {
        Stack clean;
        if (!stack_for_everyone(workspace, shell, &clean, error))
            return false;
        version = trial_facts(trial_on(own, clean), DEPTH_FACTS)->nvcc.version;
    }
    form->version = version_is_known(version) ? version_text(workspace->arena, version) : "unknown";
    return true;
}

StrList module_earlier_requirements(const DeliveryJob *job, ModulePlace *place)
{
    Arena *arena = job_workspace(job)->arena;
    Trial *own = job_unwrapped(job);
    ModuleStamp existing;
    /* deliver_as_module meets the same obstacles, and reports them. */
    if (!trial_facts(own, DEPTH_FACTS)->nvcc.place.path || !fill_in_version(own, &place->form, &(Error){0}) ||
        !module_inspect(arena, place, &existing, &(Error){0}) || !existing.compiler)
        return (StrList){0};
    const json_t *manifest =
        manifest_read_trusted(arena, module_earlier_folder(arena, place, existing.compiler), &(Error){0});
    const StrList all = with_earlier_requirements(arena, job->options, manifest);
    StrList earlier = {0};
    for (size_t i = job->options.count; i < all.count; i++)
        strlist_push(arena, &earlier, all.items[i]);
    return earlier;
}

bool deliver_as_module(const DeliveryJob *job, ModulePlace *place, Delivery *delivery, Error *error)
{
    Workspace *workspace = job_workspace(job);
    Arena *arena = workspace->arena;
    Trial *own = job_unwrapped(job);
    const Observation *shell = trial_run(own, DEPTH_FACTS)->observation;
    if (!shell->facts.nvcc.place.path) {
        delivery_of_examination(trial_run(own, own->workload.depth), delivery);
        return true;
    }
    Stack stack;
    if (!check_dependencies(arena, own->stack.modules, &place->form, error) ||
        !stack_for_everyone(workspace, shell, &stack, error) || !fill_in_version(own, &place->form, error))
        return false;
    ModuleStamp existing;
    if (!module_inspect(arena, place, &existing, error))
        return false;
    Trial *clean = with_shells_compiler(trial_on(own, stack), place, shell, error);
    if (!clean)
        return false;
    Trial *served = fixes_fetched(job->given, WANT_COMPILER) ? clean : with_sites_compiler(clean, place, shell);
    bool has_fragments;
    if (!search(served, job->given, place, existing, delivery, &has_fragments, error))
        return false;
    /* The site's own module is sound as it is. */
    if (place->form.original && served == clean && !delivery->repair.set.fixes.count && !has_fragments) {
        delivery->repair.dropped = (Fixes){0};
        return true;
    }
    if (delivery->gap || examination_verdict(delivery->examination, job->strict) != VERDICT_PASS)
        return true;
    return delivery->repair.end == REPAIR_PROVEN
               ? write_module(job, place, delivery, error)
               : error_set(error, ERROR_SYSTEM, "no module could be proven for this nvcc");
}
