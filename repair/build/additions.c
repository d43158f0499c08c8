/* Cures that add something, for a step that fails whatever is taken away. */
#include "repair/build/rescuer.h"

#include "base/path.h"
#include "check/other_stack.h"
#include "repair/cures.h"
#include "repair/toolchain/staging.h"

static FixSet set_in_use(const Rescuer *rescuer)
{
    const Delivery *delivery = &rescuer->result->delivery;
    return delivery->folder ? delivery->repair.set : job_first_set(&rescuer->job->delivery);
}

static bool passes_with(Rescuer *rescuer, const FailingStep *step, FixSet set, Fixes fixes)
{
    if (rescuer->runner.seconds_left <= 0 || !set.toolkit)
        return false;
    VEC_EACH (fix, fixes)
        set = fix_set_with(&set, fix);
    const Env env = repair_stage(rescuer->workspace, &set, rescuer->shell->stack).env;
    return step_run(&rescuer->runner, step, env) == TRY_PASSES;
}

/* The step has passed once with them. A flaky one would do that too, so it must fail without them and pass again. */
static Fixes confirmed(Rescuer *rescuer, const FailingStep *step, const FixSet *set, Fixes fixes)
{
    for (int failures = 0; failures < 2; failures++)
        if (step_run(&rescuer->runner, step, rescuer->env) == TRY_PASSES)
            return (Fixes){0};
    if (!passes_with(rescuer, step, *set, fixes))
        return (Fixes){0};
    VEC_EACH (fix, fixes) {
        fix->found_in = NULL;
        fix->proven_by = strlist_copy(rescuer->arena, fix->proven_by);
        strlist_push(rescuer->arena, &fix->proven_by, PROOF_BY_STEP);
    }
    return fixes;
}

static Fixes first_that_cures(Rescuer *rescuer, const FailingStep *step, const FixSet *set, Fixes candidates)
{
    VEC_EACH (candidate, candidates)
        if (passes_with(rescuer, step, *set, (Fixes){candidate, 1}))
            return confirmed(rescuer, step, set, (Fixes){candidate, 1});
    return (Fixes){0};
}

/* For candidates that can be used together. A build may need two, such as the toolkit's headers and CCCL's. */
static Fixes fewest_that_cure(Rescuer *rescuer, const FailingStep *step, const FixSet *set, Fixes fixes)
{
    enum { RUNS_IN_RESERVE = 5 };
    const double before = rescuer->runner.seconds_left;
    if (!fixes.count || !passes_with(rescuer, step, *set, fixes))
        return (Fixes){0};
    /* With a slow step, a confirmed cure is worth more than the smallest one. */
    const double reserve = RUNS_IN_RESERVE * (before - rescuer->runner.seconds_left);
    for (size_t i = fixes.count; fixes.count > 1 && rescuer->runner.seconds_left > reserve && i-- > 0;) {
        const Fixes fewer = fix_set_without(&(FixSet){rescuer->arena, .fixes = fixes}, &fixes.items[i]).fixes;
        fixes = passes_with(rescuer, step, *set, fewer) ? fewer : fixes;
    }
    return confirmed(rescuer, step, set, fixes);
}

static const Finding *finding_for(Arena *arena, FindingId id, Cause cause)
{
    Finding *finding = finding_add(&(Findings){arena}, id, SEVERITY_ERROR, "%s", catalogue_rule(id)->title);
    finding->cause = cause;
    return finding;
}

static void add_cures(const FixSet *set, FindingId id, Cause cause, Fixes *candidates)
{
    const Fixes cures = cures_propose(set->arena, set->toolkit, finding_for(set->arena, id, cause));
    VEC_EACH (cure, cures)
        VEC_PUSH(set->arena, candidates, *cure);
}

/* These mend a setting that the log complains of, as -Wl,-O2 in LDFLAGS or a comma in TORCH_CUDA_ARCH_LIST. Taking it
 * away would also make the step pass, but it would lose its effect. */
Fixes additions_for_the_log(Rescuer *rescuer, const FailingStep *step)
{
    const FindingId id = logged_cause(rescuer)->rule->id;
    const Finding *foreseen = findings_find(&rescuer->machine->findings, id);
    const bool has_a_better_value = foreseen && foreseen->cause.replacement;
    Fixes candidates = {0};
    if (id != FINDING_HOST_FLAG_TO_NVCC && !has_a_better_value)
        return candidates;
    const FixSet set = set_in_use(rescuer);
    if (set.toolkit)
        add_cures(&set, id, has_a_better_value ? foreseen->cause : (Cause){CAUSE_HOST_FLAGS}, &candidates);
    return first_that_cures(rescuer, step, &set, candidates);
}

