/* The search after one failure: first for the cheapest step that shows it, and then for what makes that step pass. */
#include "repair/build/rescuer.h"

#include "base/path.h"
#include "base/text.h"
#include "check/experiment/canaries.h"

typedef struct {
    Rescuer *rescuer;
    Arena *arena;
    Lead lead;
    bool is_brief, may_trace;
    bool leaves_the_tree; /* a program that failed ran outside it, so a copy would not contain the build */
    StrList tried;        /* the steps, as text */
} StepSearch;

static bool is_over(const StepSearch *search)
{
    return search->lead.kind != LEAD_NONE && search->lead.kind != LEAD_CHOICE;
}

static bool has_its_step(const StepSearch *search)
{
    return is_over(search) || search->lead.step.form;
}

static TracedProgram whole_command(const Rescuer *rescuer)
{
    return (TracedProgram){rescuer->job->command, rescuer->env, path_absolute(rescuer->arena, ".")};
}

static FailingStep in_a_copy(const Rescuer *rescuer)
{
    return (FailingStep){FORM_IN_A_COPY, whole_command(rescuer), rescuer->env, &rescuer->tree};
}

static Settings settings_for(const Rescuer *rescuer, const FailingStep *step)
{
    Arena *arena = rescuer->arena;
    SettingsSource source = {rescuer->env, rescuer->shell->stack.env, rescuer->latest.run.output,
                             stack_programs(arena, rescuer->result->delivery.examination->observation)};
    if (step->form == FORM_IN_A_COPY)
        source.untouchable = snapshot_place_variables(arena, &rescuer->tree, rescuer->job->command, rescuer->env);
    const Settings all = settings_read(arena, &source);
    Settings documented = {0};
    VEC_EACH (setting, all)
        if (setting->is_known) {
            setting->cause.chosen_by_user |= setting->cause.kind == CAUSE_FLAG && !setting->supplies;
            VEC_PUSH(arena, &documented, *setting);
        }
    return documented;
}

static bool take_cure(StepSearch *search, const FailingStep *step, Fixes fixes)
{
    if (fixes.count)
        search->lead = (Lead){LEAD_CURE, *step, fixes};
    return fixes.count;
}

static void take_culprits(StepSearch *search, const FailingStep *step, Settings culprits)
{
    search->lead = (Lead){LEAD_CURE, *step, cures_of_culprits(search->rescuer, step, culprits), culprits};
    VEC_EACH (culprit, culprits)
        if (culprit->cause.chosen_by_user)
            search->lead.kind = LEAD_CHOICE;
}

/* With its outputs elsewhere it passes, so the trouble is in what lay in their place. */
static void take_fresh_pass(StepSearch *search, const FailingStep *step)
{
    const char *folder = older_build_folder(search->rescuer, step);
    if (folder && step->form != FORM_COMPILER && step->form != FORM_PROGRAM)
        search->lead = (Lead){LEAD_STALE_FOLDER, *step, .build_folder = folder};
    else if (step->form == FORM_IN_A_COPY)
        search->lead = (Lead){LEAD_AFRESH, *step};
}

static void take_settings_away(StepSearch *search, const FailingStep *step)
{
    Rescuer *rescuer = search->rescuer;
    if (take_cure(search, step, additions_for_the_log(rescuer, step)))
        return;
    const Settings settings = settings_for(rescuer, step);
    rescue_say(rescuer, "Trying %s without some of the environment's %zu settings.", step_label(search->arena, step),
               settings.count);
    const Narrowing narrowing = step_narrow(&rescuer->runner, step, rescuer->env, settings, search->is_brief);
    switch (narrowing.end) {
    case NARROWED_TO_CULPRITS:
        take_culprits(search, step, narrowing.culprits);
        break;
    case NARROWED_TO_NOTHING:
        search->lead.step = search->lead.step.form ? search->lead.step : *step;
        break;
    case NARROWING_PASSED:
        take_fresh_pass(search, step);
        break;
    case NARROWING_CONTRADICTED:
        search->lead = (Lead){LEAD_FLAKY, *step};
        break;
    case NARROWING_UNFINISHED:
        search->lead.kind = LEAD_OUT_OF_TIME;
        break;
    case NARROWING_UNLIKE:
        break;
    }
}

