#include "project/command.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/dryrun.h"
#include "project/build_folder.h"
#include "project/source/scan.h"
#include "project/source/shell.h"

#include <ctype.h>
#include <string.h>

enum { SHELL_DEPTH_LIMIT = 3, SCRIPT_SIZE_LIMIT = 64 << 10 };

typedef struct {
    Arena *arena;
    Env env;
    BuildCommand build;
    Env exported;
    ShellCommand python; /* the first Python program that is no build */
    bool changed_toolchain;
    int depth;
} CommandParser;

static void read_shell(CommandParser *parser, const char *text, const char *folder, bool conditional);

const char *build_system_name(BuildSystem system)
{
    static const char *const names[] = {
        [BUILD_MAKE] = "make",   [BUILD_AUTOTOOLS] = "autotools", [BUILD_CMAKE] = "cmake",
        [BUILD_MESON] = "meson", [BUILD_PYTHON] = "setuptools",   [BUILD_COMPILER] = "compiler",
    };
    return names[system];
}

static bool holds(Arena *arena, const char *folder, const char *name)
{
    return folder && path_is_file(path_join(arena, folder, name));
}

/* The words after the program that are neither options nor the values of those in `with_value`. */
static StrList operands_of(Arena *arena, StrList words, const char *with_value)
{
    StrList operands = {0};
    for (size_t i = 1; i < words.count; i++) {
        if (*words.items[i] == '-')
            i += words.items[i][1] && text_has_word(with_value, words.items[i]);
        else if (words.items[i][strspn(words.items[i], "0123456789" UNKNOWN)])
            strlist_push(arena, &operands, words.items[i]);
    }
    return operands;
}

static const char *folder_after(Arena *arena, StrList words, const char *option, const char *folder)
{
    const StrList values = option_values(arena, words, option);
    VEC_EACH (value, values)
        folder = scan_resolve(arena, folder, *value + (**value == '='));
    return folder;
}

static void add_definitions(CommandParser *parser, StrList words)
{
    const StrList values = option_values(parser->arena, words, "-D");
    VEC_EACH (value, values)
        parser->build.settings =
            env_with(parser->arena, parser->build.settings, str_slice(parser->arena, *value, strcspn(*value, ":=")),
                     str_after(*value, "="));
}

/* False for goals that build nothing, as in `make clean`. */
static bool read_goals(CommandParser *parser, StrList goals)
{
    bool builds = !goals.count, plain = !goals.count;
    VEC_EACH (goal, goals) {
        builds |= !text_has_word("clean distclean clobber uninstall help doc docs format lint", *goal);
        plain |= text_has_word("all install default", *goal);
    }
    parser->build.is_unusual |= !plain;
    return builds;
}

static BuildSystem enter_build_folder(CommandParser *parser, const char *folder)
{
    Arena *arena = parser->arena;
    BuildCommand *build = &parser->build;
    const char *of_cmake = cache_cmake_tree(arena, folder);
    build->folder = of_cmake || !folder ? of_cmake : cache_meson_tree(arena, folder);
    build->build_folder = build->folder ? folder : NULL;
    build->settings = cache_settings(arena, folder, false);
    return of_cmake ? BUILD_CMAKE : build->folder ? BUILD_MESON : BUILD_NONE;
}

static BuildSystem read_make(CommandParser *parser, StrList words, const char *folder)
{
    Arena *arena = parser->arena;
    BuildCommand *build = &parser->build;
    const StrList operands = operands_of(arena, words, "-C -f -I -o -W -t --directory --file");
    folder = folder_after(arena, words, "--directory", folder_after(arena, words, "-C", folder));
    const BuildSystem generator = enter_build_folder(parser, folder);
    StrList goals = {0};
    VEC_EACH (operand, operands) {
        if (strchr(*operand, '='))
            build->settings = env_with_entry(arena, build->settings, str_replace(arena, *operand, ":=", "="));
        else
            strlist_push(arena, &goals, *operand);
    }
    if (!read_goals(parser, goals) || strlist_has(words, "--version"))
        return BUILD_NONE;
    if (generator || str_equal(path_name(words.items[0]), "ninja"))
        return generator;
    const StrList files = option_values(arena, words, "-f");
    const bool has_makefile =
        holds(arena, folder, "Makefile") || holds(arena, folder, "makefile") || holds(arena, folder, "GNUmakefile");
    if (!has_makefile || (files.count && !text_has_word("Makefile makefile GNUmakefile", path_name(files.items[0]))))
        return BUILD_NONE;
    build->folder = folder;
    return holds(arena, folder, "Makefile.am") ? BUILD_AUTOTOOLS : BUILD_MAKE;
}

