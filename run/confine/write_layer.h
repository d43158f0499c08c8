/* A private view of the file system, in which changes go to a folder of our own: /a/b is kept as TOP/a/b.
 *
 * A folder is in one of three states. A real one is untouched. A partial one is real too, but what lies in its place
 * below TOP wins over the real entries. An own one is wholly below TOP. A folder becomes own when a real entry leaves
 * it, or when it is listed after gaining one. Its real files are then stood for by empty placeholders, so the kernel
 * lists, removes and renames them by itself. A file is copied only when it is about to change.
 *
 * Functions that return int give 0 or an errno, as the real call would. */
#pragma once

#include "base/str.h"

#include <jansson.h>
#include <sys/stat.h>

typedef struct WriteLayer {
    Arena *arena;
    const char *top;
    json_t *partial;      /* for the path of each partial folder: whether it has gained an entry */
    json_t *real_folders; /* the paths of untouched folders that were met, so that /usr is looked at only once */
    json_t *copies;       /* for the inode of each copy of a real file, that file's path */
    StrList placeholders; /* the real path that each stands for */
} WriteLayer;

typedef enum {
    ORIGIN_REAL,
    ORIGIN_PARTIAL,
    ORIGIN_OWN,
    ORIGIN_NAMELESS, /* a pipe or a deleted file behind /proc/self/fd */
} Origin;

typedef struct {
    const char *path;   /* as the program sees it, with links resolved */
    const char *stored; /* where it really is */
    Origin origin, parent_origin;
    mode_t type; /* S_IFREG and so on; 0 if it is absent, and may be created */
    int error;   /* the way to it is barred, as by a missing folder */
    /* The first name that the last part of the path came to, before any link there was followed. */
    const char *named;
    bool is_diverted; /* the call must get `stored`, since the program's own path leads elsewhere */
} Location;

bool write_layer_open(WriteLayer *layer, Arena *arena, const char *top);
/* `path` is absolute. /proc/self means the process `self`. */
Location write_layer_find(const WriteLayer *layer, Arena *arena, const char *path, bool follows_link, pid_t self);
/* A path below TOP, such as the kernel gives for a descriptor, as the program sees it. Any other stays. */
const char *write_layer_seen_as(const WriteLayer *layer, const char *stored);
/* An own folder keeps the device and inode of the real one, or else `rm -r` would think that it was swapped. So does a
 * copy of a real file, since git checks its hard links that way. A new folder gets only the device. */
typedef enum { IDENTITY_AS_IT_IS, IDENTITY_OF_DEVICE, IDENTITY_OF_BOTH } Identity;
Identity write_layer_identity(const WriteLayer *layer, Arena *arena, const char *stored, struct stat *real);

/* Each makes `location->stored` a path below TOP on which the kernel can do the rest. */
int write_layer_prepare_to_create(WriteLayer *layer, Arena *arena, Location *location);
int write_layer_prepare_to_remove(WriteLayer *layer, Arena *arena, Location *location);
/* The same, for all that is inside it too. */
int write_layer_prepare_to_move(WriteLayer *layer, Arena *arena, Location *location);
int write_layer_prepare_to_change(WriteLayer *layer, Arena *arena, Location *location, bool keeps_content);
/* Leaves a folder alone unless the run has added an entry to it. */
int write_layer_prepare_to_list(WriteLayer *layer, Arena *arena, Location *location);
int write_layer_hide(WriteLayer *layer, Arena *arena, const char *path);
/* Takes in what was written below `folder` in the layer at `other_top`, as far as it can. Nothing is removed. */
void write_layer_adopt(WriteLayer *layer, const char *other_top, const char *folder);
