/* Faults that stop an MPI program from being built. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "probe/mpi_vendor.h"

static void detect_foreign_prefix(Diagnosis *diagnosis)
{
    const MpiWrapper *wrapper = diagnosis->facts->mpi.wrapper;
    const char *prefix = env_get(diagnosis->env, "OPAL_PREFIX");
    if (!prefix || run_passed(wrapper->run) || !str_contains(wrapper->run->output, "wrapper-data.txt"))
        return;
    Finding *finding = MPI_FINDING(diagnosis, FINDING_MIXED_MPI_LIBS, "OPAL_PREFIX belongs to another Open MPI than %s",
                                   wrapper->path);
    finding_evidence(finding, "OPAL_PREFIX=%s makes the wrapper look there for its own files", prefix);
    finding_remedy(finding, "unset OPAL_PREFIX, or unload the module that sets it");
    finding->cause = (Cause){CAUSE_VARIABLE, "OPAL_PREFIX"};
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_MPI, NULL);
}

static void detect_missing_compilers(Diagnosis *diagnosis)
{
    static const CanaryId users[WRAPPER_COUNT][2] = {
        {CANARY_MPI_C}, {CANARY_MPI_CXX, CANARY_MPI_WRAPPER_LINK}, {CANARY_MPI_FORTRAN}};
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    Finding *finding = NULL;
    StrList variables = {0};
    /* A site's script may bring its compiler onto PATH by itself. */
    if (!mpi->wrappers[WRAPPER_C].compiler.path && canary_status(diagnosis->observation, CANARY_MPI_C) == CANARY_PASS)
        return;
    for (WrapperId id = 0; id < WRAPPER_COUNT; id++) {
        const MpiWrapper *wrapper = &mpi->wrappers[id];
        if (!wrapper->command.count || wrapper->compiler.path)
            continue;
        if (!finding)
            finding = MPI_FINDING(diagnosis, FINDING_MPI_WRAPPER_COMPILER_MISSING, "the compiler behind %s is missing",
                                  wrapper->path);
        const char *variable = mpi_compiler_variable(mpi->identity.vendor, id);
        const bool overridden = variable && !str_is_empty(env_get(diagnosis->env, variable));
        finding_evidence(finding, "%s runs %s%s%s, which is not found", wrapper->path, wrapper->compiler.command,
                         overridden ? " because of " : "", overridden ? variable : "");
        STRLIST_ADD(diagnosis->arena, &variables, variable);
        for (size_t i = 0; i < COUNT_OF(users[id]); i++)
            diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, users[id][i]));
    }
    if (finding && variables.count) {
        finding->cause = (Cause){CAUSE_MPI_WRAPPER};
        finding_remedy(finding, "install or load that compiler, or name another in %s",
                       strlist_join(diagnosis->arena, variables, " and "));
    }
}

static void blame_root_variable(Finding *finding, MpiRoot root)
{
    finding_evidence(finding, "it takes its folder from %s, and is installed in %s", root.variable, root.folder);
    finding_remedy(finding, "export %s=%s", root.variable, text_shell_word(finding->arena, root.folder));
    finding->cause = (Cause){CAUSE_VARIABLE, root.variable, .replacement = root.folder};
}

static void detect_missing_header(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const MpiWrapper *wrapper = diagnosis->facts->mpi.wrapper;
    const Canary *failed = diagnosis_open_failure(diagnosis, CANARY_MPI_C);
    const char *home = env_get(diagnosis->env, "MPI_HOME");
    /* Without the canary, facts decide, provided that the compiler told where it looks. */
    const bool absent = failed ? canary_failed_with(failed, "mpi.h")
                               : canary_status(diagnosis->observation, CANARY_MPI_C) == CANARY_SKIP &&
                                     wrapper->compiler.include_path.count;
    if (!wrapper->header && absent) {
        Finding *finding = MPI_FINDING(diagnosis, FINDING_MPI_HEADER_NOT_FOUND, "%s cannot find mpi.h", wrapper->path);
        finding_evidence(finding, "it runs: %s", text_shorten(arena, str_trim(arena, wrapper->run->output), 400));
        finding_remedy(finding, "install this MPI's development package, and leave OMPI_CPPFLAGS unset");
        if (diagnosis->facts->mpi.root.variable)
            blame_root_variable(finding, diagnosis->facts->mpi.root);
        diagnosis_explain_set(diagnosis, finding, FAILURES_OF_MPI, "mpi.h");
    } else if (wrapper->header && !str_is_empty(home) &&
               !seen_path(diagnosis->facts->paths, path_join(arena, home, "include/mpi.h"))) {
        Finding *finding = finding_add(diagnosis->findings, FINDING_MPI_HEADER_NOT_FOUND, SEVERITY_NOTE,
                                       "builds that look in $MPI_HOME/include will not find mpi.h");
        finding->subject = "MPI_HOME";
        finding_evidence(finding, "MPI_HOME is %s, and the wrapper's header is %s", home, wrapper->header);
    }
}

