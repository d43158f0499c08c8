/* Finds the step that failed, in a recording or else in a log. */
#include "search/step.h"

#include "base/path.h"
#include "base/text.h"
#include "run/process.h"

#include <string.h>

static bool output_speaks_of(Arena *arena, const char *output, const Program *program)
{
    static const char tools_error[] =
        "(?i)^\\s*\\S*(?:cc1\\w*|cc|[gc]\\+\\+|ld|collect2|nv\\w+|ptxas|cmake)\\b.*(?:error|fatal)";
    const StepKind kind = step_kind(program);
    const char *subject = kind == STEP_COMPILATION ? step_source(program) : program->argv.items[0];
    /* gcc writes a.c:4:, and nvcc a.cu(4). */
    return str_contains(output, str_format(arena, "%s:", path_name(subject))) ||
           str_contains(output, str_format(arena, "%s(", path_name(subject))) ||
           (kind && str_capture(arena, output, tools_error));
}

/* A script goes on after a `grep` that found nothing, and pip cleans up after a compiler that failed. So of the
 * children that failed, the last with a step that the output speaks of is to blame. Any other counts only if nothing
 * was started after it, or its parent runs jobs side by side. */
static const Program *step_to_blame(Arena *arena, const Recording *recording, const Program *parent, const char *output)
{
    const Program *spoken_of = NULL, *last = NULL;
    double last_start = 0, last_end = 0;
    VEC_EACH (listed, recording->programs) {
        const Program *child = *listed;
        if (child->parent != parent || step_kind(parent))
            continue;
        last_start = child->started;
        if (child->status <= 0 || child->ended < last_end)
            continue;
        last = step_to_blame(arena, recording, child, output);
        last_end = child->ended;
        spoken_of = step_kind(last) && output_speaks_of(arena, output, last) ? last : spoken_of;
    }
    if (spoken_of)
        return spoken_of;
    return last && (last_start <= last_end || str_fits(path_name(parent->path), "make gmake ninja") ||
                    output_speaks_of(arena, output, last))
               ? last
               : parent;
}

const Program *step_that_failed(Arena *arena, const Recording *recording, const char *output)
{
    return recording->programs.count ? step_to_blame(arena, recording, recording->programs.items[0], output) : NULL;
}

/* The compiler's part of a line such as `[3/9] cd src && gcc -c a.c && :`, if no shell is needed to run it. */
static Program echoed_compiler(Arena *arena, const char *line, const char *folder)
{
    const char *bare = str_capture(arena, line, "^\\s*(?:\\++ |\\[\\d+/\\d+\\] |libtool: \\w+: +)?(.*)");
    const StrList words = text_shell_split(arena, bare ? bare : "");
    Program program = {.folder = folder};
    for (size_t start = 0, end; start < words.count && !program.argv.count; start = end + 1) {
        for (end = start; end < words.count && !str_equal(words.items[end], "&&");)
            end++;
        const Program part = {.argv = {words.items + start, end - start}};
        if (end == start + 2 && str_equal(words.items[start], "cd") && *words.items[start + 1] == '/')
            program.folder = words.items[start + 1];
        if (end > start + 1 && (step_kind(&part) == STEP_COMPILATION || step_kind(&part) == STEP_LINK))
            program.argv = part.argv;
    }
    VEC_EACH (word, program.argv)
        if (strpbrk(*word, "`|<>") || str_fits(*word, "*$[({]* *;"))
            return (Program){0};
    return program;
}

StrList log_failed_targets(Arena *arena, const char *log)
{
    static const char pattern[] = "(?|\\*\\*\\* \\[(?:.*: )?(.+)\\]|FAILED: (?:\\[code=\\d+\\] )?(\\S+))";
    const StrList lines = str_split(arena, log, "\r\n");
    StrList targets = {0};
    VEC_EACH (line, lines)
        if (str_contains(*line, "*** [") || str_contains(*line, "FAILED: "))
            STRLIST_ADD(arena, &targets, str_capture(arena, *line, pattern));
    return targets;
}

/* With -j, other commands come between the one that fails and its errors, so make's target decides where it can. */
static Program last_echoed_before_failure(Arena *arena, const char *log)
{
    const StrList targets = log_failed_targets(arena, log);
    const char *target = targets.count ? targets.items[0] : NULL, *entered = NULL;
    const StrList lines = str_split(arena, log, "\r\n");
    Program chosen = {0};
    bool has_failed = false;
    VEC_EACH (line, lines) {
        if (str_contains(*line, ": Entering directory"))
            entered = str_capture(arena, *line, "directory [`'](.*)'");
        const Program program = str_contains(*line, " -") ? echoed_compiler(arena, *line, entered) : (Program){0};
        const char *output = step_output(arena, &program);
        if (program.argv.count && (target && output ? str_equal(output, target) : !has_failed))
            chosen = program;
        has_failed |= chosen.argv.count && !program.argv.count && line_reports_error(*line);
    }
    return chosen;
}

const Program *step_in_log(Arena *arena, const char *log, StrList folders, Env env)
{
    const Program chosen = last_echoed_before_failure(arena, log);
    Program *step = ARENA_NEW(arena, Program);
    VEC_EACH (folder, folders) {
        *step = (Program){.folder = chosen.folder ? path_from(arena, *folder, chosen.folder) : *folder,
                          .argv = chosen.argv,
                          .env = env};
        if (step->argv.count && step_has_its_inputs(arena, step, NULL))
            return step;
    }
    return NULL;
}
