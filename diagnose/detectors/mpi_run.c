/* Faults that show only when an MPI program starts. Where ranks may not be started, the facts decide. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "probe/mpi_vendor.h"

static void add_unloadable(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    Finding *finding = MPI_FINDING(diagnosis, FINDING_RUNTIME_LIB_NOT_FOUND,
                                   "MPI programs link, and then cannot find %s", mpi->soname);
    const char *folder = path_parent(diagnosis->arena, mpi->library);
    finding->cause = (Cause){CAUSE_MISSING_ENTRY, "LD_LIBRARY_PATH", folder};
    finding_evidence(finding, "it is in %s, which the wrapper does not record and the loader does not search", folder);
    finding_remedy(finding, "add %s to LD_LIBRARY_PATH", folder);
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_MPI_RUN));
}

static void add_swapped(Diagnosis *diagnosis, const char *loaded)
{
    Arena *arena = diagnosis->arena;
    const char *folder = path_parent(arena, loaded);
    Finding *finding =
        MPI_FINDING(diagnosis, FINDING_MIXED_MPI_LIBS, "MPI programs load another library than they were linked with");
    finding_evidence(finding, "the wrapper links %s",
                     seen_real_path(diagnosis->facts->paths, diagnosis->facts->mpi.library));
    finding_evidence(finding, "the loader takes %s", seen_real_path(diagnosis->facts->paths, loaded));
    finding->subject = diagnosis->facts->mpi.soname;
    const char *entry = diagnosis_entry_naming(diagnosis, "LD_LIBRARY_PATH", folder);
    if (entry) {
        finding->cause = (Cause){CAUSE_ENTRY, "LD_LIBRARY_PATH", entry};
        finding_remedy(finding, "take %s off LD_LIBRARY_PATH", entry);
    }
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_MPI_RUN));
}

static void detect_loaded_library(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const char *linked = mpi->library, *loaded = mpi->loaded_library;
    const CanaryStatus ran = canary_status(diagnosis->observation, CANARY_MPI_RUN);
    if (ran == CANARY_PASS || !mpi->loader_answered || mpi->loaded_has_same_bytes ||
        seen_same_file(diagnosis->facts->paths, loaded, linked))
        return;
    if (!loaded)
        add_unloadable(diagnosis);
    /* A name such as libmpi.so.40.30.4 holds the version, so another name means another library, and not a copy. */
    else if (ran == CANARY_FAIL || !str_equal(path_name(seen_real_path(diagnosis->facts->paths, loaded)),
                                              path_name(seen_real_path(diagnosis->facts->paths, linked))))
        add_swapped(diagnosis, loaded);
}

static const char *launcher_label(const Diagnosis *diagnosis, const MpiLauncher *launcher)
{
    Arena *arena = diagnosis->arena;
    const MpiIdentity identity = launcher->identity;
    const char *name = identity.vendor && identity.vendor->launcher_title
                           ? identity.vendor->launcher_title
                           : str_format(arena, "%s's launcher", mpi_label(arena, identity));
    return str_format(arena, "%s (%s) is %s", launcher->path, seen_real_path(diagnosis->facts->paths, launcher->path),
                      name);
}

static void detect_launcher(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const Canary *ranks = canary_find(diagnosis->observation, CANARY_MPI_RUN);
    const bool failed = diagnosis_is_open(diagnosis, ranks) && ranks->runs.count;
    const bool alone = failed && mpi_read_ranks(arena, ranks->runs.items[0]->output).alone;
    const bool foreign = ranks->status != CANARY_PASS && mpi_launcher_is_foreign(mpi->launcher.identity, mpi->identity);
    const bool foreign_mpirun = mpi_launcher_is_foreign(mpi->mpirun.identity, mpi->identity);
    const Finding *mixed = findings_find(diagnosis->findings, FINDING_MIXED_MPI_LIBS);
    /* While the wrappers mix two MPIs, there is no telling which the launcher should belong to. */
    if ((mixed && !mixed->subject && !mixed->cause.kind) ||
        (mpi->identity.vendor && mpi->identity.vendor->needs_batch_system) || (!alone && !foreign && !foreign_mpirun))
        return;
    const MpiLauncher *launcher = alone || foreign ? &mpi->launcher : &mpi->mpirun;
    Finding *finding =
        MPI_FINDING(diagnosis, FINDING_MPI_LAUNCHER_MISMATCH, "%s cannot start programs of %s as one job",
                    path_name(launcher->path), mpi_label(arena, mpi->identity));
    finding_evidence(finding, "%s builds with %s", mpi->wrapper->path, mpi_label(arena, mpi->identity));
    finding_evidence(finding, "%s", launcher_label(diagnosis, launcher));
    if (alone)
        finding_evidence(finding, "seen as: each of two processes ran alone, as rank 0 of 1");
    if (mpi->own_launcher.path) {
        finding_remedy(finding, "launch with %s%s", mpi->own_launcher.path,
                       launcher->is_alternative
                           ? ", or set the alternatives mpi and mpirun to one MPI with update-alternatives --config"
                           : "");
        finding->cause = (Cause){CAUSE_MPI_LAUNCHER, .chosen_by_user = diagnosis->observation->stack.mpiexec != NULL};
    }
    if (launcher == &mpi->launcher)
        diagnosis_explain(diagnosis, finding, ranks);
}

