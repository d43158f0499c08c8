#include "run/confine/restrict.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Landlock's interface, which the headers of RHEL 8 lack. The numbers are the same on every processor. */
enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE = 445, CALL_RESTRICT_SELF = 446, ASK_VERSION = 1, RULE_BENEATH = 1 };
enum {
    RIGHT_TO_WRITE = 1 << 1,
    RIGHTS_TO_REMOVE_AND_MAKE = 0x1FF << 4,
    RIGHT_TO_MOVE = 1 << 13,     /* from version 2 */
    RIGHT_TO_TRUNCATE = 1 << 14, /* from version 3 */
};
typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t descriptor;
} LandlockRule;

static long landlock_version(void)
{
    return syscall(CALL_CREATE_RULESET, NULL, 0L, (long)ASK_VERSION);
}

/* Version 1 refuses every move between folders, which builds need. */
bool landlock_is_usable(void)
{
    return landlock_version() >= 2;
}

static bool allow(int ruleset, const char *path, uint64_t rights)
{
    const LandlockRule rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    return file_close_after(rule.descriptor, syscall(CALL_ADD_RULE, (long)ruleset, (long)RULE_BENEATH, &rule, 0L) == 0);
}

bool landlock_restrict(Arena *arena, const char *folder)
{
    const uint64_t on_files = RIGHT_TO_WRITE | (landlock_version() >= 3 ? RIGHT_TO_TRUNCATE : 0);
    const uint64_t all = on_files | RIGHTS_TO_REMOVE_AND_MAKE | RIGHT_TO_MOVE;
    const int ruleset = (int)syscall(CALL_CREATE_RULESET, &all, sizeof all, 0L);
    const StrList devices = path_glob(arena, "/", &HARMLESS_DEVICES[1]);
    VEC_EACH (device, devices)
        if (!path_is_folder(*device))
            allow(ruleset, *device, on_files);
    return file_close_after(ruleset, ruleset >= 0 && allow(ruleset, folder, all) &&
                                         syscall(CALL_RESTRICT_SELF, (long)ruleset, 0L) == 0);
}

static bool drop_capabilities(void)
{
    const uint32_t kept = 1U << CAP_CHOWN | 1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER | 1U << CAP_FSETID |
                          1U << CAP_SETUID | 1U << CAP_SETGID;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {{0}};
    if (syscall(SYS_capget, &header, sets) != 0)
        return false;
    sets[0] = (struct __user_cap_data_struct){sets[0].effective & kept, sets[0].permitted & kept};
    sets[1] = (struct __user_cap_data_struct){0};
    return syscall(SYS_capset, &header, sets) == 0;
}

bool privileges_drop(Arena *arena)
{
    StrList descriptors;
    if (!folder_read(arena, "/proc/self/fd", &descriptors, NULL))
        return false;
    VEC_EACH (name, descriptors) {
        long descriptor;
        if (str_to_long(*name, STDERR_FILENO + 1, INT32_MAX, &descriptor))
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
    }
    /* With no new privileges, exec gives back nothing that was dropped, and sudo stays the user. */
    return drop_capabilities() && prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0;
}
