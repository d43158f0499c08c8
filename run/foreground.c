#include "run/foreground.h"

#include "base/file.h"
#include "run/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { STREAMS = 2, NOT_FOUND = 127, NOT_EXECUTABLE = 126, SIGNALLED = 128 };

/* One of the command's output streams, on its way to ours. */
typedef struct {
    int ours;          /* standard output or error */
    int reads, writes; /* -1 when closed */
} Stream;

typedef struct {
    Stream streams[STREAMS];
    Capture kept;
    pid_t child;
    int signals; /* a signalfd */
    int asked_to_end_by;
    bool output_was_closed;
} Relay;

static void copy_window_size(const Stream *stream)
{
    struct winsize size;
    if (ioctl(stream->ours, TIOCGWINSZ, &size) == 0)
        ioctl(stream->reads, TIOCSWINSZ, &size);
}

/* Raw, since the real terminal turns \n into \r\n already. */
static bool open_terminal(Stream *stream)
{
    struct termios modes;
    stream->reads = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (stream->reads >= 0 && unlockpt(stream->reads) == 0)
        stream->writes = open(ptsname(stream->reads), O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (stream->writes < 0 || tcgetattr(stream->ours, &modes) != 0)
        return file_close_after(stream->reads, false);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    tcsetattr(stream->writes, TCSANOW, &modes);
    copy_window_size(stream);
    return true;
}

static bool open_stream(Stream *stream)
{
    int ends[2];
    if (isatty(stream->ours) && open_terminal(stream))
        return true;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    stream->reads = ends[0];
    stream->writes = ends[1];
    return true;
}

/* After 2>&1, one channel keeps the order of the lines. */
static bool outputs_are_one(void)
{
    struct stat output, errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 && output.st_dev == errors.st_dev &&
           output.st_ino == errors.st_ino;
}

static void close_end(int *end)
{
    file_close_after(*end, false);
    *end = -1;
}

static bool write_waiting(int descriptor, const char *bytes, size_t count)
{
    while (count) {
        const ssize_t written = write(descriptor, bytes, count);
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        if (written < 0)
            poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
        bytes += written < 0 ? 0 : written;
        count -= written < 0 ? 0 : (size_t)written;
    }
    return true;
}

static void pass_output_on(Relay *relay, Stream *stream)
{
    char chunk[64 << 10];
    const ssize_t count = read(stream->reads, chunk, sizeof chunk);
    if (count > 0) {
        capture_add(&relay->kept, chunk, (size_t)count);
        if (write_waiting(stream->ours, chunk, (size_t)count))
            return;
        /* As in `| head`: the command meets a closed pipe too. */
        relay->output_was_closed = true;
    }
    close_end(&stream->reads);
}

static void stop_ourselves(void)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGTSTP);
    raise(SIGTSTP);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    sigprocmask(SIG_BLOCK, &only, NULL);
}

static void pass_signal_on(Relay *relay)
{
    struct signalfd_siginfo signal;
    if (read(relay->signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo == SIGCHLD)
        return;
    const int number = (int)signal.ssi_signo;
    for (size_t i = 0; i < STREAMS && number == SIGWINCH; i++)
        copy_window_size(&relay->streams[i]);
    /* What comes from the terminal has reached the whole group, but the window's new size has only just arrived. */
    if (relay->child && (signal.ssi_code != SI_KERNEL || number == SIGWINCH || number == SIGHUP))
        kill(relay->child, number);
    if (number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT)
        relay->asked_to_end_by = number;
    if (number == SIGTSTP)
        stop_ourselves();
}

/* False when nothing came in that time. */
static bool relay_once(Relay *relay, int milliseconds)
{
    struct pollfd watched[] = {
        {relay->streams[0].reads, POLLIN}, {relay->streams[1].reads, POLLIN}, {relay->signals, POLLIN}};
    const int ready = poll(watched, COUNT_OF(watched), milliseconds);
    for (size_t i = 0; i < STREAMS; i++)
        if (watched[i].revents)
            pass_output_on(relay, &relay->streams[i]);
    if (watched[STREAMS].revents)
        pass_signal_on(relay);
    return ready != 0;
}

static int relay_to_the_end(Relay *relay)
{
    enum { QUIET_MILLISECONDS = 100, LINGER_SECONDS = 2 };
    int status = 0;
    while (waitpid(relay->child, &status, WNOHANG) == 0)
        relay_once(relay, -1);
    relay->child = 0;
    /* A `tee` in the background may still be writing, but a server that holds the stream must not hold us. Each pass
     * empties a full pipe, so what the command itself wrote is never lost. */
    const double limit = clock_now() + LINGER_SECONDS;
    for (int passes = 0; relay->streams[0].reads >= 0 || relay->streams[1].reads >= 0; passes++)
        if (!relay_once(relay, QUIET_MILLISECONDS) || (passes > 64 && clock_now() > limit))
            break;
    return status;
}

/* Returns the errno of a command that did not start, or 0. */
static int start(Arena *arena, Relay *relay, StrList argv, Env env, const sigset_t *usual_mask)
{
    int failure[2], cause = 0;
    const bool shared = outputs_are_one();
    if (!open_stream(&relay->streams[0]) || !(shared || open_stream(&relay->streams[1])) ||
        pipe2(failure, O_CLOEXEC) != 0)
        return errno;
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
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT, SIGWINCH};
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

static void rewind_input(void)
{
    static off_t first_offset = -1;
    if (first_offset < 0)
        first_offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
    else
        lseek(STDIN_FILENO, first_offset, SEEK_SET);
}

Foreground foreground_run(Arena *arena, StrList argv, Env env)
{
    Foreground result = {{.argv = argv, .errors = "", .started = clock_now()}};
    Relay relay = {{{STDOUT_FILENO, -1, -1}, {STDERR_FILENO, -1, -1}}, {-1, FOREGROUND_OUTPUT_KEPT}};
    const sigset_t relayed = relayed_signals();
    sigset_t usual;
    int adopts = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &adopts);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &relayed, &usual);
    rewind_input();
    const int waiting_input = bytes_in_input_pipe();
    relay.signals = signalfd(-1, &relayed, SFD_CLOEXEC);
    const int cause = relay.signals < 0 ? errno : start(arena, &relay, argv, env, &usual);
    for (size_t i = 0; i < STREAMS; i++)
        close_end(&relay.streams[i].writes);
    const int status = cause ? 0 : relay_to_the_end(&relay);
    for (size_t i = 0; i < STREAMS; i++)
        close_end(&relay.streams[i].reads);
    close_end(&relay.signals);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, adopts);

    Run *run = &result.run;
    const Buf output = capture_finish_text(arena, &relay.kept);
    run->output = buf_text(&output);
    run->output_size = output.length;
    run->seconds = clock_now() - run->started;
    run->end = cause ? RUN_NOT_STARTED : WIFSIGNALED(status) ? RUN_KILLED : RUN_EXITED;
    run->code = cause ? cause : WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    const bool was_ended = run->end == RUN_KILLED &&
                           (run->code == SIGINT || run->code == SIGTERM || run->code == SIGHUP || run->code == SIGKILL);
    result.was_stopped = relay.asked_to_end_by || relay.output_was_closed || was_ended;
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
