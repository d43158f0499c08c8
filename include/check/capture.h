/* A capture: an observation, and the policy that it was judged by, as JSON that can be judged again anywhere. */
#pragma once

#include "check/examine.h"

#include <jansson.h>

/* Raise it when the saved shape changes, and go on reading every earlier one. */
enum { CAPTURE_FORMAT = 1 };

/* A new reference. Of the environment it holds only the toolchain's own variables and those that a finding rests on.
 * "findings" lists each one's id and severity. */
json_t *capture_new(const Examination *examination, const Policy *policy);
/* Trusts the observation to be one that a probe could have made. Fails with ERROR_INPUT for another shape, or a newer
 * format. */
const Examination *capture_judge(Arena *arena, json_t *capture, Error *error);
/* Whether the examination has the findings that the capture lists. */
bool capture_agrees(const json_t *capture, const Examination *examination);
