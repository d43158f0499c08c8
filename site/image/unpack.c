/* The tools run in a jail of this machine's own root, where only their folder is writable. So no name or link in an
 * archive leads a write elsewhere, whichever tool and version reads it. */
#include "base/file.h"
#include "base/interrupt.h"
#include "base/json.h"
#include "base/path.h"
#include "base/scratch.h"
#include "site/image/jail.h"
#include "site/image/oci_index.h"
#include "site/image/tools.h"

#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    Image *image;
    const char *scratch;
    const char *work; /* the tools run there with relative names, since skopeo and umoci split a path at a colon */
    Env host;
    Error *error;
} Unpacking;

static const Run *run_in(const Unpacking *unpacking, const char *folder, Command command)
{
    command.env = env_with(unpacking->arena, command.env, "TMPDIR", unpacking->work);
    command.folder = folder;
    return process_run(unpacking->arena, &command);
}

static const Run *run_tool(const Unpacking *unpacking, StrList argv)
{
    return run_in(unpacking, unpacking->work, image_tool(unpacking->arena, unpacking->host, argv));
}

static bool refuse_for_room(const Unpacking *unpacking)
{
    return error_set(unpacking->error, ERROR_SYSTEM, "no room in '%s' to unpack '%s': set TMPDIR to a larger folder",
                     path_parent(unpacking->arena, unpacking->scratch), unpacking->image->name);
}

/* Device files cannot be made in the jail, and the root gets them from the host anyway. */
static bool lacks_only_devices(Arena *arena, const Run *run)
{
    const StrList lines = str_split(arena, run->errors, "\n");
    bool any = false;
    VEC_EACH (line, lines) {
        const bool is_device =
            str_capture(arena, *line, "^create_inode: .* device |: Cannot mknod: Operation not perm");
        if (!is_device && !str_capture(arena, *line, "^tar: (Exiting with failure|Removing leading)"))
            return false;
        any |= is_device;
    }
    return any && run->end == RUN_EXITED;
}

static bool tool_passed(const Unpacking *unpacking, const Run *run)
{
    Arena *arena = unpacking->arena;
    const char *name = unpacking->image->name;
    const bool stream_broke = str_contains(run->errors, STREAM_BROKE);
    if ((run_passed(run) && !stream_broke) || lacks_only_devices(arena, run))
        return true;
    const char *errors = str_lower(arena, run->errors);
    if (str_contains(errors, "no space left") || str_contains(errors, "quota exceeded"))
        return refuse_for_room(unpacking);
    if (stream_broke || str_contains(errors, "premature end"))
        return error_set(unpacking->error, ERROR_INPUT, "the archive '%s' is damaged or cut short", name);
    if (str_contains(errors, "manifest.json: expected 1 item"))
        return error_set(unpacking->error, ERROR_INPUT, "'%s' holds several images: save one of them alone", name);
    /* The policy is not bypassed: cucanary runs the image's programs. */
    if (str_contains(errors, "rejected by policy") || str_contains(errors, "trust policy"))
        return error_set(
            unpacking->error, ERROR_SYSTEM,
            "skopeo %s, so it will not read '%s'\nallow local %.*s images in /etc/containers/policy.json or "
            "~/.config/containers/policy.json, or unpack the image and give its folder",
            str_contains(errors, "rejected") ? "has a trust policy that rejects it" : "cannot load a trust policy",
            unpacking->image->name, (int)strcspn(image_transport(unpacking->image->kind), ":"),
            image_transport(unpacking->image->kind));
    return error_set(unpacking->error, run->end == RUN_EXITED ? ERROR_INPUT : ERROR_SYSTEM, "cannot unpack '%s': %s",
                     name, run_first_error(arena, run));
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
    if (!image_need_tool(arena, unpacking->image, unpacking->host, "unsquashfs", unpacking->error))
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
    return tool_passed(unpacking, run);
}

static bool pipe_image_to(const Unpacking *unpacking, const char *folder, StrList reader)
{
    Arena *arena = unpacking->arena;
    return image_need_tool(arena, unpacking->image, unpacking->host, reader.items[0], unpacking->error) &&
           folder_make(arena, folder, unpacking->error) &&
           tool_passed(unpacking, run_in(unpacking, folder,
                                         image_tool_on_stream(arena, unpacking->image, unpacking->host, reader)));
}

