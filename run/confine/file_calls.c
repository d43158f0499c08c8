/* A call that changes something never reaches the kernel with the program's own path: it is diverted or refused. */
#include "run/confine/file_calls.h"

#include "base/path.h"
#include "run/confine/exec_calls.h"
#include "run/confine/restrict.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* A path that is an argument of the call. */
typedef struct {
    size_t place;
    const char *spelled;
    Location location;
} PathArgument;

static int flags_of(const Request *request)
{
    const CallRule *rule = request->rule;
    if (rule->flags != NO_ARGUMENT)
        return (int)request->call.arguments[rule->flags];
    return rule->kind == CALL_OPEN ? O_WRONLY | O_CREAT | O_TRUNC : 0;
}

static bool follows_link(const Request *request, const char *spelled)
{
    const int flags = flags_of(request);
    const CallKind kind = request->rule->kind;
    /* Even lchown follows "link/". Only calls that make, remove or move the name do not. */
    if ((kind <= CALL_OPEN || kind >= CALL_CHANGE) && str_ends(spelled, "/"))
        return true;
    if (kind == CALL_OPEN)
        return !(flags & O_NOFOLLOW) && !((flags & O_CREAT) && (flags & O_EXCL));
    return request->rule->stops_at_link ? flags & AT_SYMLINK_FOLLOW : !(flags & AT_SYMLINK_NOFOLLOW);
}

/* `spelled` is empty where the call is about a descriptor alone, and NULL where it cannot be read. */
static PathArgument path_argument(const Request *request, int first_place)
{
    const StoppedCall *call = &request->call;
    const bool has_folder = request->rule->form == BY_FOLDER_AND_PATH;
    PathArgument argument = {(size_t)first_place + has_folder, ""};
    if (request->rule->form != BY_DESCRIPTOR && (call->arguments[argument.place] || !has_folder))
        argument.spelled = memory_read_path(request->arena, call->thread, call->arguments[argument.place]);
    if (str_is_empty(argument.spelled))
        argument.location.error = argument.spelled ? ENOENT : EFAULT;
    else
        argument.location =
            request_find(request, has_folder ? (int)call->arguments[first_place] : AT_FDCWD, argument.spelled,
                         first_place == request->rule->subject && follows_link(request, argument.spelled));
    return argument;
}

/* A slash at the end is kept, so that the kernel refuses `cp file absent/` as it would for real. */
static void give_stored_path(Request *request, const PathArgument *argument)
{
    const char *stored = argument->location.stored;
    request_lend_text(request, argument->place,
                      str_ends(argument->spelled, "/") ? path_join(request->arena, stored, "") : stored);
}

static void divert(Request *request, const PathArgument *argument)
{
    if (argument->location.is_diverted && request_check(request, argument->location.error))
        give_stored_path(request, argument);
}

static void record(Request *request, const Location *location, unsigned uses)
{
    if (str_starts(location->named, "/"))
        recorder_add_use(request->recorder, request->program, location->named,
                         uses | (S_ISDIR(location->type) ? FILE_IS_FOLDER : 0));
}

static void look(Request *request, const PathArgument *argument, FileUse use)
{
    record(request, &argument->location, argument->location.type ? use : FILE_MISSED);
    divert(request, argument);
}

/* `error` is what preparing the layer gave. */
static void write_to(Request *request, const PathArgument *argument, int error)
{
    if (!error || error == EEXIST)
        record(request, &argument->location, error ? FILE_IN_THE_WAY : FILE_WRITTEN);
    else if (error == EACCES || error == EROFS)
        record(request, &argument->location, FILE_DENIED);
    if (request_check(request, error))
        give_stored_path(request, argument);
}

static void create(Request *request, PathArgument *argument)
{
    write_to(request, argument, write_layer_prepare_to_create(request->layer, request->arena, &argument->location));
}

