#include "check/halves.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static Half canary_half(const Canary *canary)
{
    return canary->area == AREA_MPI_BUILD || canary->area == AREA_MPI_RUN ? HALF_MPI : HALF_CUDA;
}

Half finding_half(const Examination *examination, const Finding *finding)
{
    if (finding->cause.kind == CAUSE_MPI_WRAPPER || finding->cause.kind == CAUSE_MPI_LAUNCHER)
        return HALF_MPI;
    VEC_EACH (name, finding->canaries) {
        const Canary *canary = canary_named(examination->observation, *name);
        if (!canary || canary_half(canary) == HALF_CUDA)
            return HALF_CUDA;
    }
    return finding->canaries.count || str_contains(catalogue_rule(finding->id)->name, "mpi-") ? HALF_MPI : HALF_CUDA;
}

static bool has_error(const Examination *examination, Half half)
{
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && finding_half(examination, *finding) == half)
            return true;
    return false;
}

HalfOutcome half_outcome(const Examination *examination, Half half)
{
    /* Canaries of MPI link CUDA code too. */
    if (half == HALF_MPI && has_error(examination, HALF_CUDA))
        return HALF_UNDECIDED;
    if (has_error(examination, half))
        return HALF_FAILED;
    VEC_EACH (listed, examination->observation->canaries) {
        const Canary *canary = *listed;
        if (canary->required && canary_half(canary) == half && canary->status != CANARY_PASS &&
            !(canary->status == CANARY_SKIP && canary->skip == SKIP_LEFT_OUT))
            return HALF_UNDECIDED;
    }
    return HALF_PASSED;
}

static void add(Buf *key, const char *text)
{
    buf_format(key, "%s\n", text ? text : "");
}

static void add_findings(Buf *key, const Examination *quick, Half half)
{
    VEC_EACH (finding, quick->findings.list)
        if ((*finding)->severity != SEVERITY_NOTE && finding_half(quick, *finding) == half)
            add(key, catalogue_rule((*finding)->id)->name);
}

/* What both halves depend on. An MPI's module may bring a linker or a C++ library of its own, or set flags. */
static void add_compilers(Buf *key, const Cell *cell)
{
    Arena *arena = key->arena;
    const Facts *facts = &cell->quick->observation->facts;
    const Env env = cell->offered.stack.env;
    add(key, cell->offered.parts.compiler);
    add(key, facts->host.compiler.path);
    add(key, facts->build.cc.compiler.path);
    add(key, facts->build.cxx.compiler.path);
    add(key, facts->build.linker.path);
    add(key, facts->build.assembler.path);
    add(key, path_first_holding(arena, env_list(arena, env, "LD_LIBRARY_PATH"), "libstdc++.so.6"));
    add(key, path_first_holding(arena, facts->host.compiler.library_path, "libstdc++.so"));
    StrList flags = {0};
    VEC_EACH (entry, env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (str_ends(name, "FLAGS") || str_starts(name, "NVCC_") || str_equal(name, "LD_PRELOAD"))
            strlist_push(arena, &flags, *entry);
    }
    strlist_sort(&flags);
    add(key, strlist_join(arena, flags, "\n"));
}

static void add_toolkit(Buf *key, const Cell *cell)
{
    const Facts *facts = &cell->quick->observation->facts;
    const RuntimeLibrary *device = runtime_library_used(facts->libraries.cudadevrt),
                         *host = runtime_library_used(facts->libraries.cudart);
    add(key, cell->offered.parts.toolkit);
    /* Those of libraries, as NCCL. */
    VEC_EACH (load, cell->offered.stack.loads)
        if (!load->roles)
            add(key, load->name);
    add(key, facts->nvcc.place.path);
    add(key, facts->headers.used);
    add(key, device ? device->path : NULL);
    add(key, host ? host->path : NULL);
    for (const Tool *tool = facts->tools; tool < facts->tools + TOOL_COUNT; tool++)
        add(key, tool->path);
}

/* Such an MPI may work with one toolkit and not with another. */
static bool is_tied_to_cuda(Arena *arena, const MpiFacts *mpi)
{
    const StrList flags = mpi->wrapper->flags;
    const StrList folders = option_values(arena, flags, "-L");
    return mpi->cuda.built == ANSWER_YES || strlist_has(flags, "-lcudart") || strlist_has(flags, "-lcuda") ||
           mpi_wrapper_has_flag(mpi->wrapper, "-flto") || path_first_holding(arena, folders, "libcudadevrt.a") ||
           path_first_holding(arena, folders, "libcudart_static.a") ||
           path_first_holding(arena, option_values(arena, flags, "-I"), "cuda_runtime.h");
}

static void add_mpi(Buf *key, const Cell *cell)
{
    const MpiFacts *mpi = &cell->quick->observation->facts.mpi;
    add(key, cell->offered.parts.mpi);
    add(key, mpi->loaded_library);
    add(key, mpi->launcher.path);
    for (const MpiWrapper *wrapper = mpi->wrappers; wrapper < mpi->wrappers + WRAPPER_COUNT; wrapper++) {
        add(key, wrapper->path);
        add(key, wrapper->compiler.path);
        add(key, wrapper->header);
        add(key, strlist_join(key->arena, wrapper->flags, " "));
    }
    if (mpi->wrapper && is_tied_to_cuda(key->arena, mpi))
        add_toolkit(key, cell);
}

void cell_tell_halves(Arena *arena, Cell *cell)
{
    for (Half half = HALF_CUDA; half < (cell->offered.stack.no_mpi ? HALF_MPI : HALF_COUNT); half++) {
        Buf key = {.arena = arena_new()};
        add_compilers(&key, cell);
        add_findings(&key, cell->quick, half);
        (half == HALF_CUDA ? add_toolkit : add_mpi)(&key, cell);
        cell->halves[half] = text_sha256(arena, buf_text(&key));
        arena_free(key.arena);
    }
}