static bool untar(const Unpacking *unpacking, const char *folder)
{
    return pipe_image_to(unpacking, folder,
                         STRLIST(unpacking->arena, "tar", "-xf", "-", "--no-same-owner", "--no-same-permissions",
                                 "--delay-directory-restore", "--warning=none"));
}

static bool read_configuration(const Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    const Run *run = run_tool(unpacking, STRLIST(arena, "skopeo", "inspect", "--config", "oci:layout:image"));
    if (!tool_passed(unpacking, run))
        return false;
    const json_t *configuration = tree_kept_by(arena, json_loads(run->output, 0, NULL));
    if (!configuration)
        return error_set(unpacking->error, ERROR_INPUT, "the configuration of '%s' is not JSON",
                         unpacking->image->name);
    const StrList entries = tree_get_texts(arena, json_object_get(configuration, "config"), "Env");
    VEC_EACH (entry, entries)
        unpacking->image->env = env_with_entry(arena, unpacking->image->env, *entry);
    return true;
}

/* Leaves the one image that skopeo is to read as "source". */
static bool place_layers(const Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    const Image *image = unpacking->image;
    const char *source = path_join(arena, unpacking->work, "source");
    /* Debian 12's skopeo misreads the common `docker save | gzip`, so it gets that unzipped. */
    if (image->kind == IMAGE_DOCKER_ARCHIVE && image->compressor)
        return pipe_image_to(unpacking, unpacking->work, STRLIST(arena, "dd", "of=source", "bs=1M"));
    if (image->kind == IMAGE_DOCKER_ARCHIVE)
        return symlink(image->path, source) == 0 ||
               error_errno(unpacking->error, ERROR_SYSTEM, "cannot write '%s'", source);
    const char *layout = image->kind == IMAGE_OCI_LAYOUT ? image->path : path_join(arena, unpacking->work, "archive");
    return (image->kind == IMAGE_OCI_LAYOUT || untar(unpacking, layout)) &&
           oci_index_narrow(arena, image, layout, source, unpacking->error);
}

/* Layers delete each other's files, so they cannot simply be untarred in turn. */
static bool unpack_layers(const Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    /* Every umoci reads gzip. Level 0 only wraps a layer, and one that is gzip already is copied as it is. */
    const StrList copy = STRLIST(
        arena, "skopeo", "--tmpdir", unpacking->work, "copy", "--quiet", "--dest-compress-format=gzip",
        "--dest-compress-level=0",
        unpacking->image->kind == IMAGE_DOCKER_ARCHIVE ? "docker-archive:source" : "oci:source", "oci:layout:image");
    const StrList unpack =
        STRLIST(arena, "umoci", "--log=error", "raw", "unpack", "--rootless", "--image", "layout:image", "root");
    if (!image_need_tool(arena, unpacking->image, unpacking->host, "skopeo", unpacking->error) ||
        !image_need_tool(arena, unpacking->image, unpacking->host, "umoci", unpacking->error) ||
        !place_layers(unpacking) || !tool_passed(unpacking, run_tool(unpacking, copy)))
        return false;
    folder_remove(path_join(arena, unpacking->work, "archive"));
    folder_remove(path_join(arena, unpacking->work, "source"));
    return tool_passed(unpacking, run_tool(unpacking, unpack));
}

static int unpack_inside(void *context, int channel)
{
    const Unpacking *unpacking = context;
    const Image *image = unpacking->image;
    if (image->kind == IMAGE_ROOT_TAR)
        untar(unpacking, image->folder);
    else if (image->kind == IMAGE_ROOT_CPIO)
        pipe_image_to(unpacking, image->folder,
                      STRLIST(unpacking->arena, "cpio", "-idmu", "--quiet", "--io-size=65536", "--no-preserve-owner"));
    else if (*image_transport(image->kind))
        unpack_layers(unpacking);
    else
        unpack_squashfs(unpacking);
    return !file_write_all(channel, (const char *)unpacking->error, sizeof *unpacking->error);
}