/* The kernel would let us write our own copy of /etc/hosts, so the real file's permissions are checked here. */
static void change(Request *request, PathArgument *argument, bool keeps_content)
{
    Location *location = &argument->location;
    struct stat status;
    int error = 0;
    if (location->type && location->origin != ORIGIN_OWN && !S_ISLNK(location->type) &&
        access(location->stored, W_OK) != 0)
        error = errno;
    if (error == EACCES && request->rule->kind == CALL_CHANGE && lstat(location->stored, &status) == 0)
        error = status.st_uid == geteuid() ? 0 : EPERM;
    write_to(request, argument,
             error ? error : write_layer_prepare_to_change(request->layer, request->arena, location, keeps_content));
}

/* Even reading takes something away from a real FIFO or terminal. */
static bool may_open_as_it_is(const Request *request, const Location *location)
{
    if (location->origin == ORIGIN_NAMELESS)
        return path_is_inside(location->path, str_format(request->arena, "/proc/%d", request->call.thread));
    return location->origin == ORIGIN_OWN ||
           (S_ISCHR(location->type) &&
            paths_have(path_glob(request->arena, "/", &HARMLESS_DEVICES[1]), location->stored));
}

static void open_file(Request *request, PathArgument *argument)
{
    Location *location = &argument->location;
    const int flags = flags_of(request) & O_PATH ? O_PATH : flags_of(request);
    const bool writes = (flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC);
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        request_check(request, EOPNOTSUPP);
    } else if ((flags & O_CREAT) && (!location->type || (flags & O_EXCL))) {
        create(request, argument);
    } else if (!location->type) {
        record(request, location, FILE_MISSED);
        request_check(request, location->error ? location->error : ENOENT);
    } else if (S_ISDIR(location->type)) {
        if (request_check(request,
                          writes ? EISDIR : write_layer_prepare_to_list(request->layer, request->arena, location)))
            look(request, argument, FILE_SEEN);
    } else if (S_ISREG(location->type) && writes) {
        change(request, argument, !(flags & O_TRUNC));
    } else if (S_ISREG(location->type) || flags == O_PATH || may_open_as_it_is(request, location)) {
        look(request, argument, S_ISREG(location->type) ? FILE_READ : FILE_SEEN);
    } else {
        request_check(request, S_ISLNK(location->type) && location->origin != ORIGIN_NAMELESS ? ELOOP : EACCES);
    }
}

static void execute(Request *request, const PathArgument *argument)
{
    if (!exec_call_decide(request, &argument->location, argument->place, argument->spelled))
        look(request, argument, FILE_SEEN);
}

static void rename_file(Request *request, PathArgument *from)
{
    PathArgument to = path_argument(request, request->rule->other);
    if (!request_check(request, to.location.error))
        return;
    write_to(request, from, write_layer_prepare_to_move(request->layer, request->arena, &from->location));
    if (!request->is_answered && to.location.type)
        write_to(request, &to, write_layer_prepare_to_move(request->layer, request->arena, &to.location));
    else if (!request->is_answered)
        create(request, &to);
}

static void link_file(Request *request, PathArgument *from)
{
    PathArgument to = path_argument(request, request->rule->other);
    record(request, &from->location, FILE_READ);
    if (!request_check(request, write_layer_prepare_to_change(request->layer, request->arena, &from->location, true)))
        return;
    request_lend_text(request, from->place, from->location.stored);
    create(request, &to);
}

static void patch_status(Request *request, const char *stored)
{
    struct stat real = {0};
    const Identity identity =
        stored ? write_layer_identity(request->layer, request->arena, stored, &real) : IDENTITY_AS_IT_IS;
    if (identity != IDENTITY_AS_IT_IS)
        request->patch = (StatusPatch){request->call.arguments[request->rule->other], request->rule->kind == CALL_STATX,
                                       identity == IDENTITY_OF_BOTH, real.st_dev, real.st_ino};
}

