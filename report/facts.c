#include "report/examination.h"

#include "report/mpi.h"
#include "report/tree.h"

static json_t *tree_nvcc(const NvccFacts *nvcc, Arena *arena)
{
    if (!nvcc->place.path)
        return json_null();
    return json_pack("{so so so so so}", "path", tree_text(nvcc->place.path), "version", tree_version(nvcc->version),
                     "layout", tree_text(layout_name(nvcc->layout)), "root", tree_text(nvcc->root), "default_arch",
                     tree_text(nvcc->default_arch ? arch_name(arena, (Arch){nvcc->default_arch}) : NULL));
}

static json_t *tree_profile(const ProfileFacts *profile)
{
    if (!profile->path)
        return json_null();
    return json_pack("{so so so}", "path", tree_text(profile->text ? profile->path : NULL), "libraries",
                     tree_texts(profile->libraries), "includes", tree_texts(profile->includes));
}

static json_t *tree_tools(const Tool *tools)
{
    json_t *array = json_array();
    for (const Tool *tool = tools; tool < tools + TOOL_COUNT; tool++)
        if (tool->command)
            json_array_append_new(array, json_pack("{ss so so}", "name", tool->name, "path", tree_text(tool->path),
                                                   "version", tree_version(tool->version)));
    return array;
}

static json_t *tree_libraries(RuntimeLibraries libraries, Arena *arena)
{
    json_t *array = json_array();
    VEC_EACH (library, libraries)
        json_array_append_new(array, json_pack("{so so so sb sb}", "path", tree_text(library->path), "version",
                                               tree_version(library->version), "archs",
                                               tree_texts(arch_list_names(arena, library->archs)), "used",
                                               library->used, "damaged", library->damaged));
    return array;
}

static json_t *tree_host_compiler(const Compiler *compiler)
{
    json_t *tree = tree_compiler(compiler);
    if (compiler->path)
        json_object_set_new(tree, "supported", tree_answer(compiler->accepted));
    return tree;
}

static json_t *tree_tool(BuildTool tool)
{
    return tool.path ? json_pack("{so so}", "path", tree_text(tool.path), "version", tree_version(tool.version))
                     : json_null();
}

static json_t *tree_build_tools(const BuildTools *tools)
{
    return json_pack("{so so so so so so}", "cc", tree_host_compiler(&tools->cc.compiler), "cxx",
                     tree_host_compiler(&tools->cxx.compiler), "linker", tree_tool(tools->linker), "assembler",
                     tree_tool(tools->assembler), "cache", tree_text(tools->cache), "cmake", tree_tool(tools->cmake));
}

static json_t *tree_gpu(const Gpu *gpu, Arena *arena)
{
    return json_pack("{so so}", "name", tree_text(gpu->name), "arch",
                     tree_text(gpu->arch ? arch_name(arena, (Arch){gpu->arch}) : NULL));
}

static json_t *tree_gpus(const DriverFacts *driver, Arena *arena)
{
    json_t *array = json_array();
    VEC_EACH (gpu, driver->gpus)
        json_array_append_new(array, tree_gpu(gpu, arena));
    VEC_EACH (gpu, driver->hidden) {
        json_t *hidden = tree_gpu(gpu, arena);
        json_object_set_new(hidden, "hidden", json_true());
        json_array_append_new(array, hidden);
    }
    return array;
}

static json_t *tree_driver(const DriverFacts *driver)
{
    if (!driver->version_text)
        return json_null();
    json_t *tree = json_pack("{so so}", "version", tree_text(driver->version_text), "cuda", tree_version(driver->cuda));
    if (version_is_known(driver->cuda_at_least))
        json_object_set_new(tree, "cuda_at_least", tree_version(driver->cuda_at_least));
    return tree;
}

json_t *tree_facts(const Facts *facts)
{
    Arena *arena = arena_new();
    const OsFacts *os = &facts->os;
    const DriverFacts *driver = &facts->driver;
    json_t *tree = json_object();
    json_object_set_new(tree, "os",
                        json_pack("{so so so so}", "id", tree_text(os->id), "version", tree_text(os->version), "glibc",
                                  tree_version(os->glibc), "cpu", tree_text(os->cpu)));
    json_object_set_new(tree, "nvcc", tree_nvcc(&facts->nvcc, arena));
    json_object_set_new(tree, "profile", tree_profile(&facts->profile));
    json_object_set_new(tree, "tools", tree_tools(facts->tools));
    json_object_set_new(tree, "headers",
                        facts->headers.used ? json_pack("{so so}", "path", tree_text(facts->headers.used), "version",
                                                        tree_version(facts->headers.version))
                                            : json_null());
    json_object_set_new(tree, "cudadevrt", tree_libraries(facts->libraries.cudadevrt, arena));
    json_object_set_new(tree, "cudart", tree_libraries(facts->libraries.cudart, arena));
    json_object_set_new(tree, "archs", tree_texts(arch_list_names(arena, facts->archs.supported)));
    json_object_set_new(tree, "host_compiler", tree_host_compiler(&facts->host.compiler));
    json_object_set_new(tree, "build_tools", tree_build_tools(&facts->build));
    json_object_set_new(tree, "mpi", tree_mpi(&facts->mpi));
    json_object_set_new(tree, "driver", tree_driver(driver));
    json_object_set_new(tree, "gpus", tree_gpus(driver, arena));
    if (facts->torch.version_file)
        json_object_set_new(
            tree, "torch",
            json_pack("{so so}", "version", tree_text(facts->torch.version), "cuda", tree_version(facts->torch.cuda)));
    arena_free(arena);
    return tree;
}
