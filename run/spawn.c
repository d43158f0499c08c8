#include "run/spawn.h"

#include "base/file.h"
#include "base/path.h"
#include "run/confine/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static char **terminated(Arena *arena, StrList list)
{
    char **array = arena_alloc(arena, (list.count + 1) * sizeof *array);
    return list.count ? memcpy(array, list.items, list.count * sizeof *array) : array;
}

/* This program ignores these two, and an ignored signal is inherited. */
static void restore_signals(void)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

/* With /bin/sh in front, which `execute` uses only for a script that has no #! line, as a shell would. */
static char **shell_and_arguments(Arena *arena, StrList arguments)
{
    StrList words = STRLIST(arena, "/bin/sh");
    strlist_extend(arena, &words, arguments);
    return terminated(arena, words);
}

static void execute(const char *program, char **argv, char **env)
{
    execve(program, argv + 1, env);
    if (errno == ENOEXEC) {
        argv[1] = (char *)program;
        execve(argv[0], argv, env);
    }
}

void process_become(Arena *arena, StrList argv, Env env)
{
    const char *name = argv.items[0];
    const char *program = strchr(name, '/') ? name : env_which(arena, env, name);
    restore_signals();
    if (program)
        execute(program, shell_and_arguments(arena, argv), terminated(arena, env.entries));
    else
        errno = path_first_holding(arena, env_list(arena, env, "PATH"), name) ? EACCES : ENOENT;
}

_Noreturn static void become(const Command *command, const char *program, char **argv, char **env, int output,
                             int errors, int failure)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    restore_signals();
    /* A crashing tool is a finding; its core file would be litter. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const int input = open(command->input ? command->input : "/dev/null", O_RDONLY);
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0 && (!command->folder || chdir(command->folder) == 0) &&
        (!command->input_offset || lseek(input, command->input_offset, SEEK_SET) >= 0) &&
        (!command->confinement || confinement_enter(command->confinement, failure)))
        execute(program, argv, env);
    const int cause = errno;
    file_write_all(failure, (const char *)&cause, sizeof cause);
    _exit(127);
}

bool spawn(Arena *arena, const Command *command, Spawned *spawned)
{
    const char *name = command->argv.items[0];
    const char *program = strchr(name, '/') ? name : env_which(arena, command->env, name);
    if (!program) {
        errno = ENOENT;
        return false;
    }
    char **argv = shell_and_arguments(arena, command->argv), **env = terminated(arena, command->env.entries);
    int output[2] = {-1, -1}, errors[2] = {-1, -1}, status[2] = {-1, -1};
    pid_t child = -1;
    /* Were SIGCHLD ignored, exit statuses would be lost. */
    signal(SIGCHLD, SIG_DFL);
    if (pipe2(output, O_CLOEXEC) == 0 && pipe2(status, O_CLOEXEC) == 0 &&
        (!command->split_streams || pipe2(errors, O_CLOEXEC) == 0))
        child = fork();
    if (child == 0)
        become(command, program, argv, env, output[1], command->split_streams ? errors[1] : output[1], status[1]);
    /* The writing ends are the child's. Without a child the reading ends go too. */
    for (int end = child < 0 ? 0 : 1; end < 2; end++) {
        file_close_after(output[end], false);
        file_close_after(errors[end], false);
        file_close_after(status[end], false);
    }
    if (child > 0)
        *spawned = (Spawned){child, output[0], errors[0], status[0]};
    return child > 0;
}
