#include "formats/releases.h"

#include "formats/rows.h"

#define RELEASES "formats/tables/releases.tsv"
enum { CUDA, PTX, DRIVER, GCC, CLANG };

static Version cell(const Rows *rows, int column)
{
    return version_parse(rows->cells[column]);
}

ReleaseRange release_range_of(Arch arch)
{
    enum { NUMBER, FIRST, LAST, FIRST_WITH_A, FIRST_WITH_F };
    const int first = arch.suffix == 'a' ? FIRST_WITH_A : arch.suffix == 'f' ? FIRST_WITH_F : FIRST;
    for (Rows rows = rows_open("formats/tables/architectures.tsv"); rows_next(&rows);)
        if (cell(&rows, NUMBER).major == arch.number && rows.cells[first])
            return (ReleaseRange){cell(&rows, first), cell(&rows, LAST)};
    return (ReleaseRange){0};
}

Version release_before(Version release)
{
    Version found = {0};
    /* A row without a gcc is a release that shipped only as a driver. */
    for (Rows rows = rows_open(RELEASES); version_is_known(release) && rows_next(&rows);)
        if (rows.cells[GCC] && version_compare(cell(&rows, CUDA), release) < 0)
            found = cell(&rows, CUDA);
    return found;
}

Version release_of_ptx(Version ptx, Version preferred)
{
    Version found = {0};
    for (Rows rows = rows_open(RELEASES); version_is_known(ptx) && rows_next(&rows);)
        if (version_compare(cell(&rows, PTX), ptx) == 0 &&
            (!version_is_known(found) || !version_release_differs(cell(&rows, CUDA), preferred)))
            found = cell(&rows, CUDA);
    return found;
}

DriverRelease release_of_driver(Version driver)
{
    Version found = {0};
    int newest_listed = 0;
    for (Rows rows = rows_open(RELEASES); version_is_known(driver) && rows_next(&rows);) {
        if (!rows.cells[DRIVER])
            continue;
        newest_listed = cell(&rows, DRIVER).major;
        found = newest_listed <= driver.major ? cell(&rows, CUDA) : found;
    }
    return driver.major > newest_listed ? (DriverRelease){.at_least = found} : (DriverRelease){.exact = found};
}

Version release_driver(Version release)
{
    for (Rows rows = rows_open(RELEASES); version_is_known(release) && rows_next(&rows);)
        if (!version_release_differs(cell(&rows, CUDA), release))
            return cell(&rows, DRIVER);
    return (Version){0};
}

Version release_accepting(bool clang, int major)
{
    for (Rows rows = rows_open(RELEASES); rows_next(&rows);)
        if (cell(&rows, clang ? CLANG : GCC).major >= major)
            return cell(&rows, CUDA);
    return (Version){0};
}
