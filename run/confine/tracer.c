#include "run/confine/tracer.h"

#include "base/path.h"
#include "base/scratch.h"
#include "run/confine/file_calls.h"
#include "run/confine/one_core.h"
#include "run/confine/restrict.h"
#include "run/confine/shared_memory.h"
#include "run/confine/socket_calls.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128, EVENT_SHIFT = 16, END_OF_CALL = SIGTRAP | 0x80, TICK_MICROSECONDS = 200 * 1000 };

/* One exec of a process. A wrapper script that ends with `exec gcc` has two, and both end with the process. */
typedef struct {
    Program *program;
    Buf environment;
} ExecutedProgram;

typedef struct {
    pid_t id; /* 0: this slot is free */
    Arena *arena;
    /* A new thread may stop before its parent has told us of it. It goes on when both have happened. */
    bool is_announced, has_stopped;
    Program *program; /* after a fork, the parent's */
    VEC(ExecutedProgram) executed;
    const char *executes, *executes_as;
    Program *intercepted; /* the program of the pending exec, if the interceptor has altered it */
    StoppedCall call;     /* the current system call, whose changed registers are restored when it ends */
    StatusPatch patch;
} Thread;

typedef struct {
    const Confinement *confinement;
    Arena *arena;
    WriteLayer layer;
    Recorder recorder;
    VEC(Thread *) threads;
    StrList sockets;
    SegmentMakers segment_makers;
    uint64_t least_free_bytes;
    CoreSharing sharing;
} Tracer;

static volatile sig_atomic_t has_ticked, is_asked_to_end;

static void note_signal(int number)
{
    has_ticked = 1;
    is_asked_to_end |= number != SIGALRM;
}

static Thread *thread_known(const Tracer *tracer, pid_t id)
{
    VEC_EACH (thread, tracer->threads)
        if ((*thread)->id == id)
            return *thread;
    return NULL;
}

static Thread *thread_with_id(Tracer *tracer, pid_t id)
{
    Thread *thread = thread_known(tracer, id);
    if (thread)
        return thread;
    thread = thread_known(tracer, 0);
    if (!thread) {
        thread = ARENA_NEW(tracer->arena, Thread);
        VEC_PUSH(tracer->arena, &tracer->threads, thread);
    }
    *thread = (Thread){id, arena_new()};
    return thread;
}

static void forget(Thread *thread)
{
    arena_free(thread->arena);
    *thread = (Thread){0};
}

/* The command has a process group of its own, so every group with one of our threads in it is the trial's. */
static void decide_for_process(const Tracer *tracer, Request *request)
{
    const CallRule *rule = request->rule;
    const pid_t id = (pid_t)request->call.arguments[rule->subject];
    bool is_ours = id == 0;
    VEC_EACH (thread, tracer->threads)
        is_ours |= (*thread)->id && id != -1 && id == (id > 0 ? (*thread)->id : -getpgid((*thread)->id));
    if (!is_ours || (rule->flags != NO_ARGUMENT && request->call.arguments[rule->flags] != PRIO_PROCESS))
        request_check(request, kill(id, 0) != 0 && errno == ESRCH ? ESRCH : EPERM);
}

static void decide(Tracer *tracer, Request *request)
{
    const CallKind kind = request->rule->kind;
    if (kind == CALL_GETCWD)
        getcwd_decide(request);
    else if (kind == CALL_IOCTL)
        ioctl_decide(request);
    else if (kind == CALL_ON_PROCESS)
        decide_for_process(tracer, request);
    else if (kind == CALL_MAKE_SEGMENT || kind == CALL_USE_SEGMENT)
        shared_memory_decide(request, &tracer->segment_makers);
    else if (kind >= CALL_SOCKET)
        socket_call_decide(request, &tracer->sockets);
    else
        file_call_decide(request);
}

