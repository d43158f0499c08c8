/* Drives the real search, cures and fix folders with made-up toolchains, whose faults, side effects and timeouts are
 * drawn at random. The judge is the made-up toolchain itself, asked afresh and without timeouts. */
#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "repair/deliver.h"

enum { CANARIES = 8, QUICK_CANARIES = 4, MOST_FAULTS = 4, WORLDS = 120 };

/* The first four are quick. Failing the first blocks all others, as a missing host compiler does. */
static const struct {
    CanaryId id;
    const char *name;
} canaries[CANARIES] = {
    {CANARY_HOST_COMPILER, "host-compiler"},
    {CANARY_CUDADEVRT, "cudadevrt"},
    {CANARY_CUDART, "cudart"},
    {CANARY_LTO_LIBRARY, "lto-library"},
    {CANARY_COMPILE_LINK, "compile"},
    {CANARY_RDC, "rdc"},
    {CANARY_MPI_C, "mpi-c"},
    {CANARY_MPI_RUN, "mpi-run"},
};

typedef enum { IN_PATH, IN_VARIABLE, IN_PROFILE, INCURABLE, PLACE_COUNT } Place;
/* What happens to another canary once the fault is cured. */
typedef enum { HARMLESS, MAKES_IT_FAIL, MAKES_IT_VANISH, MAKES_IT_HANG, ADDS_AN_ERROR, EFFECT_COUNT } SideEffect;

typedef struct {
    Place place;
    int breaks, victim;
    SideEffect effect;
} Fault;

static struct {
    Fault faults[MOST_FAULTS];
    size_t count;
    bool required[CANARIES];
    size_t timeouts_in_100;
    bool last_causes_all; /* so that its cure ends the other faults too */
} world;

static Workspace workspace;
static const char *toolkit;

static const char *entry_of(size_t fault)
{
    return str_format(arena, "/bad-%zu", fault);
}

static const char *variable_of(size_t fault)
{
    return str_format(arena, "GCC_BAD_%zu", fault);
}

static bool is_uncured(size_t fault, Env env)
{
    const char *profile = file_text(arena, path_join(arena, env_get(env, "CUDA_HOME"), "real/nvcc.profile"));
    switch (world.faults[fault].place) {
    case IN_PATH:
        return strlist_has(env_list(arena, env, "PATH"), entry_of(fault));
    case IN_VARIABLE:
        return env_get(env, variable_of(fault)) != NULL;
    case IN_PROFILE:
        return !str_contains(profile, "-L/own") && !env_get(env, "WORKAROUND");
    default:
        return true;
    }
}

static bool is_present(size_t fault, Env env)
{
    return is_uncured(fault, env) && (!world.last_causes_all || is_uncured(world.count - 1, env));
}

static Finding *add_finding(Findings *findings, size_t index)
{
    const Place place = world.faults[index].place;
    Finding *finding =
        finding_add(findings, place == IN_PROFILE ? FINDING_CUDART_LIB_DIR_WRONG : FINDING_SYSTEM_INCLUDE_FIRST,
                    SEVERITY_WARNING, "made up");
    finding->subject = variable_of(index);
    finding->cause = place == IN_PATH       ? (Cause){CAUSE_ENTRY, "PATH", entry_of(index)}
                     : place == IN_VARIABLE ? (Cause){CAUSE_VARIABLE, variable_of(index)}
                                            : (Cause){place == IN_PROFILE ? CAUSE_PROFILE : CAUSE_NONE};
    return finding;
}

static void fail_canary(Canary *canary, Finding *finding, RunEnd end)
{
    Run *run = ARENA_NEW(arena, Run);
    run->end = end;
    canary->status = CANARY_FAIL;
    canary->failure = run;
    finding_raise(finding, canary->required ? SEVERITY_ERROR : SEVERITY_WARNING);
    strlist_push(arena, &finding->canaries, canary->name);
}

static Finding *add_unexplained(Findings *findings, const char *subject, Severity severity)
{
    Finding *finding = finding_add(findings, FINDING_CANARY_FAILED, severity, "made up");
    finding->subject = subject;
    return finding;
}

static Canary *run_canary(int index, Env env, Depth depth, bool blocked, Examination *examination)
{
    Findings *findings = &examination->findings;
    Canary *canary = ARENA_NEW(arena, Canary);
    *canary = (Canary){canaries[index].id, .name = canaries[index].name, .title = "made up",
                       .required = world.required[index], .reason = "made up"};
    bool hangs = random_below(100) < world.timeouts_in_100, fails = false;
    for (size_t i = 0; i < world.count; i++) {
        const SideEffect effect =
            world.faults[i].victim == index && !is_present(i, env) ? world.faults[i].effect : HARMLESS;
        canary->ruled_out |= effect == MAKES_IT_VANISH;
        hangs |= effect == MAKES_IT_HANG;
        fails |= effect == MAKES_IT_FAIL;
    }
    const bool left_out = depth == DEPTH_QUICK && index >= QUICK_CANARIES;
    canary->skip = left_out ? SKIP_LEFT_OUT : blocked ? SKIP_BLOCKED : SKIP_UNABLE;
    if (left_out || blocked || canary->ruled_out)
        return canary;
    canary->status = CANARY_PASS;
    for (size_t i = 0; i < world.count && !hangs; i++)
        if (world.faults[i].breaks == index && is_present(i, env))
            fail_canary(canary, add_finding(findings, i), RUN_EXITED);
    if (hangs || (fails && canary->status == CANARY_PASS))
        fail_canary(canary, add_unexplained(findings, canary->name, SEVERITY_WARNING),
                    hangs ? RUN_TIMED_OUT : RUN_EXITED);
    return canary;
}

