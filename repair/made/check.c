#include "repair/made/check.h"

#include "base/interrupt.h"
#include "repair/build/line.h"
#include "repair/made/absent.h"
#include "repair/made/rebuild.h"
#include "search/step.h"

/* Unless a GPU was asked for, the build has passed, and nobody wants to wait long for a trial. */
enum { UNASKED_BUDGET = 60 };

/* A wheel from elsewhere may hold optional parts, such as one for each release of FFmpeg. */
static bool is_optional_part(const InspectedFile *file)
{
    VEC_EACH (library, file->libraries)
        if (!library->path && !str_fits(library->name, "libcu* libnv* libc10* libtorch.so libtorch_*"))
            return true;
    return false;
}

/* The tree's own libraries with kernels that a new file loads. An earlier build may have left them for another GPU. */
static StrList older_libraries(const MadeFiles *made, const Inspection *inspection)
{
    Arena *arena = made->arena;
    StrList loaded = {0}, paths = {0};
    VEC_EACH (file, inspection->files)
        VEC_EACH (library, file->libraries)
            if (library->path)
                strlist_push_new(arena, &loaded, library->path);
    VEC_EACH (library, loaded) {
        const char *path = path_real(arena, *library);
        const Binary binary = path && strlist_has(made->older, path) ? binary_read(arena, path) : (Binary){0};
        if (device_code_is_present(&binary.loadable))
            strlist_push_new(arena, &paths, path_as_typed(arena, path));
    }
    return paths;
}

static Inspection inspect(const MadeFiles *made)
{
    Arena *arena = made->arena;
    const InspectionJob job = {made->build->env,
                               made->build->shell->stack.python,
                               made->python,
                               str_contains(made->log, "/torch/")
                                   ? str_capture(arena, made->log, "-[IL](/\\S+/torch)/(?:lib|include)\\b")
                                   : NULL,
                               made->library_folders,
                               true};
    StrList paths = {0}, prebuilt = {0};
    VEC_EACH (path, made->installed)
        strlist_push(arena, &paths, path_as_typed(arena, *path));
    VEC_EACH (path, made->in_trees)
        strlist_push(arena, &paths, path_as_typed(arena, *path));
    VEC_EACH (path, made->prebuilt) {
        const Binary binary = binary_read_to(arena, *path, READ_LINKAGE);
        if (binary_needs_torch(&binary))
            strlist_push(arena, &prebuilt, path_as_typed(arena, *path));
    }
    strlist_extend(arena, &paths, prebuilt);
    Inspection all = {0}, kept = {0};
    inspection_read(arena, &job, paths, &all, NULL);
    Inspection older = {0};
    const StrList libraries = older_libraries(made, &all);
    if (libraries.count)
        inspection_read(arena, &job, libraries, &older, NULL);
    VEC_EACH (file, older.files)
        VEC_PUSH(arena, &all.files, *file);
    VEC_EACH (file, all.files)
        if (strlist_has(prebuilt, file->path) ? !is_optional_part(file) : file->binary.kind != BINARY_OBJECT)
            VEC_PUSH(arena, &kept.files, *file);
    kept.skipped = all.skipped;
    return kept;
}

/* The warnings that are reported after a build. The others are risks that many sound builds take, and are left to
 * `inspect`. */
static bool stops_it_here(const Finding *finding)
{
    return finding->id == FINDING_RUNTIME_LIB_NOT_FOUND || finding->id == FINDING_UNDEFINED_SYMBOL ||
           finding->id == FINDING_GLIBC_TOO_OLD_AT_RUN || finding->id == FINDING_LIBSTDCXX_TOO_OLD_AT_RUN ||
           finding->id == FINDING_NO_KERNEL_IMAGE;
}

typedef struct {
    bool here;     /* it must run on this machine */
    bool anywhere; /* it must run on some GPU */
    GpuTargets gpus;
} Demand;

static Demand demand_of(const Build *build)
{
    Arena *arena = build->arena;
    const Observation *observation = build->machine->observation;
    const Workload *workload = &observation->workload;
    const ArchRequest *archs = &workload->archs;
    const bool elsewhere = archs->named.count || archs->all || archs->all_major || workload->against.count;
    const bool here = archs->native || workload_requires(workload, CAPABILITY_GPU);
    RunNodes nodes = {0};
    VEC_EACH (node, workload->against)
        VEC_PUSH(arena, &nodes, *node);
    const DriverFacts *driver = &observation->facts.driver;
    RunNode own = driver_node(driver, "this machine");
    own.gpus = driver->gpus.count ? driver->gpus : driver->hidden;
    if (here || !elsewhere || build->job->delivery.strict)
        VEC_PUSH(arena, &nodes, own);
    const ArchList named = archs->all || archs->all_major ? observation->facts.archs.wanted : archs->named;
    return (Demand){here || build->job->delivery.strict, here || elsewhere, gpu_targets(arena, named, nodes)};
}

