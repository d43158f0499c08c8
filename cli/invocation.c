#include "cli/subcommand.h"

#include "report/tree.h"

#include <errno.h>
#include <time.h>

StrList invocation_nodes(const Invocation *invocation)
{
    StrList names = {0};
    VEC_EACH (node, invocation->against)
        STRLIST_ADD(invocation->arena, &names, node->host);
    return names;
}

Status usage_error(Invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set(&invocation->error, ERROR_INPUT, "%s", str_vformat(invocation->arena, format, arguments));
    va_end(arguments);
    return STATUS_BAD_INPUT;
}

Status error_status(const Invocation *invocation)
{
    return invocation->error.kind == ERROR_INPUT ? STATUS_BAD_INPUT : STATUS_NO_VERDICT;
}

void report_what_is_checked(Invocation *invocation, const Stack *stack)
{
    Arena *arena = invocation->arena;
    Options asked = invocation->options;
    const Options *options = &asked;
    /* They were loaded on the host, before the image was entered. */
    asked.modules = invocation->host_modules ? invocation->given.modules : asked.modules;
    /* A later --baseline has to know of a policy that no option named. */
    asked.policy = invocation->subcommand == &subcommand_matrix ? invocation->policy.path : asked.policy;
    const StrList modules = stack ? env_list(arena, stack->env, "LOADEDMODULES") : options->modules;
    /* --jobs, --timeout and --keep change no result. */
    StrList words =
        options_as_arguments(arena, options, OPTIONS_TOOLCHAIN | OPTIONS_GPUS | OPTIONS_STRICT | OPTIONS_MATRIX);
    STRLIST_ADD(arena, &words, options->quick ? "--quick" : options->no_run ? "--no-run" : NULL);
    json_object_set_new(invocation->report, "checked",
                        json_pack("{so so so}", "time", tree_time(time(NULL)), "modules", tree_texts(modules),
                                  "options", tree_texts(words)));
}

Status conclude(Invocation *invocation, bool passed)
{
    report_set_verdict(invocation->report, passed);
    return passed ? STATUS_OK : STATUS_FAULTS;
}

Status conclude_without_verdict(Invocation *invocation, const char *reason)
{
    json_object_set_new(invocation->report, "verdict", json_null());
    json_object_set_new(invocation->report, "error",
                        tree_text(str_format(invocation->arena, "no verdict: %s", reason)));
    return STATUS_NO_VERDICT;
}

StrList invocation_words_again(const Invocation *invocation, bool with_fetch)
{
    Arena *arena = invocation->arena;
    const unsigned groups =
        invocation->subcommand->options & ~(unsigned)(OPTIONS_OUTPUT | OPTIONS_DRY_RUN | OPTIONS_FETCH);
    StrList words =
        STRLIST(arena, program_invocation_name, invocation->subcommand->name, with_fetch ? "--fetch" : NULL);
    strlist_extend(arena, &words, options_as_arguments(arena, &invocation->given, groups));
    STRLIST_ADD(arena, &words, invocation->options.operands.count ? "--" : NULL);
    return words;
}
