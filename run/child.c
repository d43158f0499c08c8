#include "run/child.h"

#include "base/interrupt.h"
#include "run/capture.h"
#include "run/running.h"
#include "run/spawn.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, STREAMS };

static const double tick_seconds = 0.05, grace_seconds = 0.3;
/* A process stuck in the kernel, as on a dead NFS server, outlives SIGKILL. It must not hold us too. */
static const double dying_seconds = 2;

typedef enum { CHILD_RUNNING, CHILD_ASKED_TO_STOP, CHILD_KILLED, CHILD_OVER } ChildState;

struct Child {
    Arena *arena;
    Command command;
    Spawned process;
    Capture streams[STREAMS];
    ChildState state;
    double seconds_left; /* in this state */
    Run run;
};

static void enter(Child *child, ChildState state, double seconds)
{
    child->state = state;
    child->seconds_left = seconds;
}

Child *child_start(Arena *arena, const Command *command)
{
    Child *child = ARENA_NEW(arena, Child);
    *child = (Child){
        .arena = arena,
        .command = *command,
        .state = CHILD_OVER,
        .run = {.argv = command->argv,
                .output = "",
                .errors = "",
                .started = clock_now(),
                .timeout = command->timeout,
                .echo_prefix = command->echo_prefix},
    };
    interrupt_guard();
    if (interrupt_pending()) {
        child->run.end = RUN_INTERRUPTED;
    } else if (!spawn(arena, command, &child->process)) {
        child->run.end = RUN_NOT_STARTED;
        child->run.code = errno;
    } else {
        const size_t limit = command->output_kept ? command->output_kept : PROCESS_OUTPUT_KEPT;
        child->streams[OUTPUT] = (Capture){child->process.output, limit};
        child->streams[ERRORS] = (Capture){child->process.errors, limit};
        enter(child, CHILD_RUNNING, command->timeout);
        return child;
    }
    interrupt_release();
    return child;
}

const Run *child_run(const Child *child)
{
    return child->state == CHILD_OVER ? &child->run : NULL;
}

/* The child stays unreaped, so its id still names only its own process group. */
static bool has_ended(const Child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->process.id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static void kill_group(const Child *child)
{
    kill(-child->process.id, SIGKILL);
    kill(child->process.id, SIGKILL);
}

static void reap(Child *child)
{
    Run *run = &child->run;
    int status = 0, cause = 0;
    const bool reaped = waitpid(child->process.id, &status, WNOHANG) == child->process.id;
    if (child->state != CHILD_RUNNING)
        return;
    if (!reaped || read(child->process.failure, &cause, sizeof cause) == sizeof cause) {
        run->end = RUN_NOT_STARTED;
        run->code = cause ? cause : ECHILD;
    } else if (WIFSIGNALED(status)) {
        run->end = RUN_KILLED;
        run->code = WTERMSIG(status);
    } else {
        run->end = RUN_EXITED;
        run->code = WEXITSTATUS(status);
    }
}

static Buf take_text(const Child *child, Capture *stream)
{
    /* A process that left the group may hold the pipe and write for ever. */
    enum { MOST_READS = 64 };
    for (int i = 0; i < MOST_READS && poll(&(struct pollfd){stream->descriptor, POLLIN}, 1, 0) > 0; i++)
        capture_read(stream);
    return child->command.split_streams ? capture_finish(child->arena, stream)
                                        : capture_finish_text(child->arena, stream);
}

static void finish(Child *child)
{
    Run *run = &child->run;
    kill_group(child);
    reap(child);
    close(child->process.failure);
    const Buf output = take_text(child, &child->streams[OUTPUT]);
    const Buf errors = take_text(child, &child->streams[ERRORS]);
    run->output = buf_text(&output);
    run->output_size = output.length;
    run->errors = buf_text(&errors);
    run->seconds = clock_now() - run->started;
    child->state = CHILD_OVER;
    interrupt_release();
}

static void ask_to_stop(Child *child, RunEnd reason)
{
    const Command *command = &child->command;
    child->run.end = reason;
    if (reason == RUN_TIMED_OUT)
        running_name_of_hung(child->process.id, child->run.hung_in, sizeof child->run.hung_in);
    kill(-child->process.id, command->stop_signal ? command->stop_signal : SIGTERM);
    enter(child, CHILD_ASKED_TO_STOP, command->stop_seconds > 0 ? command->stop_seconds : grace_seconds);
}

static void attend(Child *child, double watched)
{
    child->seconds_left -= watched;
    const bool late = child->seconds_left < 0;
    if (has_ended(child) || (child->state == CHILD_KILLED && late)) {
        finish(child);
    } else if (child->state == CHILD_ASKED_TO_STOP && late) {
        kill_group(child);
        enter(child, CHILD_KILLED, dying_seconds);
    } else if (child->state == CHILD_RUNNING) {
        if (interrupt_pending())
            ask_to_stop(child, RUN_INTERRUPTED);
        else if (late)
            ask_to_stop(child, RUN_TIMED_OUT);
        else if (!child->command.confinement &&
                 child->streams[OUTPUT].seen + child->streams[ERRORS].seen > PROCESS_OUTPUT_FLOOD)
            ask_to_stop(child, RUN_FLOODED);
    }
}

static void end_the_wait(int signal_number)
{
    (void)signal_number;
}

/* SIGCHLD gets through only inside ppoll, so a child that ends just after has_ended still cuts the wait short. */
static void wait_for_output_or_end(Child *const *children, size_t count, struct pollfd *pipes, size_t pipe_count)
{
    sigset_t only_child, usual, waiting;
    struct sigaction previous;
    sigemptyset(&only_child);
    sigaddset(&only_child, SIGCHLD);
    sigprocmask(SIG_BLOCK, &only_child, &usual);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = end_the_wait}, &previous);
    waiting = usual;
    sigdelset(&waiting, SIGCHLD);
    bool ended = false;
    for (size_t i = 0; i < count && !ended; i++)
        ended = has_ended(children[i]);
    ppoll(pipes, pipe_count, &(struct timespec){.tv_nsec = ended ? 0 : (long)(tick_seconds * 1e9)}, &waiting);
    sigaction(SIGCHLD, &previous, NULL);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

static void read_output(Child *const *children, size_t count)
{
    Arena *arena = arena_new();
    struct pollfd *pipes = arena_alloc(arena, count * STREAMS * sizeof *pipes);
    Capture **streams = arena_alloc(arena, count * STREAMS * sizeof *streams);
    /* Closed pipes are left out, since ppoll refuses more entries than `ulimit -n`. */
    size_t open = 0;
    for (size_t i = 0; i < count * STREAMS; i++) {
        Capture *stream = &children[i / STREAMS]->streams[i % STREAMS];
        if (stream->descriptor >= 0) {
            pipes[open] = (struct pollfd){stream->descriptor, POLLIN};
            streams[open++] = stream;
        }
    }
    wait_for_output_or_end(children, count, pipes, open);
    for (size_t i = 0; i < open; i++)
        if (pipes[i].revents)
            capture_read(streams[i]);
    arena_free(arena);
}

void children_watch(Child *const *children, size_t count)
{
    const double before = clock_now();
    read_output(children, count);
    /* A wait that took much longer than a tick means that we were stopped, as by Ctrl-Z or a suspended batch job. The
     * child may have been stopped too, or blocked on a full pipe, so that time is not held against it. */
    const double passed = clock_now() - before, watched = passed < 2 * tick_seconds ? passed : 2 * tick_seconds;
    for (size_t i = 0; i < count; i++)
        attend(children[i], watched);
}
