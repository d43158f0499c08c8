#include "repair/made/absent.h"

#include "base/file.h"
#include "base/text.h"
#include "project/build_folder.h"
#include "repair/build/line.h"

#include <string.h>

enum { MOST_READ = 300, LONGEST_QUOTED = 200 };

/* USE_CUDA, --with-cuda, GGML_CUDA, NO_GPU and CPU_ONLY, but not CUDA_HOME. */
#define SWITCH                                                                                                         \
    "(?i)(?:[\\w-]*[_-])?(?:(?:cuda|gpu)(?:[_-](?:enabled?|support|backend|ext|ops|build))?|cpu[_-]only|(?:only|"      \
    "force)_cpu)"

typedef enum { SWITCH_UNSET, SWITCH_ON, SWITCH_OFF } Switch;

/* Off wins. `found` gets the entry that decided, and may be NULL. */
static Switch switch_among(Arena *arena, StrList entries, const char **found)
{
    Switch result = SWITCH_UNSET;
    VEC_EACH (entry, entries) {
        const char *name = strcasestr(*entry, "cuda") || strcasestr(*entry, "pu")
                               ? str_capture(arena, *entry, "^(?:-D|\\S*define\\.)?(" SWITCH ")(?::\\w+)?(?:=|$)")
                               : NULL;
        const char *value = strchr(*entry, '=') ? str_lower(arena, str_after(*entry, "=")) : "1";
        const bool is_false = str_fits(value, "0 n no off false none disabled") || !*value;
        if (!name || (*name != '-' && !strchr(*entry, '=')) ||
            !(is_false || *name == '-' || str_fits(value, "1 y yes on true enabled cuda")))
            continue;
        const bool is_negative = str_capture(arena, name, "(?i)(?:^|[_-])(?:no|without|disable|skip|cpu)(?:[_-]|$)");
        if (is_false != is_negative) {
            if (found)
                *found = *entry;
            return SWITCH_OFF;
        }
        result = is_negative ? result : SWITCH_ON;
    }
    return result;
}

static Switch users_switch(const MadeFiles *made)
{
    const Switch of_command = switch_among(made->arena, made->words, NULL);
    return of_command ? of_command : switch_among(made->arena, made->build->env.entries, NULL);
}

/* From CMake's cache, or the first makefile. A switch that the makefile tests but never sets, as in `ifdef USE_CUDA`,
 * is off. */
static Switch projects_switch(const MadeFiles *made, const char **found)
{
    Arena *arena = made->arena;
    if (made->cmake_folder)
        return switch_among(arena, cache_settings(arena, made->cmake_folder, true).entries, found);
    const char *text = made->makefiles.count ? file_text(arena, made->makefiles.items[0]) : NULL;
    const char *set = str_capture(arena, text, "^" SWITCH "\\s*[:?]?=\\s*\\w+\\s*(?=#|$)");
    const char *tested = str_capture(arena, text, "^\\s*if(?:n?eq|def)\\W+(" SWITCH ")\\b");
    const char *entry = set      ? strlist_join(arena, str_split(arena, set, " \t:?"), "")
                        : tested ? str_format(arena, "%s=0", tested)
                                 : NULL;
    return switch_among(arena, STRLIST(arena, entry), found);
}

const char *absent_default_switch(const MadeFiles *made)
{
    const char *entry = NULL;
    if (!users_switch(made))
        projects_switch(made, &entry);
    return entry;
}

static bool has_word(const MadeFiles *made, const char *patterns)
{
    VEC_EACH (word, made->words)
        if (str_fits(path_name(*word), patterns))
            return true;
    return false;
}

