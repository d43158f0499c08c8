/* What a project needs and this stack lacks, other than libraries: a release, names, a standard, a GPU and MPI. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/arch.h"
#include "diagnose/needs.h"
#include "formats/cuda_names.h"
#include "formats/releases.h"

enum { SHOWN_LIMIT = 12 };

typedef VEC(const Need *) NeedList;

/* The surest come first. */
static NeedList unmet(const Diagnosis *diagnosis, NeedKind kind)
{
    NeedList list = {0};
    for (Certainty certainty = NEED_CERTAIN; certainty < NEED_NOT; certainty++)
        VEC_EACH (need, diagnosis->observation->workload.project.needs)
            if (need->kind == kind && need->certainty == certainty &&
                need_is_met(diagnosis->arena, diagnosis->observation, need) == ANSWER_NO)
                VEC_PUSH(diagnosis->arena, &list, need);
    return list;
}

static const char *place_of(const Diagnosis *diagnosis, const Need *need)
{
    return source_place_text(diagnosis->arena, need->place);
}

static const char *own_release(const Diagnosis *diagnosis)
{
    return version_release(diagnosis->arena, diagnosis->facts->nvcc.version);
}

static const char *toolkit_advice(const Diagnosis *diagnosis, const char *otherwise)
{
    Arena *arena = diagnosis->arena;
    const NeedFacts *needs = &diagnosis->facts->needs;
    return needs->fitting_nvcc
               ? str_format(arena, "use CUDA %s, which is installed and fits: %s",
                            version_release(arena, needs->fitting_version), text_shell_word(arena, needs->fitting_nvcc))
               : otherwise;
}

static void detect_release(Diagnosis *diagnosis)
{
    const NeedList list = unmet(diagnosis, NEED_RELEASE);
    if (!list.count)
        return;
    const Need *need = list.items[0];
    Finding *finding = finding_add(diagnosis->findings, FINDING_TOOLKIT_TOO_OLD, need_severity(need),
                                   "the project asks for CUDA %s, and this is %s", need->what, own_release(diagnosis));
    VEC_EACH (each, list)
        finding_evidence(finding, "%s asks for %s or later", place_of(diagnosis, *each), (*each)->what);
    finding->remedy = toolkit_advice(
        diagnosis, str_format(diagnosis->arena, "install CUDA %s or later, or load its module", need->what));
}

/* The table's entry for a name, if it explains this release: the name came later, or had been changed by then. */
static const NameChange *change_of(const Diagnosis *diagnosis, const Need *need)
{
    const NameChange *change = cuda_name_change(need->what);
    const Version release = diagnosis->facts->nvcc.version;
    return change && (release.major * 100 + release.minor < change->release) == change->added ? change : NULL;
}

static void describe_name(const Diagnosis *diagnosis, Finding *finding, const Need *need)
{
    Arena *arena = diagnosis->arena;
    const NameChange *change = change_of(diagnosis, need);
    Buf line = {.arena = arena};
    if (need_state(diagnosis->observation, need).other_arguments)
        buf_format(&line, "%s calls %s with %d arguments, which its header does not take", place_of(diagnosis, need),
                   need->what, need->arguments);
    else
        buf_format(&line, "%s uses %s, which the headers do not have", place_of(diagnosis, need), need->what);
    if (change)
        buf_format(&line, ": %s %d.%d", change->added ? "it came with CUDA" : "changed in", change->release / 100,
                   change->release % 100);
    if (change && change->instead)
        buf_format(&line, "; %s", change->instead);
    finding_evidence(finding, "%s", buf_text(&line));
}