/* A search takes about this many runs, so a long build is never repeated whole. */
static bool may_run_in_a_copy(const StepSearch *search)
{
    (void)search;
    return false;
}

static void try_step(StepSearch *search, FailingStep step)
{
    const char *text = strlist_join(search->arena, step.program.argv, " ");
    if (step.form != FORM_COMPILER || strlist_has(search->tried, text))
        return;
    strlist_push(search->arena, &search->tried, text);
    take_settings_away(search, &step);
}

/* make, CMake and scripts may not show what they run, so it is watched. make starts again at the step that failed. */
static void trace_command(StepSearch *search, const FailingStep *command)
{
    Rescuer *rescuer = search->rescuer;
    const bool in_place = command->form != FORM_IN_A_COPY;
    TracedPrograms failed;
    const TryResult result = step_trace(&rescuer->runner, command, rescuer->env, &failed);
    rescuer->is_repeatable |= in_place && result == TRY_FAILS_ALIKE;
    VEC_EACH (program, failed)
        search->leaves_the_tree |= in_place && !snapshot_covers(&rescuer->tree, program->folder) &&
                                   !str_contains(program->folder, "/pip-") && path_exists(program->folder);
    if (result == TRY_UNFINISHED)
        search->lead.kind = LEAD_OUT_OF_TIME;
    else if (result == TRY_PASSES && in_place)
        search->lead.kind = LEAD_FLAKY;
    else if (result == TRY_PASSES)
        take_fresh_pass(search, command);
    else
        try_step(search, step_of_trace(search->arena, failed, rescuer->env));
}

static void find_the_step(StepSearch *search)
{
    Rescuer *rescuer = search->rescuer;
    Arena *arena = search->arena;
    const BuildCommand *build = &rescuer->shell->workload.project.command;
    const FailingStep in_place = {FORM_PROGRAM, whole_command(rescuer), rescuer->env}, copy = in_a_copy(rescuer);
    StrList folders = STRLIST(arena, build->build_folder);
    STRLIST_ADD(arena, &folders, in_place.program.folder, build->folder);
    rescuer->is_repeatable |= str_fits(path_name(rescuer->job->command.items[0]), "make gmake ninja cmake meson");
    try_step(search, step_of_program(arena, in_place.program, rescuer->env));
    if (!has_its_step(search))
        try_step(search, step_of_log(arena, rescuer->latest.run.output, folders, rescuer->env));
    if (!has_its_step(search) && search->may_trace)
        trace_command(search, &in_place);
    if (!has_its_step(search) && !search->is_brief && !rescuer->is_repeatable && may_run_in_a_copy(search))
        trace_command(search, &copy);
}

static bool passes_under(Rescuer *rescuer, const FailingStep *step, Env env)
{
    return step_run(&rescuer->runner, step, env) == TRY_PASSES &&
           step_run(&rescuer->runner, step, rescuer->env) != TRY_PASSES;
}

/* An older build folder goes on using the compilers and flags of its first configuration. */
static void try_as_if_fresh(StepSearch *search, const FailingStep *step)
{
    Rescuer *rescuer = search->rescuer;
    Arena *arena = search->arena;
    const char *folder = older_build_folder(rescuer, step);
    if (!folder || step->form != FORM_COMPILER)
        return;
    const FailingStep remembered = step_as_remembered(arena, step, folder);
    FailingStep fresh = *step;
    fresh.program.argv = step_words_under(arena, &remembered, rescuer->env);
    if (!str_equal(strlist_join(arena, fresh.program.argv, " "), strlist_join(arena, step->program.argv, " ")) &&
        step_run(&rescuer->runner, &fresh, rescuer->env) == TRY_PASSES)
        search->lead = (Lead){LEAD_STALE_FOLDER, *step, .build_folder = folder};
}

