#include "repair/build/causes.h"

#include "base/path.h"
#include "base/text.h"
#include "check/culprits.h"
#include "check/stacks.h"
#include "diagnose/culprits.h"
#include "diagnose/log/confirm.h"
#include "formats/variables.h"
#include "repair/build/build_options.h"
#include "repair/build/missing_file.h"
#include "repair/build/package_index.h"
#include "repair/cures.h"
#include "search/step.h"

#include <unistd.h>

static void blame(const Failure *failure, Finding *finding, const Change *setting, bool is_a_choice)
{
    Culprit culprit = culprit_of_setting(failure->arena, failure->env, setting);
    culprit.is_a_choice = is_a_choice;
    finding_blame(finding, &culprit, step_label(failure->arena, failure->step));
    finding->cause.this_node_only = variable_has(setting->variable, VARIABLE_OF_NODE);
}

static Finding *add_culprit(const Failure *failure, const Change *setting, bool is_a_choice, Findings *findings)
{
    Finding *finding = finding_add(findings, FINDING_HARMFUL_SETTING, SEVERITY_ERROR, "%s breaks %s", setting->variable,
                                   step_label(failure->arena, failure->step));
    finding->layer = failure_cause(failure)->layer;
    blame(failure, finding, setting, is_a_choice);
    return finding;
}

Fixes fixes_for(const Failure *failure, const FailureAnswer *answer)
{
    Arena *arena = failure->arena;
    Fixes fixes = {0};
    VEC_EACH (change, answer->changes) {
        if ((*change)->fix)
            VEC_PUSH(arena, &fixes, *(*change)->fix);
        if (!change_takes_a_setting(*change) || answer->kind != ANSWER_IS_REPAIR)
            continue;
        const Fixes cures = cures_propose(arena, failure->build->machine->observation,
                                          add_culprit(failure, *change, false, &(Findings){arena}));
        VEC_EACH (cure, cures)
            VEC_PUSH(arena, &fixes, *cure);
    }
    VEC_EACH (fix, fixes) {
        fix->found_in = NULL;
        fix->proven_by = strlist_copy(arena, fix->proven_by);
        strlist_push(arena, &fix->proven_by, PROOF_BY_STEP);
    }
    return fixes;
}

static Finding *logged_finding(const Failure *failure, const LogCause *cause)
{
    Arena *arena = failure->arena;
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = confirm_finding(arena, cause, &failure->build->machine->findings).finding;
    finding->layer = cause->layer;
    finding->evidence =
        failure->run.output_size
            ? strlist_copy(arena, finding->evidence)
            : STRLIST(arena, str_format(arena, "it printed nothing: %s", run_ending(arena, &failure->run)));
    finding->cure = failure->build->job->may_retry ? CURE_NONE : finding->cure;
    return finding;
}

/* The first cause in the log of a failed command is always an error. */
static Findings logged_findings(const Failure *failure)
{
    Findings findings = {failure->arena};
    VEC_PUSH(failure->arena, &findings.list, logged_finding(failure, failure_cause(failure)));
    VEC_EACH (cause, failure->explanation.causes) {
        Finding *finding = logged_finding(failure, cause);
        if (cause->is_error && !findings_find(&findings, finding->id))
            VEC_PUSH(failure->arena, &findings.list, finding);
    }
    return findings;
}

/* A missing nvcc does not count: the build may need none, and if it does, its log will say so. */
bool finding_may_stop_a_build(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR && finding->id != FINDING_NVCC_NOT_FOUND;
}

/* As when `#if !MPIX_CUDA_AWARE_SUPPORT` leads to an #error in the project's own words. */
static bool warns_of_the_failed_file(const Failure *failure, const Finding *finding)
{
    return finding->severity == SEVERITY_WARNING && finding->source &&
           str_contains(failure_cause(failure)->text, path_name(finding->source));
}

static bool is_about_the_missing_file(const Failure *failure, const Finding *finding)
{
    const char *name = missing_file_of(failure).name;
    return name && (str_contains(finding->summary, name) ||
                    str_contains(strlist_join(failure->arena, finding->evidence, "\n"), name));
}

/* Adds the errors that the examination found before the build. They come first if the log names no cause. Otherwise
 * they follow it: a second library that is missing will be wanted next. */
