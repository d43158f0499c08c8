#include "check/experiment/step_words.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A line's letters, without colours and without the words that change from run to run, such as /tmp/ccA4xQ.o. */
static void add_essence(Buf *essence, const char *line)
{
    for (const char *at = line; *at;) {
        const size_t start = essence->length;
        bool varies = false;
        for (; *at && *at != ' '; at++) {
            if (at[0] == '\033' && at[1] == '[') {
                at += 2 + strspn(at + 2, "0123456789;");
                at -= !*at;
                continue;
            }
            varies |= *at == '/' || isdigit((unsigned char)*at);
            if (isalpha((unsigned char)*at))
                buf_add_char(essence, *at);
        }
        if (varies && essence->data)
            essence->data[essence->length = start] = '\0';
        at += *at == ' ';
    }
}

static const char *essence_of(Arena *arena, const char *text)
{
    Buf essence = {.arena = arena};
    const StrList lines = str_split(arena, text, "\n");
    VEC_EACH (line, lines)
        add_essence(&essence, *line);
    return buf_text(&essence);
}

bool failures_are_alike(const char *failure, const char *output)
{
    enum { MOST_COMPARED = 20 };
    Arena *arena = arena_new();
    const char *known = essence_of(arena, failure);
    const StrList lines = str_split(arena, output, "\n");
    size_t compared = 0;
    bool alike = true;
    /* A command that is echoed has the very flags that a trial changes, such as -Werror. */
    VEC_EACH (line, lines)
        if (line_reports_error(*line) && !str_contains(*line, " -o ") && compared++ < MOST_COMPARED)
            alike = alike && str_contains(known, essence_of(arena, *line));
    if (!compared && lines.count)
        alike = str_contains(known, essence_of(arena, lines.items[lines.count - 1]));
    arena_free(arena);
    return alike;
}

static TryResult run_step(StepRunner *runner, const FailingStep *step, Env env, const char *trace_file)
{
    enum { SLOWEST = 5 };
    Workspace *workspace = runner->workspace;
    Arena *arena = workspace->arena;
    const char *scratch = workspace_new_path(workspace, "trial");
    const double patience = workspace->timeout + SLOWEST * runner->usual_seconds;
    const bool is_last = runner->seconds_left <= patience;
    Command command = {.argv = step_words_under(arena, step, env),
                       .env = env_with(arena, step_environment_under(arena, step, env), "CCACHE_DISABLE", "1"),
                       .folder = step->program.folder,
                       .timeout = is_last ? runner->seconds_left : patience,
                       .runs_once = true,
                       .trace_file = trace_file};
    if (runner->seconds_left <= 0 || !folder_make(arena, scratch, &workspace->error))
        return TRY_UNFINISHED;
    const double started = clock_now();
    const Run *run = NULL;
    if (step_redirect(arena, step, scratch, &command)) {
        workspace->trials++;
        if (workspace->on_progress)
            workspace->on_progress(
                &(Progress){(size_t)workspace->trials, 0, text_printable(arena, step_label(arena, step))});
        run = scheduler_run(workspace->scheduler, &command);
    }
    if (!trace_file)
        folder_remove(scratch);
    runner->seconds_left -= clock_now() - started;
    if (!workspace_is_sound(workspace, NULL) || (run && run->end == RUN_TIMED_OUT && is_last))
        return TRY_UNFINISHED;
    if (run_passed(run))
        return TRY_PASSES;
    return run && (run->end == RUN_EXITED || run->end == RUN_KILLED) && failures_are_alike(runner->failure, run->output)
               ? TRY_FAILS_ALIKE
               : TRY_FAILS_OTHERWISE;
}

TryResult step_run(StepRunner *runner, const FailingStep *step, Env env)
{
    return run_step(runner, step, env, NULL);
}

TryResult step_trace(StepRunner *runner, const FailingStep *step, Env env, TracedPrograms *failed)
{
    const char *file = workspace_new_path(runner->workspace, "trace");
    const TryResult result = run_step(runner, step, env, file);
    *failed = trace_read(runner->workspace->arena, file);
    return result;
}

typedef struct {
    StepRunner *runner;
    const FailingStep *step;
    Env env;
} StepExperiment;

static TryResult run_without(void *context, Settings settings)
{
    const StepExperiment *experiment = context;
    return step_run(experiment->runner, experiment->step,
                    env_without_settings(experiment->runner->workspace->arena, experiment->env, settings));
}

Narrowing step_narrow(StepRunner *runner, const FailingStep *step, Env env, Settings settings, bool is_brief)
{
    StepExperiment context = {runner, step, env};
    return narrow(&(Experiment){runner->workspace->arena, run_without, &context, settings, is_brief});
}
