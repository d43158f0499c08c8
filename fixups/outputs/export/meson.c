/* A native file. It cannot set variables, so each program starts through the fix folder's runner. */
#include "fixups/outputs/export/forms.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

/* Meson doubles every backslash before it parses a value, so nothing can be escaped. */
static const char *as_array(const Export *export, StrList words)
{
    Arena *arena = export->arena;
    VEC_EACH (word, words)
        if (strpbrk(*word, "'\r\n"))
            error_set(export->error, ERROR_INPUT, "a Meson native file cannot hold the quote or line break in '%s'",
                      *word);
    return str_format(arena, "['%s']", strlist_join(arena, words, "', '"));
}

static void add_binary(const Export *export, Buf *text, const char *name, StrList command)
{
    StrList words = STRLIST(export->arena, export->runner);
    strlist_extend(export->arena, &words, command);
    if (command.count)
        buf_format(text, "%s = %s\n", name, as_array(export, words));
}

const char *export_as_meson(const Export *export)
{
    static const struct {
        const char *name;
        WrapperId id;
    } wrappers[] = {
        {"mpicc", WRAPPER_C}, {"mpicxx", WRAPPER_CXX}, {"mpic++", WRAPPER_CXX}, {"mpifort", WRAPPER_FORTRAN}};
    Arena *arena = export->arena;
    Buf text = {.arena = arena};
    /* dependency('cuda') reads CUDA_PATH in Meson's own process, and would else take /usr/local/cuda. */
    const char *usage =
        text_shell_line(arena, STRLIST(arena, export->runner, "meson", "setup", "--native-file", "THIS-FILE", "BUILD"));
    buf_format(&text, "%s\n[binaries]\n", export_heading(export, str_format(arena, "Use: %s", usage)));
    add_binary(export, &text, "c", export->cc);
    add_binary(export, &text, "cpp", export->cxx);
    add_binary(export, &text, "cuda", STRLIST(arena, export->nvcc));
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        add_binary(export, &text, wrappers[i].name, STRLIST(arena, export->mpi_wrappers[wrappers[i].id]));
    add_binary(export, &text, "mpiexec", STRLIST(arena, export->mpiexec));
    const char *mpi_files =
        export->folder && export->mpi_wrappers[WRAPPER_C] ? path_join(arena, export->folder, MESON_PKG_CONFIG) : NULL;
    StrList folders = STRLIST(arena, path_is_folder(mpi_files) ? mpi_files : NULL);
    strlist_extend(arena, &folders, env_list(arena, export->env, "PKG_CONFIG_PATH"));
    if (folders.count)
        buf_format(&text, "\n[built-in options]\npkg_config_path = %s\n", as_array(export, folders));
    return export->error->kind ? NULL : buf_text(&text);
}
