#include "diagnose/finding.h"

Finding *finding_add(Findings *findings, FindingId id, Severity severity, const char *format, ...)
{
    Finding *finding = ARENA_NEW(findings->arena, Finding);
    *finding =
        (Finding){.arena = findings->arena, .id = id, .severity = severity, .remedy = catalogue_rule(id)->remedy};
    va_list arguments;
    va_start(arguments, format);
    finding->summary = str_vformat(findings->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(findings->arena, &findings->list, finding);
    return finding;
}

Finding *finding_add_titled(Findings *findings, FindingId id, Severity severity)
{
    return finding_add(findings, id, severity, "%s", catalogue_rule(id)->title);
}

void finding_evidence(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    strlist_push_new(finding->arena, &finding->evidence, str_vformat(finding->arena, format, arguments));
    va_end(arguments);
}

void finding_remedy(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding->remedy = str_vformat(finding->arena, format, arguments);
    va_end(arguments);
}

Finding *findings_find(const Findings *findings, FindingId id)
{
    VEC_EACH (finding, findings->list)
        if ((*finding)->id == id)
            return *finding;
    return NULL;
}

static bool same_or_both_absent(const char *a, const char *b)
{
    return a == b || str_equal(a, b);
}

Finding *findings_match(const Findings *findings, const Finding *other)
{
    VEC_EACH (finding, findings->list)
        if ((*finding)->id == other->id && same_or_both_absent((*finding)->subject, other->subject) &&
            same_or_both_absent((*finding)->cause.variable, other->cause.variable) &&
            same_or_both_absent((*finding)->cause.entry, other->cause.entry))
            return *finding;
    return NULL;
}

void finding_raise(Finding *finding, Severity severity)
{
    if (severity == SEVERITY_ERROR || finding->severity == SEVERITY_NOTE)
        finding->severity = severity;
}

void findings_sort(Findings *findings)
{
    Findings sorted = {.arena = findings->arena};
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++)
        VEC_EACH (finding, findings->list)
            if ((*finding)->severity == severity)
                VEC_PUSH(sorted.arena, &sorted.list, *finding);
    *findings = sorted;
}

bool findings_fail(const Findings *findings, bool strict)
{
    VEC_EACH (finding, findings->list)
        if ((*finding)->severity == SEVERITY_ERROR || (strict && (*finding)->severity == SEVERITY_WARNING))
            return true;
    return false;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}
