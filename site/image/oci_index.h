/* The entries of an OCI layout's index, of which skopeo takes exactly one. */
#pragma once

#include "site/image/image.h"

/* Makes the folder `narrowed` a layout with the same blobs, and with only the image for this machine. One image may
 * have several tags. Several images are an ERROR_INPUT that lists them. */
bool oci_index_narrow(Arena *arena, const Image *image, const char *layout, const char *narrowed, Error *error);
