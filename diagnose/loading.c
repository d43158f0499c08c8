#include "diagnose/loading.h"

#include "diagnose/log/demangle.h"

#include <stdio.h>

enum { SYMBOLS_SHOWN = 3, LONGEST_SYMBOL = 400 };

static bool is_of_another_cuda(const HostTorch *torch, const char *name)
{
    if (!torch || !version_is_known(torch->cuda))
        return torch && str_fits(name, "libc10_cuda.so libtorch_cuda*.so");
    return str_starts(name, "libcudart.so.") && version_parse(str_after(name, ".so.")).major != torch->cuda.major;
}

static void report_other_cuda(Findings *findings, const InspectedFile *file, const char *name)
{
    const HostTorch *torch = file->torch;
    const char *release = version_text(findings->arena, torch->cuda);
    Finding *finding = finding_add(findings, FINDING_TORCH_CUDA_MISMATCH, SEVERITY_ERROR,
                                   "%s cannot be imported: it needs %s, and PyTorch %s is built %s%s", file->path, name,
                                   torch->version, release ? "with CUDA " : "without CUDA", release ? release : "");
    finding_evidence(finding, "neither the loader nor %s has %s", torch->package, name);
    if (release)
        finding_remedy(finding, "build it with a CUDA %d toolkit, or install its wheel for cu%d%d", torch->cuda.major,
                       torch->cuda.major, torch->cuda.minor);
    else
        finding_remedy(finding, "install a PyTorch that is built with CUDA");
}

/* Only programs and extensions must find all their libraries. Any other library may get them from its host program. */
static void judge_libraries(Findings *findings, const InspectedFile *file, bool runs_elsewhere)
{
    VEC_EACH (library, file->libraries)
        if (!library->path && is_of_another_cuda(file->torch, library->name)) {
            report_other_cuda(findings, file, library->name);
            return;
        }
    if (runs_elsewhere || file->lacks_its_torch || !(file->binary.program || file->is_extension))
        return;
    Finding *finding = NULL;
    VEC_EACH (library, file->libraries) {
        if (library->path || library_is_the_drivers(library))
            continue;
        if (!finding)
            finding = finding_add(findings, FINDING_RUNTIME_LIB_NOT_FOUND, SEVERITY_WARNING,
                                  "%s would not %s in this environment", file->path,
                                  file->is_extension ? "be imported" : "start");
        finding_evidence(finding, "the loader finds no %s for %s", library->name, library->wanted_by);
        /* Other libraries may serve an optional part of a package. */
        if (file->is_extension && str_starts(library->name, "libcudart.so"))
            finding_raise(finding, SEVERITY_ERROR);
    }
}

static const char *readable(Arena *arena, const char *symbol)
{
    char name[LONGEST_SYMBOL];
    snprintf(name, sizeof name, "%s", symbol);
    demangle(name, sizeof name);
    return str_copy(arena, name);
}

static void judge_symbols(Findings *findings, const InspectedFile *file)
{
    Arena *arena = findings->arena;
    StrList of_torch = {0};
    bool has_old_strings = false;
    VEC_EACH (symbol, file->undefined)
        if (file->torch && !file->unlinked &&
            str_capture(arena, *symbol, "^_Z[A-Z]{1,4}(?:3c10|2at|5torch|6caffe2)|^(?:aoti_)?torch_|^THP")) {
            strlist_push(arena, &of_torch, *symbol);
            /* The demangler spells only the old ABI's string so. */
            has_old_strings |= str_contains(readable(arena, *symbol), "std::string");
        }
    const StrList symbols = of_torch.count ? of_torch : file->undefined;
    Finding *finding;
    if (of_torch.count) {
        finding = finding_add(findings, has_old_strings ? FINDING_CXX_ABI_MISMATCH : FINDING_TORCH_ABI_MISMATCH,
                              SEVERITY_ERROR, "%s cannot be imported: it was built %s PyTorch %s", file->path,
                              has_old_strings ? "with the old C++ string ABI, unlike" : "for another release than",
                              file->torch->version);
        finding_evidence(finding, "that PyTorch is %s", file->torch->package);
    } else {
        /* A program binds a function at its first call, which may never come. */
        finding =
            finding_add(findings, FINDING_UNDEFINED_SYMBOL, file->is_extension ? SEVERITY_ERROR : SEVERITY_WARNING,
                        "%s %s: none of its libraries defines %s", file->path,
                        file->is_extension ? "cannot be imported" : "would fail in this environment",
                        readable(arena, symbols.items[0]));
    }
    for (size_t i = 0; i < symbols.count && i < SYMBOLS_SHOWN; i++)
        finding_evidence(finding, "undefined: %s", readable(arena, symbols.items[i]));
    if (symbols.count > SYMBOLS_SHOWN)
        finding_evidence(finding, "and %zu more", symbols.count - SYMBOLS_SHOWN);
    if (file->unlinked)
        finding_remedy(finding, "link it with %s, which defines that", file->unlinked);
    else if (has_old_strings)
        finding_remedy(finding, "build it without -D_GLIBCXX_USE_CXX11_ABI=0, or install its wheel for PyTorch %s",
                       file->torch->version);
    else if (of_torch.count)
        finding_remedy(finding, "build it afresh with --no-build-isolation, or install its wheel for PyTorch %s",
                       file->torch->version);
}

void judge_loading(Findings *findings, const InspectedFile *file, bool runs_elsewhere)
{
    judge_libraries(findings, file, runs_elsewhere);
    if (file->undefined.count && (file->is_extension || !runs_elsewhere))
        judge_symbols(findings, file);
}
