/* Asks the system's index of packages, as it lies on the disk, which package has a header. */
#pragma once

#include "repair/build/failure.h"

typedef struct {
    const char *name;    /* NULL if no index is here, or it knows none */
    const char *install; /* the command, for root */
    bool is_exact;       /* the index lists the file; otherwise only the package's name fits */
} IndexedPackage;

/* `header` is spelled as in an #include. */
IndexedPackage package_with_header(const Failure *failure, const char *header);
