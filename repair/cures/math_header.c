/* The cure for a glibc that declares maths functions noexcept: a corrected copy of the toolkit's header. */
#include "repair/cures/cure.h"

#include "base/file.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Where "noexcept" belongs, if the line declares `function` without one: after the parameters. */
static const char *end_of_declarator(const char *line, const char *function)
{
    if (!str_starts(line + strspn(line, " \t"), "extern"))
        return NULL;
    for (const char *name = line; (name = strstr(name, function)); name++) {
        const char *open = name + strlen(function);
        open += strspn(open, " ");
        const char *close = *open == '(' && name > line && !is_name_character(name[-1]) ? strchr(open, ')') : NULL;
        if (close && close[1 + strspn(close + 1, " ")] == ';')
            return close + 1;
    }
    return NULL;
}

const char *math_header_patch(Arena *arena, const char *text, StrList functions)
{
    /* glibc's own macro: noexcept (true), or throw () before C++11. */
    static const char specification[] = " __THROW";
    const StrList lines = str_fields(arena, text, '\n');
    bool patched = false;
    VEC_EACH (line, lines) {
        VEC_EACH (function, functions) {
            const char *end = end_of_declarator(*line, *function);
            if (end) {
                *line = str_format(arena, "%.*s%s%s", (int)(end - *line), *line, specification, end);
                patched = true;
            }
        }
    }
    return patched ? strlist_join(arena, lines, "\n") : NULL;
}

/* The functions that clash are read from the compiler's errors, so a function that a later glibc adds is covered too.
 */
static StrList clashing_functions(const Proposal *proposal)
{
    StrList functions = strlist_copy(proposal->arena, proposal->facts->headers.glibc_clashes);
    VEC_EACH (canary, proposal->observation->canaries) {
        const char *output = (*canary)->failure ? (*canary)->failure->output : NULL;
        while ((output = str_after(output, "previous function \"")))
            strlist_push_new(proposal->arena, &functions, str_slice(proposal->arena, output, strcspn(output, "\"(\n")));
    }
    return functions;
}

/* #include "..." looks beside the including file first. So cuda_runtime.h and the rest of crt/ are linked beside the
 * patched copy, which they then find. */
static void patch_math_header(Proposal *proposal)
{
    Arena *arena = proposal->arena;
    const HeaderFacts *headers = &proposal->facts->headers;
    const StrList functions = clashing_functions(proposal), beside = path_glob(arena, headers->crt, "crt/*");
    const char *patched =
        math_header_patch(arena, file_text(arena, path_join(arena, headers->crt, "crt/math_functions.h")), functions);
    if (!patched || version_release_differs(headers->version, proposal->facts->nvcc.version))
        return;
    Fix *fix =
        propose(proposal, "overlay a math_functions.h that declares %s noexcept", strlist_join(arena, functions, ", "));
    fix->fragment = fragment_from_template(arena, "35-glibc-c23-math-noexcept.profile", (StrList){0});
    entries_add_link(arena, &fix->entries, FRAGMENT_FILES "/patched/cuda_runtime.h",
                     path_join(arena, headers->used, "cuda_runtime.h"));
    VEC_EACH (header, beside) {
        const bool is_patched = str_equal(path_name(*header), "math_functions.h");
        VEC_PUSH(arena, &fix->entries,
                 {.path = path_join(arena, FRAGMENT_FILES "/patched/crt", path_name(*header)),
                  .text = is_patched ? patched : NULL,
                  .link = is_patched ? NULL : *header});
    }
}

const Cure math_header_cures[] = {
    {.propose = patch_math_header, .cause = CAUSE_TOOLKIT_HEADER, .finding = FINDING_GLIBC_C23_MATH_NOEXCEPT},
    {0},
};