/* Returns whether the thread must stop again when the call ends. */
static bool begin_call(Tracer *tracer, Thread *thread)
{
    Request request = {arena_new(), &tracer->layer, &tracer->recorder, thread->program,
                       &tracer->confinement->interceptor};
    bool is_under_control = call_read(thread->id, &request.call);
    request.rule = is_under_control ? call_rule(request.call.number) : NULL;
    /* A call such as sched_getaffinity must see all the cores, or `make -j$(nproc)` would run one job. */
    if (request.rule && (request.rule->kind == CALL_ON_PROCESS || request.rule->kind == CALL_EXECUTE))
        core_sharing_end(&tracer->sharing);
    else
        core_sharing_note_call(&tracer->sharing, thread->id);
    if (request_check(&request, request.rule ? 0 : ENOSYS) && request.rule)
        decide(tracer, &request);
    const bool is_diverted = memcmp(request.call.changed, request.call.arguments, sizeof request.call.changed) != 0;
    if (is_under_control && request.exits)
        is_under_control = call_exit(&request.call);
    else if (is_under_control && (request.is_answered || is_diverted))
        is_under_control = request.is_answered ? call_answer(&request.call, request.answer) : call_apply(&request.call);
    if (!is_under_control)
        kill(thread->id, SIGKILL);
    if (request.executes) {
        thread->executes = str_copy(thread->arena, request.executes);
        thread->executes_as = str_copy(thread->arena, request.executes_as);
        thread->intercepted = request.intercepted;
    }
    if (request.exits && request.intercepted) {
        recorder_start_program(&tracer->recorder, request.intercepted);
        VEC_PUSH(thread->arena, &thread->executed, {request.intercepted});
    }
    thread->call = request.call;
    thread->patch = request.patch;
    arena_free(request.arena);
    return !request.is_answered && (is_diverted || request.patch.address);
}

static pid_t event_subject(pid_t id)
{
    unsigned long subject = 0;
    trace_request(PTRACE_GETEVENTMSG, id, 0, (uintptr_t)&subject);
    return (pid_t)subject;
}

static void note_child(Tracer *tracer, const Thread *parent)
{
    const pid_t id = event_subject(parent->id);
    if (id <= 0)
        return;
    core_sharing_note_child(&tracer->sharing, parent->id, id);
    Thread *child = thread_with_id(tracer, id);
    child->program = parent->program;
    child->is_announced = true;
    if (child->has_stopped)
        trace_request(PTRACE_CONT, child->id, 0, 0);
}

/* Any thread may call exec, and then takes the id of the first. */
static void note_program(Tracer *tracer, Thread *thread)
{
    Arena *arena = thread->arena;
    const pid_t caller_id = event_subject(thread->id);
    Thread *caller = caller_id > 0 ? thread_with_id(tracer, caller_id) : thread;
    const char *folder = path_link_target(arena, str_format(arena, "/proc/%d/cwd", thread->id));
    if (caller->intercepted)
        recorder_start_program(&tracer->recorder, caller->intercepted);
    thread->program = caller->intercepted
                          ? caller->intercepted
                          : recorder_add_program(&tracer->recorder, thread->id, thread->program,
                                                 caller->executes ? caller->executes : "", caller->executes_as,
                                                 folder ? write_layer_seen_as(&tracer->layer, folder) : "/");
    caller->intercepted = NULL;
    VEC_PUSH(arena, &thread->executed, {thread->program, process_file(arena, thread->id, "environ")});
    if (caller != thread)
        forget(caller);
}

static void note_end(Tracer *tracer, Thread *thread, int status)
{
    const Confinement *confinement = tracer->confinement;
    if (thread->id == tracer->sharing.bound)
        core_sharing_end(&tracer->sharing);
    const int code = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
    VEC_EACH (each, thread->executed) {
        recorder_end_program(&tracer->recorder, each->program, code, &each->environment);
        if (confinement->has_seen_enough && confinement->has_seen_enough(confinement->context, each->program))
            tracer->recorder.recording.saw_enough = true;
    }
    forget(thread);
}

static void attend(Tracer *tracer, Thread *thread, int status)
{
    const int event = status >> EVENT_SHIFT, signal = WSTOPSIG(status);
    int resumption = PTRACE_CONT, passed_on = 0;
    if (event == PTRACE_EVENT_SECCOMP) {
        resumption = begin_call(tracer, thread) ? PTRACE_SYSCALL : PTRACE_CONT;
    } else if (event == PTRACE_EVENT_EXEC) {
        note_program(tracer, thread);
    } else if (event) {
        note_child(tracer, thread);
    } else if (signal == END_OF_CALL) {
        if (call_restore(&thread->call) && thread->patch.address)
            status_patch_apply(thread->id, &thread->patch);
    } else if (signal == SIGSTOP) {
        /* This is not passed on: ptrace sends it to each new thread, and on_tick sends it for Ctrl-Z. */
        thread->has_stopped = true;
    } else {
        passed_on = signal;
    }
    if (thread->is_announced)
        trace_request(resumption, thread->id, 0, (uint64_t)passed_on);
}

static bool parent_is_stopped(void)
{
    Arena *arena = arena_new();
    const Buf status = process_file(arena, getppid(), "status");
    const bool is_stopped = str_contains(buf_text(&status), "\nState:\tT");
    arena_free(arena);
    return is_stopped;
}

