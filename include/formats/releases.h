/* What is known of NVIDIA's releases. For advice and for naming files' versions: a toolkit that is here is asked
 * instead, and an unknown release is normal. */
#pragma once

#include "base/version.h"
#include "formats/arch.h"

/* The releases that build for an architecture. `first` is unknown when none is known to; `last` when all since do. */
typedef struct {
    Version first, last;
} ReleaseRange;

ReleaseRange release_range_of(Arch arch);
/* The last release before this one; unknown for the oldest. */
Version release_before(Version release);
/* The release that writes this PTX version. Where two do, `preferred` wins if it is one of them. */
Version release_of_ptx(Version ptx, Version preferred);

/* The newest release whose PTX a driver understands. At most one of the two is known. */
typedef struct {
    Version exact;
    Version at_least; /* for a driver that is newer than the table */
} DriverRelease;

/* Not for Jetson, whose drivers are numbered otherwise. */
DriverRelease release_of_driver(Version driver);
/* The driver that came with a release. */
Version release_driver(Version release);
/* The first release that accepts this major version of gcc, or of clang. */
Version release_accepting(bool clang, int major);
