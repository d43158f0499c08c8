/* One system call on its way through the tracer, and what is to become of it. */
#pragma once

#include "run/confine/calls.h"
#include "run/confine/recorder.h"
#include "run/confine/stopped_call.h"
#include "run/confine/write_layer.h"
#include "run/interception.h"

/* To be written over the status that a call gives. See write_layer_identity. */
typedef struct {
    uint64_t address; /* 0: none */
    bool is_statx, has_inode;
    dev_t device;
    ino_t inode;
} StatusPatch;

typedef struct {
    Arena *arena; /* lasts for this call */
    WriteLayer *layer;
    Recorder *recorder;
    Program *program; /* NULL before the command's own exec */
    const Interceptor *interceptor;
    const CallRule *rule;
    StoppedCall call; /* change `call.changed` to divert it */

    bool is_answered; /* the kernel never sees it, and the program gets `answer` */
    long answer;
    StatusPatch patch;
    const char *executes, *executes_as; /* the program's path, and how exec was told it */
    Program *intercepted; /* that program, if the interceptor alters it or leaves it out; not yet recorded */
    bool exits;           /* the process ends with status 0 in place of this call */
} Request;

/* Refuses the call, unless `error` is 0. Returns whether it goes on. */
bool request_check(Request *request, int error);
void request_answer(Request *request, long answer);
/* Makes this text the call's argument in that place. */
void request_lend_text(Request *request, size_t place, const char *text);
/* What the kernel says that a descriptor is, or with AT_FDCWD the current folder. NULL for one that is not open. */
const char *request_descriptor_path(const Request *request, int descriptor);
/* The thread's current folder, as it sees that. */
const char *request_folder(const Request *request);
/* `path` as it reads from that descriptor. */
Location request_find(const Request *request, int folder, const char *path, bool follows_link);