static BuildSystem read_cmake(CommandParser *parser, StrList words, const char *folder)
{
    Arena *arena = parser->arena;
    BuildCommand *build = &parser->build;
    if (words.count < 2 || text_has_word("-E -P --install --version --help", words.items[1]))
        return BUILD_NONE;
    if (str_equal(words.items[1], "--build")) {
        StrList goals = option_values(arena, words, "--target");
        strlist_extend(arena, &goals, option_values(arena, words, "-t"));
        if (!read_goals(parser, goals))
            return BUILD_NONE;
        enter_build_folder(parser, folder_after(arena, words, "--build", folder));
        return BUILD_CMAKE;
    }
    const StrList operands = operands_of(arena, words, "-S -B -D -G -U -C -T -A --preset --toolchain");
    const char *named =
        operands.count ? scan_resolve(arena, folder, operands.items[0]) : folder_after(arena, words, "-S", folder);
    const bool is_tree = holds(arena, named, "CMakeLists.txt");
    enter_build_folder(parser, is_tree ? folder_after(arena, words, "-B", folder) : named);
    build->folder = is_tree ? named : build->folder;
    build->settings = strlist_has(words, "--fresh") ? (Env){0} : build->settings;
    build->configures = true;
    build->is_unusual |= option_values(arena, words, "--preset").count || option_values(arena, words, "-C").count;
    add_definitions(parser, words);
    return BUILD_CMAKE;
}

static BuildSystem read_meson(CommandParser *parser, StrList words, const char *folder)
{
    Arena *arena = parser->arena;
    const StrList operands = operands_of(arena, words, "-C -D --prefix --buildtype --native-file --cross-file");
    if (!operands.count)
        return BUILD_NONE;
    if (text_has_word("compile install test", operands.items[0])) {
        enter_build_folder(parser, folder_after(arena, words, "-C", folder));
        return BUILD_MESON;
    }
    parser->build.folder = holds(arena, folder, "meson.build") ? folder : NULL;
    VEC_EACH (operand, operands)
        if (holds(arena, scan_resolve(arena, folder, *operand), "meson.build"))
            parser->build.folder = scan_resolve(arena, folder, *operand);
    parser->build.configures = true;
    return BUILD_MESON;
}

static BuildSystem read_python(CommandParser *parser, StrList words, const char *folder, Env env)
{
    Arena *arena = parser->arena;
    const char *tree = NULL;
    VEC_EACH (word, words) {
        const char *path = scan_resolve(arena, folder, str_slice(arena, *word, strcspn(*word, "[")));
        if (path && str_equal(path_name(path), "setup.py") && !strlist_has(words, "clean"))
            tree = path_parent(arena, path);
        else if ((strlist_has(words, "install") || strlist_has(words, "wheel")) &&
                 (**word == '.' || strchr(*word, '/')) &&
                 (holds(arena, path, "setup.py") || holds(arena, path, "pyproject.toml")))
            tree = path;
    }
    if (!tree)
        return BUILD_NONE;
    const char *arguments =
        env_get(env, "CMAKE_ARGS") ? env_get(env, "CMAKE_ARGS") : env_get(parser->env, "CMAKE_ARGS");
    add_definitions(parser, text_shell_split(arena, arguments ? arguments : ""));
    const char *program = strchr(words.items[0], '/') ? scan_resolve(arena, folder, words.items[0]) : NULL;
    const bool is_python = program && str_starts(path_name(program), "python");
    const char *python = is_python || !program ? program : path_join(arena, path_parent(arena, program), "python");
    parser->build.python = path_is_program(python) ? python : NULL;
    if (!program && str_starts(words.items[0], "pip") && strlist_has(words, "--no-build-isolation"))
        parser->build.pip = words.items[0];
    parser->build.folder = tree;
    parser->build.configures = true;
    return BUILD_PYTHON;
}

static BuildSystem read_build(CommandParser *parser, StrList words, const char *folder, Env env)
{
    const char *program = path_name(words.items[0]);
    if (text_has_word("make gmake ninja", program))
        return read_make(parser, words, folder);
    if (text_has_word("cmake cmake3", program))
        return read_cmake(parser, words, folder);
    if (str_equal(program, "meson"))
        return read_meson(parser, words, folder);
    if (str_starts(program, "python") || text_has_word("pip pip3 uv", program))
        return read_python(parser, words, folder, env);
    const char *script = str_equal(program, "configure") ? scan_resolve(parser->arena, folder, words.items[0]) : NULL;
    if (!path_is_file(script))
        return BUILD_NONE;
    parser->build.folder = path_parent(parser->arena, script);
    parser->build.configure_options = words;
    parser->build.configures = true;
    return BUILD_AUTOTOOLS;
}