static bool may_fail_in(const Rescuer *rescuer, Layer first, Layer last)
{
    const Layer layer = logged_cause(rescuer)->layer;
    return layer <= LAYER_CONFIGURE || layer == LAYER_PROGRAM || (layer >= first && layer <= last);
}

/* The examination then gives the install line for this toolkit's layout, which the log does not show. */
static void require_what_the_log_lacks(const Rescuer *rescuer, Workload *workload)
{
    const StrList files = logged_cause(rescuer)->subjects;
    workload->libraries = strlist_copy(rescuer->arena, workload->libraries);
    VEC_EACH (file, files)
        if (logged_cause(rescuer)->rule->id == FINDING_LIBRARY_MISSING && cuda_library_of_header(*file))
            strlist_push_new(rescuer->arena, &workload->libraries, cuda_library_of_header(*file)->name);
}

Fixes cures_by_rule(Rescuer *rescuer)
{
    const FixSet set = set_in_use(rescuer);
    if (!set.toolkit)
        return (Fixes){0};
    Workspace *workspace = rescuer->workspace;
    RepairJob job = {REPAIR_FOR_FOLDER, trial_on(rescuer->shell, rescuer->shell->stack)};
    job.shell->workload.depth = logged_cause(rescuer)->layer >= LAYER_LOAD ? rescuer->job->deepest : DEPTH_COMPILE;
    job.shell->at_depth[DEPTH_QUICK] = rescuer->shell->at_depth[DEPTH_QUICK];
    job.given = rescuer->cures;
    require_what_the_log_lacks(rescuer, &job.shell->workload);
    const double started = clock_now(), timeout = workspace->timeout;
    Repair repair;
    workspace->timeout = rescuer->runner.seconds_left < timeout ? rescuer->runner.seconds_left : timeout;
    const bool searched = workspace->timeout > 0 && repair_search(&job, &repair, &(Error){0});
    workspace->timeout = timeout;
    rescuer->runner.seconds_left -= clock_now() - started;
    Fixes fixes = {0};
    if (!searched || repair_gap(&repair) || repair.result->observation->something_timed_out)
        return fixes;
    rescuer->machine = repair_conclusion(&repair, REPAIR_FOR_FOLDER);
    VEC_EACH (fix, repair.set.fixes)
        if (repair.end == REPAIR_PROVEN && fix_is_material(fix) && !fixes_replacing(set.fixes, fix))
            VEC_PUSH(rescuer->arena, &fixes, *fix);
    return fixes;
}

static void add_folder(const Rescuer *rescuer, const FixSet *set, Cause cause, Fixes *candidates)
{
    /* The system's own folders are searched anyway, and ahead of their turn they break other things. */
    if (path_is_folder(cause.entry) && !str_fits(cause.entry, "/usr/include /usr/lib /usr/lib64 /usr/lib/*-gnu") &&
        !paths_have(env_list(set->arena, rescuer->env, cause.variable), cause.entry))
        add_cures(set, FINDING_MISSING_SETTING, cause, candidates);
}

/* The stack's own folders, on the paths that gcc, ld and the loader search. */
static Fixes missing_folders(const Rescuer *rescuer, const FixSet *set)
{
    Arena *arena = set->arena;
    const Facts *facts = &set->toolkit->facts;
    const char *mpi_libraries = path_parent(arena, facts->mpi.library);
    const struct {
        Layer layer;
        const char *variable, *folder;
    } folders[] = {
        {LAYER_COMPILE, "CPATH", facts->headers.own},
        {LAYER_COMPILE, "CPATH", path_join(arena, facts->headers.own, "cccl")},
        {LAYER_COMPILE, "CPATH", path_parent(arena, facts->mpi.wrapper ? facts->mpi.wrapper->header : NULL)},
        {LAYER_LINK, "LIBRARY_PATH", facts->libraries.own},
        {LAYER_LINK, "LIBRARY_PATH", facts->libraries.own_stubs},
        {LAYER_LINK, "LIBRARY_PATH", mpi_libraries},
        {LAYER_LOAD, "LD_LIBRARY_PATH", facts->libraries.own},
        {LAYER_LOAD, "LD_LIBRARY_PATH", mpi_libraries},
        {LAYER_LOAD, "LD_LIBRARY_PATH", path_parent(arena, facts->build.cxx.compiler.cxx_library)},
    };
    Fixes candidates = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (may_fail_in(rescuer, folders[i].layer, folders[i].layer))
            add_folder(rescuer, set, (Cause){CAUSE_MISSING_ENTRY, folders[i].variable, folders[i].folder}, &candidates);
    return candidates;
}

