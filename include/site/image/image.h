/* A root folder, or an image unpacked into one by the machine's own tools, and the environment that it defines. */
#pragma once

#include "base/env.h"
#include "base/error.h"

#include <stdint.h>

typedef enum {
    IMAGE_FOLDER,
    IMAGE_ROOT_TAR,
    IMAGE_ROOT_CPIO,
    IMAGE_OCI_LAYOUT,
    IMAGE_OCI_ARCHIVE,
    IMAGE_DOCKER_ARCHIVE,
    IMAGE_SQUASHFS,
    IMAGE_SIF,
} ImageKind;

typedef struct {
    const char *name; /* as the user gave it */
    const char *path; /* real */
    ImageKind kind;
    const char *compressor; /* the program that decompresses an archive, or NULL */
    uint64_t offset;        /* of the file system in a SIF */
    bool has_overlay;       /* a partition that Apptainer would lay over the root, and that is not unpacked */
    const char *folder;     /* the root, once unpacked */
    Env env;                /* of an OCI or docker image's configuration */
} Image;

/* By content, never by name. `host` is the environment that tools are run in. */
bool image_identify(Arena *arena, const char *name, Env host, Image *image, Error *error);
bool image_is_packed_root(const Image *image);
/* Unpacks below `scratch`, a real path, and stops before that disk is full. A folder is used where it is. */
bool image_unpack(Arena *arena, Image *image, const char *scratch, Env host, Error *error);
/* The image's name as Apptainer takes it, as in "oci-archive:image.tar". */
const char *image_reference(Arena *arena, const Image *image);

/* Called inside the root. What a program gets there: a container's variables, Apptainer's scripts, or else what a login
 * sets. */
bool image_environment(Arena *arena, const Image *image, bool with_modules, Env *env, Error *error);