void status_patch_apply(pid_t thread, const StatusPatch *patch)
{
    const uint64_t inode = patch->inode, device = patch->device;
    const uint32_t major_and_minor[] = {major(patch->device), minor(patch->device)};
    if (patch->is_statx)
        memory_write(thread, patch->address + offsetof(struct statx, stx_dev_major), major_and_minor,
                     sizeof major_and_minor);
    else
        memory_write(thread, patch->address + offsetof(struct stat, st_dev), &device, sizeof device);
    if (patch->has_inode)
        memory_write(thread,
                     patch->address +
                         (patch->is_statx ? offsetof(struct statx, stx_ino) : offsetof(struct stat, st_ino)),
                     &inode, sizeof inode);
}

/* A real file can only have been opened for reading. To change its mode or times that way does nothing. */
static void decide_for_descriptor(Request *request)
{
    const CallKind kind = request->rule->kind;
    const char *stored = request_descriptor_path(request, (int)request->call.arguments[request->rule->subject]);
    const char *seen = stored ? write_layer_seen_as(request->layer, stored) : NULL;
    if (kind == CALL_STAT || kind == CALL_STATX)
        patch_status(request, stored);
    else if (kind == CALL_EXECUTE)
        request->executes = request->executes_as = seen;
    else if (kind == CALL_CHANGE && seen == stored)
        request_answer(request, stored ? 0 : -EBADF);
    else if (kind != CALL_CHANGE && kind != CALL_LOOK)
        request_check(request, ENOENT);
}

void file_call_decide(Request *request)
{
    PathArgument argument = path_argument(request, request->rule->subject);
    if (!request_check(request, argument.spelled ? 0 : EFAULT))
        return;
    if (str_is_empty(argument.spelled)) {
        if (request_check(request, request->rule->form == BY_PATH ? ENOENT : 0))
            decide_for_descriptor(request);
        return;
    }
    switch (request->rule->kind) {
    case CALL_STAT:
    case CALL_STATX:
        patch_status(request, argument.location.stored);
        /* fall through */
    case CALL_LOOK:
        look(request, &argument, FILE_SEEN);
        break;
    case CALL_OPEN:
        open_file(request, &argument);
        break;
    case CALL_EXECUTE:
        execute(request, &argument);
        break;
    case CALL_CREATE:
        create(request, &argument);
        break;
    case CALL_REMOVE:
        write_to(request, &argument, write_layer_prepare_to_remove(request->layer, request->arena, &argument.location));
        break;
    case CALL_RENAME:
        rename_file(request, &argument);
        break;
    case CALL_LINK:
        link_file(request, &argument);
        break;
    default:
        change(request, &argument, true);
    }
}

void getcwd_decide(Request *request)
{
    const StoppedCall *call = &request->call;
    const char *stored = request_descriptor_path(request, AT_FDCWD);
    const char *seen = stored ? write_layer_seen_as(request->layer, stored) : NULL;
    if (seen == stored || !path_exists(stored))
        return;
    const size_t size = strlen(seen) + 1;
    request_answer(request, size > call->arguments[1]                                    ? -ERANGE
                            : memory_write(call->thread, call->arguments[0], seen, size) ? (long)size
                                                                                         : -EFAULT);
}

/* File systems have requests that change a file which is open only for reading, as chattr does. Of devices only the
 * harmless ones can be open, and a socket's requests that change anything need a capability. */
void ioctl_decide(Request *request)
{
    struct stat status;
    const StoppedCall *call = &request->call;
    const unsigned long code = (uint32_t)call->arguments[1];
    if (code == FIONREAD || code == FIONBIO || code == FIOCLEX || code == FIONCLEX)
        return;
    if (stat(str_format(request->arena, "/proc/%d/fd/%d", call->thread, (int)call->arguments[0]), &status) != 0)
        request_check(request, EBADF);
    else
        request_check(request, S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) ? ENOTTY : 0);
}
