/* A toolchain file and a file of presets, with the same cache variables. */
#include "fixups/outputs/export/forms.h"

#include "base/embedded.h"
#include "base/json.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *name, *value;
} CacheVariable;
typedef VEC(CacheVariable) CacheVariables;

static const char *as_list(Arena *arena, StrList words)
{
    StrList items = {0};
    VEC_EACH (word, words)
        strlist_push(arena, &items, str_replace(arena, *word, ";", "\\;"));
    return strlist_join(arena, items, ";");
}

static CacheVariables cache_variables(const Export *export)
{
    Arena *arena = export->arena;
    const CacheVariable all[] = {
        {"CMAKE_C_COMPILER", as_list(arena, export->cc)},
        {"CMAKE_CXX_COMPILER", as_list(arena, export->cxx)},
        {"CMAKE_CUDA_COMPILER", export->nvcc},
        {"CMAKE_CUDA_HOST_COMPILER", export->host_compiler},
        {"CMAKE_CUDA_ARCHITECTURES", env_get(export->env, "CUDAARCHS")},
        {"CUDAToolkit_ROOT", export->cuda_home},
        {"MPI_C_COMPILER", export->mpi_wrappers[WRAPPER_C]},
        {"MPI_CXX_COMPILER", export->mpi_wrappers[WRAPPER_CXX]},
        {"MPI_Fortran_COMPILER", export->mpi_wrappers[WRAPPER_FORTRAN]},
        {"MPIEXEC_EXECUTABLE", export->mpiexec},
    };
    CacheVariables variables = {0};
    for (const CacheVariable *variable = all; variable < all + COUNT_OF(all); variable++)
        if (!str_is_empty(variable->value))
            VEC_PUSH(arena, &variables, *variable);
    return variables;
}

static const char *quoted(Arena *arena, const char *text)
{
    Buf word = {.arena = arena};
    for (const char *at = text; *at; at++)
        buf_format(&word, "%s%c", strchr("\\\"$@", *at) ? "\\" : "", *at);
    return str_format(arena, "\"%s\"", buf_text(&word));
}

static void add_edit(Buf *text, const EnvEdit *edit)
{
    const char *name = edit->variable, *value = edit->value ? quoted(text->arena, edit->value) : NULL;
    const MaskedFlag flag = edit_masked_flag(text->arena, edit);
    if (edit->kind == EDIT_SET)
        buf_format(text, "set(ENV{%s} %s)\n", name, value);
    else if (edit->kind == EDIT_UNSET)
        buf_format(text, "unset(ENV{%s})\n", name);
    else if (edit->kind == EDIT_PREPEND)
        buf_format(text, "cucanary_prepend(%s %s)\n", name, value);
    else if (flag.head)
        buf_format(text, "cucanary_remove_masked(%s %s %s)\n", name, quoted(text->arena, flag.head),
                   quoted(text->arena, flag.tail));
    else
        buf_format(text, "cucanary_remove(%s %s \"%s\")\n", name, value, edit->kind == EDIT_REMOVE ? ":" : " ");
}

const char *export_as_cmake(const Export *export)
{
    Arena *arena = export->arena;
    Buf text = {.arena = arena};
    const CacheVariables variables = cache_variables(export);
    const EnvEdits edits = export_all_edits(export);
    buf_format(&text, "%s\n",
               export_heading(export, "Use: cmake -DCMAKE_TOOLCHAIN_FILE=THIS-FILE, in a new build folder"));
    VEC_EACH (variable, variables)
        buf_format(&text, "set(%s %s CACHE STRING \"\")\n", variable->name, quoted(arena, variable->value));
    buf_format(&text, "\n%s\n", embedded_text("fixups/templates/edits.cmake"));
    if (edits_have_masked_flag(edits))
        buf_format(&text, "%s\n", embedded_text("fixups/templates/masked-flag.cmake"));
    VEC_EACH (edit, edits)
        add_edit(&text, edit);
    if (export->runner) {
        const char *runner = quoted(arena, text_shell_word(arena, export->runner));
        buf_format(&text,
                   "\n# The same environment for the build, which may be started from another shell.\n"
                   "set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE %s)\n"
                   "set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK %s)\n",
                   runner, runner);
    }
    return buf_text(&text);
}

static const char *without_macros(Arena *arena, const char *text)
{
    return text ? str_replace(arena, text, "$", "${dollar}") : NULL;
}

static json_t *preset_environment(const Export *export)
{
    Arena *arena = export->arena;
    /* For an unset list a preset leaves an empty entry, which most others would read as the current folder. */
    const StrList extended = STRLIST(arena, "PATH", "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH");
    const EnvEdits edits = export_all_edits(export);
    const StrList names = edited_variables(arena, edits);
    json_t *environment = json_object();
    VEC_EACH (name, names) {
        const char *front = strlist_has(extended, *name) ? prepended_entries(arena, edits, *name) : NULL;
        json_object_set_new(environment, *name,
                            tree_text(front ? str_format(arena, "%s:$penv{%s}", without_macros(arena, front), *name)
                                            : without_macros(arena, export_whole_value(export, *name))));
    }
    return environment;
}

const char *export_as_cmake_presets(const Export *export)
{
    Arena *arena = export->arena;
    const CacheVariables variables = cache_variables(export);
    json_t *cache = json_object();
    VEC_EACH (variable, variables)
        json_object_set_new(cache, variable->name, tree_text(without_macros(arena, variable->value)));
    json_t *presets = json_pack("{si s[{ss so ss so so}] s[{ss ss}] s[{ss ss}]}", "version", 3, "configurePresets",
                                "name", "cucanary", "displayName", tree_text(export_title(export)), "binaryDir",
                                "${sourceDir}/build", "cacheVariables", cache, "environment",
                                preset_environment(export), "buildPresets", "name", "cucanary", "configurePreset",
                                "cucanary", "testPresets", "name", "cucanary", "configurePreset", "cucanary");
    return tree_dump(arena, tree_kept_by(arena, presets));
}