const char *absent_ignored_failure(const MadeFiles *made)
{
    /* The last is what make runs for `$(NVCC) -O2` when NVCC is empty. */
    static const char pattern[] =
        "^.*(?:nvcc fatal|\\.cuh?[(:]\\d+.*: (?:fatal )?error|\\*\\*\\* \\[|Error 127 \\(ignored\\)|"
        "\\d: nvcc: (?:command )?not found|^g?make\\S*: (?:O\\d|[a-z]+=\\S+|I\\S+|[cgox]): ).*";
    const char *line = str_capture(made->arena, made->log, pattern);
    /* A makefile asks for nvcc's release, even for `make help`. */
    const bool is_a_question = str_fits(line, "*/sh:*nvcc:*") && has_word(made, "make gmake");
    const bool is_of_other_work = str_contains(line, "*** [") && !str_capture(made->arena, made->log, "nvcc|\\.cu\\b");
    return line && !is_a_question && !is_of_other_work ? text_shorten(made->arena, line, LONGEST_QUOTED) : NULL;
}

/* One of the project's own, and not of an example or a bundled library. */
static const char *cuda_source(const MadeFiles *made)
{
    VEC_EACH (path, made->cuda_sources)
        if (!str_capture(made->arena, *path + strlen(made->top),
                         "(?i)/(?:third.?party|3rd.?party|extern(?:al)?s?|vendor|_?deps|subprojects|contrib|cmake|"
                         "examples?|samples?|tests?|bench(?:mark)?s?|docs?)/"))
            return *path;
    return NULL;
}

static bool has_device_code(const Binary *binary)
{
    return device_code_is_present(&binary->loadable) || device_code_is_present(&binary->relocatable);
}

static bool is_binary(const Binary *binary)
{
    return binary->kind > BINARY_OTHER;
}

/* Also true if there are too many files to read them all. */
static bool is_true_of_any(Arena *arena, StrList paths, bool (*is_so)(const Binary *))
{
    for (size_t i = 0; i < paths.count; i++) {
        const Binary binary = binary_read(arena, paths.items[i]);
        if (i == MOST_READ || is_so(&binary))
            return true;
    }
    return false;
}

/* As through NVRTC, cuBLAS or HIP. PyTorch's builder links some of these whether they are used or not. */
static bool reaches_a_gpu(const InspectedFile *file)
{
    VEC_EACH (name, file->binary.needed)
        if (str_fits(*name, "libnvrtc* libamdhip* libsycl*") ||
            (!binary_needs_torch(&file->binary) &&
             str_fits(*name, "libcuda* libcublas* libcufft* libcusparse* libcudnn*")))
            return true;
    return has_device_code(&file->binary);
}

/* A program may carry a fat binary, a cubin or PTX as plain data, as bin2c makes it. */
static bool embeds_device_code(Arena *arena, const char *path)
{
    return file_find_text(arena, path, "\x50\xed\x55\xba\x01") || file_find_text(arena, path, ".nv.info") ||
           file_find_text(arena, path, "\n.target sm_");
}

static bool builds_nothing_on_purpose(const MadeFiles *made)
{
    const bool only_configures =
        made->command->configures && made->command->system != BUILD_PYTHON &&
        !str_capture(made->arena, made->said, "(?:^|[ ;&])(?:g?make|ninja|--build|compile)(?: |$)(?!.*\\.\\.\\.)");
    return only_configures || has_word(made, "--dry-run check test sdist") ||
           (has_word(made, "make gmake ninja") && has_word(made, "-n -q -t --just-print --question")) ||
           (!made->command->system && has_word(made, "*clean* clobber uninstall"));
}

