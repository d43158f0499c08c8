#include "report/saved.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/releases.h"
#include "report/document.h"
#include "report/tree.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_list_of_objects(const json_t *list)
{
    size_t index;
    const json_t *item;
    json_array_foreach (list, index, item)
        if (!json_is_object(item))
            return false;
    return !list || json_is_null(list) || json_is_array(list);
}

bool saved_is_matrix(const json_t *report)
{
    return json_is_array(json_object_get(report, "cells"));
}

static bool check_shape(Arena *arena, const char *name, const json_t *report, bool takes_matrix, Error *error)
{
    const json_t *schema = json_object_get(report, "schema"), *facts = json_object_get(report, "facts");
    const char *failure = tree_get_text(report, "error"), *command = tree_get_text(report, "command");
    if (!json_is_integer(schema))
        return error_set(error, ERROR_INPUT, "%s: not a cucanary report; save one with 'cucanary --format json'", name);
    if (json_integer_value(schema) != REPORT_SCHEMA)
        return error_set(error, ERROR_INPUT, "%s: the report has schema %lld, and this cucanary reads schema %d", name,
                         (long long)json_integer_value(schema), REPORT_SCHEMA);
    if (takes_matrix && saved_is_matrix(report))
        return is_list_of_objects(json_object_get(report, "cells")) ||
               error_set(error, ERROR_INPUT, "%s: 'cells' is not a list of objects", name);
    if (failure && !json_is_object(facts))
        return error_set(error, ERROR_INPUT, "%s: holds an error, not a report: %s", name,
                         text_shorten(arena, failure, 400));
    if (!json_is_object(facts))
        return error_set(error, ERROR_INPUT, "%s: this report of '%s' has no facts; save one of 'check' or 'probe'",
                         name, text_shorten(arena, command ? command : "?", 40));
    const char *malformed = !is_list_of_objects(json_object_get(report, "canaries"))   ? "canaries"
                            : !is_list_of_objects(json_object_get(report, "findings")) ? "findings"
                            : !is_list_of_objects(json_object_get(facts, "gpus"))      ? "facts.gpus"
                                                                                       : NULL;
    return !malformed || error_set(error, ERROR_INPUT, "%s: '%s' is not a list of objects", name, malformed);
}

/* A YAML file that was cut short still parses, so this looks for keys that come late: "gpus" near the end of the facts,
 * and "findings" after the facts or the cells. */
static bool is_whole(const char *name, const json_t *report, Error *error)
{
    const char *lacking = !saved_is_matrix(report) && !json_object_get(json_object_get(report, "facts"), "gpus")
                              ? "facts.gpus"
                          : json_object_get(report, "version") && !json_object_get(report, "findings") ? "findings"
                                                                                                       : NULL;
    return !lacking || !json_object_get(report, "command") ||
           error_set(error, ERROR_INPUT, "%s: the report is cut short: it has no '%s'", name, lacking);
}

static json_t *parse(Arena *arena, const char *name, const char *bytes, size_t size, bool takes_matrix, Error *error)
{
    json_t *report = document_parse(arena, name, bytes, size, error);
    if (report && check_shape(arena, name, report, takes_matrix, error) &&
        (document_is_json(arena, bytes, size) || is_whole(name, report, error)))
        return report;
    json_decref(report);
    return NULL;
}

static json_t *read_report(Arena *arena, const char *path, bool takes_matrix, Error *error)
{
    size_t size;
    const char *bytes = file_read(arena, str_equal(path, "-") ? "/dev/stdin" : path, SAVED_SIZE_LIMIT, &size, error);
    return bytes ? parse(arena, path, bytes, size, takes_matrix, error) : NULL;
}

json_t *saved_parse(Arena *arena, const char *name, const char *bytes, size_t size, Error *error)
{
    return parse(arena, name, bytes, size, false, error);
}

/* The path "-" is standard input. */
static json_t *saved_read(Arena *arena, const char *path, Error *error)
{
    return read_report(arena, path, false, error);
}

json_t *saved_read_for_diff(Arena *arena, const char *path, Error *error)
{
    return read_report(arena, path, true, error);
}

