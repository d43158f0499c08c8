/* Builds a Recording, in the tracer's process. */
#pragma once

#include "run/recording.h"

#include <jansson.h>
#include <sys/types.h>

typedef struct {
    const char *text;
    const Program *last_user; /* and the place of this file in its list */
    size_t place;
} KnownText;

typedef struct {
    Arena *arena;
    Recording recording;
    json_t *places; /* in `texts`, by text */
    VEC(KnownText) texts;
    size_t noted;
} Recorder;

/* A program with copies of these texts, which is not in the recording yet. */
Program *recorder_new_program(Recorder *recorder, const Program *parent, const char *path, const char *folder,
                              StrList argv);
void recorder_start_program(Recorder *recorder, Program *program);
/* Makes and starts the program of a process that has just done an exec. `spelled` is the path as it gave that to exec.
 */
Program *recorder_add_program(Recorder *recorder, pid_t process, const Program *parent, const char *path,
                              const char *spelled, const char *folder);
/* `environment` is as /proc gives it. */
void recorder_end_program(Recorder *recorder, Program *program, int status, const Buf *environment);
/* `program` may be NULL. */
void recorder_add_use(Recorder *recorder, Program *program, const char *path, unsigned uses);
/* A file of /proc/PROCESS; empty if it cannot be read. */
Buf process_file(Arena *arena, pid_t process, const char *name);