static void try_changes(StepSearch *search, const FailingStep *step)
{
    Rescuer *rescuer = search->rescuer;
    const Env own = rescuer->job->delivery.now->stack.env;
    const FailingStep copy = in_a_copy(rescuer);
    try_as_if_fresh(search, step);
    if (!is_over(search) && rescuer->result->delivery.folder && !rescuer->cures.count &&
        passes_under(rescuer, step, own))
        search->lead = (Lead){LEAD_OWN_ENVIRONMENT, *step};
    if (is_over(search) || take_cure(search, step, additions_of_the_stack(rescuer, step)))
        return;
    const Fixes by_rule = cures_by_rule(rescuer);
    if (take_cure(search, step, additions_among(rescuer, step, by_rule)))
        return;
    /* A cure may act through the makefile, as in $(CUDAPATH)/bin/nvcc, which the step has expanded already. */
    if (step->form == FORM_COMPILER && may_run_in_a_copy(search) &&
        take_cure(search, &copy, additions_among(rescuer, &copy, by_rule)))
        return;
    if (take_cure(search, step, additions_of_compilers(rescuer, step)))
        return;
    if (step_follows_others(step) && may_run_in_a_copy(search))
        take_cure(search, &copy, additions_of_compilers(rescuer, &copy));
}

/* The log puts the fault in the source, which must be said after two runs at most. A quick build gets them whole, since
 * the environment may have chosen the step's words or made its inputs. Returns whether that settles it. */
static bool source_is_to_blame(StepSearch *search, const FailingStep *copy)
{
    enum { QUICK_SECONDS = 15 };
    Rescuer *rescuer = search->rescuer;
    StepRunner *runner = &rescuer->runner;
    if (runner->usual_seconds > QUICK_SECONDS || !may_run_in_a_copy(search) || older_build_folder(rescuer, copy))
        return false;
    const Settings settings = settings_for(rescuer, copy), likely = suspects_among(search->arena, settings, false),
                   all = suspects_among(search->arena, settings, true);
    const double before = runner->seconds_left;
    TryResult result = step_run(runner, copy, env_without_settings(search->arena, rescuer->env, likely));
    /* A long build that gets past the failure is stopped before its end. */
    const bool went_further = before - runner->seconds_left > runner->workspace->timeout;
    if (result == TRY_FAILS_OTHERWISE && !went_further) {
        search->may_trace = false;
        return false;
    }
    if (result == TRY_FAILS_ALIKE && all.count > likely.count)
        result = step_run(runner, copy, env_without_settings(search->arena, rescuer->env, all));
    search->is_brief = result != TRY_PASSES && !went_further;
    return search->is_brief;
}

Lead rescue_search(Rescuer *rescuer)
{
    StepSearch search = {rescuer, rescuer->arena, .is_brief = log_blames_the_source(rescuer)};
    const FailingStep copy = in_a_copy(rescuer);
    rescuer->runner.failure = rescuer->latest.run.output;
    rescuer->runner.usual_seconds = rescuer->latest.run.seconds;
    search.is_brief = search.is_brief && !missing_file_is_near(rescuer, &copy);
    if (search.is_brief && source_is_to_blame(&search, &copy))
        return (Lead){LEAD_NONE, copy};
    if (!rescuer->steps_mislead)
        find_the_step(&search);
    /* The environment may have chosen the step's words, as through pkg-config, or made its inputs. */
    const StepForm form = search.lead.step.form;
    const bool reads_it_itself = form == FORM_CMAKE || form == FORM_MESON || form == FORM_AUTOCONF;
    if (!search.lead.kind && !search.is_brief && !reads_it_itself && may_run_in_a_copy(&search))
        take_settings_away(&search, &copy);
    const FailingStep step = search.lead.step;
    if (!is_over(&search) && step.form && !take_cure(&search, &step, additions_for_a_file(rescuer, &step)) &&
        !search.is_brief)
        try_changes(&search, &step);
    if (!search.lead.kind && rescuer->runner.seconds_left <= 0)
        search.lead.kind = LEAD_OUT_OF_TIME;
    return search.lead;
}