static bool has_report_extension(Arena *arena, const char *name)
{
    const char *dot = strrchr(name, '.');
    const char *extension = dot ? str_lower(arena, dot) : NULL;
    return str_equal(extension, ".json") || str_equal(extension, ".yaml") || str_equal(extension, ".yml");
}

static bool list_folder(Arena *arena, const char *folder, StrList *files, Error *error)
{
    if (access(folder, R_OK | X_OK) != 0)
        return error_errno(error, ERROR_INPUT, "cannot read '%s'", folder);
    const size_t before = files->count;
    const StrList names = path_list(arena, folder);
    VEC_EACH (name, names)
        if (**name != '.' && has_report_extension(arena, *name))
            strlist_push(arena, files, path_join(arena, folder, *name));
    return files->count > before ||
           error_set(error, ERROR_INPUT, "%s: the folder holds no .json or .yaml report", folder);
}

bool saved_list(Arena *arena, StrList paths, StrList *files, Error *error)
{
    VEC_EACH (path, paths) {
        if (!path_is_folder(*path))
            strlist_push(arena, files, *path);
        else if (!list_folder(arena, *path, files, error))
            return false;
    }
    return true;
}

const char *saved_host(Arena *arena, const json_t *report, const char *path)
{
    const char *host = tree_get_text(report, "host"), *name = path_name(path);
    if (!str_is_empty(host) && !str_contains(host, "<host>"))
        return str_copy(arena, host);
    return has_report_extension(arena, name) ? str_slice(arena, name, (size_t)(strrchr(name, '.') - name)) : name;
}

/* Another program's YAML may have dropped the quotes, and then 2.30 is the number 2.3: unknown is safer. */
static Version version_at(const json_t *object, const char *key)
{
    return version_parse(tree_get_text(object, key));
}

static GpuList gpus_of(Arena *arena, const json_t *gpus, bool hidden)
{
    GpuList list = {0};
    size_t index;
    const json_t *gpu;
    json_array_foreach (gpus, index, gpu) {
        const char *name = tree_get_text(gpu, "name"), *number = str_after(tree_get_text(gpu, "arch"), "sm_");
        const long arch = number ? strtol(number, NULL, 10) : name ? arch_of_gpu_name(arena, name) : 0;
        if (json_is_true(json_object_get(gpu, "hidden")) == hidden)
            VEC_PUSH(arena, &list,
                     (Gpu){str_copy(arena, name ? name : "GPU"), arch > 0 && arch < 10000 ? (int)arch : 0});
    }
    return list;
}

static RunNode node_of(Arena *arena, const json_t *report, const char *path)
{
    const json_t *facts = json_object_get(report, "facts"), *gpus = json_object_get(facts, "gpus");
    const json_t *os = json_object_get(facts, "os"), *driver = json_object_get(facts, "driver");
    RunNode node = {
        .host = saved_host(arena, report, path),
        .cpu = str_copy(arena, tree_get_text(os, "cpu")),
        .gpus = gpus_of(arena, gpus, false),
        .driver = version_at(driver, "version"),
        .driver_cuda = version_at(driver, "cuda"),
        .glibc = version_at(os, "glibc"),
        .driver_cuda_at_least = version_at(driver, "cuda_at_least"),
    };
    /* A job that was given no GPU still tells what the node has. */
    if (!node.gpus.count)
        node.gpus = gpus_of(arena, gpus, true);
    /* The cucanary that wrote it may have had a shorter table. */
    if (!version_is_known(node.driver_cuda) && !version_is_known(node.driver_cuda_at_least) && node.gpus.count &&
        !arch_is_tegra(node.gpus.items[0].arch)) {
        const DriverRelease listed = release_of_driver(node.driver);
        node.driver_cuda = listed.exact;
        node.driver_cuda_at_least = listed.at_least;
    }
    return node;
}

bool saved_nodes_read(Arena *arena, StrList paths, RunNodes *nodes, Error *error)
{
    StrList files = {0};
    if (!saved_list(arena, paths, &files, error))
        return false;
    VEC_EACH (file, files) {
        Arena *reading = arena_new();
        json_t *report = saved_read(reading, *file, error);
        arena_free(reading);
        if (!report)
            return false;
        VEC_PUSH(arena, nodes, node_of(arena, report, *file));
        json_decref(report);
    }
    return true;
}
