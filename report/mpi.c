#include "report/mpi.h"

#include "probe/mpi_vendor.h"
#include "report/tree.h"

json_t *tree_mpi(const MpiFacts *mpi)
{
    if (!mpi->wrapper)
        return json_null();
    Arena *arena = arena_new();
    const NvccFlags flags = mpi_flags_for_nvcc(arena, mpi->wrapper->flags);
    json_t *tree = json_pack("{so so so so so so so so so so s{so so}}", "vendor",
                             tree_text(mpi->identity.vendor ? mpi->identity.vendor->name : NULL), "version",
                             tree_version(mpi->identity.version), "wrapper", tree_text(mpi->wrapper->path), "launcher",
                             tree_text(mpi->launcher.path), "cuda_aware", tree_answer(mpi->cuda.built), "cuda_enabled",
                             tree_answer(mpi->cuda.enabled), "compiler", tree_compiler(&mpi->wrapper->compiler),
                             "header", tree_text(mpi->wrapper->header), "library", tree_text(mpi->library), "flags",
                             tree_texts(mpi->wrapper->flags), "nvcc_flags", "compile", tree_texts(flags.compile),
                             "link", tree_texts(flags.link));
    json_object_set_new(tree, "home", tree_text(mpi->home));
    arena_free(arena);
    return tree;
}

const char *mpi_headline(Arena *arena, const json_t *mpi)
{
    if (!json_is_object(mpi))
        return NULL;
    const MpiIdentity identity = {mpi_vendor_named(tree_get_text(mpi, "vendor")),
                                  version_parse(tree_get_text(mpi, "version"))};
    const json_t *built = json_object_get(mpi, "cuda_aware");
    const char *cuda = json_is_false(built)   ? ", not CUDA-aware"
                       : !json_is_true(built) ? ""
                       : json_is_false(json_object_get(mpi, "cuda_enabled"))
                           ? ", built with CUDA, which is switched off"
                           : ", built with CUDA";
    return str_format(arena, "%s%s", mpi_label(arena, identity), cuda);
}
