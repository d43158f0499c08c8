#include "base/file.h"
#include "base/scratch.h"
#include "cli/capture.h"
#include "cli/handover.h"
#include "cli/help.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/root.h"
#include "cli/settings.h"
#include "report/tree.h"
#include "run/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/utsname.h>
#include <unistd.h>

/* The number of a closed standard stream would go to the next file opened. /dev/null is opened read-only, so that a
 * write to the stream still fails. */
static void reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(STATUS_NO_VERDICT);
}

static const Subcommand *subcommand_named(const char *name)
{
    for (const Subcommand *const *subcommand = subcommands; *subcommand; subcommand++)
        if (str_equal((*subcommand)->name, name))
            return *subcommand;
    return NULL;
}

/* Options may come before the command, so the command is the first operand. Takes it out of `arguments`. */
static const char *take_command_name(Arena *arena, StrList *arguments)
{
    Options leading = {0};
    options_parse(arena, *arguments, ~0U, true, &leading, NULL);
    if (!leading.operands.count)
        return NULL;
    StrList rest = {0};
    for (size_t i = 0; i < arguments->count; i++)
        if (i != arguments->count - leading.operands.count)
            strlist_push(arena, &rest, arguments->items[i]);
    *arguments = rest;
    return leading.operands.items[0];
}

static Status refuse_command(Invocation *invocation, const char *name)
{
    StrList names = {0};
    for (const Subcommand *const *subcommand = subcommands; *subcommand; subcommand++)
        strlist_push(invocation->arena, &names, (*subcommand)->name);
    return usage_error(invocation, "unknown command '%s'; did you mean '%s'?", name, str_nearest(name, names));
}

/* Several Slurm nodes can share a host name, and the site knows them by Slurm's. */
static const char *host_name(const Invocation *invocation)
{
    struct utsname system;
    const char *node = env_get(invocation->env, "SLURMD_NODENAME");
    return !str_is_empty(node) ? node : uname(&system) == 0 ? str_copy(invocation->arena, system.nodename) : NULL;
}

static Status run(Invocation *invocation)
{
    const Subcommand *subcommand = invocation->subcommand;
    if (!subcommand->operands && invocation->options.operands.count)
        return usage_error(invocation, "'%s' takes no argument, but was given '%s'", subcommand->name,
                           invocation->options.operands.items[0]);
    const bool resolved = settings_resolve(invocation);
    if (!inputs_are_spared(invocation) || !resolved || !output_check_options(invocation))
        return error_status(invocation);
    invocation->report = report_new(subcommand->name, host_name(invocation));
    if (invocation->options.replay)
        return capture_replay(invocation);
    const bool enters_root = invocation->options.root && !subcommand->passes_root_on;
    return capture_write(invocation, enters_root ? root_run(invocation) : subcommand->run(invocation));
}

/* Prints "false" after a failure: eval "$(cucanary env)" of nothing would succeed, and the script would go on. */
static Status report(Invocation *invocation, Status status)
{
    static const char failure[] = "false\n";
    const Subcommand *subcommand = invocation->subcommand;
    status = output_report(invocation, status);
    if (status != STATUS_OK && subcommand->is_for_eval && subcommand->is_for_eval(&invocation->options))
        file_write_all(STDOUT_FILENO, failure, sizeof failure - 1);
    return status;
}

static Status dispatch(Invocation *invocation, StrList arguments)
{
    Arena *arena = invocation->arena;
    const char *name = take_command_name(arena, &arguments);
    const bool asks_help = str_equal(name, "help");
    name = asks_help ? take_command_name(arena, &arguments) : name;
    const Subcommand *subcommand = invocation->subcommand = subcommand_named(name ? name : "check");
    bool parsed = options_parse(arena, arguments, subcommand ? subcommand->options : ~0U,
                                subcommand && subcommand->wraps_program, &invocation->options, &invocation->error);
    parsed = inputs_are_spared(invocation) && parsed;
    if (!subcommand)
        return output_report(invocation, refuse_command(invocation, name ? name : "check"));
    if (parsed && invocation->options.version)
        return output_text(invocation, "cucanary " CUCANARY_VERSION "\n");
    invocation->options.help |= asks_help;
    if (parsed && invocation->options.help)
        return output_text(invocation, help_text(arena, name ? subcommand : NULL, output_width(invocation)));
    const Status status = parsed ? run(invocation) : STATUS_BAD_INPUT;
    return subcommand->wraps_program ? report_and_hand_over(invocation, status) : report(invocation, status);
}

/* Twice, since a tool may be writing there, and finding the tools takes memory that may not be left. */
static void leave_nothing_behind(void)
{
    scratch_remove_all();
    process_kill_strays();
    scratch_remove_all();
}

int main(int argc, char **argv)
{
    reserve_standard_streams();
    /* A closed pipe or a size limit must fail the write, so that it is reported and cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    folder_lock_on_wait(output_lock_wait);
    out_of_memory_cleans_up_with(leave_nothing_behind);
    Arena *arena = arena_new();
    Invocation invocation = {.arena = arena, .env = env_from(arena, environ)};
    output_start(&invocation);
    const Status status = dispatch(&invocation, strlist_from(arena, (const char *const *)argv + (argc > 0)));
    json_decref(invocation.report);
    arena_free(arena);
    return (int)status;
}
