#include "check/shared_verdicts.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

enum { FAILURES_TO_BELIEVE = 2 };

typedef enum { SIDE_UNDECIDED, SIDE_PASSED, SIDE_FAILED } SideOutcome;

static Half canary_side(const Canary *canary)
{
    return canary->area == AREA_MPI_BUILD || canary->area == AREA_MPI_RUN ? HALF_MPI : HALF_CUDA;
}

static Half finding_side(const Examination *examination, const Finding *finding)
{
    if (finding->cause.kind == CAUSE_MPI_WRAPPER || finding->cause.kind == CAUSE_MPI_LAUNCHER)
        return HALF_MPI;
    VEC_EACH (name, finding->canaries) {
        const Canary *canary = canary_named(examination->observation, *name);
        if (!canary || canary_side(canary) == HALF_CUDA)
            return HALF_CUDA;
    }
    return finding->canaries.count || str_contains(catalogue_rule(finding->id)->name, "mpi-") ? HALF_MPI : HALF_CUDA;
}

static bool has_error(const Examination *examination, Half side)
{
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && finding_side(examination, *finding) == side)
            return true;
    return false;
}

/* What a full examination shows of one side. */
static SideOutcome side_outcome(const Examination *examination, Half side)
{
    /* Canaries of MPI link CUDA code too. */
    if (side == HALF_MPI && has_error(examination, HALF_CUDA))
        return SIDE_UNDECIDED;
    if (has_error(examination, side))
        return SIDE_FAILED;
    VEC_EACH (listed, examination->observation->canaries) {
        const Canary *canary = *listed;
        if (canary->required && canary_side(canary) == side && canary->status != CANARY_PASS &&
            !(canary->status == CANARY_SKIP && canary->skip == SKIP_LEFT_OUT))
            return SIDE_UNDECIDED;
    }
    return SIDE_PASSED;
}

static void add(Buf *key, const char *text)
{
    buf_format(key, "%s\n", text ? text : "");
}

static void add_findings(Buf *key, const Examination *quick, Half side)
{
    VEC_EACH (finding, quick->findings.list)
        if ((*finding)->severity != SEVERITY_NOTE && finding_side(quick, *finding) == side)
            add(key, catalogue_rule((*finding)->id)->name);
}

/* What both sides depend on. An MPI's module may bring a linker or a C++ library of its own, or set flags. */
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
    /* The modules of libraries, such as NCCL. */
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

/* An MPI that is built with CUDA, or links it, may work with one toolkit and not with another. */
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

void cell_set_side_keys(Arena *arena, Cell *cell)
{
    for (Half side = HALF_CUDA; side < (cell->offered.stack.no_mpi ? HALF_MPI : HALF_COUNT); side++) {
        Buf key = {.arena = arena_new()};
        add_compilers(&key, cell);
        add_findings(&key, cell->quick, side);
        if (side == HALF_CUDA)
            add_toolkit(&key, cell);
        else
            add_mpi(&key, cell);
        cell->halves[side] = text_sha256(arena, buf_text(&key));
        arena_free(key.arena);
    }
}

typedef struct {
    SideOutcome outcome;
    const Cell *shown_in;
} Evidence;

static Evidence evidence_for(Cells cells, const Cell *cell, Half side)
{
    const Cell *passed = NULL, *failed = NULL;
    size_t failures = 0;
    VEC_EACH (other, cells) {
        if (!(*other)->full || !str_equal((*other)->halves[side], cell->halves[side]))
            continue;
        const SideOutcome outcome = side_outcome((*other)->full, side);
        if (outcome == SIDE_PASSED && !passed)
            passed = *other;
        if (outcome == SIDE_FAILED && !failed)
            failed = *other;
        failures += outcome == SIDE_FAILED;
    }
    if (passed && !failed)
        return (Evidence){SIDE_PASSED, passed};
    if (!passed && failures >= FAILURES_TO_BELIEVE)
        return (Evidence){SIDE_FAILED, failed};
    return (Evidence){SIDE_UNDECIDED};
}

bool cell_is_unsettled(const Cell *cell)
{
    return !cell->full && !findings_fail(&cell->quick->findings, false);
}

bool cell_is_known_to_fail(Cells cells, const Cell *cell)
{
    return evidence_for(cells, cell, HALF_CUDA).outcome == SIDE_FAILED ||
           evidence_for(cells, cell, HALF_MPI).outcome == SIDE_FAILED;
}

void cell_take_shared_verdicts(Cells cells, Cell *cell)
{
    Arena *arena = cell->quick->findings.arena;
    Examination *result = ARENA_NEW(arena, Examination);
    *result = (Examination){cell->quick->observation, {.arena = arena}, cell->quick->ignored};
    VEC_EACH (finding, cell->quick->findings.list)
        VEC_PUSH(arena, &result->findings.list, *finding);
    for (Half side = HALF_CUDA; side < HALF_COUNT; side++) {
        const Cell *other = cell->tried_in[side] = evidence_for(cells, cell, side).shown_in;
        const Findings found = other ? other->full->findings : (Findings){0};
        VEC_EACH (finding, found.list) {
            const Finding *seen_before = findings_match(&other->quick->findings, *finding);
            if (finding_side(other->full, *finding) == side &&
                (!seen_before || seen_before->severity != (*finding)->severity))
                VEC_PUSH(arena, &result->findings.list, *finding);
        }
    }
    findings_sort(&result->findings);
    cell->result = result;
}

Cells cells_to_examine_next(Arena *arena, Cells cells)
{
    Cells round = {0};
    StrList claimed = {0};
    for (size_t least = HALF_COUNT; least > 0; least--) {
        VEC_EACH (cell, cells) {
            if (!cell_is_unsettled(*cell) || cell_is_known_to_fail(cells, *cell))
                continue;
            StrList wanted = {0};
            for (Half side = HALF_CUDA; side < HALF_COUNT; side++)
                if ((*cell)->halves[side] && !strlist_has(claimed, (*cell)->halves[side]) &&
                    evidence_for(cells, *cell, side).outcome == SIDE_UNDECIDED)
                    strlist_push(arena, &wanted, (*cell)->halves[side]);
            if (wanted.count < least)
                continue;
            strlist_extend(arena, &claimed, wanted);
            VEC_PUSH(arena, &round, *cell);
        }
    }
    return round;
}
