/* What a command is. The file cli/commands/NAME.c defines `const Subcommand subcommand_NAME`, and the build lists it.
 * A command fills in a report tree and returns its exit status; main writes the tree in the format asked for. */
#pragma once

#include "base/env.h"
#include "check/policy.h"
#include "cli/options.h"
#include "probe/module_stacks.h"
#include "report/page.h"

typedef enum {
    STATUS_OK,
    STATUS_FAULTS,
    STATUS_BAD_INPUT = ERROR_INPUT,
    STATUS_NO_VERDICT = ERROR_SYSTEM,
    /* For a command that wraps a program. */
    STATUS_NOT_STARTED = 125,
    STATUS_NOT_EXECUTABLE = 126,
    STATUS_NOT_FOUND = 127,
} Status;

/* The heading under which --help lists a command. */
typedef enum { TOPIC_RESCUE, TOPIC_CHECK, TOPIC_SITE, TOPIC_COUNT } Topic;

typedef struct Subcommand Subcommand;

typedef struct {
    Arena *arena;
    const Subcommand *subcommand;
    Options options; /* with the policy's filled in */
    Options given;   /* as on the command line */
    Policy policy;
    RunNodes against; /* the machines of --against */
    Env env;
    bool in_root;               /* this process has entered --root */
    ModuleStacks *host_modules; /* loaded before entering --root, or NULL */
    json_t *baseline;           /* the report of --baseline, read before entering --root too */
    const Stack *host_stack;    /* the stack of --module, loaded before entering --root too */
    bool overlay_left_out;
    json_t *report;
    const char *product; /* for standard output, of a command that `prints_product` */
    Error error;         /* when set, it is printed in place of the report and its kind is the exit status */
    /* A command that sets these is replaced by that program once its report is written to standard error. */
    StrList become;
    Env become_env;
} Invocation;

struct Subcommand {
    const char *name;
    const char *summary;
    Topic topic;
    const char *operands; /* for the usage line; NULL: it takes none */
    const char *example;
    unsigned options;       /* OptionGroup bits */
    bool wraps_program;     /* its operands are a program, which gets standard output and the usual exit statuses */
    bool passes_root_on;    /* --root is not for this process to enter */
    bool prints_product;    /* standard output is for `product` alone; the report goes to standard error */
    bool tries_every_stack; /* without --nvcc, it tries each nvcc and not the first; likewise the rest */
    bool (*is_for_eval)(const Options *options); /* whether a shell runs its standard output; may be NULL */
    bool (*before_root)(Invocation *invocation); /* runs on the host, with --root; may be NULL */
    Status (*run)(Invocation *invocation);
    void (*render)(Page *page, const json_t *report);
};

#define LISTED(name) extern const Subcommand subcommand_##name;
#include "command_list.h"
#undef LISTED

/* Ends with NULL. */
extern const Subcommand *const subcommands[];

/* The names of the machines of --against. */
StrList invocation_nodes(const Invocation *invocation);
/* Sets the invocation's error and returns STATUS_BAD_INPUT. */
Status usage_error(Invocation *invocation, const char *format, ...) PRINTF_LIKE(2);
/* The status for an error that a callee has set. */
Status error_status(const Invocation *invocation);
/* Adds "checked": the time, the stack's modules and the options. `stack` may be NULL. */
void report_what_is_checked(Invocation *invocation, const Stack *stack);
/* Sets the report's verdict and returns the status that goes with it. */
Status conclude(Invocation *invocation, bool passed);
/* Leaves the report whole, with a null verdict and this as its "error". */
Status conclude_without_verdict(Invocation *invocation, const char *reason);
/* For a line to type: this command with its options up to the operands, less --dry-run and those of the output. */
StrList invocation_words_again(const Invocation *invocation, bool with_fetch);
