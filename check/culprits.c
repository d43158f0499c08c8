#include "check/culprits.h"

#include "base/file.h"
#include "base/path.h"
#include "diagnose/culprits.h"
#include "probe/module_stacks.h"
#include "project/build_folder.h"
#include "search/complaints.h"
#include "search/prover.h"
#include "search/settings.h"
#include "search/step.h"
#include "search/step_words.h"

StrList stack_programs(Arena *arena, const Observation *observation)
{
    const Facts *facts = &observation->facts;
    StrList programs = STRLIST(arena, version_is_known(facts->nvcc.version) ? "nvcc" : NULL);
    /* What a module gives is part of the stack, even when it is too broken to say what it is. */
    const StackParts modules = stack_parts(arena, &observation->stack);
    if (facts->mpi.identity.vendor || observation->stack.no_mpi || modules.mpi)
        STRLIST_ADD(arena, &programs, "mpicc", "mpicxx", "mpiexec");
    /* If the toolkit refuses the compiler, the cure is to choose another, and not to take its folder off PATH. */
    if (modules.compiler || (facts->host.compiler.accepted == ANSWER_NO && facts->host.compiler.vendor))
        STRLIST_ADD(arena, &programs, "gcc", "g++");
    return programs;
}

/* The quickest of the finding's failed canaries that can be run again. An MPI launch has a search of its own, and a GPU
 * may be another job's by now. */
static const Canary *failed_canary(const Observation *observation, const Finding *finding)
{
    const Canary *cheapest = NULL;
    VEC_EACH (name, finding->canaries) {
        const Canary *canary = canary_named(observation, *name);
        const Run *run = canary ? canary->failure : NULL;
        if (run && (run->end == RUN_EXITED || run->end == RUN_KILLED) && canary->area != AREA_MPI_RUN &&
            canary->area != AREA_GPU && (!cheapest || run->seconds * 2 < cheapest->failure->seconds))
            cheapest = canary;
    }
    return cheapest;
}

Culprit culprit_of_setting(Arena *arena, Env env, const Change *setting)
{
    return (Culprit){.variable = setting->variable,
                     .entry = setting->value,
                     .is_flag = setting->kind == CHANGE_DROP_FLAG,
                     .is_a_choice = setting->is_chosen,
                     .label = setting_label(arena, env, setting),
                     .effect = setting_effect(arena, setting)};
}

/* A canary writes only in its own scratch folder, so its trials need no confinement. */
typedef struct {
    Workspace *workspace;
    Program step;
    const char *failure;
    double deadline;
} FailedCanary;

/* CMake and Meson would go by what they found in the first environment. */
static void remove_build_folders(Arena *arena, const char *folder)
{
    const StrList folders = path_glob(arena, folder, "*");
    VEC_EACH (inner, folders)
        if (is_build_folder(arena, *inner))
            folder_remove(*inner);
}

static TrialResult run_canary_again(void *context, Changes changes)
{
    const FailedCanary *canary = context;
    Workspace *workspace = canary->workspace;
    const double left = canary->deadline - clock_now();
    if (left <= 0 || !workspace_is_sound(workspace, NULL))
        return TRIAL_UNFINISHED;
    Arena *arena = arena_new();
    const Program step =
        step_under(arena, &canary->step, canary->step.env, changes_apply(arena, changes, canary->step.env));
    if (step_kind(&step) == STEP_CONFIGURATION)
        remove_build_folders(arena, step.folder);
    workspace->trials++;
    if (workspace->on_progress)
        workspace->on_progress(&(Progress){(size_t)workspace->trials, 0, "the canary that failed"});
    const Run *run =
        scheduler_run(workspace->scheduler, &(Command){.argv = step.argv,
                                                       .env = step.env,
                                                       .folder = step.folder,
                                                       .timeout = left < workspace->timeout ? left : workspace->timeout,
                                                       .runs_once = true});
    arena_free(arena);
    if (run_passed(run))
        return TRIAL_PASSES;
    return (run->end == RUN_EXITED || run->end == RUN_KILLED) && failures_are_alike(canary->failure, run->output)
               ? TRIAL_FAILS_ALIKE
               : TRIAL_FAILS_OTHERWISE;
}

static const char *key_of(Arena *arena, const Change *setting)
{
    return str_format(arena, "%s=%s", setting->variable, setting->value ? setting->value : "");
}

/* The culprits that this workspace has found before, since one setting often breaks many canaries. */
static Changes known_culprits(Workspace *workspace, const Settings *settings)
{
    const Changes all = changes_joined(workspace->arena, settings->unchosen, settings->with_chosen);
    Changes known = {0};
    VEC_EACH (key, workspace->culprits)
        VEC_EACH (setting, all)
            if (str_starts(*key, (*setting)->variable) && str_equal(*key, key_of(workspace->arena, *setting))) {
                VEC_PUSH(workspace->arena, &known, *setting);
                break;
            }
    return known;
}

/* Where a rule has explained the failure, the environment is an unlikely cause, so the two long searches are
 * skipped. */
static Changes culprits_of(Workspace *workspace, const Observation *observation, const Run *failure, bool is_explained)
{
    enum { TIMEOUTS_IN_ALL = 2 };
    Arena *arena = workspace->arena;
    const Env env = environment_for_tools(workspace, observation->stack.env);
    FailedCanary canary = {workspace,
                           {.folder = observation->folder, .argv = failure->argv, .env = env},
                           failure->output,
                           clock_now() + TIMEOUTS_IN_ALL * workspace->timeout};
    const Settings settings = settings_read(
        arena, &(SettingsSource){env, observation->stack.env, failure->output, stack_programs(arena, observation)});
    Prover prover = {arena, run_canary_again, &canary};
    const Changes known = known_culprits(workspace, &settings);
    if (known.count && prover_try(&prover, known) == TRIAL_PASSES)
        return known;
    Proof proof = prover_prove(&prover, settings.unchosen);
    if (!proof.end && settings.unchosen.count && prover_try(&prover, settings.unchosen) == TRIAL_FAILS_OTHERWISE)
        proof = prover_prove(&prover, settings.sparable);
    if (!proof.end && !is_explained)
        proof = prover_prove_part(&prover, settings.unchosen);
    if (!proof.end && !is_explained)
        proof = prover_prove(&prover, settings.with_chosen);
    VEC_EACH (culprit, proof.changes)
        strlist_push_new(arena, &workspace->culprits, key_of(arena, *culprit));
    return proof.changes;
}

Culprits canaries_seek_culprits(Workspace *workspace, const Examination *examination, bool only_for_compilers)
{
    const Observation *observation = examination->observation;
    Culprits culprits = {0};
    VEC_EACH (finding, examination->findings.list) {
        const bool is_wanted = finding_wants_a_culprit(*finding) && (!only_for_compilers || (*finding)->cause.kind);
        const Canary *canary = is_wanted ? failed_canary(observation, *finding) : NULL;
        const bool is_explained = (*finding)->id != FINDING_CANARY_FAILED;
        const Changes settings =
            canary ? culprits_of(workspace, observation, canary->failure, is_explained) : (Changes){0};
        VEC_EACH (setting, settings) {
            Culprit culprit = culprit_of_setting(workspace->arena, observation->stack.env, *setting);
            culprit.canary = canary ? canary->name : NULL;
            VEC_PUSH(workspace->arena, &culprits, culprit);
        }
    }
    return culprits;
}
