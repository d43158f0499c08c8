/* Searching for what a fix folder should hold, and writing it. */
#pragma once

#include "repair/deliver/common.h"

/* One search, and the folders that its result takes the place of. */
typedef struct {
    RepairJob repair;
    FixFolder target, active;
    Stack bare;
    bool changes_toolkit; /* the target holds another toolkit */
} FolderJob;

typedef enum { PURPOSE_FIX, PURPOSE_REFRESH, PURPOSE_COMMAND, PURPOSE_COMMAND_WITHOUT_CURES, PURPOSE_BUILD } Purpose;

/* A NULL target is a folder that holds nothing yet. */
bool folder_job_prepare(const DeliveryJob *job, Trial *shell, const char *target, FolderJob *folder, Error *error);
/* Sets the search's goal. Fails if a command's folder would replace the folder of another toolkit. */
bool folder_job_set_purpose(const DeliveryJob *job, Purpose purpose, FolderJob *folder, Error *error);
/* True for a proven set that leaves no error. With errors left, the set must add a cure that the folder lacks, and drop
 * nothing. */
bool folder_job_is_worth_writing(const FolderJob *folder, const Delivery *delivery);
bool folder_job_write(const DeliveryJob *job, const FolderJob *folder, const char *path, Delivery *delivery,
                      bool *overtaken, Error *error);
bool deliver_to_path(const DeliveryJob *job, Trial *shell, const char *path, Purpose purpose, Delivery *delivery,
                     Error *error);

/* Reuses an existing folder, if it is just what would be written now and passes a fresh examination. */
bool folder_job_reuse(const DeliveryJob *job, const FolderJob *folder, const char *path, Delivery *delivery);
/* `given`, and then the manifest's --arch, --against and --require where `given` has none. So --refresh goes on
 * requiring what an earlier run did. */
StrList with_earlier_requirements(Arena *arena, StrList given, const json_t *manifest);
