/* Three processes: the keeper makes the namespaces, its child is their first process, and that one's child does the
 * work, because a first process cannot die of its own signals. When the first process ends, the kernel kills the rest.
 */
#include "site/image/jail.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "site/image/jail_mounts.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 50, GRACE_SECONDS = 2, SIGNAL_STATUS = 128 };

static bool write_setting(const char *path, const char *text)
{
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && file_write_all(descriptor, text, strlen(text)) && close(descriptor) == 0;
}

static bool raise_loopback(void)
{
    struct ifreq device = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    const int control = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    return file_close_after(control, control >= 0 && ioctl(control, SIOCSIFFLAGS, &device) == 0);
}

static bool make_namespaces(Arena *arena)
{
    const unsigned user = geteuid(), group = getegid();
    const int kinds = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
    return (unshare(kinds) == 0 ||
            (unshare(CLONE_NEWUSER | kinds) == 0 && write_setting("/proc/self/setgroups", "deny") &&
             write_setting("/proc/self/uid_map", str_format(arena, "%u %u 1", user, user)) &&
             write_setting("/proc/self/gid_map", str_format(arena, "%u %u 1", group, group)))) &&
           raise_loopback();
}

static int shell_status(int status)
{
    return WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool setting_is(Arena *arena, const char *name, const char *value)
{
    return str_equal(file_text(arena, str_format(arena, "/proc/sys/%s", name)), str_format(arena, "%s\n", value));
}

static const char *likely_switch(Arena *arena, int cause)
{
    if (cause == ENOSPC && setting_is(arena, "user/max_net_namespaces", "0"))
        return "user.max_net_namespaces is 0";
    if (cause == ENOSPC)
        return "user.max_user_namespaces is 0, or used up";
    if (setting_is(arena, "kernel/unprivileged_userns_clone", "0"))
        return "kernel.unprivileged_userns_clone is 0";
    if (setting_is(arena, "kernel/apparmor_restrict_unprivileged_userns", "1"))
        return "kernel.apparmor_restrict_unprivileged_userns is 1";
    return str_format(arena, "%s, as is usual inside a container", strerror(cause));
}

bool jail_is_allowed(Arena *arena, Error *error)
{
    /* Were SIGCHLD ignored, exit statuses would be lost. */
    signal(SIGCHLD, SIG_DFL);
    const pid_t child = fork();
    if (child == 0)
        _exit(make_namespaces(arena) && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 ? 0 : errno);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        return error_errno(error, ERROR_SYSTEM, "cannot start a process");
    return status == 0 || error_set(error, ERROR_SYSTEM, "namespaces are not allowed here (%s)",
                                    likely_switch(arena, WIFEXITED(status) ? WEXITSTATUS(status) : EPERM));
}

/* Root keeps what it needs to read and own files, and loses the rest, the power to mount above all. */
static bool drop_capabilities(void)
{
    const unsigned kept = geteuid() != 0
                              ? 0
                              : CAP_TO_MASK(CAP_CHOWN) | CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_FOWNER) |
                                    CAP_TO_MASK(CAP_FSETID) | CAP_TO_MASK(CAP_KILL);
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2] = {{0}};
    if (syscall(SYS_capget, &header, sets) != 0)
        return false;
    sets[0] = (struct __user_cap_data_struct){sets[0].effective & kept, sets[0].permitted & kept, 0};
    sets[1] = (struct __user_cap_data_struct){0};
    return syscall(SYS_capset, &header, sets) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

static sigset_t supervised_signals(void)
{
    static const int signals[] = {SIGCHLD, SIGTERM, SIGALRM, SIGINT, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&set, signals[i]);
    return set;
}

