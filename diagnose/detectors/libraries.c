/* libcudadevrt, libcudart and libnvvm: absent, damaged, or not where the linkers look. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"

static void describe_search(const Diagnosis *diagnosis, Finding *finding, const RuntimeLibrary *own)
{
    Arena *arena = diagnosis->arena;
    const StrList folders = diagnosis->facts->profile.libraries;
    finding_evidence(finding, "%s: LIBRARIES gives %s%s", diagnosis_profile_place(diagnosis, "LIBRARIES", ""),
                     folders.count ? "only " : "no folder", strlist_join(arena, folders, " and "));
    finding_evidence(finding, "%s is in %s (CUDA %s, as nvcc)", path_name(own->path), diagnosis->facts->libraries.own,
                     version_release(arena, diagnosis->facts->nvcc.version));
    finding_remedy(finding, "add -L%s to LIBRARIES in nvcc.profile, or to each link",
                   text_shell_word(arena, diagnosis->facts->libraries.own));
    finding->cause = (Cause){CAUSE_PROFILE};
}

static Finding *add_missing_archive(Diagnosis *diagnosis, const RuntimeLibrary *own)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    Finding *finding = finding_add(diagnosis->findings, FINDING_CUDADEVRT_MISSING, SEVERITY_ERROR,
                                   "this toolkit's libcudadevrt.a is %s", own ? "damaged" : "missing");
    if (own)
        finding_evidence(finding, "%s (%zu bytes) is empty, cut short or not an archive", own->path, own->size);
    else
        finding_evidence(finding, "it is not in %s, nor elsewhere in the toolkit",
                         facts->libraries.own ? facts->libraries.own : facts->nvcc.root);
    VEC_EACH (other, facts->libraries.cudadevrt)
        if (!other->own && !other->damaged)
            finding_evidence(finding, "%s is another toolkit's (CUDA %s), and must not stand in for it", other->path,
                             version_is_known(other->version) ? version_text(arena, other->version) : "unknown");
    finding->remedy = diagnosis_reinstall(diagnosis, PART_RUNTIME);
    return finding;
}

static Finding *add_wrong_folder(Diagnosis *diagnosis)
{
    const RuntimeLibrary *own = runtime_library_own(diagnosis->facts->libraries.cudart);
    Finding *finding = finding_add(diagnosis->findings, FINDING_CUDART_LIB_DIR_WRONG, SEVERITY_ERROR,
                                   "the linker cannot find the CUDA runtime, so no program links");
    if (own && !own->damaged) {
        describe_search(diagnosis, finding, own);
    } else {
        finding_evidence(finding, "the toolkit in %s has no whole libcudart_static.a", diagnosis->facts->nvcc.root);
        finding->remedy = diagnosis_reinstall(diagnosis, PART_RUNTIME);
    }
    return finding;
}

static Finding *add_not_on_path(Diagnosis *diagnosis, const RuntimeLibrary *own, const RuntimeLibrary *used)
{
    Finding *finding = finding_add(diagnosis->findings, FINDING_CUDADEVRT_NOT_ON_NVLINK_PATH, SEVERITY_ERROR,
                                   "nvlink cannot find libcudadevrt.a");
    if (used)
        finding_evidence(finding, "it finds the damaged %s first", used->path);
    describe_search(diagnosis, finding, own);
    return finding;
}

/* The facts alone decide when a canary could not run, so that another fault does not hide this one. */
static void detect_runtime_libraries(Diagnosis *diagnosis)
{
    const LibraryFacts *libraries = &diagnosis->facts->libraries;
    const RuntimeLibrary *own = runtime_library_own(libraries->cudadevrt),
                         *used = runtime_library_used(libraries->cudadevrt);
    const RuntimeLibrary *runtime = runtime_library_used(libraries->cudart);
    const CanaryStatus plain_link = canary_status(diagnosis->observation, CANARY_CUDART);
    const bool device_fault =
        (!used || used->damaged) && canary_status(diagnosis->observation, CANARY_CUDADEVRT) != CANARY_PASS;
    const Canary *plain = diagnosis_open_failure(diagnosis, CANARY_CUDART);
    const bool host_fault =
        plain_link != CANARY_PASS && (!runtime || runtime->damaged || canary_failed_with(plain, "-lcudart_static"));
    Finding *finding = NULL;
    if (device_fault && (!own || own->damaged))
        finding = add_missing_archive(diagnosis, own);
    else if (host_fault)
        finding = add_wrong_folder(diagnosis);
    else if (device_fault && own)
        finding = add_not_on_path(diagnosis, own, used);
    if (!finding)
        return;
    diagnosis_explain(diagnosis, finding,
                      canary_find(diagnosis->observation, host_fault ? CANARY_CUDART : CANARY_CUDADEVRT));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_LINKS, used ? NULL : "cuda");
    if (finding->id == FINDING_CUDADEVRT_NOT_ON_NVLINK_PATH && plain_link == CANARY_PASS &&
        finding->canaries.count == 1 && diagnosis->observation->workload.project.habits.never_links_device_code) {
        finding->severity = SEVERITY_WARNING;
        finding_evidence(finding, "only a kernel that launches a kernel needs it, and this project shows no -rdc");
    }
}

static void detect_lto(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const LibraryFacts *libraries = &diagnosis->facts->libraries;
    const Canary *canary = diagnosis_open_failure(diagnosis, CANARY_LTO_LIBRARY);
    if (!canary || !canary->failure ||
        (libraries->libdevice_folder && !str_capture(arena, canary->failure->output, "library load|load libnvvm")))
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_DEVICE_LTO_BROKEN, SEVERITY_WARNING,
                                   "nvlink cannot load libnvvm, so links with -dlto fail");
    const char *searched =
        libraries->libdevice_folder ? path_join(arena, path_parent(arena, libraries->libdevice_folder), "lib64") : NULL;
    finding_evidence(finding, "%s: NVVMIR_LIBRARY_DIR makes it look in %s",
                     diagnosis_profile_place(diagnosis, "NVVMIR_LIBRARY_DIR", ""), searched ? searched : "no folder");
    finding->remedy = diagnosis_reinstall(diagnosis, PART_NVVM);
    if (libraries->own_libnvvm && libraries->own_libdevice) {
        finding->cause = (Cause){CAUSE_PROFILE};
        finding_evidence(finding, "the library is %s", libraries->own_libnvvm);
        finding_remedy(finding, "link the library as %s/libnvvm.so, or build without -dlto",
                       searched ? searched : "nvvm/lib64");
    }
    diagnosis_explain(diagnosis, finding, canary);
}

const Detector libraries_detectors[] = {
    {.detect = detect_runtime_libraries, .order = ORDER_TOOLKIT + 40, .needs_toolkit = true},
    {.detect = detect_lto, .order = ORDER_TOOLKIT + 50},
    {0},
};