/* While cucanary is stopped, as by Ctrl-Z, so is the trial: a thread waits at any signal until we attend to it. */
static void on_tick(Tracer *tracer)
{
    if (parent_is_stopped()) {
        VEC_EACH (thread, tracer->threads)
            if ((*thread)->id)
                syscall(SYS_tkill, (long)(*thread)->id, (long)SIGSTOP);
        while (parent_is_stopped() && !is_asked_to_end)
            pause();
    }
    has_ticked = 0;
    /* The thread may be computing by now, on a core that others want. */
    core_sharing_end(&tracer->sharing);
    tracer->recorder.recording.filled_the_disk = folder_free_bytes(tracer->layer.top) < tracer->least_free_bytes;
}

/* A program's next call mostly comes within microseconds, and waking from a sleep takes longer than that. */
static pid_t next_event(int *status)
{
    enum { LOOKS_BEFORE_SLEEP = 100 };
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) {
        const pid_t id = waitpid(-1, status, __WALL | WNOHANG);
        if (id)
            return id;
        sched_yield();
    }
    return waitpid(-1, status, __WALL);
}

/* Returns the status of the command, or that of a kill if it was ended early. */
static int follow(Tracer *tracer, pid_t command)
{
    const Recording *recording = &tracer->recorder.recording;
    while (!is_asked_to_end && !recording->saw_enough && !recording->filled_the_disk) {
        int status = 0;
        const pid_t id = next_event(&status);
        if (id < 0 && errno != EINTR)
            break;
        if (id > 0 && WIFSTOPPED(status))
            attend(tracer, thread_with_id(tracer, id), status);
        else if (id > 0)
            note_end(tracer, thread_with_id(tracer, id), status);
        if (id == command && !WIFSTOPPED(status))
            return status;
        if (has_ticked)
            on_tick(tracer);
    }
    return SIGKILL;
}

/* The layer is about to be removed, so nothing may go on writing there. */
static void kill_the_rest(const Tracer *tracer)
{
    VEC_EACH (thread, tracer->threads)
        if ((*thread)->id)
            kill((*thread)->id, SIGKILL);
    int status;
    for (pid_t id; (id = waitpid(-1, &status, __WALL)) > 0;)
        if (WIFSTOPPED(status))
            kill(id, SIGKILL);
}

static bool take_hold(pid_t command)
{
    int status = 0;
    return waitpid(command, &status, __WALL) == command && WIFSTOPPED(status) &&
           trace_request(PTRACE_SETOPTIONS, command, 0,
                         PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
                             PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL) == 0 &&
           trace_request(PTRACE_CONT, command, 0, 0) == 0;
}

_Noreturn static void trace(Tracer *tracer, pid_t command)
{
    static const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    thread_with_id(tracer, command)->is_announced = true;
    umask(0);
    const time_t started = time(NULL);
    const bool is_held = take_hold(command);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = note_signal}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
    const int status = is_held ? follow(tracer, command) : SIGKILL;
    kill_the_rest(tracer);
    setitimer(ITIMER_REAL, &(struct itimerval){{0}}, NULL);
    shared_memory_remove(tracer->arena, tracer->segment_makers, started);
    recording_save(&tracer->recorder.recording, path_join(tracer->arena, tracer->confinement->folder, RECORDING_FILE));
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

static bool open_layer(Tracer *tracer)
{
    Arena *arena = tracer->arena;
    if (!write_layer_open(&tracer->layer, arena, path_join(arena, tracer->confinement->folder, LAYER_FOLDER)))
        return false;
    if (tracer->confinement->earlier)
        write_layer_adopt(&tracer->layer, path_join(arena, tracer->confinement->earlier, LAYER_FOLDER), "/");
    VEC_EACH (path, tracer->confinement->hidden)
        if ((errno = write_layer_hide(&tracer->layer, arena, *path)))
            return false;
    /* Others need the temporary folder too. */
    tracer->least_free_bytes = folder_free_bytes(tracer->layer.top) / 4;
    return true;
}

bool confinement_enter(const Confinement *confinement, int unwanted)
{
    Arena *arena = arena_new();
    Tracer tracer = {confinement, arena, .recorder = {arena}};
    const Guards guards = confinement->guards;
    if (guards.traces) {
        const pid_t command = open_layer(&tracer) ? fork() : -1;
        if (command > 0) {
            close(unwanted);
            trace(&tracer, command);
        }
        if (command < 0 || setpgid(0, 0) != 0 || trace_request(PTRACE_TRACEME, 0, 0, 0) != 0 || raise(SIGSTOP) != 0)
            return false;
    }
    return privileges_drop(arena) &&
           (!guards.landlock || landlock_restrict(arena, guards.traces ? tracer.layer.top : confinement->folder)) &&
           (!guards.traces || calls_filter());
}