static const Examination *examine_made_up(const Examiner *examiner, Stack stack, const Workload *workload)
{
    static StrList one_command[1];
    Observation *observation = ARENA_NEW(arena, Observation);
    Examination *examination = ARENA_NEW(arena, Examination);
    const char *nvcc = path_join(arena, toolkit, "nvcc");
    *observation = (Observation){stack, *workload};
    *examination = (Examination){observation, {arena}};
    observation->facts = (Facts){
        .os.cpu = "x86_64",
        .nvcc = {.place.path = nvcc,
                 .version = version_of(12, 4),
                 .dryrun.commands = {one_command, 1},
                 .here = toolkit,
                 .program = nvcc,
                 .root = toolkit},
        .profile = {path_join(arena, toolkit, "nvcc.profile"), ""},
        .libraries.own = "/own",
    };
    bool blocked = false;
    for (int i = 0; i < CANARIES; i++) {
        const Canary *canary = run_canary(i, stack.env, workload->depth, blocked, examination);
        VEC_PUSH(arena, &observation->canaries, canary);
        blocked |= i == 0 && canary->status != CANARY_PASS;
        observation->something_timed_out |= canary->failure && canary->failure->end == RUN_TIMED_OUT;
    }
    for (size_t i = 0; i < world.count; i++)
        if (world.faults[i].effect == ADDS_AN_ERROR && !is_present(i, stack.env))
            add_unexplained(&examination->findings, entry_of(i), SEVERITY_ERROR);
    (void)examiner;
    return examination;
}

static const Examiner examiner = {examine_made_up, &workspace};
static const Workload everything = {.depth = DEPTH_RUN};

/* Returns the shell of a user who has every fault. */
static Env draw_world(bool with_side_effects)
{
    Env env = env_with(arena, (Env){0}, "PATH", "/nowhere");
    bool has_profile_fault = false;
    world.count = 1 + random_below(MOST_FAULTS);
    for (int i = 0; i < CANARIES; i++)
        world.required[i] = i == 0 || canaries[i].id == CANARY_COMPILE_LINK || random_below(3);
    for (size_t i = 0; i < world.count; i++) {
        Fault *fault = &world.faults[i];
        *fault = (Fault){(Place)random_below(with_side_effects ? PLACE_COUNT : INCURABLE), (int)random_below(CANARIES),
                         (int)random_below(CANARIES),
                         with_side_effects && random_below(2) ? (SideEffect)random_below(EFFECT_COUNT) : HARMLESS};
        /* Two faults of one canary hide each other from any one cure. */
        fault->breaks = with_side_effects ? fault->breaks : (int)(2 * i + random_below(2));
        fault->place = fault->place == IN_PROFILE && has_profile_fault ? IN_VARIABLE : fault->place;
        has_profile_fault |= fault->place == IN_PROFILE;
        if (fault->place == IN_PATH)
            env = env_with(arena, env, "PATH", str_format(arena, "%s:%s", entry_of(i), env_get(env, "PATH")));
        if (fault->place == IN_VARIABLE)
            env = env_with(arena, env, variable_of(i), "1");
    }
    return env;
}

/* How things really stand for a user of this shell and of the folder, if there is one. */
static const Examination *truth(Env shell, const char *path)
{
    FixFolder folder;
    assert_true(fix_folder_read(arena, path, &folder, &(Error){0}));
    const size_t timeouts = world.timeouts_in_100;
    world.timeouts_in_100 = 0;
    const Examination *examination =
        examine_made_up(&examiner, fix_folder_in_effect(arena, &folder, (Stack){shell}), &everything);
    world.timeouts_in_100 = timeouts;
    return examination;
}

static void assert_no_worse(const Examination *before, const Examination *after)
{
    for (int i = 0; i < CANARIES; i++)
        if (canary_status(before->observation, canaries[i].id) == CANARY_PASS)
            assert_int_equal(canary_status(after->observation, canaries[i].id), CANARY_PASS);
    VEC_EACH (finding, after->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR &&
            (!(*finding)->canaries.count || !findings_fail(&before->findings, false)))
            assert_non_null(findings_match(&before->findings, *finding));
}

