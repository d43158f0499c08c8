#include "run/confine/calls.h"

#include "base/str.h"

#include <errno.h>
#include <seccomp.h>
#include <stdlib.h>

/* These act only on the caller's own memory, its children, or descriptors that it got by a checked call. */
static const char harmless[] =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek _llseek close close_range dup dup2 "
    "dup3 pipe pipe2 fcntl flock fsync fdatasync sync syncfs sync_file_range sync_file_range2 ftruncate fallocate "
    "fadvise64 readahead sendfile splice tee vmsplice copy_file_range getdents getdents64 fchdir fstatfs fstatfs64 "
    "fgetxattr flistxattr umask poll ppoll select _newselect pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime "
    "inotify_init inotify_init1 inotify_rm_watch memfd_create io_setup io_destroy io_submit io_cancel io_getevents "
    "mmap munmap mremap mprotect madvise brk msync mincore mlock mlock2 munlock mlockall munlockall membarrier mbind "
    "set_mempolicy get_mempolicy pkey_alloc pkey_free pkey_mprotect futex futex_waitv set_robust_list rseq "
    "set_tid_address arch_prctl prctl personality clone clone3 fork vfork exit exit_group wait4 waitid waitpid "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack swapcontext "
    "pause "
    "alarm restart_syscall getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage sysinfo uname getcpu "
    "getrandom getpid getppid gettid getpgid getpgrp getsid setpgid setsid getuid geteuid getgid getegid getresuid "
    "getresgid getgroups setuid setgid setreuid setregid setresuid setresgid setfsuid setfsgid setgroups capget capset "
    "getrlimit ugetrlimit setrlimit getpriority ioprio_get sched_yield sched_getparam "
    "sched_getscheduler sched_getattr sched_get_priority_max sched_get_priority_min sched_rr_get_interval "
    "socketpair accept accept4 getsockname getpeername getsockopt setsockopt shutdown send recv recvfrom recvmsg "
    "recvmmsg shmdt";

#define NONE NO_ARGUMENT
#define AT BY_FOLDER_AND_PATH

static const CallRule rules[] = {
    {"access statfs statfs64 chdir getxattr listxattr", CALL_LOOK, BY_PATH, 0, NONE, NONE},
    {"readlink lgetxattr llistxattr", CALL_LOOK, BY_PATH, 0, NONE, NONE, true},
    {"inotify_add_watch", CALL_LOOK, BY_PATH, 1, NONE, NONE},
    {"faccessat", CALL_LOOK, AT, 0, NONE, NONE},
    {"faccessat2", CALL_LOOK, AT, 0, 3, NONE},
    {"readlinkat", CALL_LOOK, AT, 0, NONE, NONE, true},
    {"stat", CALL_STAT, BY_PATH, 0, NONE, 1},
    {"lstat", CALL_STAT, BY_PATH, 0, NONE, 1, true},
    {"fstat", CALL_STAT, BY_DESCRIPTOR, 0, NONE, 1},
    {"newfstatat", CALL_STAT, AT, 0, 3, 2},
    {"statx", CALL_STATX, AT, 0, 2, 4},
    {"open", CALL_OPEN, BY_PATH, 0, 1, NONE},
    {"creat", CALL_OPEN, BY_PATH, 0, NONE, NONE},
    {"openat", CALL_OPEN, AT, 0, 2, NONE},
    {"execve", CALL_EXECUTE, BY_PATH, 0, NONE, 1},
    {"execveat", CALL_EXECUTE, AT, 0, 4, 2},
    {"mkdir mknod", CALL_CREATE, BY_PATH, 0, NONE, NONE, true},
    {"mkdirat mknodat", CALL_CREATE, AT, 0, NONE, NONE, true},
    {"symlink", CALL_CREATE, BY_PATH, 1, NONE, NONE, true},
    {"symlinkat", CALL_CREATE, AT, 1, NONE, NONE, true},
    {"unlink rmdir", CALL_REMOVE, BY_PATH, 0, NONE, NONE, true},
    {"unlinkat", CALL_REMOVE, AT, 0, NONE, NONE, true},
    {"rename", CALL_RENAME, BY_PATH, 0, NONE, 1, true},
    {"renameat renameat2", CALL_RENAME, AT, 0, NONE, 2, true},
    {"link", CALL_LINK, BY_PATH, 0, NONE, 1, true},
    {"linkat", CALL_LINK, AT, 0, 4, 2, true},
    {"chmod chown utime utimes setxattr removexattr", CALL_CHANGE, BY_PATH, 0, NONE, NONE},
    {"lchown lsetxattr lremovexattr", CALL_CHANGE, BY_PATH, 0, NONE, NONE, true},
    {"fchmodat futimesat", CALL_CHANGE, AT, 0, NONE, NONE},
    {"fchownat", CALL_CHANGE, AT, 0, 4, NONE},
    {"utimensat", CALL_CHANGE, AT, 0, 3, NONE},
    {"fchmod fchown fsetxattr fremovexattr", CALL_CHANGE, BY_DESCRIPTOR, 0, NONE, NONE},
    {"truncate", CALL_TRUNCATE, BY_PATH, 0, NONE, NONE},
    {"getcwd", CALL_GETCWD},
    {"ioctl", CALL_IOCTL, BY_DESCRIPTOR},
    {"kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64 sched_setaffinity sched_setparam "
     "sched_getaffinity sched_setscheduler sched_setattr process_vm_readv process_vm_writev",
     CALL_ON_PROCESS, .subject = 0, .flags = NONE},
    {"setpriority", CALL_ON_PROCESS, .subject = 1, .flags = 0},
    {"shmget", CALL_MAKE_SEGMENT},
    {"shmat shmctl", CALL_USE_SEGMENT},
    {"socket", CALL_SOCKET},
    {"bind", CALL_BIND, .subject = 1},
    {"listen", CALL_LISTEN},
    {"connect", CALL_CONNECT, .subject = 1},
    {"sendto", CALL_CONNECT, .subject = 4},
    {"sendmsg", CALL_SENDMSG, .subject = 1},
};

/* A name that this processor lacks adds nothing. */
static void add_calls(Arena *arena, scmp_filter_ctx filter, uint32_t action, const char *names)
{
    const StrList list = str_split(arena, names, " ");
    VEC_EACH (name, list) {
        const int number = seccomp_syscall_resolve_name(*name);
        if (number != __NR_SCMP_ERROR)
            seccomp_rule_add(filter, action, number, 0);
    }
}

bool calls_filter(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    if (!filter)
        return false;
    Arena *arena = arena_new();
    add_calls(arena, filter, SCMP_ACT_ALLOW, harmless);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        add_calls(arena, filter, SCMP_ACT_TRACE(0), rules[i].names);
    const int result = seccomp_load(filter);
    seccomp_release(filter);
    arena_free(arena);
    errno = -result;
    return result == 0;
}

const CallRule *call_rule(long number)
{
    enum { MOST_CALLS = 1024 };
    static const CallRule *by_number[MOST_CALLS];
    if (number < 0 || number >= MOST_CALLS)
        return NULL;
    char *name = by_number[number] ? NULL : seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, (int)number);
    for (size_t i = 0; name && i < COUNT_OF(rules); i++)
        if (str_fits(name, rules[i].names))
            by_number[number] = &rules[i];
    free(name);
    return by_number[number];
}
