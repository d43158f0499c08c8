#include "cli/handover.h"

#include "cli/output.h"
#include "run/process.h"

#include <errno.h>
#include <string.h>

Status hand_over(Invocation *invocation, Status status)
{
    if (status != STATUS_OK)
        return STATUS_NOT_STARTED;
    if (!invocation->become.count)
        return STATUS_OK;
    process_become(invocation->arena, invocation->become, invocation->become_env);
    const int cause = errno;
    output_remark("cucanary: ",
                  str_format(invocation->arena, "cannot run '%s': %s", invocation->become.items[0], strerror(cause)));
    return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
}

Status report_and_hand_over(Invocation *invocation, Status status)
{
    if (invocation->options.dry_run)
        return output_report(invocation, status);
    /* An error takes the place of the report, but not of the status of a program that has run. */
    const json_t *ran = json_object_get(invocation->report, "status");
    json_int_t program_status = ran ? json_integer_value(ran) : -1;
    /* It passed, but what it made cannot run. */
    if (!program_status && status == STATUS_FAULTS)
        program_status = STATUS_FAULTS;
    status = output_report(invocation, status);
    return program_status >= 0 ? (Status)program_status : hand_over(invocation, status);
}
