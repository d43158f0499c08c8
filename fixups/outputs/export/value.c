#include "fixups/outputs/export/forms.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"

/* The proof examined a staged copy of the fix folder. Turns a path in that copy into one in the real folder. */
static const char *in_place(Arena *arena, const Delivery *delivery, const char *path)
{
    const char *staged = delivery->folder ? delivery->repair.staged_at : NULL;
    return path && staged ? str_replace(arena, path, staged, delivery->folder) : path;
}

static StrList compiler_command(const Export *export, const Delivery *delivery, const BuildCompiler *compiler)
{
    StrList words = strlist_copy(export->arena, compiler->command);
    VEC_EACH (word, words)
        *word = in_place(export->arena, delivery, *word);
    if (!words.count || !(words.items[0] = env_which(export->arena, export->env, words.items[0])))
        return (StrList){0};
    return words;
}

/* The compiler to name to nvcc. NULL where a wrapper or a variable of flags has chosen it, since a second -ccbin draws
 * a warning. */
static const char *host_compiler(const Export *export)
{
    const char *named = env_get(export->env, "CUDAHOSTCXX");
    /* A module's script stands for the compiler that it chose. */
    if (named && str_ends(named, "/" FOLDER_HOST_COMPILER))
        return export->facts->host.compiler.path;
    if (!str_is_empty(named))
        return env_which(export->arena, export->env, named);
    return export->facts->build.cxx_is_host && !export->facts->host.chosen_by && export->cxx.count == 1
               ? export->cxx.items[0]
               : NULL;
}

static void add_edits(Export *export, const Delivery *delivery)
{
    Arena *arena = export->arena;
    const FixSet *set = &delivery->repair.set;
    const Stack *stack = delivery->folder ? &set->toolkit->stack : &delivery->examination->observation->stack;
    export->module_edits = plan_module_edits(arena, stack);
    if (!delivery->folder) {
        export->edits = edits_that_add(arena, stack->env, export->env);
        return;
    }
    export->edits = edits_for_every_node(arena, plan_folder(set, delivery->folder).edits);
    export->runner = path_join(arena, delivery->folder, FOLDER_RUNNER);
    VEC_EACH (fix, set->fixes)
        export->has_fixes |= fix_is_material(fix);
}

static bool mpi_fails_to_build(const Observation *observation)
{
    return canary_status(observation, CANARY_MPI_C) == CANARY_FAIL ||
           canary_status(observation, CANARY_MPI_CXX) == CANARY_FAIL;
}

Export export_of(Arena *arena, const Delivery *delivery, Env caller, Env env, Error *error)
{
    const Facts *facts = &delivery->examination->observation->facts;
    Export export = {
        arena, error, facts, caller, env, env_list(arena, env, "LOADEDMODULES"), .folder = delivery->folder};
    add_edits(&export, delivery);
    export.nvcc = in_place(arena, delivery, facts->nvcc.place.path);
    export.cuda_home = str_is_empty(env_get(env, "CUDA_HOME")) ? facts->nvcc.root : env_get(env, "CUDA_HOME");
    export.cc = compiler_command(&export, delivery, &facts->build.cc);
    export.cxx = compiler_command(&export, delivery, &facts->build.cxx);
    export.host_compiler = host_compiler(&export);
    if (!facts->mpi.wrapper || mpi_fails_to_build(delivery->examination->observation))
        return export;
    for (WrapperId id = 0; id < WRAPPER_COUNT; id++)
        export.mpi_wrappers[id] = in_place(arena, delivery, facts->mpi.wrappers[id].path);
    export.mpiexec = in_place(arena, delivery, facts->mpi.launcher.path);
    return export;
}

const ExportForm *export_form_named(Arena *arena, const char *name, Error *error)
{
    static const ExportForm forms[] = {
        {"sh", false, export_as_sh},      {"csh", false, export_as_csh},
        {"cmake", true, export_as_cmake}, {"cmake-presets", true, export_as_cmake_presets},
        {"meson", true, export_as_meson}, {"spack", false, export_as_spack},
    };
    StrList names = {0};
    for (const ExportForm *form = forms; form < forms + COUNT_OF(forms); form++) {
        if (str_equal(form->name, name))
            return form;
        strlist_push(arena, &names, form->name);
    }
    error_set(error, ERROR_INPUT, "unknown --as '%s': choose one of %s", name, strlist_join(arena, names, ", "));
    return NULL;
}

const char *export_title(const Export *export)
{
    Arena *arena = export->arena;
    const Facts *facts = export->facts;
    const char *version = version_text(arena, facts->nvcc.version);
    const bool has_mpi = export->mpi_wrappers[WRAPPER_C] || export->mpi_wrappers[WRAPPER_CXX];
    return text_printable(arena, strlist_join(arena,
                                              STRLIST(arena, str_format(arena, "CUDA %s", version ? version : "?"),
                                                      compiler_label(arena, &facts->host.compiler),
                                                      has_mpi ? mpi_label(arena, facts->mpi.identity) : NULL),
                                              ", "));
}

const char *export_heading(const Export *export, const char *usage)
{
    Arena *arena = export->arena;
    Buf text = {.arena = arena};
    buf_format(&text, "# Proven by cucanary env: %s.\n# %s\n", export_title(export), usage);
    if (export->modules.count)
        buf_format(&text, "# Modules: %s\n", text_printable(arena, strlist_join(arena, export->modules, " ")));
    if (export->folder)
        buf_format(&text, "# It needs the folder %s\n", text_printable(arena, export->folder));
    return buf_text(&text);
}

EnvEdits export_all_edits(const Export *export)
{
    EnvEdits all = {0};
    VEC_EACH (edit, export->module_edits)
        VEC_PUSH(export->arena, &all, *edit);
    VEC_EACH (edit, export->edits)
        VEC_PUSH(export->arena, &all, *edit);
    return all;
}

const char *export_whole_value(const Export *export, const char *variable)
{
    const char *value = env_get(export->env, variable);
    if (!text_holds_secret(export->arena, value))
        return value;
    error_set(export->error, ERROR_INPUT,
              "this form would have to spell out %s, which holds a secret: use --as sh, csh or cmake", variable);
    return NULL;
}

StrList edited_variables(Arena *arena, EnvEdits edits)
{
    StrList names = {0};
    VEC_EACH (edit, edits)
        strlist_push_new(arena, &names, edit->variable);
    return names;
}

const char *prepended_entries(Arena *arena, EnvEdits edits, const char *variable)
{
    VEC_EACH (edit, edits)
        if (str_equal(edit->variable, variable) && edit->kind != EDIT_PREPEND)
            return NULL;
    return env_get(edits_apply(arena, (Env){0}, edits), variable);
}