static void detect_cray_gtl(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const MpiVendor *vendor = mpi->identity.vendor;
    if (!vendor || !vendor->gpu_link_flag || mpi_wrapper_has_flag(mpi->wrapper, vendor->gpu_link_flag) ||
        !str_equal(env_get(diagnosis->env, vendor->gpu_link_variable), "1"))
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_CRAY_GTL_NOT_LINKED,
                                          diagnosis_severity(diagnosis, CAPABILITY_MPI));
    finding_evidence(finding, "%s is 1, and %s links no lib%scuda", vendor->gpu_link_variable, mpi->wrapper->path,
                     vendor->gpu_link_flag);
}

static void detect_cuda_awareness(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    const MpiCudaFacts *cuda = &mpi->cuda;
    const Canary *buffer = canary_find(diagnosis->observation, CANARY_MPI_DEVICE_BUFFER);
    const char *label = mpi_label(diagnosis->arena, mpi->identity);
    const bool crashed = diagnosis_is_open(diagnosis, buffer) && canary_failed_with(buffer, "canary sends");
    const bool unproven =
        buffer->required && buffer->status == CANARY_SKIP && (cuda->built != ANSWER_YES || cuda->switched_off_by);
    if ((!crashed && !unproven) || findings_find(diagnosis->findings, FINDING_CRAY_GTL_NOT_LINKED))
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_MPI_NOT_CUDA_AWARE,
                                   diagnosis_severity(diagnosis, CAPABILITY_CUDA_AWARE_MPI), "%s %s", label,
                                   cuda->built == ANSWER_NO    ? "was built without CUDA"
                                   : crashed                   ? "cannot send a device buffer"
                                   : cuda->built == ANSWER_YES ? "has its CUDA support switched off"
                                                               : "is not known to be built with CUDA");
    finding_evidence(finding, "%s",
                     cuda->built_evidence ? cuda->built_evidence
                                          : "its files do not say; only a check on a GPU can tell");
    const char *transports = env_get(diagnosis->env, "UCX_TLS");
    if (cuda->switched_off_by && (crashed || cuda->built == ANSWER_YES)) {
        finding_evidence(finding, "its CUDA support is switched off: %s", cuda->switched_off_by);
        finding_remedy(finding, "export %s=1", cuda->variable);
        finding->cause = (Cause){CAUSE_VARIABLE, cuda->variable, .replacement = "1"};
    } else if (crashed && cuda->built == ANSWER_YES && transports) {
        finding_evidence(finding, "UCX_TLS is %s, and device buffers need cuda_copy", transports);
    }
    diagnosis_explain(diagnosis, finding, crashed ? buffer : NULL);
}

const Detector mpi_run_detectors[] = {
    {.detect = detect_loaded_library, .order = ORDER_MPI_RUN, .needs_mpi = true},
    {.detect = detect_launcher, .order = ORDER_MPI_RUN + 10, .needs_mpi = true},
    {.detect = detect_cray_gtl, .order = ORDER_MPI_RUN + 20, .needs_mpi = true},
    {.detect = detect_cuda_awareness, .order = ORDER_MPI_RUN + 30, .needs_mpi = true},
    {0},
};
