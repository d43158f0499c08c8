#include "site/image/image.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "run/process.h"

#include <endian.h>
#include <fcntl.h>
#include <ftw.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { UNPACK_SECONDS = 3600, LISTING_KEPT = 32 << 20 };

/* A SIF's header says where its table of descriptors is. All numbers are little-endian. */
enum {
    SIF_MAGIC_AT = 32,
    SIF_COUNT_AT = 88,
    SIF_TABLE_AT = 96,
    SIF_COUNT_LIMIT = 4096,
    SIF_DESCRIPTOR_SIZE = 585,
    SIF_OFFSET_AT = 17,
    SIF_ROLE_AT = 205,
    SIF_PARTITION = 0x4004,
    SIF_ROLE_PRIMARY = 2,
    SIF_ROLE_OVERLAY = 4,
};

static bool has_bytes(int file, uint64_t offset, const char *magic)
{
    char found[16];
    const size_t length = strlen(magic);
    return pread(file, found, length, (off_t)offset) == (ssize_t)length && memcmp(found, magic, length) == 0;
}

/* 0 past the end of the file. */
static uint64_t number_at(int file, uint64_t offset, size_t size)
{
    uint64_t number = 0;
    return pread(file, &number, size, (off_t)offset) == (ssize_t)size ? le64toh(number) : 0;
}

static bool find_sif_partition(int file, Image *image, Error *error)
{
    const uint64_t count = number_at(file, SIF_COUNT_AT, 8), table = number_at(file, SIF_TABLE_AT, 8);
    image->kind = IMAGE_SIF;
    for (uint64_t i = 0; i < count && i < SIF_COUNT_LIMIT; i++) {
        const uint64_t descriptor = table + i * SIF_DESCRIPTOR_SIZE;
        const uint64_t offset = number_at(file, descriptor + SIF_OFFSET_AT, 8);
        const uint64_t role =
            number_at(file, descriptor, 4) == SIF_PARTITION ? number_at(file, descriptor + SIF_ROLE_AT, 4) : 0;
        image->has_overlay |= role == SIF_ROLE_OVERLAY;
        if (role == SIF_ROLE_PRIMARY && !image->offset && has_bytes(file, offset, "hsqs"))
            image->offset = offset;
    }
    return image->offset ||
           error_set(error, ERROR_INPUT,
                     "the SIF '%s' holds no squashfs root: it is cut short, encrypted or of another kind", image->name);
}

static bool need_tool(Arena *arena, const Image *image, Env host, const char *tool, Error *error)
{
    return env_which(arena, host, tool) ||
           error_set(error, ERROR_SYSTEM, "unpacking '%s' needs %s, which is not on PATH: install the package %s",
                     image->name, tool, str_equal(tool, "unsquashfs") ? "squashfs-tools" : tool);
}

static bool identify_archive(Arena *arena, Image *image, Env host, Error *error)
{
    if (!need_tool(arena, image, host, "tar", error))
        return false;
    const Command command = {.argv = STRLIST(arena, "tar", "-tf", image->path),
                             .env = host,
                             .timeout = UNPACK_SECONDS,
                             .output_kept = LISTING_KEPT,
                             .split_streams = true};
    const Run *run = process_run(arena, &command);
    if (!run_passed(run) && *run->output)
        return error_set(error, ERROR_INPUT, "the archive '%s' is damaged or cut short", image->name);
    const char *names = str_replace(arena, str_format(arena, "\n%s", run->output), "\n./", "\n");
    const bool docker = str_contains(names, "\nmanifest.json\n");
    image->kind = docker ? IMAGE_DOCKER_ARCHIVE : IMAGE_OCI_ARCHIVE;
    if (docker || str_contains(names, "\noci-layout\n"))
        return true;
    if (*run->output)
        return error_set(error, ERROR_INPUT,
                         "'%s' is a plain archive, not an image: if it holds a root, unpack it and give the folder",
                         image->name);
    return error_set(error, ERROR_INPUT, "'%s' is not a folder, an OCI or docker archive, a SIF or a squashfs file",
                     image->name);
}

