/* Harm that a loaded module does, whether --module loaded it or the shell had it already. */
#include "diagnose/diagnosis.h"

#include "base/path.h"

enum { CUDA_STUB_LIBRARY = 34 };

typedef struct {
    const char *name, *file; /* no name: no module is to blame */
    size_t line;             /* 0: unknown */
} Suspect;

/* The first line that acts on `variable` and holds `part`, counted from 1; or 0. */
static size_t line_setting(Arena *arena, const char *text, const char *variable, const char *part)
{
    const StrList lines = str_fields(arena, text, '\n');
    const char *setting = str_format(arena, "(pend[-_]path|setenv|pushenv)[^#]*[^A-Za-z_]%s[^A-Za-z_]", variable);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = str_trim(arena, lines.items[i]);
        if (*line != '#' && !str_starts(line, "--") && str_contains(line, part) && str_capture(arena, line, setting))
            return i + 1;
    }
    return 0;
}

static Suspect last_module_setting(const Diagnosis *diagnosis, const char *variable, const char *part)
{
    const ModuleFacts *modules = &diagnosis->facts->modules;
    for (size_t i = modules->loaded.count; i-- > 0;) {
        const LoadedModule *module = &modules->loaded.items[i];
        const size_t line = line_setting(diagnosis->arena, module->text, variable, part);
        if (line)
            return (Suspect){module->name, module->file, line};
    }
    return (Suspect){0};
}

/* The module that put `entry` in `variable`. A module file may put a path together, as in pathJoin(root, "stubs"), so
 * `hint` is a part of the entry that would still show, or NULL. */
static Suspect suspect_for(const Diagnosis *diagnosis, const char *variable, const char *entry, const char *hint)
{
    Arena *arena = diagnosis->arena;
    const Stack *stack = &diagnosis->observation->stack;
    Suspect suspect = last_module_setting(diagnosis, variable, entry);
    if (!suspect.name && hint)
        suspect = last_module_setting(diagnosis, variable, hint);
    if (suspect.name || !stack->modules.count || str_contains(env_get(stack->before_modules, variable), entry))
        return suspect;
    /* It came with --module, by whatever means. */
    suspect = last_module_setting(diagnosis, variable, "");
    suspect.line = 0;
    if (!suspect.name)
        suspect.name = strlist_join(arena, stack->modules, " or ");
    return suspect;
}

static const char *place_of(Arena *arena, Suspect suspect)
{
    return suspect.line   ? str_format(arena, "%s:%zu", suspect.file, suspect.line)
           : suspect.file ? suspect.file
                          : "its module file";
}

static void judge_loader_entry(Diagnosis *diagnosis, const char *entry, const char *stub)
{
    Arena *arena = diagnosis->arena;
    const Finding same = {.id = FINDING_MODULE_HARMFUL, .cause = {CAUSE_ENTRY, "LD_LIBRARY_PATH", entry}};
    const Suspect suspect =
        suspect_for(diagnosis, same.cause.variable, entry, str_contains(entry, "stubs") ? "stubs" : NULL);
    if (!suspect.name || findings_match(diagnosis->findings, &same))
        return;
    const bool taken =
        seen_same_file(diagnosis->facts->paths, path_parent(arena, diagnosis->facts->driver.library), entry);
    Finding *finding = finding_add(diagnosis->findings, same.id,
                                   taken ? diagnosis_severity(diagnosis, CAPABILITY_GPU) : SEVERITY_WARNING,
                                   "the module %s puts the driver's stub on the loader's path", suspect.name);
    finding->cause = same.cause;
    finding_evidence(finding, "%s adds %s to LD_LIBRARY_PATH", place_of(arena, suspect), entry);
    finding_evidence(finding, "%s is a stub for linking only, and %s take it for the driver", stub,
                     taken ? "programs" : "programs that open it by that name");
    finding_remedy(finding, "in %s, put that folder on LIBRARY_PATH instead, which only the linker reads",
                   place_of(arena, suspect));
    VEC_EACH (canary, diagnosis->observation->canaries)
        if (taken && diagnosis_is_open(diagnosis, *canary) && canary_cuda_error(*canary) == CUDA_STUB_LIBRARY)
            diagnosis_explain(diagnosis, finding, *canary);
}

/* Another toolkit's files have a finding of their own, which only lacks the module that brought them. */
static void name_modules_behind_mixes(Diagnosis *diagnosis)
{
    VEC_EACH (listed, diagnosis->findings->list) {
        Finding *finding = *listed;
        const Cause cause = finding->cause;
        if (finding->id != FINDING_MIXED_TOOLKITS || !cause.variable)
            continue;
        const char *entry = cause.entry ? cause.entry : env_get(diagnosis->env, cause.variable);
        const Suspect suspect = entry ? suspect_for(diagnosis, cause.variable, entry, NULL) : (Suspect){0};
        if (suspect.name)
            finding_evidence(finding, "the module %s sets that, in %s", suspect.name,
                             place_of(diagnosis->arena, suspect));
    }
}

static void detect_modules(Diagnosis *diagnosis)
{
    if (str_is_empty(env_get(diagnosis->env, "LOADEDMODULES")))
        return;
    name_modules_behind_mixes(diagnosis);
    VEC_EACH (found, diagnosis->facts->modules.stubs)
        judge_loader_entry(diagnosis, found->entry, found->stub);
}

static const char *role_words(unsigned roles)
{
    return roles & ROLE_TOOLKIT ? "nvcc" : roles & ROLE_MPI ? "MPI" : roles & ROLE_COMPILER ? "compiler" : "programs";
}

