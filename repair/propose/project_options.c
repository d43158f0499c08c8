/* Supplies an option that the error names, flips one of the project's, or drops one of the command's. */
#include "repair/build/proposer.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/options.h"
#include "formats/variables.h"
#include "repair/build/build_options.h"
#include "repair/build/missing_file.h"
#include "search/command_words.h"
#include "search/complaints.h"
#include "search/step.h"

#include <string.h>

enum { MOST_TRIED = 6 };

static void offer(Failure *failure, Candidates *candidates, const Change *change)
{
    if (change && candidates->count < MOST_TRIED)
        candidates_add(failure, candidates, changes_of(failure->arena, change), TRY_ON_COMMAND);
}

/* A build without CUDA, MPI or its tests passes, and is not what the user came for. */
static bool is_a_switch(const char *name)
{
    return variable_has(name, VARIABLE_SWITCH) || str_fits(name, "--*-cuda* --*-mpi* --*-gpu* --*-test* --*-openmp");
}

static void offer_configure_option(Failure *failure, Candidates *candidates, const char *option)
{
    const Change change = {CHANGE_ADD_OPTION, "configure", option, .evidence = EVIDENCE_SEEN};
    if (option && !is_a_switch(option) && command_runs(failure->arena, failure_command(failure), "configure"))
        offer(failure, candidates, change_new(failure->arena, change));
}

static void offer_what_the_error_says(Failure *failure, Candidates *candidates, const char *complaints)
{
    Arena *arena = failure->arena;
    const char *given = str_capture(arena, complaints, "(?:-D|\\b(?:set|pass|use|with) +)([A-Z]\\w{2,}=[\\w.]*\\w)");
    const char *name = str_capture(arena, given, "^\\w+");
    if (name && !is_a_switch(name))
        offer(failure, candidates, build_option_supply(failure, name, str_after(given, "=")));
    offer_configure_option(failure, candidates, str_capture(arena, complaints, "--(?:without|disable)-[\\w-]+"));
    /* "error: Umpire was not found", of a script that knows --with-umpire. */
    const char *error = str_capture(arena, complaints, "^configure: error: (?!in )(.*)");
    const char *script = error ? file_text(arena, failure->step->path) : NULL;
    const StrList words = str_split(arena, script ? str_lower(arena, error) : NULL, " ,.:;'`\"()");
    VEC_EACH (word, words)
        if (strlen(*word) > 2 &&
            str_capture(arena, script, str_format(arena, "^ +--with(?:out)?-\\Q%s\\E[ =[]", *word)))
            offer_configure_option(failure, candidates, str_format(arena, "--without-%s", *word));
}

static bool shows(const char *text, const char *name)
{
    return complaints_name(text, name) || (strlen(name) > 3 && str_contains(text, name));
}

/* Of CFLAGS='-O2 -L/old', one flag goes and not all: see own_flags.c. */
static bool may_go_whole(const Failure *failure, const BuildOption *option)
{
    const bool has_several_flags = *option->value == '-' && options_in_text(failure->arena, option->value).count > 1;
    return option->holder == HELD_BY_COMMAND && !is_a_switch(option->name) &&
           !variable_has(option->name, VARIABLE_STAYS) && !str_fits(option->name, "CMAKE_BUILD_TYPE *ARCH*") &&
           !(has_several_flags && failure->step_runs_alone);
}

/* The options of the command that the evidence shows, or those that it does not. */
static void offer_to_drop(Failure *failure, Candidates *candidates, BuildOptions options, const char *evidence,
                          bool shown)
{
    VEC_EACH (option, options)
        if (may_go_whole(failure, option) && (shows(evidence, option->name) || shows(evidence, option->value)) == shown)
            offer(failure, candidates,
                  change_new(failure->arena, (Change){CHANGE_REPLACE_WORD, option->word, .evidence = EVIDENCE_SEEN}));
}

/* An optional part, such as Python bindings, may need a header that this machine lacks. Device code is never one. */
static void offer_to_leave_out(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const char *source = step_source(failure->step);
    if (!source || str_ends(source, ".cu") || !failure_is_configured(failure) || !missing_dependency_header(failure))
        return;
    const BuildOption option = build_switch_against(failure, path_from(arena, failure->step->folder, source));
    const Change *supplied =
        option.name && !is_a_switch(option.name) ? build_option_supply(failure, option.name, option.value) : NULL;
    if (!supplied)
        return;
    Change change = *supplied;
    change.origin = option.origin;
    change.left_out = path_name(source);
    candidates_add_one(failure, candidates, change, TRY_TO_THE_END);
}

static void propose_project_options(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const StepKind kind = step_kind(failure->step);
    const char *complaints = complaints_in(arena, failure->run.output);
    const char *evidence = kind == STEP_CONFIGURATION
                               ? complaints
                               : str_format(arena, "%s %s", complaints, strlist_join(arena, failure->step->argv, " "));
    const BuildOptions options = build_options_read(failure);
    if (kind == STEP_CONFIGURATION || kind == STEP_OTHER)
        offer_what_the_error_says(failure, candidates, complaints);
    VEC_EACH (option, options)
        if (option->is_boolean && !is_a_switch(option->name) && shows(evidence, option->name))
            offer(failure, candidates,
                  build_option_set(failure, option, str_fits(option->value, "ON On on TRUE 1") ? "OFF" : "ON"));
    offer_to_drop(failure, candidates, options, evidence, true);
    /* A typo is not worth a new configuration for each option that the step does not even show. */
    if (kind != STEP_COMPILATION)
        offer_to_drop(failure, candidates, options, evidence, false);
    offer_to_leave_out(failure, candidates);
}

const Proposer project_options_proposer = {propose_project_options, TURN_PROJECT_OPTIONS, .also_for = BLAME_SOURCE,
                                           .only_choices = true};