/* Whether it is from a later release or an earlier one, if anything says so. */
static FindingId id_for_name(const Diagnosis *diagnosis, const Need *need)
{
    const NameChange *change = change_of(diagnosis, need);
    const Version fitting = diagnosis->facts->needs.fitting_version;
    if (!change && !version_is_known(fitting))
        return need_state(diagnosis->observation, need).other_arguments ? FINDING_CUDA_API_REMOVED
                                                                        : FINDING_CUDA_NAME_UNDECLARED;
    const bool later = change ? change->added : version_compare(fitting, diagnosis->facts->nvcc.version) > 0;
    return later ? FINDING_TOOLKIT_TOO_OLD : FINDING_CUDA_API_REMOVED;
}

/* These come with a header of their own, which is reported as missing. */
static bool is_of_a_library(const char *name)
{
    return str_contains(name, "Profiler") || str_contains(name, "Xt") || str_starts(name, "cuFile") ||
           str_starts(name, "CUfile") || str_starts(name, "CU_FILE");
}

static void detect_names(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const NeedList list = unmet(diagnosis, NEED_NAME);
    Finding *finding = NULL;
    const NameChange *change = NULL;
    VEC_EACH (need, list) {
        if (is_of_a_library((*need)->what))
            continue;
        if (!finding) {
            const FindingId id = id_for_name(diagnosis, *need);
            finding = finding_add(diagnosis->findings, id, need_severity(*need),
                                  "the source was written for %s release than CUDA %s",
                                  id == FINDING_TOOLKIT_TOO_OLD ? "a later" : "another", own_release(diagnosis));
            finding->subject = "names";
            finding->source = (*need)->place.file;
        }
        if (finding->evidence.count < SHOWN_LIMIT)
            describe_name(diagnosis, finding, *need);
        const NameChange *own = change_of(diagnosis, *need);
        change = own && (!change || (own->release > change->release) == own->added) ? own : change;
    }
    if (!finding)
        return;
    const Version changed = change ? version_of(change->release / 100, change->release % 100) : (Version){0};
    const Version last =
        version_lower(needs_last_release(&diagnosis->observation->workload.project), release_before(changed));
    const char *release = "a release that has them";
    if (change && change->added) {
        release = str_format(arena, "CUDA %s or later", version_text(arena, changed));
    } else if (version_compare(last, diagnosis->facts->nvcc.version) < 0) {
        release = str_format(arena, "CUDA %s or older", version_text(arena, last));
        finding->last_release = last;
    }
    finding->last_release = version_lower(finding->last_release, diagnosis->facts->needs.fitting_version);
    finding_remedy(finding, "%s\nor change the source, or take a version of it that is meant for CUDA %s",
                   toolkit_advice(diagnosis, str_format(arena, "use %s", release)), own_release(diagnosis));
}

static const char *arch_numbers(const Diagnosis *diagnosis)
{
    StrList numbers = {0};
    VEC_EACH (arch, diagnosis->facts->archs.wanted)
        strlist_push(diagnosis->arena, &numbers, str_after(arch_name(diagnosis->arena, *arch), "sm_"));
    return numbers.count ? strlist_join(diagnosis->arena, numbers, ";") : "80;90";
}

static void advise_architectures(const Diagnosis *diagnosis, Finding *finding, const Need *need)
{
    const char *numbers = text_shell_word(diagnosis->arena, arch_numbers(diagnosis));
    const char *example = diagnosis->facts->archs.wanted.count ? "" : " (with your GPUs' numbers)";
    if (str_equal(need->replaced_by, "CUDAARCHS"))
        finding_remedy(finding, "export CUDAARCHS=%s, and configure with -DCMAKE_CUDA_ARCHITECTURES=%s%s", numbers,
                       numbers, example);
    else if (need->replaced_by)
        finding_remedy(finding, "configure with -DCMAKE_CUDA_ARCHITECTURES=%s%s", numbers, example);
    else if (str_equal(need->what, GPU_BY_CMAKE) || str_equal(need->what, GPU_BY_SELECT))
        finding_remedy(finding,
                       "name the architectures at %s, as in set(CMAKE_CUDA_ARCHITECTURES %s)%s, or build where "
                       "the GPU is",
                       place_of(diagnosis, need), arch_numbers(diagnosis), example);
    else
        finding_remedy(finding, "name the architectures at %s, or build where the GPU is", place_of(diagnosis, need));
}

