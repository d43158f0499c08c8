#include "repair/build/fetching.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/log/confirm.h"
#include "fixups/fetched.h"
#include "formats/dryrun.h"
#include "formats/releases.h"
#include "repair/build/build_options.h"
#include "repair/build/causes.h"
#include "repair/build/missing_file.h"
#include "repair/fetch/supply.h"
#include "search/step.h"

static const Observation *machine_of(const Failure *failure)
{
    return failure->build->machine->observation;
}

static void add_tools(const Failure *failure, const Finding *because, Lacks *lacks)
{
    static const struct {
        const char *tool, *message; /* with the version that is needed as its group, if it tells */
    } complaints[] = {
        {"cmake", "CMake (\\d\\S*) or higher is required"},
        {"cmake", "\\bcmake'?: (?:[Cc]ommand )?(?:not found|No such file)|CMake must be installed|Cannot find CMake"},
        {"meson", "Meson version is \\S+ but project requires >=? ?(\\d\\S*)"},
        {"meson", "Value \"\\w+\\+\\+\\d+\".* for combo option .*standard"},
        {"meson", "\\bmeson'?: (?:[Cc]ommand )?(?:not found|No such file)"},
        {"ninja", "\\bninja'?: (?:[Cc]ommand )?(?:not found|No such file)|corresponding to \"Ninja|Ninja is required"},
        {"ninja", "(?:Could not detect Ninja v|ninja_required_version \\()(\\d[\\d.]*)"},
    };
    const Version cmake = machine_of(failure)->facts.build.cmake.version;
    for (size_t i = 0; i < COUNT_OF(complaints); i++) {
        const char *said = str_capture(failure->arena, failure->run.output, complaints[i].message);
        if (said)
            lacks_add_tool(lacks, complaints[i].tool, version_parse(said), because);
    }
    if (str_capture(failure->arena, failure->run.output,
                    "dialect \"CUDA\\d+\"|CUDA_STANDARD is set to invalid|\"FindCUDAToolkit\\.cmake\""))
        lacks_add_tool(lacks, "cmake", version_after(cmake), because);
    if (str_contains(failure->run.output, "meson") && lacks->tools.count &&
        !env_which(failure->arena, failure->env, "ninja"))
        lacks_add_tool(lacks, "ninja", (Version){0}, because);
}

static void add_link(const Failure *failure, const char *link, const Finding *because, Lacks *lacks)
{
    Arena *arena = failure->arena;
    const StrList folders = machine_of(failure)->facts.libraries.host_search;
    if (!path_first_holding(arena, folders, str_format(arena, "lib%s.so", link)) &&
        !path_first_holding(arena, folders, str_format(arena, "lib%s.a", link)))
        lacks_add_library(lacks, cuda_library_of_link(link), link, because);
}

/* As CMake, Meson and configure scripts say it. */
static const char *library_sought(const Failure *failure)
{
    Arena *arena = failure->arena;
    const char *name = str_capture(
        arena, failure->run.output,
        "(?|^\\s+CUDA::(\\w+)$|links to target \"CUDA::(\\w+)|\\bCUDA_(\\w+?)_LIBRARY\\b.*(?:NOTFOUND|ADVANCED)|"
        "Could NOT find (\\w+)|(?i:find requested CUDA module|library) '(?:lib)?([\\w-]+)'(?: not found|$))");
    name = name && !cuda_library_of_link(cuda_link_of_cmake_target(name)) ? str_lower(arena, name) : name;
    return name ? cuda_link_of_cmake_target(name) : NULL;
}

static void add_libraries(const Failure *failure, const Finding *because, Lacks *lacks)
{
    const MissingFile missing = missing_file_of(failure);
    const char *link = missing.kind == MISSING_LIBRARY ? missing.name : library_sought(failure);
    if (missing.kind == MISSING_HEADER)
        lacks_add_library(lacks, cuda_library_of_header(missing.name), NULL, because);
    if (failure->foreign_header)
        lacks_add_library(lacks, cuda_library_of_header(path_name(failure->foreign_header)), NULL, because);
    if (str_fits(link, "cuda cuda_driver") && missing.kind != MISSING_PACKAGE)
        lacks_add_driver_stub(lacks, &machine_of(failure)->facts, because);
    else if (link)
        lacks_add_library(lacks, cuda_library_of_link(link), link, because);
    const StrList links = failure->step ? option_values(failure->arena, failure->step->argv, "-l") : (StrList){0};
    VEC_EACH (name, links)
        if (lacks->libraries.count)
            add_link(failure, *name, because, lacks);
        else if (cuda_library_of_link(*name))
            strlist_push_new(lacks->arena, &lacks->used, cuda_library_of_link(*name)->name);
}

