#include "diagnose/log/confirm.h"

#include "base/text.h"
#include "diagnose/log/advice.h"

static bool accounts_for(const Finding *finding, const Rule *rule, const LogCause *cause)
{
    /* A wrong path in a makefile shows by its name. It is not why a script that runs before make finds no runtime. */
    if (finding->source && str_starts(finding->subject, "/") && finding->id != cause->rule->id &&
        !str_contains(cause->text, finding->subject))
        return false;
    return finding->id == rule->id || catalogue_folds_under(rule->id, finding->id);
}

const Finding *confirm_cause(const LogCause *cause, const Findings *machine)
{
    VEC_EACH (finding, machine->list)
        if ((*finding)->severity != SEVERITY_NOTE && accounts_for(*finding, cause->rule, cause))
            return *finding;
    VEC_EACH (name, cause->alternatives)
        VEC_EACH (finding, machine->list)
            if ((*finding)->severity != SEVERITY_NOTE && accounts_for(*finding, catalogue_find(*name), cause))
                return *finding;
    return NULL;
}

void confirm_remedies(Arena *arena, Explanation *explanation, const Observation *machine)
{
    VEC_EACH (cause, explanation->causes)
        if (cause->clues.count)
            cause->remedy = advice_remedy(arena, cause, machine);
}

static void add_log_evidence(Arena *arena, const LogCause *cause, Finding *finding)
{
    finding_evidence(finding, "line %ld: %s", cause->line, text_shorten(arena, cause->text, SHOWN_LINE_LIMIT));
    VEC_EACH (line, cause->context)
        finding_evidence(finding, "%s", text_shorten(arena, *line, SHOWN_LINE_LIMIT));
    if (cause->subjects.count > 1 || (cause->subjects.count && !str_contains(cause->text, cause->subjects.items[0])))
        finding_evidence(finding, "concerns %s", strlist_join(arena, cause->subjects, ", "));
    if (cause->followers)
        finding_evidence(finding, "%ld more error %s from this one", cause->followers,
                         cause->followers == 1 ? "line follows" : "lines follow");
    if (!cause->is_error)
        finding_evidence(finding, "this did not stop the build or the program");
}

/* The examination may have seen only clockRate, which CUDA 12 has, while the log shows texture references too. */
static bool needs_older_release(const LogCause *cause, const Finding *proof)
{
    return proof->id == FINDING_CUDA_API_REMOVED && version_is_known(cause->last_release) &&
           (!version_is_known(proof->last_release) || version_compare(cause->last_release, proof->last_release) < 0);
}

LogFinding confirm_finding(Arena *arena, const LogCause *cause, const Findings *machine)
{
    const Finding *proof = machine ? confirm_cause(cause, machine) : NULL;
    Finding finding = {
        .arena = arena,
        .id = proof ? proof->id : cause->rule->id,
        .severity = cause->is_error ? SEVERITY_ERROR : SEVERITY_WARNING,
        .summary = proof ? proof->summary : cause->rule->title,
        .remedy = proof && !needs_older_release(cause, proof) ? proof->remedy : cause->remedy,
        .cure = proof ? proof->cure : CURE_NONE,
    };
    add_log_evidence(arena, cause, &finding);
    if (cause->note && finding.id == cause->rule->id)
        finding_evidence(&finding, "%s", cause->note);
    if (!proof)
        return (LogFinding){finding, cause->alternatives};
    VEC_EACH (line, proof->evidence)
        finding_evidence(&finding, "%s%s", line == proof->evidence.items ? "on this machine: " : "  ", *line);
    return (LogFinding){finding, .confirmed = true};
}