static void add_foreseen(const Failure *failure, Findings *findings)
{
    const Finding *logged = findings->list.items[0];
    const bool is_vague = cause_is_vague(logged->id), is_in_the_source = logged->id == FINDING_NOT_TOOLCHAIN;
    Findings all = {findings->arena};
    VEC_EACH (finding, failure->build->machine->findings.list) {
        if (findings_find(findings, (*finding)->id))
            continue;
        const bool may_stop = finding_may_stop_a_build(*finding);
        if (may_stop && is_vague && (!is_in_the_source || is_about_the_missing_file(failure, *finding)))
            VEC_PUSH(all.arena, &all.list, *finding);
        else if (may_stop || (is_vague && !is_in_the_source && warns_of_the_failed_file(failure, *finding)))
            VEC_PUSH(all.arena, &findings->list, *finding);
    }
    VEC_EACH (finding, findings->list)
        VEC_PUSH(all.arena, &all.list, *finding);
    *findings = all;
}

/* A rule that knows the fault keeps its name and its remedy. So does an error in the source that a definition merely
 * brings to light: without -DDOUBLE the typo is still there. */
static void name_culprits(const Failure *failure, Changes settings, bool is_a_choice, Findings *findings)
{
    Finding *known = findings->list.items[0];
    const char *remedy = known->remedy;
    if (!cause_is_vague(known->id) && settings.count == 1) {
        blame(failure, known, settings.items[0], is_a_choice);
        finding_remedy(known, "%s\nor: %s", remedy, known->remedy);
        return;
    }
    *findings = (Findings){findings->arena};
    VEC_EACH (setting, settings)
        finding_evidence(add_culprit(failure, *setting, is_a_choice, findings), "%s", known->evidence.items[0]);
    if (known->id == FINDING_NOT_TOOLCHAIN && is_a_choice && settings.items[0]->evidence != EVIDENCE_SEEN)
        VEC_PUSH(findings->arena, &findings->list, known);
}

static void put_first(Findings *findings, Findings first)
{
    VEC_EACH (finding, findings->list)
        if (!cause_is_unnamed((*finding)->id))
            VEC_PUSH(first.arena, &first.list, *finding);
    *findings = first;
}

static void add_stale_folder(const Failure *failure, const Change *renewal, Findings *findings)
{
    const char *line = failure->build->result->proposal.command;
    Findings stale = {failure->arena};
    Finding *finding =
        finding_add(&stale, FINDING_STALE_BUILD_FOLDER, SEVERITY_ERROR,
                    "%s was configured earlier, and keeps the compilers and flags of that time", renewal->variable);
    finding_evidence(finding, "%s passes once the folder is configured anew",
                     step_label(failure->arena, failure->step));
    finding_evidence(finding, "the folder holds your options, so it was left alone");
    finding_remedy(finding, "renew it and keep your options: %s", line ? line : renewal->value);
    put_first(findings, stale);
}

static void add_what_was_recorded(const Failure *failure, Findings *findings)
{
    Arena *arena = failure->arena;
    const char *error = text_shorten(arena, failure_cause(failure)->text, SHOWN_LINE_LIMIT);
    Findings first = {arena};
    if (failure->unwritable) {
        Finding *finding = finding_add(&first, FINDING_FOLDER_NOT_WRITABLE, SEVERITY_ERROR, "you may not write in %s",
                                       failure->unwritable);
        finding_evidence(finding, "it failed with: %s", error);
        *findings = first;
    } else if (failure->foreign_header) {
        Finding *finding =
            finding_add(&first, FINDING_MIXED_TOOLKITS, SEVERITY_ERROR, "%s took %s from another toolkit",
                        step_label(arena, failure->step), path_name(failure->foreign_header));
        finding_evidence(finding, "it read %s, and failed with: %s", failure->foreign_header, error);
        finding_remedy(finding, "give the toolkit in use its own %s, or build with the other toolkit",
                       path_name(failure->foreign_header));
        put_first(findings, first);
    }
}

