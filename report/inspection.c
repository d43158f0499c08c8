#include "report/inspection.h"

#include "report/tree.h"

/* A few files are all shown, even those that have nothing to do with CUDA or MPI. */
enum { FEW_FILES = 8 };

static const struct {
    const char *verdict, *reason, *words;
    Style style;
} outcomes[] = {
    [RUNS_NO_IMAGE] = {"none", "no-kernel-image", "cannot run: no code for this GPU", STYLE_BAD},
    [RUNS_PTX_TOO_NEW] = {"none", "ptx-newer-than-driver", "cannot run: its PTX is newer than the driver", STYLE_BAD},
    [RUNS_DRIVER_TOO_OLD] = {"none", "driver-too-old", "cannot run: the driver is too old", STYLE_BAD},
    [RUNS_OTHER_CPU] = {"none", "cpu-mismatch", "cannot run: it is for another processor", STYLE_BAD},
    [RUNS_NOT_LINKED] = {"none", "device-link", "cannot run: not device-linked", STYLE_BAD},
    [RUNS_AFTER_LINK] = {"link", NULL, "can be linked for it, from", STYLE_GOOD},
    [RUNS_BY_JIT] = {"jit", NULL, "runs by JIT, from", STYLE_WARN},
    [RUNS_NATIVELY] = {"native", NULL, "runs natively, on", STYLE_GOOD},
};

static const char *kind_name(const Binary *binary)
{
    switch (binary->kind) {
    case BINARY_ARCHIVE:
        return "archive";
    case BINARY_OBJECT:
        return "object";
    case BINARY_DEVICE:
        return "device code";
    default:
        return binary->program ? "program" : "library";
    }
}

static json_t *tree_archs(Arena *arena, const char *prefix, ArchList first, ArchList second)
{
    ArchList all = {0};
    VEC_EACH (arch, first)
        arch_list_add(arena, &all, *arch);
    VEC_EACH (arch, second)
        arch_list_add(arena, &all, *arch);
    json_t *names = json_array();
    VEC_EACH (arch, all)
        json_array_append_new(names, tree_text(str_format(arena, "%s_%d%.1s", prefix, arch->number, &arch->suffix)));
    return names;
}

static json_t *tree_runs(Arena *arena, const Binary *binary, GpuTargets gpus)
{
    json_t *runs = json_array();
    VEC_EACH (gpu, gpus) {
        const FileFit fit = fit_file(binary, gpu);
        if (fit.runs == RUNS_NO_DEVICE_CODE)
            continue;
        const char *prefix = fit.runs == RUNS_AFTER_LINK                  ? "lto"
                             : fit.runs == RUNS_NATIVELY || !fit.code.ptx ? "sm"
                                                                          : "compute";
        const char *code = str_format(arena, "%s_%d%.1s", prefix, fit.code.number, &fit.code.suffix);
        json_array_append_new(
            runs, json_pack("{so so ss ss? so sI sI sI}", "arch", tree_text(str_format(arena, "sm_%d", gpu->arch)),
                            "hosts", tree_texts(gpu->hosts), "verdict", outcomes[fit.runs].verdict, "reason",
                            outcomes[fit.runs].reason, "code", tree_text(fit.runs >= RUNS_AFTER_LINK ? code : NULL),
                            "modules", (json_int_t)fit.modules, "modules_by_jit", (json_int_t)fit.by_jit,
                            "modules_absent", (json_int_t)fit.absent));
    }
    return runs;
}

static json_t *tree_libraries(LoadedLibraries libraries)
{
    json_t *array = json_array();
    VEC_EACH (library, libraries) {
        const char *role = library_is_cuda_runtime(library)          ? "CUDA runtime"
                           : str_starts(library->name, "libcuda.so") ? "CUDA driver"
                                                                     : library_mpi_family(library);
        json_array_append_new(array, json_pack("{so so so}", "name", tree_text(library->name), "path",
                                               tree_text(library->path), "role", tree_text(role)));
    }
    return array;
}

static json_t *tree_file(Arena *arena, const InspectedFile *file, GpuTargets gpus)
{
    const Binary *binary = &file->binary;
    const DeviceCode *loadable = &binary->loadable, *relocatable = &binary->relocatable;
    json_t *tree = json_pack("{so ss so}", "path", tree_text(file->path), "kind", kind_name(binary), "cpu",
                             tree_text(binary->cpu));
    json_object_set_new(tree, "cubins", tree_archs(arena, "sm", loadable->cubins, relocatable->cubins));
    json_object_set_new(tree, "ptx", tree_archs(arena, "compute", loadable->ptx, relocatable->ptx));
    json_object_set_new(tree, "lto", tree_archs(arena, "lto", loadable->lto, relocatable->lto));
    json_object_set_new(tree, "relocatable", json_boolean(device_code_is_present(relocatable)));
    json_object_set_new(tree, "has_kernels", json_boolean(loadable->modules.count || relocatable->modules.count));
    json_object_set_new(tree, "cuda", tree_version(fit_toolkit(binary)));
    json_object_set_new(tree, "glibc", tree_version(binary->versions_needed.glibc));
    json_object_set_new(tree, "rpath", tree_texts(binary->runpath.count ? binary->runpath : binary->rpath));
    json_object_set_new(tree, "libraries", tree_libraries(file->libraries));
    json_object_set_new(tree, "runs", tree_runs(arena, binary, gpus));
    return tree;
}