/* Reaps until `child` ends. SIGTERM is passed on, and followed by SIGKILL. */
_Noreturn static void supervise(pid_t child)
{
    const sigset_t signals = supervised_signals();
    for (;;) {
        int status;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == child)
                _exit(shell_status(status));
        const int received = sigwaitinfo(&signals, NULL);
        if (received == SIGTERM)
            alarm(GRACE_SECONDS);
        if (received == SIGTERM || received == SIGALRM)
            kill(child, received == SIGTERM ? SIGTERM : SIGKILL);
    }
}

/* The first thing on the channel is an Error, which is empty once the root is entered. */
_Noreturn static void exit_with_error(int channel, const Error *error)
{
    file_write_all(channel, (const char *)error, sizeof *error);
    _exit(ERROR_SYSTEM);
}

_Noreturn static void exit_with_errno(int channel, const char *what)
{
    Error error = {0};
    error_errno(&error, ERROR_SYSTEM, "%s", what);
    exit_with_error(channel, &error);
}

/* Returns in the child; the parent stays to supervise it. */
static void fork_and_supervise(int channel)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const pid_t child = fork();
    if (child < 0)
        exit_with_errno(channel, "cannot start a process");
    if (child > 0) {
        close(channel);
        supervise(child);
    }
}

static void enter(Arena *arena, const Jail *jail, int channel)
{
    Error error = {0};
    sigset_t previous;
    const sigset_t signals = supervised_signals();
    sigprocmask(SIG_BLOCK, &signals, &previous);
    if (!make_namespaces(arena))
        exit_with_errno(channel, "cannot make namespaces");
    fork_and_supervise(channel);
    if (!jail_mounts_enter(arena, jail, &error))
        exit_with_error(channel, &error);
    if (!drop_capabilities())
        exit_with_errno(channel, "cannot drop capabilities");
    fork_and_supervise(channel);
    interrupt_release();
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (!file_write_all(channel, (const char *)&error, sizeof error))
        _exit(ERROR_SYSTEM);
}

/* False after a signal. */
static bool await_input(int descriptor)
{
    struct pollfd wait = {.fd = descriptor, .events = POLLIN};
    while (!interrupt_pending())
        if (poll(&wait, 1, TICK_MILLISECONDS) > 0)
            return true;
    return false;
}

bool jail_start(Arena *arena, const Jail *jail, JailFunction *function, void *context, JailProcess *process,
                Error *error)
{
    int channel[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0)
        return error_errno(error, ERROR_SYSTEM, "cannot make a socket pair");
    *process = (JailProcess){fork(), channel[0]};
    if (process->keeper == 0) {
        close(channel[0]);
        enter(arena, jail, channel[1]);
        _exit(function(context, channel[1]));
    }
    close(channel[1]);
    if (process->keeper < 0) {
        close(channel[0]);
        return error_errno(error, ERROR_SYSTEM, "cannot start a process");
    }
    Error entry = {0};
    if (!await_input(channel[0]) || recv(channel[0], &entry, sizeof entry, MSG_WAITALL) != sizeof entry)
        error_set(&entry, ERROR_SYSTEM, "the process that enters it was stopped");
    if (entry.kind == ERROR_NONE)
        return true;
    jail_wait(process);
    return error_set(error, entry.kind, "%s", entry.message);
}

Buf jail_receive(Arena *arena, const JailProcess *process)
{
    Buf received = {.arena = arena};
    char chunk[16 << 10];
    for (ssize_t count; await_input(process->channel) && (count = read(process->channel, chunk, sizeof chunk)) > 0;)
        buf_append(&received, chunk, (size_t)count);
    return received;
}

int jail_wait(JailProcess *process)
{
    close(process->channel);
    int status = 0, pause = 1;
    for (bool stopped = false; waitpid(process->keeper, &status, WNOHANG) == 0;) {
        if (interrupt_pending() && !stopped)
            stopped = kill(process->keeper, SIGTERM) == 0;
        poll(NULL, 0, pause);
        pause += pause < TICK_MILLISECONDS;
    }
    return shell_status(status);
}

void jail_stop(JailProcess *process)
{
    kill(process->keeper, SIGTERM);
    jail_wait(process);
}