static Delivery fix(Env shell, const char *folder, bool refresh)
{
    const DeliveryJob job = {trial_new(&examiner, (Stack){shell, .before_modules = shell}, &everything)};
    Delivery delivery;
    Error error = {0};
    deliver_to_folder(&job, folder, refresh, &delivery, &error);
    assert_string_equal(error.message, "");
    return delivery;
}

static int open_workspace(void **state)
{
    unit_setup(state);
    /* Thousands of small files are synced, which is quick in memory. */
    assert_true(workspace_open(&workspace, arena, env_with(arena, (Env){0}, "TMPDIR", "/dev/shm"), 1, 1, NULL));
    toolkit = path_join(arena, workspace.scratch, "tmp");
    world.last_causes_all = false;
    world.timeouts_in_100 = 0;
    return 0;
}

static int close_workspace(void **state)
{
    workspace_close(&workspace);
    return unit_teardown(state);
}

/* Keeps the scratch folder small. */
static const char *fresh_folder(void)
{
    const StrList old = path_glob(arena, workspace.scratch, "*-[0-9]*");
    VEC_EACH (path, old)
        folder_remove(*path);
    return workspace_new_path(&workspace, "out");
}

TEST(harmless_cures_are_all_found)
{
    for (int round = 0; round < WORLDS; round++) {
        const Env shell = draw_world(false);
        const char *folder = fresh_folder();
        assert_int_equal(fix(shell, folder, false).repair.set.fixes.count, world.count);
        assert_int_equal(truth(shell, folder)->findings.list.count, 0);
        assert_false(fix(shell, folder, true).outcome.changed);
    }
}

TEST(fixes_that_a_later_one_makes_needless_are_not_written)
{
    world.last_causes_all = true;
    for (int round = 0; round < WORLDS / 4; round++) {
        const Env shell = draw_world(false);
        const char *folder = fresh_folder();
        assert_int_equal(fix(shell, folder, false).repair.set.fixes.count, 1);
        assert_int_equal(truth(shell, folder)->findings.list.count, 0);
    }
}

TEST(no_run_leaves_things_worse)
{
    size_t written = 0, refused = 0, unfinished = 0;
    for (int round = 0; round < 4 * WORLDS; round++) {
        const Env shell = draw_world(true);
        const char *folder = fresh_folder();
        for (int run = 0; run < 2; run++) {
            world.timeouts_in_100 = random_below(2) ? 0 : 3;
            const Examination *before = truth(shell, folder);
            const Delivery delivery = fix(shell, folder, run && random_below(2));
            assert_no_worse(before, truth(shell, folder));
            assert_true(!delivery.folder || !trial_unfinished_canary(delivery.repair.result));
            written += delivery.folder && delivery.repair.set.fixes.count;
            unfinished += delivery.repair.refusal.outcome == TRIAL_PROVES_NOTHING;
            refused += delivery.repair.refusal.outcome == TRIAL_NEW_ERROR ||
                       delivery.repair.refusal.outcome == TRIAL_LOST_CANARY;
        }
    }
    /* Or the worlds would not be testing each way in which a search can end. */
    assert_true(written > WORLDS && refused > 0 && unfinished > 0);
}

/* The second run is from a shell that lacks the faults of the first, and has a workaround for the profile's. */
TEST(a_shell_that_hides_the_faults_takes_no_cure_away)
{
    const Env hiding = env_with(arena, env_with(arena, (Env){0}, "PATH", "/nowhere"), "WORKAROUND", "1");
    for (int round = 0; round < WORLDS; round++) {
        const Env shell = draw_world(false);
        const char *folder = fresh_folder();
        world.timeouts_in_100 = 0;
        fix(shell, folder, false);
        world.timeouts_in_100 = random_below(2) ? 0 : 3;
        fix(hiding, folder, random_below(2));
        assert_int_equal(truth(shell, folder)->findings.list.count, 0);
    }
}

TEST(a_fix_whose_fault_is_gone_is_dropped_only_by_a_refresh)
{
    for (int round = 0; round < WORLDS / 10; round++) {
        const Env shell = draw_world(false);
        const char *folder = fresh_folder();
        fix(shell, folder, false);
        const size_t gone = world.count;
        world.count = 0;
        assert_int_equal(fix(shell, folder, false).repair.set.fixes.count, gone);
        const Repair refreshed = fix(shell, folder, true).repair;
        assert_int_equal(refreshed.dropped.count, gone);
        assert_int_equal(refreshed.set.fixes.count, 0);
    }
}

#define IN_WORKSPACE(name) cmocka_unit_test_setup_teardown(name, open_workspace, close_workspace)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(harmless_cures_are_all_found),
        IN_WORKSPACE(fixes_that_a_later_one_makes_needless_are_not_written),
        IN_WORKSPACE(no_run_leaves_things_worse),
        IN_WORKSPACE(a_shell_that_hides_the_faults_takes_no_cure_away),
        IN_WORKSPACE(a_fix_whose_fault_is_gone_is_dropped_only_by_a_refresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
