#include "run/foreground.h"

#include "base/file.h"
#include "run/keys.h"
#include "run/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 2, NOT_FOUND = 127, NOT_EXECUTABLE = 126, SIGNALLED = 128, QUIET_MILLISECONDS = 100 };

typedef struct {
    Stream streams[STREAMS];
    Capture kept;
    Keys keys;
    pid_t child;
    int signals; /* a signalfd */
    int asked_to_end_by;
    sigset_t received;
    bool asked_to_stop, output_was_closed;
} Relay;

/* After 2>&1, one channel keeps the order of the lines. */
static bool outputs_are_one(void)
{
    struct stat output, errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 && output.st_dev == errors.st_dev &&
           output.st_ino == errors.st_ino;
}

static void pass_signal_on(Relay *relay)
{
    struct signalfd_siginfo signal;
    if (read(relay->signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo == SIGCHLD)
        return;
    const int number = (int)signal.ssi_signo;
    for (size_t i = 0; i < STREAMS && number == SIGWINCH; i++)
        stream_copy_window_size(&relay->streams[i]);
    /* What comes from the terminal has reached the whole group, but the window's new size has only just arrived. */
    const bool reached_all = signal.ssi_code == SI_KERNEL &&
                             (number == SIGINT || number == SIGQUIT || number == SIGTSTP || number == SIGCONT);
    if (relay->child && !reached_all)
        kill(relay->child, number);
    if (number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT)
        relay->asked_to_end_by = number;
    if (number == SIGTSTP || number == SIGCONT)
        relay->asked_to_stop = number == SIGTSTP;
    sigaddset(&relay->received, number);
}

/* False when nothing came in that time. */
static bool relay_once(Relay *relay, int milliseconds)
{
    struct pollfd watched[] = {
        {relay->streams[0].reads, POLLIN}, {relay->streams[1].reads, POLLIN}, {relay->signals, POLLIN}};
    const int ready = poll(watched, COUNT_OF(watched), milliseconds);
    /* A prompt for a password must not show before the echo is off. */
    if (ready > 0)
        keys_attend(&relay->keys);
    for (size_t i = 0; i < STREAMS; i++)
        if (watched[i].revents && !stream_pass_on(&relay->streams[i], &relay->kept))
            relay->output_was_closed = true;
    if (watched[STREAMS].revents)
        pass_signal_on(relay);
    return ready != 0;
}

/* Each pass empties a full pipe, so what was written before the call is never left behind, however late it is. */
static void relay_until_quiet(Relay *relay, double seconds)
{
    enum { MOST_PASSES = 64 };
    const double limit = clock_now() + seconds;
    for (int passes = 0; relay->streams[0].reads >= 0 || relay->streams[1].reads >= 0; passes++) {
        const bool is_late = clock_now() > limit;
        if (!relay_once(relay, is_late ? 0 : QUIET_MILLISECONDS) || (is_late && passes > MOST_PASSES))
            break;
    }
}

static void stop_if_asked(Relay *relay)
{
    /* At Ctrl-Z a pager puts the screen back first. */
    if (relay->asked_to_stop && relay->keys.is_lent)
        relay_until_quiet(relay, 1);
    if (!relay->asked_to_stop)
        return;
    relay->asked_to_stop = false;
    keys_restore_modes(&relay->keys);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGTSTP);
    raise(SIGTSTP);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    sigprocmask(SIG_BLOCK, &only, NULL);
}

/* Returns the command's status as waitpid gives it. */
static int relay_to_the_end(Relay *relay)
{
    int status = 0;
    while (waitpid(relay->child, &status, WNOHANG) == 0) {
        relay_once(relay, keys_attend(&relay->keys));
        stop_if_asked(relay);
    }
    relay->child = 0;
    keys_close(&relay->keys);
    /* A `tee` in the background may still be writing why the command failed, but a server must not hold us. */
    relay_until_quiet(relay, status ? 2 : QUIET_MILLISECONDS / 1000.0);
    stop_if_asked(relay);
    return status;
}

