#include "repair/made/check.h"

#include "base/interrupt.h"
#include "base/json.h"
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

/* The compilation or link that started this program, or NULL. */
static const Program *step_around(Arena *arena, const Program *program)
{
    while (program && !step_counts(arena, program))
        program = program->parent;
    return program;
}

/* nvcc tells fatbinary what it has compiled, as in --image3=kind=elf,sm=90 or --image=profile=compute_80. */
static void add_images(Arena *arena, ArchList *archs, const Program *fatbinary)
{
    VEC_EACH (word, fatbinary->argv) {
        const char *number = str_capture(arena, *word, "^--image.*(?:sm=|profile=sm_|profile=compute_)(\\d+[af]?)");
        const bool is_ptx = str_contains(*word, "kind=ptx") || str_contains(*word, "=compute_");
        Arch arch;
        if (number && arch_parse_one(number, &arch))
            arch_list_add(arena, archs, (Arch){arch.number, arch.suffix, .cubin = !is_ptx, .ptx = is_ptx});
    }
}

typedef struct {
    ArchList all, relocatable;
    json_t *relocatable_objects;
} Compiled;

static Compiled compiled_in(Arena *arena, const Recording *recording)
{
    Compiled compiled = {.relocatable_objects = tree_set_new(arena)};
    VEC_EACH (program, recording->programs) {
        const Program *step = str_equal(path_name((*program)->path), "fatbinary") ? step_around(arena, *program) : NULL;
        if (!step || step_kind(step) != STEP_COMPILATION)
            continue;
        add_images(arena, &compiled.all, *program);
        if (!strlist_has((*program)->argv, "--device-c"))
            continue;
        add_images(arena, &compiled.relocatable, *program);
        const char *source = path_name(step_source(step)), *output = step_output(arena, step);
        tree_set_add(compiled.relocatable_objects,
                     output ? path_name(output) : str_replace(arena, source, ".cu", ".o"));
    }
    return compiled;
}

/* With nothing to compile, the kernels come from the objects of an earlier build. */
static ArchList archs_of_older_objects(Arena *arena, const Recording *recording)
{
    ArchList archs = {0};
    json_t *seen = tree_set_new(arena);
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files) {
            /* An object that the rehearsal wrote before it was read is not the one on the disk. */
            if (!str_ends(file->path, ".o") || !(file->uses & (FILE_READ | FILE_WRITTEN)) ||
                !tree_set_add(seen, file->path) || (file->uses & FILE_WRITTEN))
                continue;
            const Binary object = binary_read(arena, file->path);
            const DeviceCode *code = object.relocatable.modules.count ? &object.relocatable : &object.loadable;
            VEC_EACH (module, code->modules)
                VEC_EACH (arch, module->code)
                    arch_list_add(arena, &archs, *arch);
        }
    return archs;
}

/* What nvlink was asked for, if it was given relocatable objects and could use their code in none of its runs. */
static ArchList archs_linked_in_vain(Arena *arena, const Recording *recording, const Compiled *compiled)
{
    ArchList archs = {0};
    VEC_EACH (program, recording->programs) {
        if (!str_equal(path_name((*program)->path), "nvlink"))
            continue;
        bool takes_any = false;
        VEC_EACH (word, (*program)->argv)
            takes_any |= json_object_get(compiled->relocatable_objects, path_name(*word)) != NULL;
        const char *number =
            str_capture(arena, strlist_join(arena, (*program)->argv, " "), " --?arch[= ]sm_(\\d+[af]?)");
        Arch arch;
        if (!takes_any || !number || !arch_parse_one(number, &arch))
            continue;
        if (arch_fit(compiled->relocatable, arch.number, NULL) != ARCH_CANNOT_RUN)
            return (ArchList){0};
        arch_list_add(arena, &archs, (Arch){arch.number, arch.suffix, .cubin = true});
    }
    return archs;
}

static const char *names_of(Arena *arena, ArchList archs)
{
    return strlist_join(arena, arch_list_names(arena, archs), ", ");
}

Findings made_foresee(Build *build, const Recording *rehearsal)
{
    Arena *arena = build->arena;
    Findings findings = {arena};
    const Demand demand = demand_of(build);
    const bool fails = demand.here || demand.anywhere;
    const Severity severity = fails ? SEVERITY_ERROR : SEVERITY_WARNING;
    const Compiled compiled = compiled_in(arena, rehearsal);
    const ArchList archs =
        compiled.all.count || !demand.gpus.count ? compiled.all : archs_of_older_objects(arena, rehearsal);
    VEC_EACH (gpu, demand.gpus)
        if (archs.count && arch_fit(archs, gpu->arch, NULL) == ARCH_CANNOT_RUN &&
            !policy_ignores(build, FINDING_NO_KERNEL_IMAGE))
            finding_evidence(finding_add(&findings, FINDING_NO_KERNEL_IMAGE, severity,
                                         "the build would pass, but make no code for sm_%d", gpu->arch),
                             compiled.all.count ? "it compiles for %s"
                                                : "it links what an earlier build compiled for %s",
                             names_of(arena, archs));
    const ArchList linked = archs_linked_in_vain(arena, rehearsal, &compiled);
    if (linked.count && !policy_ignores(build, FINDING_DLINK_ARCH_MISMATCH))
        finding_evidence(finding_add(&findings, FINDING_DLINK_ARCH_MISMATCH, severity,
                                     "the build would pass, but its device link would leave the kernels out"),
                         "it compiles for %s, and links for %s", names_of(arena, compiled.relocatable),
                         names_of(arena, linked));
    build->result->made.cannot_run |= fails && findings.list.count;
    return findings;
}