static void detect_gpu_search(Diagnosis *diagnosis)
{
    const ArchFacts *archs = &diagnosis->facts->archs;
    const NeedList list = unmet(diagnosis, NEED_GPU);
    if (!list.count)
        return;
    const Need *need = list.items[0];
    const bool selects = str_equal(need->what, GPU_BY_SELECT);
    const bool list_is_refused = selects && archs->supported.count && !arch_list_has(archs->supported, (Arch){60});
    /* A fix folder and `exec` hand --arch over as CUDAARCHS. */
    const bool is_handed_over = archs->wanted.count && str_equal(need->replaced_by, "CUDAARCHS");
    const bool fails = list_is_refused || (str_equal(need->what, GPU_BY_CMAKE) && !is_handed_over);
    const Severity severity = need_severity(need) == SEVERITY_ERROR && !fails ? SEVERITY_WARNING : need_severity(need);
    Finding *finding = finding_add(diagnosis->findings, FINDING_ARCH_AUTODETECT_NO_GPU, severity,
                                   "the build asks the GPU for its architecture, and there is none here");
    finding->subject = "project";
    finding_evidence(finding, "%s uses %s", place_of(diagnosis, need), need->what);
    if (list_is_refused)
        finding_evidence(finding, "CMake then falls back on a list with sm_60, which CUDA %s no longer builds",
                         own_release(diagnosis));
    else if (selects || str_equal(need->what, GPU_BY_NVCC))
        finding_evidence(finding, "it then builds for a default, which may not suit the GPU that is to run it");
    advise_architectures(diagnosis, finding, need);
}

/* The architectures that the project needs. diagnose/source.c judges the -gencode lists of its build files. */
static void detect_architectures(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    const NeedList list = unmet(diagnosis, NEED_ARCH);
    ArchList archs = {0};
    Arch arch;
    if (!list.count || findings_find(diagnosis->findings, FINDING_ARCH_REMOVED) ||
        findings_find(diagnosis->findings, FINDING_ARCH_TOO_NEW))
        return;
    VEC_EACH (need, list)
        if ((*need)->certainty == list.items[0]->certainty && arch_parse_one((*need)->what, &arch))
            arch_list_add(diagnosis->arena, &archs, arch);
    /* With a place in a build file, the list was read in an environment that a fix may since have changed. */
    const Severity severity = need_severity(list.items[0]);
    if (!list.items[0]->place.line || !facts->source.folder || list.items[0]->behind_switch)
        judge_wanted_archs(diagnosis->findings, severity, place_of(diagnosis, list.items[0]), archs,
                           facts->nvcc.version, facts->archs.supported);
}

static void detect_mpi(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const NeedList absent = unmet(diagnosis, NEED_MPI), unaware = unmet(diagnosis, NEED_CUDA_AWARE_MPI);
    Finding *finding = findings_find(diagnosis->findings, FINDING_MPI_NOT_FOUND);
    if (absent.count && !mpi->wrapper) {
        if (!finding)
            finding = finding_add(diagnosis->findings, FINDING_MPI_NOT_FOUND, need_severity(absent.items[0]),
                                  "the build may use MPI, and none was found");
        finding_evidence(finding, "%s asks for MPI", place_of(diagnosis, absent.items[0]));
    }
    if (!unaware.count || findings_find(diagnosis->findings, FINDING_MPI_NOT_CUDA_AWARE))
        return;
    const Answer stops = diagnosis->facts->needs.reaches_mpi_error;
    finding = finding_add(diagnosis->findings, FINDING_MPI_NOT_CUDA_AWARE,
                          stops == ANSWER_YES  ? SEVERITY_ERROR
                          : stops == ANSWER_NO ? SEVERITY_NOTE
                                               : need_severity(unaware.items[0]),
                          "%s was built without CUDA, which the source asks about",
                          mpi_label(diagnosis->arena, mpi->identity));
    finding->source = unaware.items[0]->place.file;
    finding_evidence(finding, "%s tests MPIX_CUDA_AWARE_SUPPORT", place_of(diagnosis, unaware.items[0]));
    if (stops != ANSWER_UNKNOWN)
        finding_evidence(finding, "with this MPI and the build's definitions, the preprocessor %s the #error there",
                         stops == ANSWER_YES ? "stops at" : "gets past");
    if (mpi->cuda.built_evidence)
        finding_evidence(finding, "%s", mpi->cuda.built_evidence);
}

