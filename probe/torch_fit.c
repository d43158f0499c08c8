/* Whether PyTorch's extension builder refuses the toolkit or the compiler, and which installed ones it would accept. */
#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>

/* The release that PyTorch was built with is preferred to another of the same major version. */
static void find_matching_toolkit(Probe *probe)
{
    Arena *arena = probe->arena;
    TorchFacts *torch = &probe->facts.torch;
    const StrList others = nvcc_list_all(arena, probe->stack.env);
    VEC_EACH (nvcc, others) {
        const Version version = probe_tool_version(probe, *nvcc);
        if (version.major != torch->cuda.major || (torch->matching_home && version.minor != torch->cuda.minor))
            continue;
        const char *program = path_link_target(arena, *nvcc) ? path_real(arena, *nvcc) : *nvcc;
        torch->matching_home = path_parent(arena, path_parent(arena, program));
        torch->matching_version = version;
        if (version.minor == torch->cuda.minor)
            return;
    }
}

/* "(6, 0, 0)", or the name of a constant that holds such a tuple. */
static Version bound_of(Arena *arena, const char *source, const char *text)
{
    if (text && *text != '(')
        text = str_capture(arena, source, str_format(arena, "^%s *= *(\\(.*\\))", text));
    return version_parse(strlist_join(arena, str_split(arena, text, "(), "), "."));
}

/* From a row of the builder's table, such as '12.4': ((6, 0, 0), (14, 0)). */
static TorchRefusal read_bounds(const Probe *probe, Vendor vendor)
{
    Arena *arena = probe->arena;
    const char *source = file_text(arena, path_join(arena, probe->facts.torch.package, "utils/cpp_extension.py"));
    const char *table = str_after(source, vendor == VENDOR_CLANG ? "\nCUDA_CLANG_VERSIONS" : "\nCUDA_GCC_VERSIONS");
    const char *release = version_release(arena, probe->facts.nvcc.version);
    const char *row = table ? str_capture(arena, str_slice(arena, table, strcspn(table, "}")),
                                          str_format(arena, "['\"]%s['\"] *: *\\((.*)\\)", release))
                            : NULL;
    return (TorchRefusal){bound_of(arena, source, str_capture(arena, row, "^(\\w+|\\(.*?\\))")),
                          bound_of(arena, source, str_capture(arena, row, "(\\w+|\\([^(]*\\))$"))};
}

static bool is_within(const TorchRefusal *bounds, Version version)
{
    return version_compare(version, bounds->lowest) >= 0 && version_compare(version, bounds->too_new) < 0;
}

/* The builder skips its check on request, and in a PyTorch built from source, with a version like 2.8.0a0+git1234. */
static bool checks_compiler(const Probe *probe)
{
    return !str_capture(probe->arena, env_get(probe->env, "TORCH_DONT_CHECK_COMPILER_ABI"), "^(ON|1|YES|TRUE|Y)$") &&
           !str_capture(probe->arena, probe->facts.torch.version, "^\\d+\\.\\d+\\.\\d+\\w+\\+\\w");
}

/* The builder judges $CXX, whichever compiler nvcc gets. */
static void judge_cxx(Probe *probe)
{
    Arena *arena = probe->arena;
    const Compiler *cxx = &probe_need(probe, STEP_BUILD_TOOLS)->build.cxx.compiler;
    if ((cxx->vendor != VENDOR_GCC && cxx->vendor != VENDOR_CLANG) || !checks_compiler(probe))
        return;
    TorchRefusal bounds = read_bounds(probe, cxx->vendor);
    if (!version_is_known(bounds.lowest) || !version_is_known(bounds.too_new) || is_within(&bounds, cxx->version))
        return;
    const StrList installed = compilers_installed(arena, probe->env, probe->facts.nvcc.root);
    Version newest = bounds.lowest;
    VEC_EACH (path, installed) {
        const Compiler other = probe_compiler(probe, STRLIST(arena, *path), LANGUAGE_CXX, env_get(probe->env, "PATH"));
        if (other.vendor == cxx->vendor && is_within(&bounds, other.version) &&
            (!bounds.fitting || version_compare(other.version, newest) > 0)) {
            bounds.fitting = *path;
            newest = other.version;
        }
    }
    probe->facts.torch.refusal = bounds;
}

void probe_torch_fit(Probe *probe)
{
    const Facts *facts = probe_need(probe, STEP_NVCC);
    if (!version_is_known(facts->torch.cuda) || !version_is_known(facts->nvcc.version))
        return;
    if (facts->torch.cuda.major != facts->nvcc.version.major)
        find_matching_toolkit(probe);
    else
        judge_cxx(probe);
}