void report_add_inspection(Arena *arena, json_t *report, const char *key, const Inspection *inspection, GpuTargets gpus)
{
    json_t *files = json_array(), *skipped = json_array();
    VEC_EACH (file, inspection->files)
        json_array_append_new(files, tree_file(arena, file, gpus));
    VEC_EACH (file, inspection->skipped)
        json_array_append_new(skipped,
                              json_pack("{so so}", "path", tree_text(file->path), "reason", tree_text(file->reason)));
    json_object_set_new(report, key, files);
    json_object_set_new(report, "skipped", skipped);
}

static void page_label(Page *page, const char *label)
{
    page_add(page, STYLE_FAINT, "  %-13s ", label);
}

static void page_list(Page *page, const char *label, StrList items)
{
    if (!items.count)
        return;
    page_label(page, label);
    page_line(page, "%s", strlist_join(page->arena, items, " "));
}

static void page_run(Page *page, const json_t *run)
{
    const char *reason = tree_get_text(run, "reason"), *code = tree_get_text(run, "code");
    size_t outcome = RUNS_NO_IMAGE;
    while (outcome < RUNS_NATIVELY && !(reason ? str_equal(reason, outcomes[outcome].reason)
                                               : str_equal(tree_get_text(run, "verdict"), outcomes[outcome].verdict)))
        outcome++;
    const json_int_t modules = json_integer_value(json_object_get(run, "modules"));
    const json_int_t by_jit = json_integer_value(json_object_get(run, "modules_by_jit"));
    const json_int_t absent = json_integer_value(json_object_get(run, "modules_absent"));
    const StrList hosts = tree_get_texts(page->arena, run, "hosts");
    page_label(page, str_format(page->arena, "on %s", tree_get_text(run, "arch")));
    page_add(page, outcomes[outcome].style, "%s%s%s", outcomes[outcome].words, code ? " " : "", code ? code : "");
    if (code && by_jit && by_jit < modules)
        page_add(page, STYLE_PLAIN, "; %lld of %lld modules need the JIT", (long long)by_jit, (long long)modules);
    if (code && absent)
        page_add(page, STYLE_PLAIN, "; %lld of %lld modules have no code for it", (long long)absent,
                 (long long)modules);
    if (hosts.count == 1)
        page_add(page, STYLE_FAINT, " (%s)", hosts.items[0]);
    else if (hosts.count)
        page_add(page, STYLE_FAINT, " (%s and %zu more)", hosts.items[0], hosts.count - 1);
    page_end_line(page);
}

static bool has_device_code(const json_t *file)
{
    return json_array_size(json_object_get(file, "cubins")) || json_array_size(json_object_get(file, "ptx")) ||
           json_array_size(json_object_get(file, "lto"));
}

static bool uses_cuda_or_mpi(const json_t *file)
{
    size_t index;
    const json_t *libraries = json_object_get(file, "libraries"), *library;
    json_array_foreach (libraries, index, library)
        if (tree_get_text(library, "role"))
            return true;
    return has_device_code(file);
}

static void page_file(Page *page, const json_t *file)
{
    const bool verbose = page->verbosity == VERBOSITY_VERBOSE;
    const char *cuda = tree_get_text(file, "cuda");
    page_gap(page);
    page_add(page, STYLE_STRONG, "%s", tree_get_text(file, "path"));
    page_line(page, ": %s%s%s%s", tree_get_text(file, "kind"), cuda ? ", CUDA " : "", cuda ? cuda : "",
              json_is_true(json_object_get(file, "relocatable"))   ? ", relocatable device code"
              : json_is_true(json_object_get(file, "has_kernels")) ? ""
              : has_device_code(file)                              ? ", no kernels in its fat binaries"
                                                                   : ", no device code");
    page_list(page, "cubins", tree_get_texts(page->arena, file, "cubins"));
    page_list(page, "PTX", tree_get_texts(page->arena, file, "ptx"));
    page_list(page, "LTO IR", tree_get_texts(page->arena, file, "lto"));
    if (verbose)
        page_list(page, "rpath", tree_get_texts(page->arena, file, "rpath"));
    size_t index;
    const json_t *libraries = json_object_get(file, "libraries"), *runs = json_object_get(file, "runs"), *item;
    json_array_foreach (libraries, index, item) {
        const char *role = tree_get_text(item, "role"), *path = tree_get_text(item, "path");
        if (!role && !verbose)
            continue;
        page_label(page, role ? role : "loads");
        page_line(page, "%s%s", path ? path : tree_get_text(item, "name"), path ? "" : ", not found here");
    }
    json_array_foreach (runs, index, item)
        page_run(page, item);
}

void page_inspection(Page *page, const json_t *report)
{
    size_t index, with_code = 0;
    const json_t *files = json_object_get(report, "files"), *skipped = json_object_get(report, "skipped"), *file;
    const bool all = page->verbosity == VERBOSITY_VERBOSE || json_array_size(files) <= FEW_FILES;
    json_array_foreach (files, index, file) {
        with_code += has_device_code(file);
        if (page->verbosity != VERBOSITY_QUIET && (all || uses_cuda_or_mpi(file)))
            page_file(page, file);
    }
    page_gap(page);
    json_array_foreach (skipped, index, file) {
        page_add(page, STYLE_WARN, "skip");
        page_line(page, "  %s: %s", tree_get_text(file, "path"), tree_get_text(file, "reason"));
    }
    page_findings(page, report);
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    page_gap(page);
    page_add(page, STYLE_PLAIN, "%s, %zu with device code", counted(page->arena, json_array_size(files), "file"),
             with_code);
    if (json_array_size(skipped))
        page_add(page, STYLE_WARN, ", %zu skipped", json_array_size(skipped));
    page_add(page, STYLE_PLAIN, ": ");
    page_tally(page, report);
    page_end_line(page);
}
