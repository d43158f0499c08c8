/* What a search for fixes has proven, and where it was written. repair/ fills these in. */
#pragma once

#include "fixups/outputs/folder.h"

typedef enum {
    REPAIR_IMPOSSIBLE, /* there is no working nvcc to build on */
    REPAIR_REFUSED,    /* `refusal` says why */
    REPAIR_PROVEN,
} RepairEnd;

typedef struct {
    RepairEnd end;
    FixSet set; /* may be written only when proven. The fixes that were kept have no finding */
    Fixes dropped;
    Judgement refusal;
    const Examination *unfixed;      /* a quick one of the shell */
    const Examination *result;       /* the full proof; otherwise, the shell as it is */
    const Examination *for_everyone; /* the proof in the clean environment, or NULL */
    const char *staged_at;           /* the scratch folder that the proof or the refusal examined */
} Repair;

typedef struct {
    Repair repair;
    const Examination *examination; /* for the report */
    const char *nvcc;               /* the one to name in advice */
    const char *gap;                /* why there is no verdict, or NULL */
    Outcome outcome;
    const char *folder; /* the fix folder; NULL when none was written */
    bool bypasses_wrapper;
    const char *profile, *backup;
} Delivery;
