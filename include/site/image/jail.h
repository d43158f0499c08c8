/* Runs a function in a process whose root is another folder, read-only, and whose only network is a loopback of its
 * own. It needs no root. Nothing is written to the folder, not even a mount point, and whatever the function starts
 * ends with it. This guards against accidents, not against a hostile root: the kernel is shared. The caller holds
 * exactly one interrupt guard (base/interrupt.h), which the process inside does not inherit. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <sys/types.h>

typedef struct {
    const char *source; /* a real path on the host */
    const char *target; /* an absolute path inside, which need not exist */
    bool writable;
} JailBind;

typedef struct {
    const char *root;  /* a real path */
    const char *stage; /* an empty folder, which stays empty on the host */
    VEC(JailBind) binds;
} Jail;

typedef struct {
    pid_t keeper;
    int channel; /* a socket to the function */
} JailProcess;

/* Returns the process's exit status. */
typedef int JailFunction(void *context, int channel);

/* Whether this user may make the namespaces here. The error names the likely switch. */
bool jail_is_allowed(Arena *arena, Error *error);

bool jail_start(Arena *arena, const Jail *jail, JailFunction *function, void *context, JailProcess *process,
                Error *error);
/* What the function sends until it shuts its side down. Cut short by a signal. */
Buf jail_receive(Arena *arena, const JailProcess *process);
/* Waits until nothing is left inside, stopping it all after a signal. The status is as a shell gives it. */
int jail_wait(JailProcess *process);
/* Ends all that is inside, and waits for that. */
void jail_stop(JailProcess *process);
