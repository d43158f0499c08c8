#include "formats/cuda_packages.h"

#include "formats/cuda_libraries.h"
#include "formats/rows.h"

StrList cuda_packages_of(Arena *arena, Packaging packaging, const char *part, Version release)
{
    enum { PART, BEFORE, FIRST_PACKAGING };
    const char *row = str_replace(arena, part, "_static", ""), *names = NULL;
    for (Rows rows = rows_open("formats/tables/packages.tsv"); rows_next(&rows);) {
        const char *cell = rows.cells[FIRST_PACKAGING + packaging];
        if (str_equal(rows.cells[PART], row) && !str_equal(cell, "=") &&
            (!rows.cells[BEFORE] || version_compare(release, version_parse(rows.cells[BEFORE])) < 0))
            names = str_copy(arena, cell);
    }
    if (!names)
        return (StrList){0};
    names = str_replace(arena, names, "X", str_format(arena, "%d", release.major));
    names = str_replace(arena, names, "Y", str_format(arena, "%d", release.minor));
    if (packaging == PACKAGING_CONDA && str_ends(part, "_static") &&
        str_fits(row, "cublas cufft curand cusolver cusparse nvrtc npp nvjitlink"))
        names = str_format(arena, "%s %s", names, str_replace(arena, names, "-dev", "-static"));
    /* From CUDA 13 the toolkit's own wheels have no suffix. */
    const CudaLibrary *library = cuda_library_named(row);
    if (packaging == PACKAGING_PIP && library && (release.major < FIRST_WHEEL_MAJOR || library->comes_apart))
        names = str_format(arena, "%s-cu%d", names, release.major);
    return str_split(arena, names, " ");
}