/* What `sh -c TEXT`, `sh FILE` or `./FILE` would run; NULL for another command. */
static const char *shell_text(Arena *arena, StrList words, const char *folder)
{
    const bool is_shell = text_has_word("sh bash dash zsh", path_name(words.items[0]));
    const StrList operands = is_shell ? operands_of(arena, words, "-o -eo -euo") : words;
    if (!operands.count || !(is_shell || strchr(words.items[0], '/')))
        return NULL;
    for (size_t i = 1; is_shell && words.items[i] != operands.items[0]; i++)
        if (words.items[i][0] == '-' && words.items[i][1] != '-' && strchr(words.items[i], 'c'))
            return operands.items[0];
    const char *path = scan_resolve(arena, folder, operands.items[0]);
    const char *text = path && file_size(path) <= SCRIPT_SIZE_LIMIT ? file_text(arena, path) : NULL;
    return text && (is_shell || str_capture(arena, text, "^#!.*[/ ](?:ba|da|z)?sh\\b")) ? text : NULL;
}

/* Drops a program that only starts another, as in `nice -n 10 make`. */
static StrList without_wrappers(Arena *arena, StrList words, Env *env)
{
    for (; words.count > 1; words.items++, words.count--) {
        const char *word = words.items[0];
        if (*word != '-' && strchr(word, '='))
            *env = env_with_entry(arena, *env, word);
        else if (*word != '-' && !isdigit((unsigned char)*word) &&
                 !text_has_word("env nice ionice time timeout stdbuf taskset ccache", path_name(word)))
            break;
    }
    return words;
}

static void read_command(CommandParser *parser, const ShellCommand *command, bool conditional)
{
    Arena *arena = parser->arena;
    Env env = parser->exported;
    VEC_EACH (assignment, command->assignments)
        env = env_with_entry(arena, env, *assignment);
    const StrList words = without_wrappers(arena, command->words, &env);
    const char *program = path_name(words.items[0]), *text;
    parser->changed_toolchain |= env_get(env, "PATH") || str_equal(words.items[0], ".") ||
                                 text_has_word("module ml source conda spack eval", program);
    if (str_equal(program, "export")) {
        VEC_EACH (word, words)
            parser->exported = env_with_entry(arena, parser->exported, *word);
        return;
    }
    if (text_has_word("nvcc mpicc mpicxx mpic++", program) && command->folder && !strlist_has(words, "--version")) {
        VEC_PUSH(arena, &parser->build.compiles, (CompileCommand){command->folder, words});
        parser->build.system = parser->build.system ? parser->build.system : BUILD_COMPILER;
    } else if (parser->build.system) {
        return;
    } else if (!(parser->build.system = read_build(parser, words, command->folder, env))) {
        parser->build = (BuildCommand){0};
        if (!parser->python.words.count && str_fits(program, "python* pytest torchrun"))
            parser->python = (ShellCommand){.words = words, .folder = command->folder};
        if (parser->depth < SHELL_DEPTH_LIMIT && (text = shell_text(arena, words, command->folder))) {
            parser->exported = env;
            read_shell(parser, text, command->folder, conditional);
        }
        return;
    }
    parser->build.environment = env;
    parser->build.is_unusual |= conditional || parser->changed_toolchain;
}

static void read_shell(CommandParser *parser, const char *text, const char *folder, bool conditional)
{
    const ShellCommands commands = shell_commands(parser->arena, text, folder);
    parser->depth++;
    VEC_EACH (command, commands)
        read_command(parser, command, conditional || command->conditional || command->tolerated);
    parser->depth--;
}

static void read_python_program(CommandParser *parser)
{
    Arena *arena = parser->arena;
    const ShellCommand *python = &parser->python;
    BuildCommand *build = &parser->build;
    const char *program = python->words.items[0];
    build->runs_python = !strlist_has(python->words, "pip");
    if (str_starts(path_name(program), "python"))
        build->python = strchr(program, '/') ? scan_resolve(arena, python->folder, program) : program;
    VEC_EACH (word, python->words) {
        const char *text =
            str_ends(*word, ".py") ? file_text(arena, scan_resolve(arena, python->folder, *word)) : *word;
        build->names_torch |= str_capture(arena, text, "\\b(?:import|from) +torch\\b") != NULL;
        build->names_torch_builder |=
            str_capture(arena, text, "^[^#]*\\btorch\\.utils\\b.*\\bcpp_extension") &&
            str_capture(arena, text, "^[^#]*(?:cpp_extension\\.|(?<![\\w.]))load(?:_inline)?\\(");
    }
}

BuildCommand build_command_read(Arena *arena, Env env, StrList argv, const char *folder)
{
    CommandParser parser = {.arena = arena, .env = env};
    read_shell(&parser, text_shell_line(arena, argv), folder, false);
    BuildCommand *build = &parser.build;
    if (!build->system && parser.python.words.count)
        read_python_program(&parser);
    build->folder = path_is_folder(build->folder) ? build->folder : NULL;
    build->in_home = str_equal(build->folder, "/") || path_same_file(build->folder, env_get(env, "HOME"));
    return *build;
}