typedef struct {
    uint64_t bytes, files;
} Room;

/* The room that any user may take, without root's reserve. A number that the file system does not state is
 * UINT64_MAX. */
static Room room_in(const char *folder)
{
    struct statvfs status = {0};
    statvfs(folder, &status);
    return (Room){status.f_blocks ? (uint64_t)status.f_bavail * status.f_frsize : UINT64_MAX,
                  status.f_files ? status.f_favail : UINT64_MAX};
}

/* Waits for the tools to end. False as soon as the disk's free space falls to what is kept for other users and for the
 * canaries. It must be watched, since a compressed stream does not state its size. */
static bool stays_within_room(const char *folder, int channel)
{
    enum { TICK_MILLISECONDS = 2, SHARE_LEFT = 10, MOST_BYTES_LEFT = 1 << 30, FILES_LEFT = 1000 };
    const uint64_t share = room_in(folder).bytes / SHARE_LEFT;
    const uint64_t bytes_left = SCRATCH_BYTES_NEEDED + (share < MOST_BYTES_LEFT ? share : MOST_BYTES_LEFT);
    struct pollfd answer = {.fd = channel, .events = POLLIN};
    while (!interrupt_pending() && poll(&answer, 1, TICK_MILLISECONDS) <= 0) {
        const Room room = room_in(folder);
        if (room.bytes < bytes_left || room.files < FILES_LEFT)
            return false;
    }
    return true;
}

static bool unpack_in_jail(Unpacking *unpacking)
{
    Arena *arena = unpacking->arena;
    const Image *image = unpacking->image;
    const char *writable = image_is_packed_root(image) ? image->folder : unpacking->work;
    const char *link = path_join(arena, unpacking->work, "image");
    Jail jail = {.root = "/", .stage = path_join(arena, unpacking->scratch, "unpack-stage")};
    /* The jail's own /tmp and /dev/shm would be writable, and would hide an image that lies in the host's. */
    const StrList temporary = STRLIST(arena, "/tmp", "/dev/shm");
    VEC_EACH (folder, temporary)
        if (path_is_folder(*folder))
            VEC_PUSH(arena, &jail.binds, (JailBind){path_real(arena, *folder), *folder, false});
    VEC_PUSH(arena, &jail.binds, (JailBind){writable, writable, true});
    JailProcess process;
    if (!folder_make(arena, jail.stage, unpacking->error) || !folder_make(arena, writable, unpacking->error))
        return false;
    if (symlink(image->path, link) != 0)
        return error_errno(unpacking->error, ERROR_SYSTEM, "cannot write '%s'", link);
    if (!jail_start(arena, &jail, unpack_inside, unpacking, &process, unpacking->error))
        return false;
    if (!stays_within_room(unpacking->work, process.channel)) {
        jail_stop(&process);
        return refuse_for_room(unpacking);
    }
    const Buf answer = jail_receive(arena, &process);
    jail_wait(&process);
    if (answer.length != sizeof *unpacking->error)
        return error_set(unpacking->error, ERROR_SYSTEM, "the unpacking of '%s' was stopped", image->name);
    memcpy(unpacking->error, answer.data, answer.length);
    return unpacking->error->kind == ERROR_NONE;
}

static bool looks_like_root(Arena *arena, const Image *image, Error *error)
{
    const StrList names = path_list(arena, image->folder);
    return strlist_has(names, "usr") || strlist_has(names, "bin") || strlist_has(names, "etc") ||
           error_set(error, ERROR_INPUT, "'%s' is not a root file system: it has no /usr, /bin or /etc", image->name);
}

bool image_unpack(Arena *arena, Image *image, const char *scratch, Env host, Error *error)
{
    Unpacking unpacking = {arena, image, scratch, path_join(arena, scratch, "unpacked"), host, error};
    image->folder = image->kind == IMAGE_FOLDER ? image->path : path_join(arena, unpacking.work, "root");
    return (image->kind == IMAGE_FOLDER || unpack_in_jail(&unpacking)) &&
           (!*image_transport(image->kind) || read_configuration(&unpacking)) && looks_like_root(arena, image, error);
}
