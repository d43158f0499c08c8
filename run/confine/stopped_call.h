/* A system call at which a traced thread has stopped: its arguments, its memory, and how to change or refuse it. This
 * is the only file that knows a processor's registers. */
#pragma once

#include "base/str.h"

#include <stdint.h>
#include <sys/types.h>

enum { CALL_ARGUMENTS = 6 };

typedef struct {
    pid_t thread;
    long number;
    uint64_t arguments[CALL_ARGUMENTS]; /* as the program gave them */
    uint64_t changed[CALL_ARGUMENTS];   /* as the kernel is to get them */
    uint64_t spare;                     /* the stack is unused below this address */
} StoppedCall;

/* All fail if the thread has been killed meanwhile. */
bool call_read(pid_t thread, StoppedCall *call);
/* Hands `changed` to the kernel. Programs count on their registers, so call_restore must follow when the call ends. */
bool call_apply(const StoppedCall *call);
/* Returns whether the call gave 0. */
bool call_restore(const StoppedCall *call);
/* The call is not made, and gives this: a count, or an errno with a minus sign. */
bool call_answer(const StoppedCall *call, long result);
/* The call is not made, and the process ends with status 0. */
bool call_exit(const StoppedCall *call);

bool memory_read(pid_t thread, uint64_t address, void *bytes, size_t size);
bool memory_write(pid_t thread, uint64_t address, const void *bytes, size_t size);
/* NULL for a bad address, or a text longer than a path. */
const char *memory_read_path(Arena *arena, pid_t thread, uint64_t address);
/* Copies bytes to the unused part of the thread's stack, and returns their address, or 0. */
uint64_t call_lend(StoppedCall *call, const void *bytes, size_t size);

/* ptrace, whose last two arguments the C library takes as pointers. */
long trace_request(int request, pid_t thread, uint64_t address, uint64_t data);