/* The headers that the build has read so far, whatever its sources seemed to say. */
static void add_used_headers(const Recording *recording, Lacks *lacks)
{
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files) {
            const CudaLibrary *library = file->uses & FILE_READ ? cuda_library_of_header(path_name(file->path)) : NULL;
            if (library)
                strlist_push_new(lacks->arena, &lacks->used, library->name);
        }
}

static void fit_the_error(const Failure *failure, ReleaseWindow *window)
{
    Arena *arena = failure->arena;
    const LogCause *cause = failure_cause(failure);
    const FindingId id = cause->rule->id;
    const Version own = version_of(window->in_use.major, window->in_use.minor), none = {0};
    const char *spelled = str_capture(arena, cause->text, "(?:compute|sm)_(\\d+[af]?)");
    Arch arch;
    if ((id == FINDING_ARCH_REMOVED || id == FINDING_ARCH_TOO_NEW) && spelled && arch_parse_one(spelled, &arch))
        window_fit_arch(arena, window, arch);
    if ((id != FINDING_CUDA_API_REMOVED && id != FINDING_TOOLKIT_TOO_OLD) || !version_is_known(window->in_use))
        return;
    VEC_EACH (subject, cause->subjects)
        window_fit_name(arena, window, *subject);
    window_narrow(arena, window, "the source", none, cause->last_release);
    /* Only a major release removes names, but any release may add some. */
    if (!window->reasons.count)
        window_narrow(arena, window, "the source", id == FINDING_TOOLKIT_TOO_OLD ? version_after(own) : none,
                      id == FINDING_CUDA_API_REMOVED ? release_before(version_of(own.major, 0)) : none);
}

/* Whether an error of the examination has to do with this failure. A typo is no reason to fetch a missing library. */
static bool may_explain(const Failure *failure, const Finding *foreseen, const Lacks *lacks)
{
    if (foreseen->id == FINDING_NVCC_NOT_FOUND)
        return str_capture(failure->arena, failure->run.output, "(?i)nvcc|cuda|\\.cu\\b");
    return lacks_any(lacks) || foreseen->id == failure_cause(failure)->rule->id ||
           (foreseen->source && str_contains(failure_cause(failure)->text, path_name(foreseen->source))) ||
           (failure_cause_is_vague(failure) && failure->blame != BLAME_SOURCE);
}

Lacks lacks_of_failure(const Failure *failure)
{
    const Observation *observation = machine_of(failure);
    const Finding *because = causes_without_answer(failure).list.items[0];
    const LogCause *cause = failure_cause(failure);
    Lacks lacks = lacks_none(failure->arena, observation);
    Finding *logged = finding_add(&(Findings){failure->arena}, cause->rule->id, SEVERITY_ERROR, "%s", because->summary);
    add_tools(failure, because, &lacks);
    add_libraries(failure, because, &lacks);
    lacks_add_cxx_library(&lacks, failure->run.output, logged);
    add_used_headers(&failure->recording, &lacks);
    fit_the_error(failure, &lacks.window);
    if (!lacks.tools.count)
        lacks_add_for(&lacks, observation, logged);
    VEC_EACH (finding, failure->build->machine->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && may_explain(failure, *finding, &lacks))
            lacks_add_for(&lacks, observation, *finding);
    return lacks;
}

bool lacks_replace_toolkit(const Lacks *lacks)
{
    return lacks->because[WANT_TOOLKIT] && version_is_known(lacks->window.in_use);
}

static Changes change_of(const Failure *failure, const Supply *supply)
{
    Arena *arena = failure->arena;
    const Fixes added = supply_additions(supply, failure->build->repairs);
    Supply *kept = ARENA_NEW(arena, Supply);
    Fix *all = ARENA_NEW(arena, Fix);
    *kept = *supply;
    *all = added.items[0];
    for (size_t i = 1; i < added.count; i++)
        all->summary = str_format(arena, "%s; %s", all->summary, added.items[i].summary);
    return changes_of(arena, change_new(arena, (Change){CHANGE_FIX, .fix = all, .evidence = EVIDENCE_SEEN,
                                                        .supply = kept, .is_chosen = !supply->job.fetcher->is_asked}));
}

/* One step may lack several things, and name them one at a time: a newer CMake, then Ninja, then cuBLAS. The trial
 * costs nothing extra: the search would run it first, and the prover remembers it. */
static bool extend_for_next_error(Failure *failure, Supply *supply, Changes changes)
{
    failure->last_run = NULL;
    if (prover_try(&failure->of_command, changes) == TRIAL_PASSES || !failure->last_run)
        return false;
    Build *supplied = ARENA_NEW(failure->arena, Build);
    *supplied = *failure->build;
    supplied->machine = supply->repair.result;
    Failure *next = failure_new(supplied, failure->last_run, failure->last_run->code, changes, NULL);
    /* A source error that the missing header had hidden calls for nothing. */
    next->blame = failure_cause(next)->rule->id == FINDING_NOT_TOOLCHAIN ? BLAME_SOURCE : BLAME_OPEN;
    Fetcher *fetcher = supply->job.fetcher;
    if (supply_extend(supply, supplied->machine->observation, lacks_of_failure(next)))
        return true;
    if (!fetcher->obstacle)
        fetcher->obstacle = str_format(failure->arena, "with what was fetched, a trial failed with: %s",
                                       text_shorten(failure->arena, failure_cause(next)->text, SHOWN_LINE_LIMIT));
    return false;
}

