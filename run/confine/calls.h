/* The system calls that a confined program may make. Any other fails with ENOSYS, as on an older kernel, so a call that
 * Linux gains later cannot do harm. */
#pragma once

#include <stdbool.h>

/* Those for files come first, and of them those that only read. Those for sockets come last. */
typedef enum {
    CALL_LOOK, /* at a path, without changing it */
    CALL_STAT,
    CALL_STATX,
    CALL_OPEN,
    CALL_EXECUTE,
    CALL_CREATE,
    CALL_REMOVE,
    CALL_RENAME,
    CALL_LINK,
    CALL_CHANGE, /* the mode, owner, times or attributes */
    CALL_TRUNCATE,
    CALL_GETCWD,
    CALL_IOCTL,
    CALL_ON_PROCESS,
    CALL_MAKE_SEGMENT,
    CALL_USE_SEGMENT,
    CALL_SOCKET,
    CALL_BIND,
    CALL_LISTEN,
    CALL_CONNECT, /* or send to an address */
    CALL_SENDMSG,
} CallKind;

/* How the subject of a call is given. */
typedef enum {
    BY_PATH,
    BY_FOLDER_AND_PATH, /* as in openat: a descriptor, and the path in the next argument */
    BY_DESCRIPTOR,
} CallForm;

enum { NO_ARGUMENT = -1 };

typedef struct {
    const char *names;
    CallKind kind;
    CallForm form;
    int subject; /* the place of the argument that gives the file, the process or the address */
    int flags;   /* the place of AT_ or O_ flags */
    int other;   /* the place of a second path, of the buffer for a status, or of argv */
    bool stops_at_link;
} CallRule;

/* From now on the calling thread and all that it starts are filtered. Its tracer must be there already. */
bool calls_filter(void);
/* For a call that the filter has handed to the tracer. NULL if it is none of those. */
const CallRule *call_rule(long number);