Fixes additions_for_a_file(Rescuer *rescuer, const FailingStep *step)
{
    const Cause cause = missing_file_cause(rescuer, step);
    Fixes candidates = {0};
    if (!cause.kind)
        return candidates;
    const FixSet set = set_in_use(rescuer);
    if (set.toolkit)
        add_folder(rescuer, &set, cause, &candidates);
    return first_that_cures(rescuer, step, &set, candidates);
}

Fixes additions_of_the_stack(Rescuer *rescuer, const FailingStep *step)
{
    const FixSet set = set_in_use(rescuer);
    if (!set.toolkit)
        return (Fixes){0};
    rescue_say(rescuer, "Trying %s with additions.", step_label(rescuer->arena, step));
    Fixes bare = {0};
    if (!rescuer->result->delivery.folder)
        add_cures(&set, FINDING_MISSING_SETTING, (Cause){CAUSE_TOOLKIT_PLACE, "CUDA_HOME"}, &bare);
    const Fixes fixes = fewest_that_cure(rescuer, step, &set, bare);
    return fixes.count ? fixes : fewest_that_cure(rescuer, step, &set, missing_folders(rescuer, &set));
}

Fixes additions_among(Rescuer *rescuer, const FailingStep *step, Fixes candidates)
{
    const FixSet set = set_in_use(rescuer);
    return fewest_that_cure(rescuer, step, &set, candidates);
}

Fixes additions_of_compilers(Rescuer *rescuer, const FailingStep *step)
{
    enum { MOST_TRIED = 4 };
    Arena *arena = rescuer->arena;
    const FixSet set = set_in_use(rescuer);
    Fixes candidates = {0};
    if (!set.toolkit || !set.toolkit->facts.nvcc.here || !may_fail_in(rescuer, LAYER_COMPILE, LAYER_LOAD) ||
        step->form == FORM_PROGRAM)
        return candidates;
    const Facts *facts = &set.toolkit->facts;
    if (!facts->build.cxx_is_host)
        add_cures(&set, FINDING_MIXED_CXX_COMPILERS, (Cause){CAUSE_BUILD_COMPILER}, &candidates);
    const bool is_free = !facts->host.chosen_by && !facts->build.cxx.chosen_by && !facts->build.cc.chosen_by;
    const StrList others =
        is_free ? compilers_installed(arena, rescuer->shell->stack.env, facts->nvcc.root) : (StrList){0};
    VEC_EACH (other, others)
        if (candidates.count < MOST_TRIED && path_is_plain(*other) &&
            !path_same_file(*other, facts->host.compiler.path))
            VEC_PUSH(arena, &candidates,
                     {FINDING_MISSING_SETTING,
                      str_format(arena, "use %s as the host compiler, and for C and C++", *other), .ccbin = *other,
                      .family = *other,
                      .finding = finding_for(arena, FINDING_MISSING_SETTING, (Cause){CAUSE_HOST_COMPILER})});
    return first_that_cures(rescuer, step, &set, candidates);
}

const char *stack_where_it_passes(Rescuer *rescuer, const FailingStep *step)
{
    enum { MOST_TRIED = 6 };
    StepRunner *runner = &rescuer->runner;
    const double deadline = clock_now() + runner->seconds_left;
    OfferedStacks stacks = {0};
    if (runner->seconds_left <= 0 || !stacks_near(rescuer->shell, 0, deadline, &stacks, NULL))
        return NULL;
    for (size_t i = 0; i < stacks.count && i < MOST_TRIED && clock_now() < deadline; i++) {
        const DeliveryJob job = {trial_on(rescuer->shell, stacks.items[i].stack)};
        const FixSet set = job_first_set(&job);
        runner->seconds_left = deadline - clock_now();
        if (set.toolkit && set.toolkit->facts.nvcc.here &&
            step_run(runner, step, repair_stage(rescuer->workspace, &set, job.now->stack).env) == TRY_PASSES)
            return stacks.items[i].line;
    }
    return NULL;
}
