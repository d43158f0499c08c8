/* Names the package that an image lacks. The image has no record of it, so the host's package database is asked. */
#pragma once

#include "base/env.h"

#include <jansson.h>

/* On the host: adds to each finding `tool-lacks-library`, wherever it is in the report, what gives that library here.
 */
void image_name_packages(Arena *arena, Env host, json_t *report);
