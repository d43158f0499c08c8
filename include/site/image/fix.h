/* A fix folder for an image. A fix folder names its own path, so it is written and proven at IMAGE_FIX_PATH, where the
 * image will have it. During the run a scratch folder is mounted there, and afterwards it is copied to the host. */
#pragma once

#include "base/env.h"
#include "site/image/jail.h"

#include <jansson.h>

#define IMAGE_FIX_PATH "/opt/cucanary/fix"

bool image_fix_is_for_an_image(Arena *arena, const char *folder);
/* NULL without a home. */
const char *image_fix_default_folder(Arena *arena, Env host, const char *image);
/* On the host, before: binds the scratch folder in, with a copy of what `folder` holds so far. */
bool image_fix_stage(Arena *arena, const char *folder, const char *scratch, Env host, Jail *jail, Error *error);
/* In the root, after the fix: adds "install" to its report, with the variables that the folder sets. */
bool image_fix_note_variables(Arena *arena, Env env, json_t *report, Error *error);
/* On the host, after: copies the folder, and completes "install". */
bool image_fix_deliver(Arena *arena, const char *folder, const char *scratch, json_t *report, Error *error);
