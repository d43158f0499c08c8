/* The machine's own tools that read an image. */
#pragma once

#include "run/process.h"
#include "site/image/image.h"

/* What a failed decompressor adds to the errors of image_tool_on_stream, whose status is the reader's. */
#define STREAM_BROKE "the compressed stream is broken"

bool image_need_tool(Arena *arena, const Image *image, Env host, const char *tool, Error *error);
Command image_tool(Arena *arena, Env host, StrList argv);
/* The reader gets the image's file, decompressed, on its standard input. */
Command image_tool_on_stream(Arena *arena, const Image *image, Env host, StrList reader);
/* "oci:" and its kin, as skopeo and Apptainer take them; empty for an image without layers. */
const char *image_transport(ImageKind kind);
