#include "run/trace.h"

#include "base/file.h"
#include "base/path.h"
#include "run/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* A program is written as its folder, its count of arguments, those, its variables and an empty text, each with a NUL
 * behind it. */
enum { PROGRAM_SIZE_LIMIT = 4 << 20, TRACE_SIZE_LIMIT = 64 << 20 };

typedef struct {
    pid_t id;     /* 0: this slot is free */
    Arena *arena; /* of the two texts */
    Buf programs; /* that the process has been: a wrapper may exec the real one */
    Buf below;    /* the same for its child that failed last, and so on down */
} Followed;

typedef struct {
    Arena *arena;
    VEC(Followed) processes;
} Tracer;

static Followed *followed(Tracer *tracer, pid_t id)
{
    Followed *unused = NULL;
    VEC_EACH (process, tracer->processes) {
        if (process->id == id)
            return process;
        unused = process->id ? unused : process;
    }
    if (!unused) {
        VEC_PUSH(tracer->arena, &tracer->processes, {0});
        unused = &tracer->processes.items[tracer->processes.count - 1];
    }
    Arena *arena = arena_new();
    *unused = (Followed){id, arena, {arena}, {arena}};
    return unused;
}

static void note_program(Followed *process)
{
    Arena *arena = arena_new();
    size_t argv_size, env_size, count = 0;
    const char *proc = str_format(arena, "/proc/%d", process->id);
    const char *folder = path_link_target(arena, path_join(arena, proc, "cwd"));
    const char *argv = file_read(arena, path_join(arena, proc, "cmdline"), PROGRAM_SIZE_LIMIT, &argv_size, NULL);
    const char *env = file_read(arena, path_join(arena, proc, "environ"), PROGRAM_SIZE_LIMIT, &env_size, NULL);
    if (folder && argv && env) {
        for (size_t i = 0; i < argv_size; i++)
            count += !argv[i];
        const StrList heading = STRLIST(arena, folder, str_format(arena, "%zu", count));
        VEC_EACH (text, heading)
            buf_append(&process->programs, *text, strlen(*text) + 1);
        buf_append(&process->programs, argv, argv_size);
        buf_append(&process->programs, env, env_size + 1);
    }
    arena_free(arena);
}

/* 0 for a thread, whose end is not its program's. */
static pid_t parent_of(Arena *arena, pid_t id)
{
    const char *status = file_read(arena, str_format(arena, "/proc/%d/status", id), PROGRAM_SIZE_LIMIT, NULL, NULL);
    const char *group = str_after(status, "\nTgid:"), *parent = str_after(status, "\nPPid:");
    return group && parent && strtol(group, NULL, 10) == id ? (pid_t)strtol(parent, NULL, 10) : 0;
}

static void note_end(Tracer *tracer, pid_t id)
{
    unsigned long status = 0;
    ptrace(PTRACE_GETEVENTMSG, id, NULL, &status);
    Followed *slot = followed(tracer, id);
    const Followed process = *slot;
    slot->id = 0;
    const pid_t parent = status ? parent_of(process.arena, id) : 0;
    if (parent) {
        Buf *below = &followed(tracer, parent)->below;
        below->length = 0;
        buf_append(below, buf_text(&process.programs), process.programs.length);
        buf_append(below, buf_text(&process.below), process.below.length);
    }
    arena_free(process.arena);
}

/* The C library's ptrace takes this number as a pointer. */
static void tell(int request, pid_t id, long number)
{
    syscall(SYS_ptrace, (long)request, (long)id, 0L, number);
}

/* Returns the status of `root`. */
static int follow(Tracer *tracer, pid_t root)
{
    enum { EVENT_SHIFT = 16 };
    for (bool first = true;; first = false) {
        int status = 0;
        const pid_t id = waitpid(-1, &status, __WALL);
        if ((id < 0 && errno != EINTR) || (id == root && !WIFSTOPPED(status)))
            return status;
        if (id < 0 || !WIFSTOPPED(status))
            continue;
        const int event = status >> EVENT_SHIFT;
        if (first)
            tell(PTRACE_SETOPTIONS, id,
                 PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
                     PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL);
        if (event == PTRACE_EVENT_EXEC)
            note_program(followed(tracer, id));
        if (event == PTRACE_EVENT_EXIT)
            note_end(tracer, id);
        /* Each new process starts with a SIGSTOP that is only for us. */
        tell(PTRACE_CONT, id, event || WSTOPSIG(status) == SIGSTOP ? 0 : WSTOPSIG(status));
    }
}

void tracer_start(const char *trace_file, int unwanted)
{
    const pid_t root = fork();
    if (root == 0 && ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0)
        raise(SIGSTOP);
    if (root <= 0)
        return;
    close(unwanted);
    Tracer tracer = {arena_new()};
    const int status = follow(&tracer, root);
    const Buf *failed = &followed(&tracer, getpid())->below;
    const int file = failed->length ? open(trace_file, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR) : -1;
    if (file >= 0)
        file_write_all(file, failed->data, failed->length);
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

/* The next text, or NULL at the end. */
static const char *take(const char **at, const char *end)
{
    const char *text = *at < end ? *at : NULL;
    *at += text ? strlen(text) + 1 : 0;
    return text;
}

TracedPrograms trace_read(Arena *arena, const char *trace_file)
{
    TracedPrograms programs = {0};
    size_t size = 0;
    const char *at = file_read(arena, trace_file, TRACE_SIZE_LIMIT, &size, NULL), *text;
    for (const char *end = at ? at + size : NULL; at < end;) {
        TracedProgram program = {.folder = take(&at, end)};
        long count = 0;
        if (!str_to_long(take(&at, end), 1, PROGRAM_SIZE_LIMIT, &count))
            break;
        while (count-- && (text = take(&at, end)))
            strlist_push(arena, &program.argv, text);
        while (!str_is_empty(text = take(&at, end)))
            strlist_push(arena, &program.env.entries, text);
        if (program.argv.count)
            VEC_PUSH(arena, &programs, program);
    }
    return programs;
}
