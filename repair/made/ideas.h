/* Which files a build has made wrongly, and the changes that might make them right. rebuild.c tries those. */
#pragma once

#include "diagnose/inspection.h"
#include "repair/build/failure.h"
#include "repair/made/files.h"

typedef struct {
    Changes changes;
    const char *summary;
    bool needs_gpu; /* which a trial cannot reach */
} Idea;

typedef struct {
    const MadeFiles *made;
    Arena *arena;
    const Facts *facts;
    Finding *finding; /* the one to cure */
    Failure *options; /* the run, as build_options.h wants it */
    VEC(const InspectedFile *) faulty;
    ArchList built, wanted; /* what the faulty files hold, and what they lack */
    StrList stale;          /* the faulty files in the trees, and the objects that went into them */
    bool has_older;         /* some of these are from before the run */
    bool is_torchs;
    VEC(Idea) ideas;
} Rebuild;

/* The ideas are in the order in which to try them. It adds to the finding's evidence where the fault was set. */
Rebuild rebuild_ideas(const MadeFiles *made, Finding *finding, const Run *run);
/* The CUDA source with an object's name, or NULL. The object may yet be a vendor's, which no build makes again. */
const char *object_likely_source(const MadeFiles *made, const char *object);
