#include "cli/delivery.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/fetch.h"
#include "diagnose/advice.h"
#include "fixups/outputs/block.h"
#include "report/fixes.h"
#include "report/tree.h"

/* With every path absolute, since --refresh may run in another folder. */
static StrList options_to_record(const Session *session)
{
    Arena *arena = session->invocation->arena;
    const Stack *stack = &session->trial->stack;
    Options options = session->invocation->given;
    options.nvcc = (StrList){0};
    options.ccbin = STRLIST(arena, options.ccbin.count ? stack->ccbin : NULL);
    options.mpi = STRLIST(arena, !options.mpi.count ? NULL : stack->mpi ? stack->mpi : "none");
    options.mpiexec = options.mpiexec ? stack->mpiexec : NULL;
    options.python = options.python ? stack->python : NULL;
    options.policy = path_absolute(arena, options.policy);
    options.source = NULL;
    options.against = strlist_copy(arena, options.against);
    VEC_EACH (report, options.against)
        *report = path_absolute(arena, *report);
    return options_as_arguments(arena, &options, OPTIONS_RECORDED);
}

DeliveryJob session_delivery_job(const Session *session)
{
    const Options *options = &session->invocation->options;
    return (DeliveryJob){session->trial, options_to_record(session), options->dry_run, options->strict};
}

Status session_report_delivery(Session *session, const Delivery *delivery)
{
    Invocation *invocation = session->invocation;
    session_advise_fetch(session, delivery->examination);
    session_report_as(session, delivery->examination, delivery->nvcc);
    report_add_delivery(invocation->arena, invocation->report, delivery, invocation->options.dry_run);
    if (!delivery->profile)
        json_object_set_new(invocation->report, "folder", tree_text(delivery->folder));
    return delivery->gap ? conclude_without_verdict(invocation, delivery->gap)
                         : session_conclude(session, delivery->examination);
}

Status session_report_profile(Session *session, const Delivery *delivery, Status status)
{
    Invocation *invocation = session->invocation;
    const char *profile = delivery->profile;
    json_object_set_new(invocation->report, "profile", tree_text(profile));
    json_object_set_new(invocation->report, "backup", tree_text(delivery->backup));
    if (!delivery->outcome.changed || block_is_writable(invocation->arena, profile))
        return status;
    const char *nvcc = text_shell_word(invocation->arena, delivery->nvcc);
    if (invocation->options.apply)
        error_set(&invocation->error, ERROR_SYSTEM,
                  "cannot write '%s'; nothing was changed\nwithout root, make a fix folder: cucanary fix --nvcc %s\n"
                  "or as its owner, on a writable file system: %s",
                  profile, nvcc,
                  advice_apply_as_root(invocation->arena, trial_run(session->trial, DEPTH_FACTS)->observation,
                                       delivery->nvcc, session_options_to_repeat(session)));
    else
        error_set(&invocation->error, ERROR_SYSTEM,
                  "cannot write '%s'; nothing was changed\nas its owner: sudo cucanary undo --nvcc %s", profile, nvcc);
    return STATUS_NO_VERDICT;
}
