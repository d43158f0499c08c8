#include "cli/fetch.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/output.h"
#include "fixups/outputs/module_settings.h"
#include "formats/releases.h"
#include "repair/fetch.h"

#include <stdio.h>

/* Even with -q or --format: nobody gets software without seeing its size and licence. */
static void say(const char *line)
{
    output_remark("cucanary: ", line);
}

static void say_over_progress(const char *line)
{
    fputs("\r\033[K", stderr);
    say(line);
}

static void show_in_place(const char *line)
{
    fprintf(stderr, "\r\033[K%.78s", line);
}

static void show_now_and_then(const char *line)
{
    enum { QUIET_SECONDS = 10 };
    static double last_shown;
    if (last_shown > 0 && clock_now() - last_shown < QUIET_SECONDS)
        return;
    last_shown = clock_now();
    say(line);
}

static void show_nothing(const char *line)
{
    (void)line;
}

/* What named the toolkit, as "--nvcc"; or NULL. A toolkit that is merely on PATH may give way to a fetched one. */
static const char *toolkit_named_by(const Session *session)
{
    Arena *arena = session->invocation->arena;
    const Options *options = &session->invocation->options;
    const Stack *stack = &session->trial->stack;
    const char *variable = env_get(stack->env, "CUDACXX");
    const char *word =
        str_capture(arena, strlist_join(arena, options->operands, " "), "(/[^\\s=\"']*/nvcc)\\b(?![./])");
    if (options->nvcc.count)
        return "--nvcc";
    VEC_EACH (load, stack->loads)
        if (load->roles & ROLE_TOOLKIT)
            return "--module";
    if (path_is_program(word) && !fix_folder_of(arena, word))
        return "the command";
    return path_is_program(variable) && !fix_folder_of(arena, variable) ? "CUDACXX" : NULL;
}

/* The CUDA release in --name, as 12.9 in cuda/12.9, if NVIDIA has such a release. */
static Version release_in_name(const Options *options)
{
    const Version named = version_parse(str_after(options->name, "/"));
    const Version release = version_of(named.major, named.minor);
    return named.parts > 1 && version_is_known(release_driver(release)) ? release : (Version){0};
}

bool session_fetch(Session *session, DeliveryJob *job, RepairGoal goal)
{
    Invocation *invocation = session->invocation;
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    if (invocation->in_root || options->apply)
        return true;
    const bool is_live = output_wants_progress(invocation);
    Fetcher *fetcher = session->fetcher = job->fetcher = ARENA_NEW(arena, Fetcher);
    *fetcher = (Fetcher){store_of(arena, invocation->env),
                         options->fetch,
                         options->fetch && !options->dry_run,
                         release_in_name(options),
                         toolkit_named_by(session),
                         is_live ? say_over_progress : say,
                         is_live          ? show_in_place
                         : options->quiet ? show_nothing
                                          : show_now_and_then};
    fetcher->store.scratch = session->workspace.scratch;
    fetcher->store.is_read_only = options->dry_run;
    const char *out = path_absolute(arena, options->refresh ? options->refresh : options->out);
    if (goal == GOAL_EVERY_NODE && options->fetch &&
        module_path_is_private(arena, invocation->env, fetcher->store.path) &&
        !module_path_is_private(arena, invocation->env, out))
        return error_set(&invocation->error, ERROR_INPUT,
                         "refusing the store '%s': a module for everyone cannot refer to a home or a temporary folder\n"
                         "set CUCANARY_STORE to a folder that every user and node can read",
                         fetcher->store.path);
    if (goal != GOAL_EVERY_NODE && !job_recall_fetched(job, out, &invocation->error))
        return false;
    const Trial *own = job->now;
    job_fetch(job, goal, options->operands.count ? options->operands.items[0] : NULL);
    /* Otherwise a module named cuda/12.9 would be written for the 13.0 that is here. */
    if (options->fetch && job->now == own && fetcher->obstacle && !fetcher->toolkit_named_by &&
        version_release_differs(fetcher->release, trial_facts(job->now, DEPTH_QUICK)->nvcc.version))
        return error_set(&invocation->error, ERROR_SYSTEM, "%s", fetcher->obstacle);
    return workspace_is_sound(&session->workspace, &invocation->error);
}

ProposedLine session_fetch_proposal(const Session *session)
{
    const Invocation *invocation = session->invocation;
    Arena *arena = invocation->arena;
    const Fetcher *fetcher = session->fetcher;
    if (!fetcher || !fetcher->wanted.count)
        return (ProposedLine){0};
    StrList words = invocation_words_again(invocation, true);
    strlist_extend(arena, &words, invocation->options.operands);
    return (ProposedLine){
        text_shell_line(arena, words),
        str_format(arena, "it fetches %s, without root", strlist_join(arena, fetcher->wanted, " and ")),
        fetcher->is_tried};
}

void session_advise_fetch(Session *session, const Examination *remaining)
{
    Fetcher *fetcher = session->fetcher;
    const bool is_a_build = session->invocation->subcommand == &subcommand_build;
    Finding *first = remaining->findings.list.count ? remaining->findings.list.items[0] : NULL;
    if (!fetcher)
        return;
    if (!is_a_build)
        job_foresee_fetch(&(DeliveryJob){session->trial, .fetcher = fetcher}, remaining);
    const ProposedLine line = session_fetch_proposal(session);
    if (!first || first->severity != SEVERITY_ERROR) {
        /* A build that passed after trials did not need the fetch that failed. */
        if (fetcher->is_asked && fetcher->obstacle && !(is_a_build && session->workspace.trials))
            fetcher->say(fetcher->obstacle);
        return;
    }
    if (fetcher->is_asked && fetcher->obstacle)
        finding_evidence(first, "%s", fetcher->obstacle);
    if (line.command && !is_a_build)
        finding_remedy(first, "%s\nor, %s: %s", first->remedy,
                       str_replace(first->arena, line.summary, "it fetches", "to fetch"), line.command);
}