/* Returns the errno of a command that did not start, or 0. */
static int start(Arena *arena, Relay *relay, StrList argv, Env env, const sigset_t *usual_mask)
{
    int failure[2], cause = 0;
    const bool shared = outputs_are_one();
    if (!stream_open(&relay->streams[0]) || !(shared || stream_open(&relay->streams[1])) ||
        pipe2(failure, O_CLOEXEC) != 0)
        return errno;
    const Stream *screen = &relay->streams[isatty(relay->streams[1].reads) ? 1 : 0];
    relay->keys = keys_open(screen->ours, screen->reads);
    relay->child = fork();
    if (relay->child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(relay->streams[0].writes, STDOUT_FILENO);
        dup2(relay->streams[shared ? 0 : 1].writes, STDERR_FILENO);
        sigprocmask(SIG_SETMASK, usual_mask, NULL);
        process_become(arena, argv, env);
        cause = errno;
        file_write_all(failure[1], (const char *)&cause, sizeof cause);
        _exit(NOT_FOUND);
    }
    cause = relay->child < 0 ? errno : 0;
    close(failure[1]);
    if (relay->child > 0 && read(failure[0], &cause, sizeof cause) > 0)
        waitpid(relay->child, NULL, 0);
    close(failure[0]);
    return cause;
}

static sigset_t relayed_signals(void)
{
    static const int numbers[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGUSR1, SIGUSR2,
                                  SIGXCPU, SIGALRM, SIGTSTP, SIGCONT, SIGWINCH};
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction now;
        /* One that the caller ignores, as under nohup, stays ignored. */
        if (sigaction(numbers[i], NULL, &now) == 0 && now.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    }
    return set;
}

static int bytes_in_input_pipe(void)
{
    struct stat status;
    int count = 0;
    if (fstat(STDIN_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        ioctl(STDIN_FILENO, FIONREAD, &count);
    return count;
}

bool foreground_input_file(off_t *offset)
{
    static off_t first_offset = -1;
    struct stat status;
    if (first_offset < 0 && fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode))
        first_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
    *offset = first_offset;
    return first_offset >= 0;
}

Foreground foreground_run(Arena *arena, StrList argv, Env env)
{
    Foreground result = {{.argv = argv, .errors = "", .started = clock_now()}};
    Relay relay = {{{STDOUT_FILENO, -1, -1}, {STDERR_FILENO, -1, -1}}, {-1, FOREGROUND_OUTPUT_KEPT}, {-1, -1}};
    sigemptyset(&relay.received);
    const sigset_t relayed = relayed_signals();
    sigset_t usual;
    int adopts = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &adopts);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &relayed, &usual);
    off_t offset;
    if (foreground_input_file(&offset))
        lseek(STDIN_FILENO, offset, SEEK_SET);
    const int waiting_input = bytes_in_input_pipe();
    relay.signals = signalfd(-1, &relayed, SFD_CLOEXEC);
    const int cause = relay.signals < 0 ? errno : start(arena, &relay, argv, env, &usual);
    for (size_t i = 0; i < STREAMS; i++)
        stream_close_writing_end(&relay.streams[i]);
    const int status = cause ? 0 : relay_to_the_end(&relay);
    keys_close(&relay.keys);
    for (size_t i = 0; i < STREAMS; i++)
        stream_close(arena, &relay.streams[i]);
    file_close_after(relay.signals, false);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, adopts);

    Run *run = &result.run;
    run->end = cause ? RUN_NOT_STARTED : WIFSIGNALED(status) ? RUN_KILLED : RUN_EXITED;
    run->code = cause ? cause : WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    out_of_memory_exits_with(foreground_status(&result));
    const Buf output = capture_finish_text(arena, &relay.kept);
    run->output = buf_text(&output);
    run->output_size = output.length;
    run->seconds = clock_now() - run->started;
    const bool was_ended = run->end == RUN_KILLED &&
                           (run->code == SIGINT || run->code == SIGTERM || run->code == SIGHUP || run->code == SIGKILL);
    /* Such as a batch system's SIGUSR1, which warns that time is up. */
    const bool died_of_a_warning = run->end == RUN_KILLED && sigismember(&relay.received, run->code);
    result.was_stopped = relay.asked_to_end_by || relay.output_was_closed || was_ended || died_of_a_warning;
    result.used_input = bytes_in_input_pipe() < waiting_input;
    /* A shell's loop stops at Ctrl-C only if its child died of it. base/interrupt.h lets us clean up first. */
    if (was_ended && run->code == relay.asked_to_end_by)
        raise(run->code);
    return result;
}

int foreground_status(const Foreground *foreground)
{
    const Run *run = &foreground->run;
    if (run->end == RUN_NOT_STARTED)
        return run->code == ENOENT ? NOT_FOUND : NOT_EXECUTABLE;
    return run->end == RUN_KILLED ? SIGNALLED + run->code : run->code;
}
