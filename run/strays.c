/* Launchers and compiler caches start processes in sessions of their own, out of reach of a process group's kill. */
#include "run/process.h"
#include "run/running.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A shell that execs us hands over its background jobs, and their orphans could not be told from ours. */
static bool adopting;

static bool has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void process_adopt_strays(void)
{
    adopting = !has_children() && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

static void kill_children(void)
{
    Arena *arena = arena_new();
    const RunningList processes = running_list(arena);
    VEC_EACH (process, processes)
        if (process->parent == getpid())
            kill(process->id, SIGKILL);
    arena_free(arena);
}

void process_kill_strays(void)
{
    enum { GENERATIONS = 50 };
    for (int i = 0; adopting && i < GENERATIONS; i++) {
        while (waitpid(-1, NULL, WNOHANG) > 0)
            ;
        if (!has_children())
            break;
        kill_children();
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    adopting = false;
}