static void detect_mixed_parts(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const MpiWrapper *c = &mpi->wrappers[WRAPPER_C], *wrapper = mpi->wrapper;
    Finding *finding = NULL;
    if (c->identity.vendor && wrapper->identity.vendor &&
        (c->identity.vendor != wrapper->identity.vendor ||
         version_release_differs(c->identity.version, wrapper->identity.version))) {
        finding = MPI_FINDING(diagnosis, FINDING_MIXED_MPI_LIBS, "the C and C++ wrappers belong to different MPIs");
        finding_evidence(finding, "%s uses %s of %s", c->path, c->header, mpi_label(arena, c->identity));
    } else if (mpi->library_family && mpi->identity.vendor && mpi->library_family != mpi_family(mpi->identity.vendor)) {
        finding =
            MPI_FINDING(diagnosis, FINDING_MIXED_MPI_LIBS, "the wrapper's header and library belong to different MPIs");
        finding_evidence(finding, "it links %s, which is %s's", seen_real_path(diagnosis->facts->paths, mpi->library),
                         mpi_label(arena, (MpiIdentity){mpi->library_family}));
    } else {
        return;
    }
    finding_evidence(finding, "%s uses %s of %s", wrapper->path, wrapper->header, mpi_label(arena, wrapper->identity));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_MPI, NULL);
}

static bool shows_bindings(Arena *arena, const Canary *canary)
{
    const StrList signs = STRLIST(arena, "MPI::", "mpi_cxx", "-lmpicxx", "-lmpichcxx", "mpicxx.h");
    VEC_EACH (sign, signs)
        if (canary_failed_with(canary, *sign))
            return true;
    return false;
}

static bool is_open_build(const Diagnosis *diagnosis, const Canary *canary)
{
    return canary->area == AREA_MPI_BUILD && diagnosis_is_open(diagnosis, canary);
}

static void detect_conda_linker(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    Finding *finding = NULL;
    VEC_EACH (listed, diagnosis->observation->canaries) {
        const Canary *canary = *listed;
        if (!is_open_build(diagnosis, canary) || !mpi_conda_linker_failed(diagnosis->arena, canary->failure))
            continue;
        if (!finding) {
            /* A conda toolkit and a system MPI that merely share a machine are each healthy. */
            finding = finding_add(diagnosis->findings, FINDING_CONDA_LINKER_SYSTEM_MPI,
                                  canary->id == CANARY_MPI_NVCC ? SEVERITY_NOTE : SEVERITY_WARNING,
                                  "conda's linker cannot link %s", mpi_label(diagnosis->arena, mpi->identity));
            finding_evidence(finding, "it does not find the libraries that %s needs",
                             mpi->library ? mpi->library : "the MPI");
        }
        diagnosis_explain(diagnosis, finding, canary);
    }
}

static void detect_conda_link_flag(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    if (!mpi->nvcc_link_flag || findings_find(diagnosis->findings, FINDING_CONDA_LINKER_SYSTEM_MPI))
        return;
    const bool required = workload_requires(&diagnosis->observation->workload, CAPABILITY_MPI);
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_CONDA_LINKER_SYSTEM_MPI, required ? SEVERITY_WARNING : SEVERITY_NOTE,
                    "nvcc, with conda's linker, links %s only with a flag", mpi_label(diagnosis->arena, mpi->identity));
    finding_evidence(finding, "that linker does not find the libraries that %s needs",
                     mpi->library ? mpi->library : "the MPI");
    finding_evidence(finding, "CMake is spared, as it takes the flag from the LDFLAGS of an activated environment");
    finding_remedy(finding, "where nvcc itself links, give it %s", mpi->nvcc_link_flag);
}

