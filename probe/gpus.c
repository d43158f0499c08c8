/* What nvidia-smi says, and which of its GPUs a program would see. */
#include "probe/driver.h"

#include "formats/arch.h"

void driver_read_query(Arena *arena, const char *csv, DriverFacts *driver)
{
    enum { NAME, DRIVER, MODE, OPTIONAL };
    const StrList lines = str_split(arena, csv, "\r\n");
    VEC_EACH (line, lines) {
        const StrList fields = str_fields(arena, *line, ',');
        VEC_EACH (field, fields)
            *field = str_trim(arena, *field);
        if (fields.count < OPTIONAL)
            continue;
        /* JetPack 6.0 gives N/A as the driver's version. */
        const bool numbered = version_is_known(version_parse(fields.items[DRIVER]));
        if (!numbered && !str_contains(fields.items[DRIVER], "N/A"))
            continue;
        Gpu gpu = {.name = fields.items[NAME]};
        Arch arch;
        for (size_t i = OPTIONAL; i < fields.count; i++) {
            if (arch_parse_one(fields.items[i], &arch))
                gpu.arch = arch.number;
            else
                gpu.uuid = fields.items[i];
        }
        gpu.arch = gpu.arch ? gpu.arch : arch_of_gpu_name(arena, gpu.name);
        VEC_PUSH(arena, &driver->gpus, gpu);
        driver->version_text = numbered ? fields.items[DRIVER] : "N/A";
        driver->exclusive |= !str_contains(fields.items[MODE], "Default") && !str_contains(fields.items[MODE], "N/A");
    }
}

/* From R610 the number is in "CUDA UMD version", and "CUDA version" only points there. */
Version driver_read_release(Arena *arena, const char *output)
{
    const char *newer = str_capture(arena, output, "(?i)CUDA UMD version *: *([0-9.]+)");
    return version_parse(newer ? newer : str_capture(arena, output, "(?i)CUDA version *: *([0-9.]+)"));
}

static bool are_alike(GpuList gpus)
{
    VEC_EACH (gpu, gpus)
        if (gpu->arch != gpus.items[0].arch)
            return false;
    return true;
}

/* The GPU that an entry of CUDA_VISIBLE_DEVICES names: an index, or the start of a UUID. NULL for none. */
static const Gpu *gpu_named(GpuList gpus, const char *entry)
{
    const Version index = version_parse(entry);
    if (version_is_known(index))
        return (size_t)index.major < gpus.count ? &gpus.items[index.major] : NULL;
    /* A MIG slice has a UUID of its own, which does not tell its GPU. */
    if (str_starts(entry, "MIG-"))
        return gpus.items;
    VEC_EACH (gpu, gpus)
        if (str_starts(entry, "GPU-") && (!str_starts(gpu->uuid, "GPU-") || str_starts(gpu->uuid, entry)))
            return gpu;
    return NULL;
}

void driver_hide_gpus(Arena *arena, Env env, DriverFacts *driver)
{
    const char *variable = env_get(env, "CUDA_VISIBLE_DEVICES");
    const GpuList all = driver->gpus;
    if (!variable || !all.count)
        return;
    /* nvidia-smi counts by bus, and CUDA fastest first unless it is told otherwise. */
    const bool counted_alike = str_equal(env_get(env, "CUDA_DEVICE_ORDER"), "PCI_BUS_ID");
    const StrList entries = str_fields(arena, variable, ',');
    bool *visible = arena_alloc(arena, all.count * sizeof *visible), guessed = false;
    GpuList seen = {0};
    VEC_EACH (listed, entries) {
        const char *entry = str_trim(arena, *listed);
        const Gpu *gpu = gpu_named(all, entry);
        /* CUDA stops at the first entry that names no GPU. */
        if (!gpu || visible[gpu - all.items])
            break;
        guessed |= version_is_known(version_parse(entry)) ? !counted_alike : !str_starts(gpu->uuid, entry);
        visible[gpu - all.items] = true;
        VEC_PUSH(arena, &seen, *gpu);
    }
    driver->some_may_be_hidden = guessed && seen.count < all.count && !are_alike(all);
    if (driver->some_may_be_hidden)
        return;
    driver->gpus = seen;
    VEC_EACH (gpu, all)
        if (!visible[gpu - all.items])
            VEC_PUSH(arena, &driver->hidden, *gpu);
}

RunNode driver_node(const DriverFacts *driver, const char *host)
{
    return (RunNode){.host = host,
                     .gpus = driver->gpus,
                     .driver = driver->version,
                     .driver_cuda = driver->cuda,
                     .driver_cuda_at_least = driver->cuda_at_least};
}
