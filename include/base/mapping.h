/* A mapped file that another program cuts short raises SIGBUS in its reader. Between these two calls, what has gone
 * reads as zeros instead. */
#pragma once

#include <stdbool.h>

void mapping_guard(void);
/* False if the file was cut short meanwhile, so that some bytes read as zeros. */
bool mapping_release(void);