/* With a dead module, the canaries ran other tools than the module's, so their failures are folded under this
 * finding. */
static void detect_dead_modules(Diagnosis *diagnosis)
{
    VEC_EACH (module, diagnosis->facts->modules.dead) {
        const bool is_mpi = module->roles == ROLE_MPI;
        if (is_mpi && !module->was_requested && diagnosis->observation->stack.no_mpi)
            continue;
        Finding *finding = finding_add(diagnosis->findings, FINDING_MODULE_DEAD,
                                       is_mpi && !module->was_requested ? diagnosis_severity(diagnosis, CAPABILITY_MPI)
                                                                        : SEVERITY_ERROR,
                                       "the module %s gives nothing: its folder is %s", module->name,
                                       module->folder_exists ? "empty of tools" : "gone");
        finding->subject = module->name;
        finding_evidence(finding, "%s names %s, which %s", module->file ? module->file : "its file", module->folder,
                         module->folder_exists ? str_format(diagnosis->arena, "holds no %s", role_words(module->roles))
                                               : "does not exist");
        if (module->dangling) {
            finding->summary =
                str_format(diagnosis->arena, "the module %s gives nothing: a link dangles", module->name);
            finding_evidence(finding, "the link %s leads nowhere", module->dangling);
            if (diagnosis->observation->stack.in_root)
                finding_remedy(finding, "install what it points to in the image, or show that with --bind");
        }
        if (module->stand_in)
            finding_evidence(finding, "a build would get %s in its place", module->stand_in);
        const size_t own_evidence = finding->evidence.count;
        if (module->roles)
            diagnosis_explain_set(diagnosis, finding, is_mpi ? FAILURES_OF_MPI : FAILURES_ALL, NULL);
        finding->evidence.count = own_evidence;
        diagnosis->toolkit_module_is_dead |= module->roles & ROLE_TOOLKIT;
    }
}

static void detect_replaced_modules(Diagnosis *diagnosis)
{
    VEC_EACH (load, diagnosis->observation->stack.loads) {
        if (!load->replaces)
            continue;
        Finding *finding = finding_add(diagnosis->findings, FINDING_MODULE_REPLACED, SEVERITY_WARNING,
                                       "the module %s replaces %s, which was not checked", load->name, load->replaces);
        finding->subject = load->replaces;
        finding_evidence(finding, "%s was loaded later, and %s", load->name,
                         strlist_has(env_list(diagnosis->arena, diagnosis->env, "LOADEDMODULES"), load->replaces)
                             ? "hides its programs"
                             : "the module system unloaded the first");
    }
}

/* A loaded compiler that does not work. nvcc runs another one, but the rest of the user's build would fail. */
static void detect_broken_compiler(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const HostFacts *host = &diagnosis->facts->host;
    const Run *run = host->loaded.run;
    if (!run || run->end == RUN_TIMED_OUT || host->loaded.vendor != VENDOR_UNKNOWN ||
        diagnosis->observation->stack.ccbin)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_MODULE_COMPILER_BYPASSED, SEVERITY_ERROR,
                                   "the compiler of %s does not work", host->loaded_by);
    const StrList said = str_split(arena, run->output, "\n");
    finding_evidence(finding, "%s: %s", host->loaded.path,
                     said.count ? said.items[said.count - 1] : run_ending(arena, run));
    finding_evidence(finding, "nvcc runs %s in its place", host->compiler.path);
    finding_remedy(finding, "load another compiler, or repair %s", host->loaded.path);
}

static void detect_bypassed_compiler(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const HostFacts *host = &diagnosis->facts->host;
    const Compiler *loaded = &host->loaded, *used = &host->compiler;
    if (loaded->vendor == VENDOR_UNKNOWN || diagnosis->facts->nvcc.ccbin ||
        (loaded->vendor == used->vendor && version_compare(loaded->version, used->version) == 0))
        return;
    /* A variable that no module sets is the user's own choice. */
    const char *variable = str_starts(host->chosen_by, "NVCC_") ? host->chosen_by : NULL;
    const Suspect suspect = variable ? last_module_setting(diagnosis, variable, "") : (Suspect){0};
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_MODULE_COMPILER_BYPASSED,
                    variable && !suspect.name ? SEVERITY_NOTE : SEVERITY_WARNING, "nvcc runs %s, and not the %s of %s",
                    compiler_label(arena, used), compiler_label(arena, loaded), host->loaded_by);
    finding_evidence(finding, "%s gives %s, and nvcc runs %s", host->loaded_by, loaded->path, used->path);
    if (variable)
        finding_evidence(finding, "%s names that one%s", variable,
                         suspect.name ? str_format(arena, ", in %s", place_of(arena, suspect)) : "");
    if (loaded->accepted == ANSWER_NO)
        finding_remedy(finding, "CUDA %s does not take %s: load a compiler that it takes, or a newer toolkit",
                       version_release(arena, diagnosis->facts->nvcc.version), compiler_label(arena, loaded));
}

const Detector modules_detectors[] = {
    {.detect = detect_broken_compiler, .order = ORDER_ADVICE + 35},
    {.detect = detect_bypassed_compiler, .order = ORDER_ADVICE + 36},
    {.detect = detect_dead_modules, .order = ORDER_STARTING - 10},
    {.detect = detect_replaced_modules, .order = ORDER_ADVICE + 37},
    {.detect = detect_modules, .order = ORDER_MIXES + 20},
    {0},
};
