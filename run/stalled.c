#include "run/stalled.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* On a dead NFS mount this hangs for good. It closes our streams, or `cucanary | less` would wait for it. */
_Noreturn static void look_up(StrList paths, int channel)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        close(stream);
    VEC_EACH (path, paths) {
        const char exists = (char)(access(*path, F_OK) == 0);
        if (write(channel, &exists, 1) != 1)
            break;
    }
    _exit(0);
}

size_t stalled_path(StrList paths, double seconds)
{
    /* Waits are counted rather than timed, so that a stop by Ctrl-Z is free. */
    enum { WAITS_PER_SECOND = 10 };
    int channel[2];
    if (pipe(channel) != 0)
        return paths.count;
    const pid_t child = fork();
    if (child == 0)
        look_up(paths, channel[1]);
    close(channel[1]);
    size_t answered = 0;
    bool ended = false;
    for (int waits = 0; !ended && waits < seconds * WAITS_PER_SECOND; waits++) {
        char answers[256];
        if (poll(&(struct pollfd){channel[0], POLLIN}, 1, 1000 / WAITS_PER_SECOND) <= 0)
            continue;
        const ssize_t count = read(channel[0], answers, sizeof answers);
        ended = count <= 0;
        answered += ended ? 0 : (size_t)count;
        waits = 0;
    }
    close(channel[0]);
    if (child > 0 && ended)
        waitpid(child, NULL, 0);
    else if (child > 0)
        kill(child, SIGKILL);
    return ended ? paths.count : answered;
}
