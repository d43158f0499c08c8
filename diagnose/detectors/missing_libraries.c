/* Libraries that are required, or that the project needs, and that this toolkit lacks: one finding for them all. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/needs.h"
#include "diagnose/own_prefix.h"
#include "diagnose/packages.h"

enum { SHOWN_LIMIT = 16, NVTX2_REMOVED_IN = 1209 };

typedef struct {
    Finding *finding, *removed;
    StrList names, packaged, in_sdk, at_hand, advice;
} Missing;

static int release_number(const Diagnosis *diagnosis)
{
    return diagnosis->facts->nvcc.version.major * 100 + diagnosis->facts->nvcc.version.minor;
}

static void add_missing(Diagnosis *diagnosis, Missing *missing, const CudaLibrary *library, Severity severity)
{
    if (!missing->finding) {
        missing->finding = finding_add(diagnosis->findings, FINDING_LIBRARY_MISSING, severity, "a library is missing");
        missing->finding->subject = "libraries";
    }
    /* The surest come first, and the summary names only those. */
    if (severity == missing->finding->severity)
        strlist_push_new(diagnosis->arena, &missing->names, library->name);
}

/* An installed copy of the library that nvcc does not find, or NULL. A copy that nvcc finds already is no cure. */
static const LibraryCopy *copy_out_of_sight(Arena *arena, const Facts *facts, const CudaLibrary *library)
{
    VEC_EACH (copy, facts->libraries.apart) {
        bool is_read = false;
        VEC_EACH (found, facts->headers.of_libraries)
            is_read |= str_equal(found->header, library->header) && str_equal(found->folder, copy->headers);
        const bool is_linked = str_ends(copy->library, ".so") &&
                               strlist_has(facts->libraries.host_search, path_parent(arena, copy->library));
        if (str_equal(copy->name, library->name) && !(is_read && is_linked))
            return copy;
    }
    return NULL;
}

/* -lnccl does not find a wheel's libnccl.so.2, so that gets a link in a folder of the user's. */
static const char *line_to_use(Arena *arena, const LibraryCopy *copy)
{
    const bool needs_link = !str_ends(copy->library, ".so");
    const char *link =
        str_format(arena, "s=\"$HOME/cucanary-envs/%s-link\" && mkdir -p \"$s\" && ln -sf %s \"$s/lib%s.so\" && ",
                   copy->name, text_shell_word(arena, copy->library), copy->name);
    return str_format(arena, "i=%s l=%s && %sexport %s %s %s", text_shell_word(arena, copy->headers),
                      text_shell_word(arena, path_parent(arena, copy->library)), needs_link ? link : "",
                      own_prefix_prepend(arena, "CPATH", "$i"),
                      own_prefix_prepend(arena, "LIBRARY_PATH", needs_link ? "$s" : "$l"),
                      own_prefix_prepend(arena, "LD_LIBRARY_PATH", "$l"));
}

static void add_package(Diagnosis *diagnosis, Missing *missing, const CudaLibrary *library, bool archives)
{
    Arena *arena = diagnosis->arena;
    const LibraryCopy *copy = archives ? NULL : copy_out_of_sight(arena, diagnosis->facts, library);
    if (copy)
        finding_evidence(missing->finding, "%s is installed as %s, where nvcc does not look", copy->name,
                         copy->library);
    if (strlist_has(diagnosis->facts->libraries.sdk_has, library->name))
        strlist_push_new(arena, &missing->in_sdk, library->name);
    else if (copy)
        strlist_push_new(arena, &missing->at_hand, line_to_use(arena, copy));
    else if (release_number(diagnosis) < library->since)
        strlist_push_new(arena, &missing->advice,
                         str_format(arena, "%s came with CUDA %d.%d: use a later toolkit", library->name,
                                    library->since / 100, library->since % 100));
    else
        strlist_push_new(arena, &missing->packaged,
                         str_format(arena, "%s%s", library->name, archives ? "_static" : ""));
}

static void add_failed_canary(Diagnosis *diagnosis, Missing *missing, const Canary *canary)
{
    const CudaLibrary *library = cuda_library_named(canary->variant);
    const char *header = NULL;
    VEC_EACH (found, diagnosis->facts->headers.of_libraries)
        header = str_equal(found->header, library->header) ? found->folder : header;
    if (!strlist_has(missing->names, library->name)) {
        add_missing(diagnosis, missing, library, SEVERITY_ERROR);
        add_package(diagnosis, missing, library, false);
        if (header)
            finding_evidence(missing->finding, "%s is in %s, but the library is absent or does not fit this toolkit",
                             library->header, header);
        else
            finding_evidence(missing->finding, "%s is in none of nvcc's include folders", library->header);
    }
    diagnosis_explain(diagnosis, missing->finding, canary);
}

