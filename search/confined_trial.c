#include "search/confined_trial.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "search/step.h"
#include "search/step_words.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

Guards budget_guards(Budget *budget)
{
    Workspace *workspace = budget->workspace;
    if (!workspace->knows_guards)
        workspace->guards = guards_available(workspace->arena, env_from(workspace->arena, environ),
                                             workspace_new_path(workspace, "guards"));
    workspace->knows_guards = true;
    return workspace->guards;
}

typedef struct {
    StepTally left;
    StrList to_remake;
    double not_before;
} EarlyEnd;

/* A compiler creates its output long before it has finished, so a file counts as made again only when its program has
 * ended. */
static bool has_seen_enough(void *context, const Program *ended)
{
    EarlyEnd *end = context;
    const bool steps_have_passed = tally_note(end->left, ended);
    for (size_t i = end->to_remake.count; !ended->status && i-- > 0;)
        VEC_EACH (file, ended->files)
            if ((file->uses & FILE_WRITTEN) && i < end->to_remake.count &&
                str_equal(file->path, end->to_remake.items[i]))
                end->to_remake.items[i] = end->to_remake.items[--end->to_remake.count];
    return steps_have_passed && !end->to_remake.count && clock_now() >= end->not_before;
}

static int unused_port(void)
{
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    file_close_after(probe, bind(probe, (struct sockaddr *)&address, size) == 0 &&
                                getsockname(probe, (struct sockaddr *)&address, &size) == 0);
    return ntohs(address.sin_port);
}

/* sccache cannot reach the user's server, so it starts one inside the trial. LeakSanitizer stops under any tracer. */
static Env fit_for_tracing(Arena *arena, Env env)
{
    env = env_with(arena, env, "SCCACHE_SERVER_PORT", str_format(arena, "%d", unused_port()));
    return env_with(arena, env_with(arena, env, "SCCACHE_SERVER_UDS", NULL), "LSAN_OPTIONS", "detect_leaks=0");
}

static void compare_remade(Arena *arena, const Confinement *confinement, StrList remade, ConfinedTrial *trial)
{
    VEC_EACH (path, remade) {
        const char *own = confinement_own_file(arena, confinement, *path);
        if (!path_is_file(own))
            strlist_push(arena, &trial->not_remade, *path);
        else if (!file_same_bytes(own, *path))
            strlist_push(arena, &trial->remade_otherwise, *path);
    }
}

static const Run *run_program(Budget *budget, const TrialPlan *plan, const Program *program,
                              const Confinement *confinement)
{
    enum { SECONDS_TO_SAVE_THE_RECORDING = 5 };
    Workspace *workspace = budget->workspace;
    const Command command = {.argv = program->argv,
                             .env = program->env,
                             .folder = program->folder,
                             .input = plan->input,
                             .input_offset = plan->input_offset,
                             .timeout = budget->seconds_left < plan->patience ? budget->seconds_left : plan->patience,
                             .stop_seconds = SECONDS_TO_SAVE_THE_RECORDING,
                             .runs_once = true,
                             .confinement = confinement};
    workspace->trials++;
    if (workspace->on_progress)
        workspace->on_progress(
            &(Progress){(size_t)workspace->trials, 0, text_printable(workspace->arena, plan->label)});
    return scheduler_run(workspace->scheduler, &command);
}

ConfinedTrial trial_confined(Arena *arena, Budget *budget, const TrialPlan *plan)
{
    Workspace *workspace = budget->workspace;
    const char *folder = workspace_new_path(workspace, "trial");
    if (budget->seconds_left <= 0 || !workspace_is_sound(workspace, NULL) ||
        !folder_make(arena, folder, &workspace->error))
        return (ConfinedTrial){.is_unfinished = true};
    const double started = clock_now();
    EarlyEnd end = {plan->tally ? tally_copy(arena, *plan->tally) : (StepTally){0}, strlist_copy(arena, plan->remade),
                    started + plan->least_seconds};
    Confinement confinement = {budget_guards(budget), path_real(arena, folder), strlist_copy(arena, plan->hidden),
                               plan->tally ? has_seen_enough : NULL, &end};
    strlist_extend(arena, &confinement.hidden, plan->remade);
    confinement.earlier = plan->earlier;
    if (plan->rehearsal)
        confinement.interceptor = rehearsal_interceptor(arena, plan->rehearsal);
    Program program = plan->program;
    const StepKind kind = step_kind(&program);
    ConfinedTrial trial = {0};
    if (confinement.guards.traces)
        program.env = fit_for_tracing(arena, program.env);
    if (confinement.guards.traces ||
        ((kind == STEP_COMPILATION || kind == STEP_LINK) && step_write_to(arena, &program, confinement.folder)))
        trial.run = run_program(budget, plan, &program, &confinement);
    trial.recording = confinement_recording(arena, &confinement);
    if (plan->rehearsal)
        trial.coverage = rehearsal_coverage(arena, &trial.recording);
    compare_remade(arena, &confinement, plan->remade, &trial);
    trial.wanted_text = plan->wanted ? file_text(arena, confinement_own_file(arena, &confinement, plan->wanted)) : NULL;
    if (plan->keeps_files && trial.run && trial.run->end == RUN_EXITED && trial.run->code &&
        !trial.recording.filled_the_disk)
        trial.files = confinement.folder;
    else
        folder_remove(folder);
    trial.is_unfinished = !workspace_is_sound(workspace, NULL) || trial.recording.filled_the_disk ||
                          (trial.run && trial.run->end == RUN_TIMED_OUT && budget->seconds_left <= plan->patience);
    budget->seconds_left -= clock_now() - started;
    return trial;
}
