/* What the commands that write fixes share: fix, undo, exec and module. */
#pragma once

#include "cli/session.h"
#include "repair/deliver.h"

DeliveryJob session_delivery_job(const Session *session);
/* Reports what was done and what remains, and sets the verdict. */
Status session_report_delivery(Session *session, const Delivery *delivery);
/* Adds "profile" and "backup". A change that there was no permission to write replaces `status` by an error. */
Status session_report_profile(Session *session, const Delivery *delivery, Status status);
