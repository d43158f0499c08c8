/* The needs in meson.build and setup.py, which are only searched line by line for quoted words. */
#include "project/needs/collector.h"

#include "base/file.h"
#include "base/path.h"
#include "base/version.h"
#include "formats/arch_variables.h"
#include "project/source/gencode.h"

#include <ctype.h>
#include <string.h>

enum { MESON_FILE_LIMIT = 1000 };

static StrList quoted_words(Arena *arena, const char *line)
{
    StrList words = {0};
    for (const char *end; *(line += strcspn(line, "'\"#")) && *line != '#' && (end = strchr(line + 1, *line));
         line = end + 1)
        strlist_push(arena, &words, str_slice(arena, line + 1, (size_t)(end - line - 1)));
    return words;
}

static void read_dependency(Collector *collector, const char *line, StrList words, SourcePlace place,
                            Certainty certainty)
{
    const char *name = words.items[0], *required = str_after(line, "required");
    /* The call may go on, and say on a later line that it is not required. */
    if ((required && !str_starts(required + strspn(required, " :"), "true")) || !strchr(line, ')'))
        certainty = certainty_weaker(certainty, required ? NEED_OPTIONAL : NEED_LIKELY);
    if (str_equal(name, "mpi") || str_equal(name, "openmp"))
        collect_need(collector, str_equal(name, "mpi") ? NEED_MPI : NEED_OPENMP, NULL, place, certainty);
    for (size_t i = 1; str_equal(name, "cuda") && i < words.count; i++) {
        const Version release =
            version_parse(str_starts(words.items[i], ">=") ? words.items[i] + strspn(words.items[i], ">= ") : NULL);
        if (version_is_known(release))
            collect_need(collector, NEED_RELEASE, version_text(collector->arena, release), place, certainty);
        collect_link(collector, words.items[i], place, certainty);
    }
}

static void read_meson_file(Collector *collector, const char *folder, Certainty of_file, int *files_left)
{
    Arena *arena = arena_new();
    const char *path = path_join(arena, folder, "meson.build"),
               *text = --*files_left > 0 ? file_text(arena, path) : NULL;
    const StrList lines = str_fields(arena, text ? text : "", '\n');
    SourcePlace place = {path + strlen(collector->project->folder) + 1};
    int depth = 0;
    collect_text(collector, text);
    VEC_EACH (untrimmed, lines) {
        const char *line = str_trim(arena, *untrimmed);
        const StrList words = quoted_words(arena, line);
        place.line++;
        depth += str_starts(line, "if ") - (depth && str_starts(line, "endif"));
        of_file = certainty_weaker(of_file, str_starts(line, "subdir_done") ? NEED_OPTIONAL : NEED_CERTAIN);
        const Certainty certainty = certainty_weaker(of_file, depth ? NEED_OPTIONAL : NEED_CERTAIN);
        if (words.count && text_has_word(line, "dependency"))
            read_dependency(collector, line, words, place, certainty);
        if (words.count && str_starts(line, "subdir(") && !str_contains(words.items[0], "..") && *words.items[0])
            read_meson_file(collector, path_join(arena, folder, words.items[0]), certainty, files_left);
        collector->has_unknown_folders |= text_has_word(line, "include_directories");
        VEC_EACH (word, words) {
            collect_source(collector, folder, *word, certainty);
            if (str_starts(*word, "cuda_std=c++"))
                collect_standard(collector, str_after(*word, "++"), place, certainty);
        }
    }
    arena_free(arena);
}

void collect_meson(Collector *collector)
{
    int files_left = MESON_FILE_LIMIT;
    read_meson_file(collector, collector->project->folder, NEED_CERTAIN, &files_left);
}

static const char *without_comments(Arena *arena, const char *text)
{
    const StrList lines = str_fields(arena, text ? text : "", '\n');
    VEC_EACH (line, lines)
        *line = (*line)[strspn(*line, " \t")] == '#' ? "" : *line;
    return strlist_join(arena, lines, "\n");
}

static const char *setup_script(Arena *arena, const char *folder)
{
    return without_comments(arena, file_text(arena, path_join(arena, folder, "setup.py")));
}

