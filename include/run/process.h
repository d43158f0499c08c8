/* Runs one program to its end, under a deadline, in a session of its own, with nothing on its standard input.
 * Whatever it started is killed with it. To run several at once, see run/scheduler.h. */
#pragma once

#include "base/env.h"

enum {
    PROCESS_OUTPUT_KEPT = 256 << 10, /* bytes kept of each stream, head and tail, unless the command says otherwise */
    PROCESS_OUTPUT_FLOOD = 64 << 20, /* a canary that prints more is killed; a confined build is not */
};

typedef struct {
    StrList argv; /* argv[0] is looked up on the PATH of `env` */
    Env env;
    const char *folder; /* NULL: the current one */
    const char *input;  /* a file for standard input; NULL: /dev/null */
    double timeout;     /* seconds; the time in which cucanary is stopped, as by Ctrl-Z, does not count */
    size_t output_kept; /* 0: PROCESS_OUTPUT_KEPT */
    bool split_streams; /* standard error goes to Run.errors instead of Run.output, and NUL bytes are kept */
    /* How a program that must stop is asked to, and how long it has before it is killed. 0: SIGTERM, and a moment. */
    int stop_signal;
    double stop_seconds;
    bool runs_once; /* such as srun or a trial: if it fails, it is not run again to rule out a lack of resources */
    const char *echo_prefix; /* starts the lines in which it echoes its steps, as "+ " for sh -x; may be NULL */
    const struct Confinement *confinement; /* see run/confinement.h; may be NULL */
    long input_offset;
} Command;

typedef enum {
    RUN_EXITED,      /* code: the exit status */
    RUN_KILLED,      /* code: the signal */
    RUN_NOT_STARTED, /* code: errno */
    RUN_TIMED_OUT,
    RUN_FLOODED,
    RUN_INTERRUPTED,
} RunEnd;

typedef struct {
    StrList argv;
    RunEnd end;
    int code;
    const char *output, *errors; /* never NULL */
    size_t output_size;
    double started, seconds;
    double timeout;          /* as in the command */
    const char *echo_prefix; /* as in the command */
    char hung_in[16];        /* the program that was asleep at the timeout, such as "ssh"; or empty */
} Run;

/* Blocks, so a task calls scheduler_run instead. Never NULL. */
const Run *process_run(Arena *arena, const Command *command);
/* The same, with a call to `tick` about once a second. */
const Run *process_run_ticking(Arena *arena, const Command *command, void (*tick)(void *context), void *context);
/* Replaces this program. Returns only on failure, with errno set. */
void process_become(Arena *arena, StrList argv, Env env);
bool run_passed(const Run *run);
/* "exit status 1", "timed out after 60 s", ... */
const char *run_ending(Arena *arena, const Run *run);
/* Whether a line of a tool's output has a word such as "error" or "cannot". */
bool line_reports_error(const char *line);
/* The first line that reports an error, else the first line, else how it ended. Echoed steps are passed over. */
const char *run_first_error(Arena *arena, const Run *run);

/* Between these two calls, descendants that detach themselves are adopted; the second kills them. */
void process_adopt_strays(void);
void process_kill_strays(void);

/* Monotonic seconds. */
double clock_now(void);
