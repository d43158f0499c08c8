/* An image has no record of a package that it lacks. The machine on which the site's tool does start has. */
#pragma once

#include "base/env.h"

#include <jansson.h>

/* On the host: adds to each finding `tool-lacks-library`, wherever it is in the report, what gives that library here.
 */
void image_name_packages(Arena *arena, Env host, json_t *report);
