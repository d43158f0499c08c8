#include "diagnose/source.h"

#include "base/text.h"
#include "diagnose/arch.h"
#include "diagnose/source_upstream.h"

#include <string.h>

enum { SHOWN_LIMIT = 12 };

typedef VEC(const BrokenScript *) Scripts;

static const char *name_of(const SourceFacts *source, const BrokenScript *script)
{
    const char *name = script->path + strlen(source->folder);
    return name + (*name == '/');
}

static bool lacks_permission(const BrokenScript *script)
{
    return script->not_executable;
}

static bool is_on_noexec_mount(const BrokenScript *script)
{
    return script->on_noexec_mount;
}

static bool has_crlf(const BrokenScript *script)
{
    return script->crlf;
}

/* A tree may well have optional parts for languages that this machine lacks. */
static bool lacks_interpreter(const BrokenScript *script)
{
    return script->absent_interpreter && script->use == NEED_CERTAIN;
}

/* The surest come first. */
static Scripts scripts_where(Arena *arena, const SourceFacts *source, bool (*has_fault)(const BrokenScript *))
{
    Scripts scripts = {0};
    for (Certainty use = NEED_CERTAIN; use < NEED_NOT; use++)
        VEC_EACH (script, source->scripts)
            if (script->use == use && has_fault(script))
                VEC_PUSH(arena, &scripts, script);
    return scripts;
}

static Finding *add_scripts(Findings *findings, const SourceFacts *source, FindingId id, Scripts scripts,
                            const char *fault)
{
    Arena *arena = findings->arena;
    const BrokenScript *first = scripts.items[0];
    const bool sure = first->use == NEED_CERTAIN;
    Finding *finding = finding_add(
        findings, id, sure ? SEVERITY_ERROR : SEVERITY_WARNING, "the build %s %s%s, %s", sure ? "runs" : "may run",
        name_of(source, first), scripts.count > 1 ? str_format(arena, " and %zu more", scripts.count - 1) : "", fault);
    finding->subject = fault;
    for (size_t i = 0; i < scripts.count && i < SHOWN_LIMIT; i++) {
        const BrokenScript *script = scripts.items[i];
        const char *detail = id == FINDING_SCRIPT_INTERPRETER_MISSING
                                 ? str_format(arena, "needs %s", script->absent_interpreter)
                             : id == FINDING_CRLF_SCRIPT ? "a carriage return ends its #! line"
                                                         : str_format(arena, "mode %03o", script->mode);
        finding_evidence(finding, "%s runs %s (%s)",
                         script->run_by.file ? source_place_text(arena, script->run_by) : "the user",
                         name_of(source, script), detail);
    }
    return finding;
}

/* Curing the script is not enough when its failed run left a target that looks up to date. */
static void advise(Finding *finding, Scripts scripts, const char *command)
{
    Arena *arena = finding->arena;
    StrList paths = {0}, leftovers = {0};
    VEC_EACH (script, scripts) {
        strlist_push(arena, &paths, (*script)->path);
        if ((*script)->leftover)
            strlist_push_new(arena, &leftovers, (*script)->leftover);
    }
    const char *cure = command ? str_format(arena, "%s %s", command, text_shell_line(arena, paths)) : finding->remedy;
    if (leftovers.count)
        finding_remedy(finding, "%s\nthen remove the empty targets that a failed build left: rm -d %s", cure,
                       text_shell_line(arena, leftovers));
    else
        finding_remedy(finding, "%s\nif a build has already failed, clean it before the next", cure);
}

static void judge_mount(Findings *findings, const SourceFacts *source)
{
    const Scripts scripts = scripts_where(findings->arena, source, is_on_noexec_mount);
    if (!scripts.count && !source->noexec)
        return;
    Finding *finding =
        scripts.count
            ? add_scripts(findings, source, FINDING_LOST_EXEC_BIT, scripts, "on a noexec mount")
            : finding_add(findings, FINDING_LOST_EXEC_BIT, SEVERITY_WARNING, "the source tree is on a noexec mount");
    finding_evidence(finding, "nothing under %s can be executed, whatever its mode, nor what is built there",
                     source->folder);
    finding_remedy(finding, "copy the tree to a file system that allows execution, and build there");
}

static void judge_scripts(Findings *findings, const SourceFacts *source)
{
    Arena *arena = findings->arena;
    Scripts scripts = scripts_where(arena, source, lacks_permission);
    if (scripts.count)
        advise(add_scripts(findings, source, FINDING_LOST_EXEC_BIT, scripts, "without permission to execute"), scripts,
               "chmod +x");
    scripts = scripts_where(arena, source, has_crlf);
    if (scripts.count)
        advise(add_scripts(findings, source, FINDING_CRLF_SCRIPT, scripts, "saved with Windows line ends"), scripts,
               "sed -i 's/\\r$//'");
    scripts = scripts_where(arena, source, lacks_interpreter);
    if (scripts.count)
        advise(
            add_scripts(findings, source, FINDING_SCRIPT_INTERPRETER_MISSING, scripts, "whose interpreter is not here"),
            scripts, NULL);
}

/* One finding for each id, however many files repeat the list. */
static void judge_gencodes(Findings *findings, const SourceFacts *source, Version nvcc, ArchList supported)
{
    Arena *arena = findings->arena;
    Findings own = {.arena = arena};
    for (Certainty use = NEED_CERTAIN; use < NEED_NOT; use++) {
        VEC_EACH (list, source->gencodes) {
            Findings one = {.arena = arena};
            if (list->use == use)
                judge_wanted_archs(&one, use == NEED_CERTAIN ? SEVERITY_ERROR : SEVERITY_WARNING,
                                   source_place_text(arena, list->place), list->archs, nvcc, supported);
            VEC_EACH (finding, one.list) {
                Finding *first = findings_find(&own, (*finding)->id);
                if (!first)
                    VEC_PUSH(arena, &own.list, *finding);
                else if (first->evidence.count < SHOWN_LIMIT)
                    finding_evidence(first, "%s", (*finding)->evidence.items[0]);
            }
        }
    }
    VEC_EACH (finding, own.list) {
        if ((*finding)->severity == SEVERITY_WARNING)
            finding_evidence(*finding, "the build can pass if it does not use this list");
        VEC_PUSH(arena, &findings->list, *finding);
    }
}

void judge_source(Findings *findings, const SourceFacts *source, Version nvcc, ArchList supported)
{
    if (!source->folder)
        return;
    judge_mount(findings, source);
    judge_scripts(findings, source);
    judge_gencodes(findings, source, nvcc, supported);
    judge_upstream(findings, source);
    if (source->unread.count) {
        Finding *finding = finding_add(findings, FINDING_SOURCE_NOT_EXAMINED, SEVERITY_NOTE,
                                       "part of %s was not examined", source->folder);
        finding->evidence = strlist_copy(findings->arena, source->unread);
    }
}
