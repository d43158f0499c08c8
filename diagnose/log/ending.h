/* What a log's last lines say of how its command ended. Only they can show success. */
#pragma once

#include "diagnose/log/errors.h"
#include "diagnose/log/window.h"

/* For a window that has reached the end of the log. Fills in the errors' `ending` and `last_words`. */
void ending_judge(const Signatures *signatures, Window *window, LogErrors *errors);
/* A script may give its reason in plain words, such as "no GPU found", and exit. If the log has shown no error yet,
 * this looks for such a line among the last few that were judged, and counts it as one. */
void ending_find_reason(const Signatures *signatures, const Window *window, LogErrors *errors);