/* Adds the change that helped to the first finding, as its evidence and its remedy. */
static void name_the_cure(const Failure *failure, const FailureAnswer *answer, Finding *first)
{
    Arena *arena = failure->arena;
    const char *line = failure->build->result->proposal.command;
    const Changes changes = answer->changes.count ? answer->changes : failure->unreachable_cure;
    VEC_EACH (listed, changes) {
        const Change *change = *listed;
        if (change->kind == CHANGE_SET_ASIDE || change->kind == CHANGE_RENEW || change->stack ||
            change_takes_a_setting(change))
            continue;
        if (failure->step)
            finding_evidence(first, "%s %s with a change that %s", step_label(arena, failure->step),
                             answer->is_untried ? "gets past this error" : "passes",
                             change->fix ? str_format(arena, "will %s", change->fix->summary)
                                         : change_effect(arena, change, failure->env));
        if (line)
            finding_remedy(first, "type: %s", line);
        else if (!answer->changes.count)
            finding_remedy(first, "edit the build so that it %s", change_effect(arena, change, failure->env));
        else if (!change->fix)
            finding_remedy(first, "mend the other errors too, and build with a line that %s",
                           change_effect(arena, change, failure->env));
    }
}

static void add_flaky(const Failure *failure, Findings *findings)
{
    Findings flaky = {failure->arena};
    Finding *finding = finding_add_titled(&flaky, FINDING_FLAKY_STEP, SEVERITY_ERROR);
    finding->layer = failure_cause(failure)->layer;
    finding_evidence(finding, "it failed with: %s",
                     text_shorten(failure->arena, failure_cause(failure)->text, SHOWN_LINE_LIMIT));
    finding_evidence(finding, "in a trial it passed, with nothing changed");
    put_first(findings, flaky);
}

static const char *why_nothing_was_found(const Failure *failure, const FailureAnswer *answer)
{
    if (answer->kind == ANSWER_IS_UNFINISHED && !failure->step && !budget_guards(&failure->build->budget).traces)
        return "nothing was tried, since ptrace is forbidden and the compiler's line was not printed; "
               "under CMake, VERBOSE=1 prints it";
    if (answer->kind == ANSWER_IS_UNFINISHED)
        return failure->build->budget.seconds_left > 0 && failure->repeat != REPEAT_UNFINISHED && !failure->lacked_time
                   ? "the search for a cure ran out of room; set TMPDIR to a larger folder"
                   : "the search for a cure ran out of time; --budget gives it more";
    if (answer->kind == ANSWER_IS_FLAKY)
        return "it passed in a trial, which gets none of what you typed; so nothing is blamed";
    if (failure->step)
        return str_format(failure->arena, "no setting was found without which %s passes",
                          step_label(failure->arena, failure->step));
    return failure->repeat == REPEAT_FAILS_OTHERWISE
               ? "in a trial, which has no network and no terminal, it failed in another way; so nothing is blamed"
               : NULL;
}

/* Such an answer may only hide an error in the source, as dropping -DDOUBLE hides a typo under #ifdef DOUBLE. */
static bool drops_a_definition(const FailureAnswer *answer)
{
    VEC_EACH (change, answer->changes)
        if ((*change)->kind == CHANGE_REPLACE_WORD || str_fits((*change)->value, "-D*=OFF") ||
            ((*change)->origin && !(*change)->guessed_gpu))
            return true;
    return false;
}

/* The search has tried the usual options in vain, so the log's advice to set one would fail. */
static void advise_editing_architecture(const Failure *failure, Finding *first)
{
    const char *arch = str_capture(failure->arena, failure_cause(failure)->text, "(?:compute|sm)_\\d+");
    const char *origin = arch ? build_text_origin(failure, arch) : NULL;
    if (origin)
        finding_remedy(
            first,
            "edit %s, where no option reaches: put the architecture of your GPU in place of %s and the older ones",
            origin, arch);
}

static void name_the_package(const Failure *failure, Finding *first)
{
    const char *header = first->id == FINDING_NOT_TOOLCHAIN ? missing_dependency_header(failure) : NULL;
    /* The log's own remedy has the line for a library that third-party.tsv knows. */
    if (!header || str_contains(first->remedy, "To get it"))
        return;
    const IndexedPackage package = package_with_header(failure, header);
    const char *other_way =
        failure->build->result->proposal.command ? str_format(failure->arena, "\nor %s", first->remedy) : "";
    first->summary = str_format(failure->arena, "the build needs %s, which was not found on this machine", header);
    if (!package.name) {
        finding_remedy(first, "install the package that has %s, or add its folder to CPATH%s", header, other_way);
        return;
    }
    finding_evidence(first,
                     package.is_exact ? "the system's index lists it in %s"
                                      : "the system's index has %s, whose name fits; it lists no files",
                     package.name);
    finding_remedy(first, "as root: %s %s%s", package.install, package.name, other_way);
}

