#include "site/image/image.h"

#include "base/path.h"
#include "site/image/tools.h"

#include <endian.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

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

static const char *compressor_of(int file)
{
    static const char *const magics[][2] = {{"\037\213", "gzip"},   {"\3757zXZ", "xz"},    {"(\265/\375", "zstd"},
                                            {"\004\"M\030", "lz4"}, {"\002!L\030", "lz4"}, {"BZh", "bzip2"}};
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (has_bytes(file, 0, magics[i][0]))
            return magics[i][1];
    return NULL;
}

static const Run *read_archive(Arena *arena, const Image *image, Env host, StrList reader)
{
    const Command command = image_tool_on_stream(arena, image, host, reader);
    return process_run(arena, &command);
}

/* "07070" starts cpio's formats in text, and 0x71c7 its binary one. */
static bool is_cpio(Arena *arena, const Image *image, Env host)
{
    const char *start = read_archive(arena, image, host, STRLIST(arena, "dd", "bs=1", "count=5"))->output;
    return str_equal(start, "07070") || str_starts(start, "\307q") || str_starts(start, "q\307");
}

static bool identify_archive(Arena *arena, int file, Image *image, Env host, Error *error)
{
    image->compressor = compressor_of(file);
    image->kind = IMAGE_ROOT_CPIO;
    if (image->compressor && !image_need_tool(arena, image, host, image->compressor, error))
        return false;
    if (is_cpio(arena, image, host))
        return true;
    if (!image_need_tool(arena, image, host, "tar", error))
        return false;
    /* The top level shows what kind of archive it is, and a root has too many files to list. */
    const Run *run = read_archive(
        arena, image, host, STRLIST(arena, "tar", "-tf", "-", "--anchored", "--exclude=[!.]*/?*", "--exclude=?/*/?*"));
    if (!*run->output && !run_passed(run))
        return error_set(error, ERROR_INPUT,
                         "'%s' is not a folder, a root packed by tar or cpio, an OCI or docker archive, a SIF or a "
                         "squashfs file",
                         image->name);
    if (!run_passed(run))
        return error_set(error, ERROR_INPUT, "the archive '%s' is damaged or cut short", image->name);
    const char *names = str_replace(arena, str_format(arena, "\n%s", run->output), "\n./", "\n");
    image->kind = str_contains(names, "\nusr/\n")            ? IMAGE_ROOT_TAR
                  : str_contains(names, "\nmanifest.json\n") ? IMAGE_DOCKER_ARCHIVE
                  : str_contains(names, "\noci-layout\n")    ? IMAGE_OCI_ARCHIVE
                                                             : IMAGE_ROOT_TAR;
    return true;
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
                           : has_bytes(file, 0, "hsqs") || identify_archive(arena, file, image, host, error);
    close(file);
    return known;
}

bool image_is_packed_root(const Image *image)
{
    return image->kind == IMAGE_ROOT_TAR || image->kind == IMAGE_ROOT_CPIO;
}

const char *image_transport(ImageKind kind)
{
    return kind == IMAGE_OCI_LAYOUT       ? "oci:"
           : kind == IMAGE_OCI_ARCHIVE    ? "oci-archive:"
           : kind == IMAGE_DOCKER_ARCHIVE ? "docker-archive:"
                                          : "";
}

const char *image_reference(Arena *arena, const Image *image)
{
    return str_format(arena, "%s%s", image_transport(image->kind), image->name);
}
