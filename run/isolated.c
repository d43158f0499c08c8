#include "run/isolated.h"

#include "base/file.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const char *isolated_run(Arena *arena, const char *(*work)(void *context), void *context, unsigned seconds,
                         Error *error)
{
    enum { LONGEST_ANSWER = 64 << 20 };
    int channel[2];
    if (pipe(channel) != 0) {
        error_errno(error, ERROR_SYSTEM, "cannot make a pipe");
        return NULL;
    }
    const pid_t child = fork();
    if (child == 0) {
        close(channel[0]);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGALRM, SIG_DFL);
        alarm(seconds);
        const char *answer = work(context);
        /* The final NUL says that the answer is whole. */
        _exit(!file_write_all(channel[1], answer, strlen(answer) + 1));
    }
    if (child < 0)
        error_errno(error, ERROR_SYSTEM, "cannot start a process");
    close(channel[1]);
    size_t size = 0;
    const char *answer = file_read_open(arena, channel[0], "a pipe", LONGEST_ANSWER, &size, NULL);
    close(channel[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return answer && size == strlen(answer) + 1 ? answer : NULL;
}