/* Why a plain build of this project should have had device code, or NULL. */
static const char *sign_of_intent(const MadeFiles *made, const Inspection *inspection, bool gpu_is_asked_for)
{
    Arena *arena = made->arena;
    const Facts *facts = &made->build->machine->observation->facts;
    const BuildSystem system = made->command->system;
    const char *entry = NULL;
    const Switch on = users_switch(made) ? users_switch(made) : projects_switch(made, &entry);
    if (!system || system == BUILD_COMPILER || (made->command->is_unusual && system != BUILD_PYTHON))
        return NULL;
    if (system == BUILD_PYTHON) {
        const char *script = file_text(arena, path_join(arena, made->top, "setup.py"));
        const bool builds_kernels = str_contains(script, "CUDAExtension");
        if (!made->installed_a_package && !inspection->files.count)
            return NULL;
        if (builds_kernels && facts->torch.package && !version_is_known(facts->torch.cuda))
            return gpu_is_asked_for ? "this PyTorch is built without CUDA" : NULL;
        if (builds_kernels && str_contains(script, "is_available()") && !facts->driver.gpus.count)
            return "setup.py asks torch.cuda.is_available(), and no GPU is visible here";
        if (builds_kernels && inspection->files.count)
            return "setup.py has a CUDAExtension";
        if (!inspection->files.count && !(builds_kernels && !facts->nvcc.place.path))
            return NULL;
    } else if (on == SWITCH_OFF) {
        return gpu_is_asked_for ? str_format(arena, "the build has %s", entry) : NULL;
    }
    const char *cache =
        made->cmake_folder ? file_text(arena, path_join(arena, made->cmake_folder, "CMakeCache.txt")) : NULL;
    const char *sought =
        str_capture(arena, cache, "^(?:CMAKE_CUDA_COMPILER|CUDA(?:Toolkit)?_NVCC_EXECUTABLE):.*NOTFOUND");
    if (sought)
        return str_format(arena, "CMake found no CUDA compiler, and remembers that: %s", sought);
    const char *makefile = made->makefiles.count ? file_text(arena, made->makefiles.items[0]) : NULL;
    if (!facts->nvcc.place.path && (system == BUILD_PYTHON || (system == BUILD_MAKE && str_contains(makefile, "nvcc"))))
        return "no nvcc was found";
    return on == SWITCH_ON ? "CUDA is switched on" : gpu_is_asked_for ? "a GPU was asked for" : NULL;
}

void absent_judge(Findings *findings, const MadeFiles *made, const Inspection *inspection, bool gpu_is_asked_for)
{
    Arena *arena = made->arena;
    const char *source = cuda_source(made);
    VEC_EACH (file, inspection->files)
        if (reaches_a_gpu(file))
            return;
    if (!source || made->met_limit || made->wrote_device_files || inspection->skipped.count ||
        users_switch(made) == SWITCH_OFF || builds_nothing_on_purpose(made))
        return;
    source = path_as_typed(arena, source);
    Finding *finding = findings_find(findings, FINDING_UNDEFINED_SYMBOL);
    if (finding && inspection->files.items[0].is_extension && !inspection->files.items[0].unlinked) {
        finding_evidence(finding, "it has no device code, though the project has %s", source);
        finding_remedy(finding, "if %s defines it, add that file to the extension's sources", source);
        return;
    }
    const char *failure = absent_ignored_failure(made);
    const char *sign = failure ? NULL : sign_of_intent(made, inspection, gpu_is_asked_for);
    const bool is_package = made->command->system == BUILD_PYTHON;
    /* An older file with kernels may simply be up to date. Then nothing is reported, unless nvcc has failed. */
    if (!(failure || sign) || (!is_package && !str_fits(failure, "*nvcc* *.cu*") &&
                               (is_true_of_any(arena, made->older, has_device_code) ||
                                is_true_of_any(arena, made->objects, has_device_code))))
        return;
    VEC_EACH (file, inspection->files)
        if (embeds_device_code(arena, file->path))
            return;
    /* Any other build that made nothing may be up to date, or have written to a folder that was not searched. */
    const bool cannot_have_built = failure || is_package || str_fits(sign, "no?nvcc* CMake*");
    if (inspection->files.count)
        finding = finding_add(findings, FINDING_BUILT_WITHOUT_GPU, SEVERITY_ERROR, "%s%s has no device code",
                              inspection->files.items[0].path,
                              inspection->files.count > 1 ? ", like all that this build made," : "");
    else if (cannot_have_built && (failure || is_package || !is_true_of_any(arena, made->older, is_binary)))
        finding = finding_add(findings, FINDING_NOTHING_BUILT, SEVERITY_ERROR,
                              "the command passed, but made no program or library");
    else
        return;
    finding_evidence(finding, "the project has %s", source);
    if (sign)
        finding_evidence(finding, "%s", sign);
    if (str_contains(sign, "is_available"))
        finding_remedy(
            finding, "build it where a GPU is visible, as in a job; or have setup.py use CUDAExtension without asking");
}