/* With CUDA=/usr/local/cuda, a makefile goes past the nvcc on PATH. NULL if no option holds the toolkit that failed. */
static const Change *option_for_fetched_toolkit(const Failure *failure, const Supply *supply)
{
    const char *used = failure->step ? failure->step->argv.items[step_compiler_place(failure->step)] : NULL;
    const bool has_new_toolkit = fixes_fetched(supply->job.given, WANT_TOOLKIT) && str_fits(used, "/*/nvcc");
    const BuildOptions options = has_new_toolkit ? build_options_read(failure) : (BuildOptions){0};
    VEC_EACH (option, options) {
        const Change *change = build_option_redirect(failure, option, used, supply->job.now->stack.nvcc);
        if (change)
            return change;
    }
    return NULL;
}

static void add_supply(Failure *failure, Supply supply, Lacks lacks, Candidates *candidates)
{
    enum { MOST_ERRORS = 4, TRIALS_OF_A_PROOF = 4 };
    Budget *budget = &failure->build->budget;
    const bool tries_command = failure->step && failure_is_recorded(failure) &&
                               failure->usual_seconds * TRIALS_OF_A_PROOF < budget->seconds_left;
    const bool has_trials = failure->step && (failure_is_recorded(failure) || failure->step_runs_alone);
    const TrialScope scope = tries_command ? TRY_ON_COMMAND : has_trials ? TRY_ON_CHEAPEST : TRY_AS_A_LINE;
    const double started = clock_now(), downloading = supply.job.fetcher->seconds;
    const bool has_any = supply_extend(&supply, machine_of(failure), lacks);
    budget->seconds_left -= clock_now() - started - (supply.job.fetcher->seconds - downloading);
    failure->build->last_said = clock_now();
    if (!has_any)
        return;
    Changes changes = change_of(failure, &supply);
    const Change *option = tries_command ? option_for_fetched_toolkit(failure, &supply) : NULL;
    if (option && prover_try(&failure->of_command, changes) == TRIAL_FAILS_ALIKE) {
        changes = changes_joined(failure->arena, changes, changes_of(failure->arena, option));
        /* CUDA=/store/entry may build by itself, but only the fix folder gives programs an rpath there. */
        VEC_PUSH(failure->arena, candidates, {changes, scope, .is_needed_anyway = true, .stays_whole = true});
        return;
    }
    for (int i = 1; tries_command && i < MOST_ERRORS && extend_for_next_error(failure, &supply, changes); i++)
        changes = change_of(failure, &supply);
    VEC_PUSH(failure->arena, candidates, {changes, scope, .is_needed_anyway = true});
}

void candidates_add_fetched(Failure *failure, Lacks lacks, Candidates *candidates)
{
    Supply supply = {failure->build->job->delivery, GOAL_BUILD};
    supply.job.given = failure->build->repairs;
    if (!lacks_any(&lacks) || changes_have(failure->base, CHANGE_STACK))
        return;
    add_supply(failure, supply, lacks, candidates);
    /* conda's gcc does not see the system's headers, which the project's C++ files may need. */
    const Fix *compiler = candidates->count
                              ? fixes_fetched(candidates->items[0].changes.items[0]->supply->job.given, WANT_COMPILER)
                              : NULL;
    supply.compiler_alone = true;
    if (compiler && compiler->family && !fixes_fetched(supply.job.given, WANT_COMPILER) &&
        (candidates->items[0].scope != TRY_ON_COMMAND ||
         prover_try(&failure->of_command, candidates->items[0].changes) != TRIAL_PASSES))
        add_supply(failure, supply, lacks, candidates);
}

bool answer_is_left_to_fetch(const Failure *failure, const FailureAnswer *answer)
{
    const Change *change = answer->changes.count ? answer->changes.items[0] : NULL;
    if (!change || !change->supply || !change->is_chosen)
        return false;
    Budget *budget = &failure->build->budget;
    Fetcher *fetcher = change->supply->job.fetcher;
    supply_note_wanted(change->supply, failure->build->repairs);
    TrialPlan plan = failure_plan(failure, failure->arena, answer->changes);
    plan.patience = budget->seconds_left;
    fetcher->is_tried = !answer->is_untried && !answer->may_mix_objects && failure_is_recorded(failure) &&
                        !changes_have(answer->changes, CHANGE_RENEW) &&
                        run_passed(trial_confined(failure->arena, budget, &plan).run);
    return true;
}
