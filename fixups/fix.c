#include "fixups/fix.h"

#include "base/path.h"
#include "fixups/outputs/entries.h"

#include <string.h>

bool fix_fits_a_profile(const Fix *fix)
{
    VEC_EACH (entry, fix->entries)
        if (!path_is_inside(entry->path, FRAGMENT_FILES))
            return false;
    return fix->fragment.name && !fix->edits.count && !fix->ccbin && !fix->folder_only;
}

bool fix_is_material(const Fix *fix)
{
    return fix->fragment.name || fix->edits.count || fix->entries.count || fix->ccbin || fix->family || fix->nvcc_flag;
}

bool fix_changes_build_compilers(const Fix *fix)
{
    VEC_EACH (edit, fix->edits) {
        /* An MPI's wrappers read OMPI_CC, MPICH_CXX and the like. */
        const char *last_word = strrchr(edit->variable, '_') ? strrchr(edit->variable, '_') + 1 : edit->variable;
        if (str_equal(last_word, "CC") || str_equal(last_word, "CXX"))
            return true;
    }
    return fix->family != NULL;
}

static bool sets_whole_value(const EnvEdit *edit)
{
    return edit->kind == EDIT_SET || edit->kind == EDIT_UNSET;
}

static bool has_edit_like(EnvEdits edits, const EnvEdit *other)
{
    VEC_EACH (edit, edits)
        if (str_equal(edit->variable, other->variable) &&
            (!edit->node || !other->node || str_equal(edit->node, other->node)) &&
            (sets_whole_value(other) ? sets_whole_value(edit)
                                     : edit->kind == other->kind && (edit_covers_value(edit, other->value) ||
                                                                     edit_covers_value(other, edit->value))))
            return true;
    return false;
}

/* Whether both change the same thing, such as one fragment or one variable, so that a set cannot hold both. */
static bool fix_replaces(const Fix *newer, const Fix *older)
{
    /* The same packages, perhaps in a store at another path. */
    if (older->recipe && newer->recipe && str_equal(path_name(older->store_entry), path_name(newer->store_entry)))
        return true;
    if (older->fragment.name)
        return str_equal(newer->fragment.name, older->fragment.name);
    bool covered = (!older->ccbin || newer->ccbin) && (!older->family || newer->family || newer->ccbin) &&
                   (!older->nvcc_flag || str_equal(newer->nvcc_flag, older->nvcc_flag));
    VEC_EACH (edit, older->edits)
        covered = covered && has_edit_like(newer->edits, edit);
    VEC_EACH (entry, older->entries)
        covered = covered && entries_find(newer->entries, entry->path);
    return covered && fix_is_material(older);
}

const Fix *fixes_replacing(Fixes fixes, const Fix *older)
{
    VEC_EACH (fix, fixes)
        if (fix_replaces(fix, older))
            return fix;
    return NULL;
}

void entries_add_link(Arena *arena, Entries *entries, const char *path, const char *target)
{
    VEC_PUSH(arena, entries, {.path = path, .link = target});
}

/* Linking every entry would put the C library's headers ahead of the C++ library's, and abs(-1.5) would give 1. */
void entries_link_cuda_headers(Arena *arena, Entries *entries, const char *path, const char *include)
{
    static const char patterns[] =
        "{cuda*,cu{blas,fft,rand,solver,sparse,dnn,file,pti,tensor}*,cuComplex.h,cub,cccl,thrust,crt,cooperative_"
        "groups*,"
        "device_*.h*,driver_{functions,types}.h,host_{config,defines}.h,{builtin,library}_types.h,channel_descriptor.h,"
        "{common,math}_functions.h,math_constants.h,mma.h,sm_[0-9]*,surface_*.h*,texture_*.h*,vector_{functions,types}."
        "h*,"
        "fatbinary*.h,nccl*.h,npp*.h,nv,nv{Tools,PTX,Jit,Fatbin,_decode,blas,functional,jpeg,ml,perf,rtc,tx3,vm}*}";
    const StrList headers = path_glob(arena, include, patterns);
    VEC_EACH (header, headers) {
        const char *name = path_join(arena, path, path_name(*header));
        /* They must stay system headers, in which nvcc forgives a clash with glibc. This one brings in the others. */
        if (str_equal(path_name(*header), "cuda_runtime.h"))
            VEC_PUSH(arena, entries,
                     {name, str_format(arena, "#pragma GCC system_header\n#include \"%s\"\n", *header)});
        else
            entries_add_link(arena, entries, name, *header);
    }
}
