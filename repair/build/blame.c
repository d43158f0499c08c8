#include "repair/build/blame.h"

#include "base/path.h"
#include "repair/build/missing_file.h"

/* A toolkit without cuRAND takes the curand.h that it finds in /usr/local/include, whoever's that is. */
static bool is_of_another_toolkit(const Failure *failure, const char *path)
{
    Arena *arena = failure->arena;
    const CudaLibrary *library = cuda_library_of_header(path_name(path));
    const char *own = path_join(arena, failure->build->machine->observation->facts.headers.own, "cuda_runtime.h");
    const char *beside = library && !library->comes_apart && path_exists(own)
                             ? path_join(arena, path_parent(arena, path_real(arena, path)), "cuda_runtime.h")
                             : NULL;
    return path_exists(beside) && !path_same_file(beside, own) &&
           !path_same_file(path, path_join(arena, path_parent(arena, own), path_name(path)));
}

static void read_recording(Failure *failure)
{
    /* A compiler cache that may not write has cures of its own. */
    const bool is_refused = failure_cause(failure)->rule->id != FINDING_COMPILER_CACHE_UNUSABLE &&
                            str_capture(failure->arena, failure->run.output,
                                        "(?i)permission denied|read-only|(?:not|unable to) (?:open|create|write)");
    VEC_EACH (program, failure->recording.programs) {
        if (!program_is_within(*program, failure->step))
            continue;
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_DENIED) && (*program)->status > 0 && is_refused)
                failure->unwritable = path_parent(failure->arena, file->path);
            else if ((file->uses & FILE_READ) && !failure->foreign_header && is_of_another_toolkit(failure, file->path))
                failure->foreign_header = file->path;
    }
}

void failure_place_blame(Failure *failure)
{
    const FindingId id = failure_cause(failure)->rule->id;
    read_recording(failure);
    if (failure->foreign_header || id == FINDING_ARCH_REMOVED || id == FINDING_ARCH_TOO_NEW ||
        id == FINDING_CUDA_API_REMOVED || id == FINDING_TOOLKIT_TOO_OLD || id == FINDING_ARCH_AUTODETECT_NO_GPU ||
        id == FINDING_LIBRARY_MISSING)
        failure->blame = BLAME_TOOLKIT;
    else if (failure->unwritable || (id == FINDING_NOT_TOOLCHAIN && !missing_file_places(failure).count))
        failure->blame = BLAME_SOURCE;
}