static void add_answer(const Failure *failure, const FailureAnswer *answer, Findings *findings)
{
    if (!findings->list.count)
        return;
    Finding *first = findings->list.items[0];
    const char *why =
        answer->changes.count || failure->unreachable_cure.count ? NULL : why_nothing_was_found(failure, answer);
    if (why)
        finding_evidence(first, "%s", why);
    /* The log alone cannot show that the toolchain is not to blame. */
    if (answer->kind == ANSWER_IS_UNFINISHED && first->id == FINDING_NOT_TOOLCHAIN) {
        first->id = FINDING_UNRECOGNISED;
        first->summary = "there is no verdict, since the search did not finish";
    }
    if (first->id == FINDING_UNRECOGNISED && (str_equal(first->remedy, catalogue_rule(FINDING_UNRECOGNISED)->remedy) ||
                                              failure_cause(failure)->rule->id != FINDING_UNRECOGNISED))
        finding_remedy(first, "start from the first error above");
    /* A source that builds with another setting or stack is not simply wrong. */
    if (answer->changes.count && cause_is_unnamed(first->id) && !drops_a_definition(answer)) {
        first->id = changes_have(answer->changes, CHANGE_CLEAN) ? FINDING_STALE_BUILD_FOLDER : FINDING_MISSING_SETTING;
        first->summary = changes_have(answer->changes, CHANGE_CLEAN)
                             ? "files that an earlier build left are out of date"
                             : "the build needs something that it is not given";
    }
    if (first->id == FINDING_ARCH_REMOVED && failure->step && answer->kind == ANSWER_IS_NONE)
        advise_editing_architecture(failure, first);
    name_the_cure(failure, answer, first);
    name_the_package(failure, first);
    VEC_EACH (change, answer->changes)
        if ((*change)->stack)
            finding_remedy(first, "%s passes on another stack: %s\nor: %s", step_label(failure->arena, failure->step),
                           (*change)->stack->line, first->remedy);
    /* Without a recording, a line that drops a setting renews the folder only in case it remembers that setting. */
    const bool is_a_precaution = !failure_is_recorded(failure) && first->id == FINDING_HARMFUL_SETTING;
    VEC_EACH (change, answer->changes)
        if ((*change)->kind == CHANGE_RENEW && !failure->unwritable && !is_a_precaution)
            add_stale_folder(failure, *change, findings);
}

Findings causes_of(const Failure *failure, const FailureAnswer *answer)
{
    Findings findings = logged_findings(failure);
    /* With a terminal for input, an answer to a prompt may have made the difference. */
    if (answer->kind == ANSWER_IS_FLAKY && (failure->step || !isatty(STDIN_FILENO))) {
        add_flaky(failure, &findings);
        return findings;
    }
    Changes settings = {0};
    VEC_EACH (change, answer->changes)
        if (change_takes_a_setting(*change))
            VEC_PUSH(failure->arena, &settings, *change);
    if (settings.count)
        name_culprits(failure, settings, answer->kind == ANSWER_IS_CHOICE, &findings);
    else
        add_foreseen(failure, &findings);
    add_what_was_recorded(failure, &findings);
    add_answer(failure, answer, &findings);
    return findings;
}

Findings causes_without_answer(const Failure *failure)
{
    return causes_of(failure, &(FailureAnswer){ANSWER_IS_NONE});
}

void tell_the_likely_cause(const Failure *failure)
{
    const Findings causes = causes_without_answer(failure);
    if (!causes.list.count)
        return;
    const Finding *first = causes.list.items[0];
    const char *news = failure->build->rehearsal ? "The build would fail" : "The command failed";
    if (cause_is_unnamed(first->id))
        build_say(failure->build, "%s: %s", news,
                  text_shorten(failure->arena, failure_cause(failure)->text, SHOWN_LINE_LIMIT));
    else
        build_say(failure->build, "%s. The likely cause: %s.", news, first->summary);
}