static Finding *add_removed_nvtx(Diagnosis *diagnosis, const Need *need)
{
    Finding *finding = finding_add(diagnosis->findings, FINDING_CUDA_API_REMOVED, need_severity(need),
                                   "nvToolsExt is gone from CUDA %s: nvtx3 replaces it",
                                   version_release(diagnosis->arena, diagnosis->facts->nvcc.version));
    finding->subject = "nvToolsExt";
    finding->last_release = version_of(12, 8);
    finding_remedy(finding, "include <nvtx3/nvToolsExt.h>, and drop -lnvToolsExt (in CMake, link CUDA::nvtx3); or use "
                            "CUDA 12.8 or earlier");
    return finding;
}

static void add_need(Diagnosis *diagnosis, Missing *missing, const Need *need)
{
    Arena *arena = diagnosis->arena;
    const bool is_header = need->kind == NEED_HEADER;
    const CudaLibrary *library = is_header ? cuda_library_of_header(need->what) : cuda_library_of_link(need->what);
    const char *versioned = need_state(diagnosis->observation, need).versioned;
    const char *evidence =
        str_format(arena, "%s %s %s, which is in none of the %s folders", source_place_text(arena, need->place),
                   need->certainty == NEED_CERTAIN ? "needs" : "may need", need_label(arena, need),
                   is_header ? "include" : "library");
    if (str_starts(need->what, "nvToolsExt") && release_number(diagnosis) >= NVTX2_REMOVED_IN) {
        missing->removed = missing->removed ? missing->removed : add_removed_nvtx(diagnosis, need);
        finding_evidence(missing->removed, "%s", evidence);
        return;
    }
    if (str_equal(library->name, "thrust") && findings_find(diagnosis->findings, FINDING_CCCL_HEADERS_MISSING))
        return;
    add_missing(diagnosis, missing, library, need_severity(need));
    if (missing->finding->evidence.count < SHOWN_LIMIT)
        finding_evidence(missing->finding, "%s", evidence);
    if (versioned)
        strlist_push_new(
            arena, &missing->advice,
            str_format(arena, "the wheels have no lib%s.so: link with -l:%s", need->what, path_name(versioned)));
    else if (need->certainty < NEED_OPTIONAL || missing->finding->severity == SEVERITY_NOTE)
        add_package(diagnosis, missing, library, str_ends(need->what, "_static"));
}

static const char *advise_sdk_folders(const Diagnosis *diagnosis, Missing *missing)
{
    Arena *arena = diagnosis->arena;
    const LibraryFacts *libraries = &diagnosis->facts->libraries;
    finding_evidence(missing->finding, "the HPC SDK has %s beside the toolkit, where nvcc does not look",
                     strlist_join(arena, missing->in_sdk, ", "));
    missing->finding->cause = (Cause){CAUSE_PROFILE};
    return str_format(arena, "put %s on CPATH, and %s on LIBRARY_PATH and LD_LIBRARY_PATH",
                      strlist_join(arena, libraries->sdk_headers, ":"),
                      strlist_join(arena, libraries->sdk_libraries, ":"));
}

static void conclude(Diagnosis *diagnosis, Missing *missing)
{
    Arena *arena = diagnosis->arena;
    Finding *finding = missing->finding;
    static const char *const verbs[] = {
        [SEVERITY_ERROR] = "needs", [SEVERITY_WARNING] = "may need", [SEVERITY_NOTE] = "can use"};
    StrList commands = strlist_copy(arena, missing->at_hand), lines = {0};
    if (missing->packaged.count)
        strlist_push(arena, &commands,
                     packages_install_libraries(arena, diagnosis->facts, missing->packaged,
                                                needs_last_release(&diagnosis->observation->workload.project)));
    finding->summary = str_format(arena, "the build %s %s, which this toolkit lacks", verbs[finding->severity],
                                  strlist_join(arena, missing->names, ", "));
    STRLIST_ADD(arena, &lines, commands.count ? strlist_join(arena, commands, " && ") : NULL);
    if (missing->in_sdk.count)
        strlist_push(arena, &lines, advise_sdk_folders(diagnosis, missing));
    strlist_extend(arena, &lines, missing->advice);
    finding->remedy = strlist_join(arena, lines, "\n");
}

static void detect_missing_libraries(Diagnosis *diagnosis)
{
    const Observation *observation = diagnosis->observation;
    Missing missing = {0};
    for (Certainty certainty = NEED_CERTAIN; certainty < NEED_NOT; certainty++) {
        /* Without the runtime's own headers, it is the folders that are wrong. */
        VEC_EACH (need, observation->workload.project.needs)
            if (need->certainty == certainty && (need->kind == NEED_HEADER || need->kind == NEED_LINK) &&
                diagnosis->facts->headers.used && need_state(observation, need).found == ANSWER_NO)
                add_need(diagnosis, &missing, need);
        VEC_EACH (canary, observation->canaries)
            if ((*canary)->id == CANARY_LIBRARY && diagnosis_is_open(diagnosis, *canary) && (*canary)->failure &&
                (*canary)->failure->end == RUN_EXITED)
                add_failed_canary(diagnosis, &missing, *canary);
    }
    if (missing.finding)
        conclude(diagnosis, &missing);
}

const Detector missing_libraries_detectors[] = {
    {.detect = detect_missing_libraries, .order = ORDER_REQUIREMENTS + 13},
    {0},
};
