/* What a log's last lines say of how its command ended. Only they can show success. */
#pragma once

#include "diagnose/log/errors.h"
#include "diagnose/log/window.h"

/* For a window that has reached the end of the log. Fills in the errors' `ending` and `last_words`. */
void ending_judge(const Signatures *signatures, Window *window, LogErrors *errors);
/* A script may give its reason in plain words, and exit. Unless the log has shown an error, counts such a line just
 * before the one being judged, or before the end. */
void ending_find_reason(const Signatures *signatures, const Window *window, LogErrors *errors);