bool image_identify(Arena *arena, const char *name, Env host, Image *image, Error *error)
{
    *image = (Image){.name = name, .path = path_real(arena, name)};
    if (!image->path && strchr(name, ':'))
        return error_set(error, ERROR_INPUT,
                         "there is no file '%s', and cucanary pulls no image: save it first, as with 'docker save -o "
                         "FILE' or 'apptainer pull'",
                         name);
    if (access(name, R_OK) != 0 || !image->path)
        return error_errno(error, ERROR_INPUT, "cannot read '%s'", name);
    if (path_is_folder(image->path)) {
        image->kind = path_is_file(path_join(arena, image->path, "oci-layout")) ? IMAGE_OCI_LAYOUT : IMAGE_FOLDER;
        return true;
    }
    if (!path_is_file(image->path))
        return error_set(error, ERROR_INPUT, "'%s' is neither a folder nor a file", name);
    const int file = open(image->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return error_errno(error, ERROR_INPUT, "cannot read '%s'", name);
    image->kind = IMAGE_SQUASHFS;
    const bool known = has_bytes(file, SIF_MAGIC_AT, "SIF_MAGIC")
                           ? find_sif_partition(file, image, error)
                           : has_bytes(file, 0, "hsqs") || identify_archive(arena, image, host, error);
    close(file);
    return known;
}

typedef struct {
    Arena *arena;
    Image *image;
    const char *scratch;
    Env host;
    Error *error;
} Unpacking;

static const char *transport(ImageKind kind)
{
    return kind == IMAGE_OCI_LAYOUT       ? "oci:"
           : kind == IMAGE_OCI_ARCHIVE    ? "oci-archive:"
           : kind == IMAGE_DOCKER_ARCHIVE ? "docker-archive:"
                                          : "";
}

/* The tools work in the scratch folder and on plain names there, since they give colons a meaning. */
static const Run *run_tool(const Unpacking *unpacking, StrList argv)
{
    const Command command = {.argv = argv,
                             .env = env_with(unpacking->arena, unpacking->host, "TMPDIR", unpacking->scratch),
                             .folder = unpacking->scratch,
                             .timeout = UNPACK_SECONDS,
                             .output_kept = LISTING_KEPT,
                             .split_streams = true};
    return process_run(unpacking->arena, &command);
}

static bool tool_passed(const Unpacking *unpacking, const Run *run)
{
    if (run_passed(run))
        return true;
    Arena *arena = unpacking->arena;
    const char *errors = str_lower(arena, run->errors);
    if (str_contains(errors, "no space left") || str_contains(errors, "quota exceeded"))
        return error_set(unpacking->error, ERROR_SYSTEM,
                         "no room in '%s' to unpack '%s': set TMPDIR to a larger folder",
                         path_parent(arena, unpacking->scratch), unpacking->image->name);
    /* The image's programs get run, so a site's refusal of it stands. */
    if (str_contains(errors, "rejected by policy") || str_contains(errors, "trust policy"))
        return error_set(
            unpacking->error, ERROR_SYSTEM,
            "skopeo %s, so it will not read '%s'\nallow local %.*s images in /etc/containers/policy.json or "
            "~/.config/containers/policy.json, or unpack the image and give its folder",
            str_contains(errors, "rejected") ? "has a trust policy that rejects it" : "cannot load a trust policy",
            unpacking->image->name, (int)strcspn(transport(unpacking->image->kind), ":"),
            transport(unpacking->image->kind));
    return error_set(unpacking->error, run->end == RUN_EXITED ? ERROR_INPUT : ERROR_SYSTEM, "%s cannot unpack '%s': %s",
                     run->argv.items[0], unpacking->image->name, run_first_error(arena, run));
}

static const Run *run_unsquashfs(const Unpacking *unpacking, const char *file, uint64_t offset)
{
    Arena *arena = unpacking->arena;
    StrList argv = STRLIST(arena, "unsquashfs", "-no-progress", "-no-xattrs", "-d", "root");
    if (offset)
        STRLIST_ADD(arena, &argv, "-o", str_format(arena, "%llu", (unsigned long long)offset));
    strlist_push(arena, &argv, file);
    return run_tool(unpacking, argv);
}

static bool unpack_squashfs(const Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    const uint64_t offset = unpacking->image->offset;
    if (!need_tool(arena, unpacking->image, unpacking->host, "unsquashfs", unpacking->error))
        return false;
    const Run *run = run_unsquashfs(unpacking, "image", offset);
    /* RHEL 8's has no -o, and answers with its usage. It gets a copy of the partition. */
    if (offset && !run_passed(run) && str_contains(run->errors, "SYNTAX:")) {
        const StrList copy = STRLIST(arena, "dd", "if=image", "of=partition", "bs=4M", "iflag=skip_bytes",
                                     str_format(arena, "skip=%llu", (unsigned long long)offset));
        if (!tool_passed(unpacking, run_tool(unpacking, copy)))
            return false;
        run = run_unsquashfs(unpacking, "partition", 0);
    }
    /* Without root it cannot make device files, which the root gets from the host anyway. */
    const StrList complaints = str_split(arena, run->errors, "\n");
    bool only_devices = run->end == RUN_EXITED && complaints.count;
    VEC_EACH (line, complaints)
        only_devices = only_devices && str_starts(*line, "create_inode: ") && str_contains(*line, " device ");
    return only_devices || tool_passed(unpacking, run);
}

static bool read_configuration(const Unpacking *unpacking, const char *reference)
{
    Arena *arena = unpacking->arena;
    const Run *run = run_tool(unpacking, STRLIST(arena, "skopeo", "inspect", "--config", reference));
    if (!tool_passed(unpacking, run))
        return false;
    json_t *configuration = json_loads(run->output, 0, NULL), *entry;
    if (!configuration)
        return error_set(unpacking->error, ERROR_INPUT, "the configuration of '%s' is not JSON",
                         unpacking->image->name);
    size_t index;
    const json_t *entries = json_object_get(json_object_get(configuration, "config"), "Env");
    json_array_foreach (entries, index, entry) {
        const char *text = json_string_value(entry), *value = str_after(text, "=");
        if (value)
            unpacking->image->env =
                env_with(arena, unpacking->image->env, str_slice(arena, text, (size_t)(value - text) - 1), value);
    }
    json_decref(configuration);
    return true;
}

/* Layers delete each other's files, so they cannot simply be untarred in turn. */
static bool unpack_layers(const Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    /* Every umoci reads gzip. Level 0 only wraps a layer, and one that is gzip already is copied as it is. */
    const StrList copy = STRLIST(arena, "skopeo", "--tmpdir", unpacking->scratch, "copy", "--quiet",
                                 "--dest-compress-format=gzip", "--dest-compress-level=0",
                                 str_format(arena, "%simage", transport(unpacking->image->kind)), "oci:layout:image");
    const StrList unpack =
        STRLIST(arena, "umoci", "--log=error", "raw", "unpack", "--rootless", "--image", "layout:image", "root");
    return need_tool(arena, unpacking->image, unpacking->host, "skopeo", unpacking->error) &&
           need_tool(arena, unpacking->image, unpacking->host, "umoci", unpacking->error) &&
           tool_passed(unpacking, run_tool(unpacking, copy)) && read_configuration(unpacking, "oci:layout:image") &&
           tool_passed(unpacking, run_tool(unpacking, unpack));
}

static bool gunzip(const Image *image, gzFile input, const char *path, Error *error)
{
    const int output = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    char chunk[64 << 10];
    int count = 0;
    bool written = output >= 0;
    while (written && !interrupt_pending() && (count = gzread(input, chunk, sizeof chunk)) > 0)
        written = file_write_all(output, chunk, (size_t)count);
    if (!written)
        error_errno(error, ERROR_SYSTEM, "cannot unpack '%s' to '%s'; TMPDIR names another folder", image->name, path);
    if (output >= 0)
        close(output);
    return written &&
           (count == 0 || error_set(error, ERROR_INPUT, "the archive '%s' is damaged or cut short", image->name));
}

/* Debian 12's skopeo misreads the common `docker save | gzip`, so it gets that unzipped. */
static bool place_image(const Image *image, const char *path, Error *error)
{
    gzFile input = image->kind == IMAGE_DOCKER_ARCHIVE ? gzopen(image->path, "rbe") : NULL;
    const bool placed = input && !gzdirect(input) ? gunzip(image, input, path, error)
                                                  : symlink(image->path, path) == 0 ||
                                                        error_errno(error, ERROR_SYSTEM, "cannot write '%s'", path);
    if (input)
        gzclose(input);
    return placed;
}

static bool looks_like_root(Arena *arena, const Image *image, Error *error)
{
    const StrList names = path_list(arena, image->folder);
    return strlist_has(names, "usr") || strlist_has(names, "bin") || strlist_has(names, "etc") ||
           error_set(error, ERROR_INPUT, "'%s' is not a root file system: it has no /usr, /bin or /etc", image->name);
}

bool image_unpack(Arena *arena, Image *image, const char *scratch, Env host, Error *error)
{
    image->folder = image->kind == IMAGE_FOLDER ? image->path : path_join(arena, path_real(arena, scratch), "root");
    if (image->kind == IMAGE_FOLDER)
        return looks_like_root(arena, image, error);
    if (!place_image(image, path_join(arena, scratch, "image"), error))
        return false;
    const Unpacking unpacking = {arena, image, scratch, host, error};
    return (*transport(image->kind) ? unpack_layers(&unpacking) : unpack_squashfs(&unpacking)) &&
           looks_like_root(arena, image, error);
}

static int unlock_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)position;
    const bool locked = (type == FTW_D || type == FTW_DNR) && (status->st_mode & S_IRWXU) != S_IRWXU;
    if (locked && chmod(path, S_IRWXU) == 0 && type == FTW_DNR)
        image_unlock(path);
    return 0;
}

void image_unlock(const char *scratch)
{
    nftw(scratch, unlock_entry, 16, FTW_PHYS | FTW_MOUNT);
}

const char *image_reference(Arena *arena, const Image *image)
{
    return str_format(arena, "%s%s", transport(image->kind), image->name);
}
