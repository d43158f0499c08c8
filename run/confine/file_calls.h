/* Records the calls that name a file, and diverts them to the write layer. */
#pragma once

#include "run/confine/request.h"

void file_call_decide(Request *request);
void getcwd_decide(Request *request);
void ioctl_decide(Request *request);
/* After the call has succeeded. */
void status_patch_apply(pid_t thread, const StatusPatch *patch);