static Finding *add_old_standard(Diagnosis *diagnosis, const char *standard, const char *who, const char *lowest)
{
    Finding *finding = finding_add(diagnosis->findings, FINDING_CXX_STANDARD_TOO_LOW, SEVERITY_ERROR,
                                   "%s cannot be compiled as %s", who, standard);
    finding->subject = standard;
    VEC_EACH (need, diagnosis->observation->workload.project.needs)
        if (need->kind == NEED_STANDARD && str_equal(need->what, standard))
            finding_evidence(finding, "%s asks for %s", place_of(diagnosis, need), standard);
    finding_remedy(finding, "use C++%s or later: -std=c++%s, or CMAKE_CUDA_STANDARD %s", lowest, lowest, lowest);
    return finding;
}

/* This runs before detect_header_clashes, since a real clash shows under nvcc's default standard too. */
static void detect_old_standard(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Observation *observation = diagnosis->observation;
    VEC_EACH (listed, observation->canaries) {
        const Canary *canary = *listed;
        if (!diagnosis_is_open(diagnosis, canary) || !canary->failure)
            continue;
        const char *output = canary->failure->output, *who = NULL;
        const char *standard =
            str_capture(arena, strlist_join(arena, canary->failure->argv, " "), " -std=(c\\+\\+[01]\\d)");
        const char *lowest = str_capture(arena, output, "error.* requires at least C\\+\\+ ?(\\d\\d)");
        if (canary->id == CANARY_LIBRARY && lowest)
            who = str_format(arena, "Thrust and CUB of CUDA %s", own_release(diagnosis));
        else if (canary->id == CANARY_STANDARD && canary_status(observation, CANARY_COMPILE_LINK) == CANARY_PASS &&
                 str_capture(arena, output, "/c\\+\\+/.*: error"))
            who = str_format(arena, "under CUDA %s, the headers of %s", own_release(diagnosis),
                             compiler_label(arena, &diagnosis->facts->host.compiler));
        if (!who || !standard || str_equal(standard, "c++17"))
            continue;
        lowest = lowest ? lowest : str_equal(standard, "c++14") ? "17" : "14";
        Finding *finding =
            findings_match(diagnosis->findings, &(Finding){.id = FINDING_CXX_STANDARD_TOO_LOW, .subject = standard});
        if (finding && canary->id == CANARY_LIBRARY)
            finding_remedy(finding, "use C++%s or later, which %s need", lowest, who);
        diagnosis_explain(diagnosis, finding ? finding : add_old_standard(diagnosis, standard, who, lowest), canary);
    }
}

const Detector needs_detectors[] = {
    {.detect = detect_old_standard, .order = ORDER_TOOLKIT + 27},
    {.detect = detect_release, .order = ORDER_REQUIREMENTS + 14},
    {.detect = detect_names, .order = ORDER_REQUIREMENTS + 16},
    {.detect = detect_gpu_search, .order = ORDER_REQUIREMENTS + 17},
    {.detect = detect_architectures, .order = ORDER_ADVICE + 3},
    {.detect = detect_mpi, .order = ORDER_ADVICE + 4},
    {0},
};