static bool policy_ignores(const Build *build, FindingId id)
{
    const Policy *policy = build->shell->examiner->policy;
    return policy && strlist_has(policy->ignore, catalogue_rule(id)->name);
}

static void add_causes(Findings *findings, const MadeFiles *made)
{
    const char *failure = absent_ignored_failure(made);
    if (failure)
        finding_evidence(findings->list.items[0], "the command went on after: %s", failure);
    const Finding *no_nvcc = findings_find(&made->build->machine->findings, FINDING_NVCC_NOT_FOUND);
    VEC_EACH (finding, findings->list)
        if (no_nvcc && ((*finding)->id == FINDING_NOTHING_BUILT || (*finding)->id == FINDING_BUILT_WITHOUT_GPU)) {
            finding_evidence(*finding, "nvcc-not-found: %s", no_nvcc->summary);
            (*finding)->remedy = no_nvcc->remedy;
        }
}

Findings made_check(Build *build, const Foreground *run)
{
    Arena *arena = build->arena;
    Findings all = {arena}, findings = {arena};
    if (run->was_stopped || interrupt_pending())
        return findings;
    const MadeFiles made = made_files_find(build, run->run.output);
    const Demand demand = demand_of(build);
    MadeReport *report = &build->result->made;
    *report = (MadeReport){true, inspect(&made), demand.gpus};
    judge_inspection(&all, &report->inspection, demand.gpus, build->machine->observation->workload.against);
    absent_judge(&all, &made, &report->inspection, demand.anywhere);
    if (made.met_limit)
        VEC_PUSH(arena, &report->inspection.skipped, {made.top, "it is too large to be searched to the end"});
    VEC_EACH (each, all.list) {
        Finding *finding = *each;
        if (policy_ignores(build, finding->id) || (finding->severity != SEVERITY_ERROR && !stops_it_here(finding)))
            continue;
        const bool fails = demand.here || (demand.anywhere && finding->severity == SEVERITY_ERROR);
        finding->severity = fails ? SEVERITY_ERROR : SEVERITY_WARNING;
        report->cannot_run |= fails;
        VEC_PUSH(arena, &findings.list, finding);
    }
    if (!findings.list.count && demand.anywhere && !report->inspection.files.count)
        build_say(build, "No new program or library was found, so none was checked for the GPU.");
    if (!findings.list.count)
        return findings;
    findings_sort(&findings);
    add_causes(&findings, &made);
    build_say(build, "The command passed, but %s.",
              findings.list.items[0]->id == FINDING_NOTHING_BUILT ? "made nothing" : findings.list.items[0]->summary);
    if (!report->cannot_run && build->budget.seconds_left > UNASKED_BUDGET)
        build->budget.seconds_left = UNASKED_BUDGET;
    rebuild_propose(&made, &findings, &run->run,
                    build->job->may_retry && !run->used_input && run->run.seconds < build->budget.seconds_left);
    return findings;
}

/* nvcc tells fatbinary what it has compiled, as in --image3=kind=elf,sm=90 or --image=profile=compute_80. */
static ArchList archs_compiled(Arena *arena, const Recording *recording)
{
    ArchList archs = {0};
    VEC_EACH (program, recording->programs) {
        if (!str_equal(path_name((*program)->path), "fatbinary"))
            continue;
        const Program *step = *program;
        while (step->parent && !step_counts(arena, step))
            step = step->parent;
        if (step_kind(step) != STEP_COMPILATION || !step_counts(arena, step))
            continue;
        VEC_EACH (word, (*program)->argv) {
            const char *number = str_capture(arena, *word, "^--image.*(?:sm=|profile=sm_|profile=compute_)(\\d+[af]?)");
            const bool is_ptx = str_contains(*word, "kind=ptx") || str_contains(*word, "=compute_");
            Arch arch;
            if (number && arch_parse_one(number, &arch))
                arch_list_add(arena, &archs, (Arch){arch.number, arch.suffix, .cubin = !is_ptx, .ptx = is_ptx});
        }
    }
    return archs;
}

Findings made_foresee(Build *build, const Recording *rehearsal)
{
    Arena *arena = build->arena;
    Findings findings = {arena};
    if (policy_ignores(build, FINDING_NO_KERNEL_IMAGE))
        return findings;
    const Demand demand = demand_of(build);
    const ArchList archs = archs_compiled(arena, rehearsal);
    VEC_EACH (gpu, demand.gpus) {
        if (!archs.count || arch_fit(archs, gpu->arch, NULL) != ARCH_CANNOT_RUN)
            continue;
        const bool fails = demand.here || demand.anywhere;
        Finding *finding = finding_add(&findings, FINDING_NO_KERNEL_IMAGE, fails ? SEVERITY_ERROR : SEVERITY_WARNING,
                                       "the build would pass, but make no code for sm_%d", gpu->arch);
        finding_evidence(finding, "it compiles for %s", strlist_join(arena, arch_list_names(arena, archs), ", "));
        build->result->made.cannot_run |= fails;
    }
    return findings;
}
