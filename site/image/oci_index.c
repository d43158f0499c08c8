#include "site/image/oci_index.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"

#include <sys/utsname.h>
#include <unistd.h>

static const char *text_in(const json_t *entry, const char *object, const char *key)
{
    return tree_get_text(json_object_get(entry, object), key);
}

/* An attestation has the architecture "unknown". */
static bool is_for_this_machine(const json_t *entry)
{
    struct utsname system = {0};
    uname(&system);
    const char *cpu = text_in(entry, "platform", "architecture"), *os = text_in(entry, "platform", "os");
    const char *own = str_equal(system.machine, "x86_64")    ? "amd64"
                      : str_equal(system.machine, "aarch64") ? "arm64"
                                                             : system.machine;
    return (!cpu || str_equal(cpu, own)) && (!os || str_equal(os, "linux"));
}

static bool refuse(Arena *arena, const Image *image, const json_t *entries, size_t fitting, Error *error)
{
    StrList labels = {0};
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        StrList words = {0};
        STRLIST_ADD(arena, &words, text_in(entry, "annotations", "org.opencontainers.image.ref.name"));
        STRLIST_ADD(arena, &words, text_in(entry, "platform", "architecture"));
        strlist_push(arena, &labels, words.count ? strlist_join(arena, words, " for ") : "one without a tag");
    }
    return error_set(error, ERROR_INPUT, "'%s' holds %s (%s): take one out, with skopeo copy %s:TAG oci:FOLDER",
                     image->name, fitting ? "several images" : "no image for this machine",
                     text_shorten(arena, strlist_join(arena, labels, ", "), 400),
                     text_shell_word(arena, image_reference(arena, image)));
}

static bool write_layout(Arena *arena, const char *layout, const char *narrowed, json_t *entry, Error *error)
{
    const char *text =
        tree_dump(arena, tree_kept_by(arena, json_pack("{si s[O]}", "schemaVersion", 2, "manifests", entry)));
    const char *blobs = path_join(arena, narrowed, "blobs");
    return folder_make(arena, narrowed, error) &&
           file_create(path_join(arena, narrowed, "index.json"), text, FILE_MODE_DATA, error) &&
           (symlink(path_join(arena, layout, "blobs"), blobs) == 0 ||
            error_errno(error, ERROR_SYSTEM, "cannot write '%s'", blobs));
}

bool oci_index_narrow(Arena *arena, const Image *image, const char *layout, const char *narrowed, Error *error)
{
    const char *text = file_text(arena, path_join(arena, layout, "index.json"));
    json_t *index = tree_kept_by(arena, text ? json_loads(text, 0, NULL) : NULL), *entry, *chosen = NULL;
    const json_t *entries = json_object_get(index, "manifests");
    StrList digests = {0};
    size_t at;
    json_array_foreach (entries, at, entry) {
        /* A lone image for another CPU may yet run, under an emulator. */
        if (tree_get_text(entry, "digest") && (json_array_size(entries) == 1 || is_for_this_machine(entry))) {
            strlist_push_new(arena, &digests, tree_get_text(entry, "digest"));
            chosen = entry;
        }
    }
    if (digests.count == 1)
        return write_layout(arena, layout, narrowed, chosen, error);
    return json_array_size(entries)
               ? refuse(arena, image, entries, digests.count, error)
               : error_set(error, ERROR_INPUT, "the index.json of '%s' lists no image", image->name);
}