static void detect_bindings(Diagnosis *diagnosis)
{
    Finding *finding = NULL;
    VEC_EACH (listed, diagnosis->observation->canaries) {
        const Canary *canary = *listed;
        if (!is_open_build(diagnosis, canary) || canary->id == CANARY_MPI_C ||
            !shows_bindings(diagnosis->arena, canary))
            continue;
        if (!finding) {
            finding = MPI_FINDING(diagnosis, FINDING_MPI_CXX_BINDINGS,
                                  "MPI's old C++ bindings break every C++ file that includes mpi.h");
            finding_evidence(finding, "%s brings them in, and %s cannot build them",
                             diagnosis->facts->mpi.wrapper->header, diagnosis->facts->mpi.wrapper->path);
            finding_remedy(finding,
                           "compile with -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX, and do not link their library");
            finding->cause = (Cause){CAUSE_MPI_WRAPPER};
        }
        diagnosis_explain(diagnosis, finding, canary);
    }
}

static void detect_flags(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const MpiWrapper *wrapper = diagnosis->facts->mpi.wrapper;
    const NvccFlags flags = mpi_flags_for_nvcc(arena, wrapper->flags);
    const Canary *linked = diagnosis_open_failure(diagnosis, CANARY_MPI_NVCC),
                 *raw = canary_find(diagnosis->observation, PRODUCT_MPI_RAW_FLAGS);
    if (flags.lto.count && canary_failed_with(linked, "fatbinData")) {
        Finding *finding =
            MPI_FINDING(diagnosis, FINDING_HOST_LTO_FATBIN,
                        "the MPI wrapper switches on host link-time optimisation, which breaks CUDA objects");
        finding_evidence(finding, "%s adds %s, which CMake and -ccbin apply to CUDA files too", wrapper->path,
                         strlist_join(arena, flags.lto, " "));
        finding->cause = (Cause){CAUSE_MPI_WRAPPER};
        diagnosis_explain(diagnosis, finding, linked);
    }
    /* Most healthy wrappers have such flags, and CMake and Meson translate them. */
    if (raw && raw->status == CANARY_FAIL) {
        Finding *finding = finding_add(diagnosis->findings, FINDING_HOST_FLAG_TO_NVCC, SEVERITY_NOTE,
                                       "nvcc does not take the MPI wrapper's flags as they are");
        finding_evidence(finding, "%s adds %s", wrapper->path, strlist_join(arena, flags.rejected, " "));
        finding_evidence(finding, "seen as: %s", text_shorten(arena, raw->reason, 200));
        const bool can_forward = version_compare(diagnosis->facts->nvcc.version, version_of(10, 2)) >= 0;
        finding_remedy(finding, "give nvcc %sthese instead: %s %s",
                       can_forward ? "-forward-unknown-to-host-compiler, or " : "",
                       text_shell_line(arena, flags.compile), text_shell_line(arena, flags.link));
        finding->cause = (Cause){CAUSE_MPI_WRAPPER};
    }
}

const Detector mpi_build_detectors[] = {
    {.detect = detect_foreign_prefix, .order = ORDER_MPI_BUILD + 10, .needs_mpi = true},
    {.detect = detect_missing_compilers, .order = ORDER_MPI_BUILD + 20, .needs_mpi = true},
    {.detect = detect_missing_header, .order = ORDER_MPI_BUILD + 30, .needs_mpi = true},
    {.detect = detect_mixed_parts, .order = ORDER_MPI_BUILD + 40, .needs_mpi = true},
    {.detect = detect_conda_linker, .order = ORDER_MPI_BUILD + 50, .needs_mpi = true},
    {.detect = detect_conda_link_flag, .order = ORDER_MPI_BUILD + 55, .needs_mpi = true},
    {.detect = detect_bindings, .order = ORDER_MPI_BUILD + 60, .needs_mpi = true},
    {.detect = detect_flags, .order = ORDER_MPI_BUILD + 70, .needs_mpi = true},
    {0},
};
