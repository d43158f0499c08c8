/* Usage: refuse WHAT COMMAND...
 * Runs a command as on a stricter machine. WHAT is a list, perhaps empty, of "namespaces", "landlock" and "ptrace",
 * with commas between. */
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { EXIT_TROUBLE = 125, EXIT_NOT_STARTED = 127 };

typedef struct {
    const char *group;
    const char *call;
    int error;
    unsigned flag; /* Refused only with this bit in its first argument; 0 for always. */
} Refusal;

static const Refusal refusals[] = {
    {"namespaces", "unshare", EPERM},
    {"namespaces", "setns", EPERM},
    {"namespaces", "mount", EPERM},
    {"namespaces", "fsopen", EPERM},
    {"namespaces", "open_tree", EPERM},
    {"namespaces", "clone", EPERM, CLONE_NEWUSER},
    {"namespaces", "clone", EPERM, CLONE_NEWNS},
    {"namespaces", "clone", EPERM, CLONE_NEWPID},
    {"namespaces", "clone", EPERM, CLONE_NEWNET},
    {"namespaces", "clone", EPERM, CLONE_NEWIPC},
    {"namespaces", "clone", EPERM, CLONE_NEWUTS},
    {"namespaces", "clone", EPERM, CLONE_NEWCGROUP},
    /* A filter cannot read clone3's flags. ENOSYS makes the C library use clone, as under Docker. */
    {"namespaces", "clone3", ENOSYS},
    {"landlock", "landlock_create_ruleset", ENOSYS},
    {"landlock", "landlock_add_rule", ENOSYS},
    {"landlock", "landlock_restrict_self", ENOSYS},
    {"ptrace", "ptrace", EPERM},
};

/* False for an unknown group too. */
static bool refuse_group(scmp_filter_ctx filter, const char *group)
{
    bool known = false;
    for (const Refusal *refusal = refusals; refusal < refusals + COUNT(refusals); refusal++) {
        if (strcmp(refusal->group, group) != 0)
            continue;
        const struct scmp_arg_cmp has_flag = {0, SCMP_CMP_MASKED_EQ, refusal->flag, refusal->flag};
        if (seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(refusal->error), seccomp_syscall_resolve_name(refusal->call),
                                   refusal->flag ? 1 : 0, &has_flag) != 0)
            return false;
        known = true;
    }
    return known;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("Usage: refuse namespaces,landlock,ptrace COMMAND...\n", stderr);
        return EXIT_TROUBLE;
    }
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (const char *group = strtok(argv[1], ","); group; group = strtok(NULL, ","))
        if (!refuse_group(filter, group)) {
            fprintf(stderr, "refuse: cannot refuse '%s'\n", group);
            return EXIT_TROUBLE;
        }
    if (*argv[1] && seccomp_load(filter) != 0) {
        fputs("refuse: the kernel does not take the filter\n", stderr);
        return EXIT_TROUBLE;
    }
    seccomp_release(filter);
    execvp(argv[2], argv + 2);
    perror(argv[2]);
    return EXIT_NOT_STARTED;
}