static bool uses_torch_builder(const char *text)
{
    return text_has_word(text, "CUDAExtension") && str_contains(text, "cpp_extension");
}

bool setup_script_stands_alone(Arena *arena, const char *folder)
{
    const char *text = setup_script(arena, folder);
    return uses_torch_builder(text) && !strcasestr(text, "cmake");
}

/* The architectures that a line of setup.py gives to nvcc, or assigns to TORCH_CUDA_ARCH_LIST. */
static void read_setup_architectures(Collector *collector, const char *line, StrList words, SourcePlace place,
                                     bool is_certain)
{
    Arena *arena = collector->arena;
    ArchRequest request = {0};
    StrList flags = {0};
    VEC_EACH (word, words)
        if (str_contains(*word, "arch="))
            STRLIST_ADD(arena, &flags, "-gencode", *word);
    request.named = gencode_in_flags(arena, flags);
    if (words.count == 2 && str_equal(words.items[0], TORCH_ARCH_VARIABLE) &&
        (str_capture(arena, line, "environ\\[.*\\] *= *['\"]") ||
         (str_contains(line, "setdefault") && !env_get(collector->env, TORCH_ARCH_VARIABLE))))
        arch_parse(arena, words.items[1], &request, NULL);
    const Certainty at_most = collector->at_most;
    if (is_certain && !collector->project->command.is_unusual)
        collector->at_most = NEED_CERTAIN;
    VEC_EACH (arch, request.named)
        collect(collector, (Need){NEED_ARCH, arch_name(arena, *arch), place, NEED_CERTAIN, .behind_switch = true});
    collector->at_most = at_most;
}

static void read_setup_habits(Collector *collector, const char *text)
{
    Project *project = collector->project;
    const bool uses_torch = uses_torch_builder(text);
    project->habits.builds_torch_extension |= uses_torch;
    project->habits.runs_nvcc |= text_has_word(text, "nvcc") || uses_torch;
    /* PyTorch's builder has canaries of its own for what it looks for. */
    if (uses_torch)
        return;
    project->home.variable = text_has_word(text, "CUDA_HOME")   ? "CUDA_HOME"
                             : text_has_word(text, "CUDA_PATH") ? "CUDA_PATH"
                                                                : NULL;
    project->host.is_used = text_has_word(text, "ext_modules");
    project->host.guesses_includes =
        str_capture(collector->arena, text, "^[^#]*?(include_dirs(?! *= *None)|-I)") != NULL;
    project->host.guesses_libraries =
        str_capture(collector->arena, text, "^[^#]*?(library_dirs(?! *= *None)|-L)") != NULL;
    if (project->host.is_used && !collector->cmake)
        STRLIST_ADD(collector->arena, &collector->for_host, ".c", ".cc", ".cpp", ".cxx");
}

/* setup.py is a program, so only architectures in an unindented setup() or os.environ line are certain. */
void collect_setup_script(Collector *collector)
{
    Arena *arena = collector->arena;
    Project *project = collector->project;
    const char *text = setup_script(arena, project->folder);
    const StrList lines = str_fields(arena, text, '\n');
    SourcePlace place = {"setup.py"};
    bool always_runs = false;
    collector->has_unknown_folders = true;
    collect_text(collector, text);
    read_setup_habits(collector, text);
    VEC_EACH (line, lines) {
        const StrList words = quoted_words(arena, *line);
        const bool links = text_has_word(str_lower(arena, *line), "libraries");
        place.line++;
        if (isalpha((unsigned char)**line) || **line == '_')
            always_runs = str_fits(*line, "os.environ* setup(* setuptools.setup(*");
        if (words.count)
            read_setup_architectures(collector, *line, words, place, always_runs && !text_has_word(*line, "if"));
        VEC_EACH (word, words) {
            collect_source(collector, project->folder, *word, NEED_LIKELY);
            if (links)
                collect_link(collector, *word, place, NEED_LIKELY);
            if (links && project->host.is_used)
                collect_host_need(collector, NEED_LINK, *word, place, NEED_LIKELY);
        }
    }
}
