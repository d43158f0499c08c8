#include "run/confine/socket_calls.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/netlink.h>
#include <netinet/in.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_un local;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
        char bytes[sizeof(struct sockaddr_storage) + 1];
    };
    socklen_t size;
} Address;

static bool read_address(Request *request, uint64_t at, uint64_t size, Address *address)
{
    *address = (Address){.bytes = {0}, .size = (socklen_t)size};
    return request_check(request, address->size < sizeof address->bytes &&
                                          memory_read(request->call.thread, at, address->bytes, address->size)
                                      ? 0
                                      : EINVAL);
}

static bool is_a_file(const Address *address)
{
    return address->any.sa_family == AF_UNIX && *address->local.sun_path;
}

static void divert_to(Request *request, const char *stored)
{
    struct sockaddr_un address = {AF_UNIX};
    if (!request_check(request, strlen(stored) < sizeof address.sun_path ? 0 : ENAMETOOLONG))
        return;
    memcpy(address.sun_path, stored, strlen(stored));
    const int place = request->rule->subject;
    request->call.changed[place] = call_lend(&request->call, &address, sizeof address);
    request->call.changed[place + 1] = sizeof address;
    request_check(request, request->call.changed[place] ? 0 : ENOMEM);
}

/* Whether some line of these tables in /proc/net fits the pattern, and each that does is a socket of the trial. */
static bool only_ours_fit(const Request *request, StrList own, const char *tables, const char *pattern)
{
    Arena *arena = request->arena;
    const StrList names = str_split(arena, tables, " ");
    bool found = false;
    VEC_EACH (name, names) {
        const Buf table = process_file(arena, request->call.thread, str_format(arena, "net/%s", *name));
        const StrList lines = str_split(arena, buf_text(&table), "\n");
        VEC_EACH (line, lines) {
            const char *inode = str_capture(arena, *line, pattern);
            if (inode && !strlist_has(own, str_format(arena, "socket:[%s]", inode)))
                return false;
            found |= inode != NULL;
        }
    }
    return found;
}

static bool is_own_abstract_name(const Request *request, StrList own, const Address *address)
{
    Buf pattern = {request->arena};
    buf_add(&pattern, "^\\S+ \\S+ \\S+ \\S+ \\S+ 01 +(\\d+) ");
    for (size_t i = offsetof(struct sockaddr_un, sun_path); i < address->size; i++)
        buf_format(&pattern, "\\x%02x", address->bytes[i] ? (unsigned char)address->bytes[i] : '@');
    buf_add(&pattern, "$");
    return only_ours_fit(request, own, "unix", buf_text(&pattern));
}

/* Only an address of this machine can be bound. Nothing is sent. */
static bool is_this_machine(Address address)
{
    const bool is_group = address.any.sa_family == AF_INET ? ntohl(address.v4.sin_addr.s_addr) >= INADDR_UNSPEC_GROUP
                                                           : IN6_IS_ADDR_MULTICAST(&address.v6.sin6_addr);
    const int probe = socket(address.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    address.v4.sin_port = 0; /* where sin6_port is too */
    return file_close_after(probe, !is_group && bind(probe, &address.any, address.size) == 0);
}

static int refusal_to_reach(const Request *request, StrList own, const Address *address)
{
    /* A line of /proc/net/tcp has our address and port, the peer's, the state (0A listens, 07 is UDP), the inode. */
    static const char pattern[] = "^ *\\d+: \\w+:%04X \\S+ 0[A7](?: +\\S+){5} +(\\d+) ";
    switch (address->any.sa_family) {
    case AF_UNSPEC:
    case AF_NETLINK:
        return 0;
    case AF_UNIX:
        return !is_a_file(address) && is_own_abstract_name(request, own, address) ? 0 : ECONNREFUSED;
    case AF_INET:
    case AF_INET6:
        if (!is_this_machine(*address))
            return ENETUNREACH;
        return only_ours_fit(request, own, "tcp tcp6 udp udp6",
                             str_format(request->arena, pattern, ntohs(address->v4.sin_port)))
                   ? 0
                   : ECONNREFUSED;
    default:
        return EAFNOSUPPORT;
    }
}

static void cut_off(Request *request, int error)
{
    if (error && request->program)
        request->program->was_cut_off = true;
    request_check(request, error);
}

static void decide_for_file(Request *request, const Address *address)
{
    const bool binds = request->rule->kind == CALL_BIND;
    Location location = request_find(request, AT_FDCWD, address->local.sun_path, !binds);
    int error = !location.type ? ENOENT : location.origin == ORIGIN_OWN ? 0 : ECONNREFUSED;
    if (binds)
        error = write_layer_prepare_to_create(request->layer, request->arena, &location);
    /* getpwuid and syslog try these sockets in most programs, and go on without them. */
    if (error == ECONNREFUSED && !str_fits(location.path, "*/nscd/* */sss/* */userdb/* */journal/* /dev/log"))
        cut_off(request, error);
    if (request_check(request, error == EEXIST ? EADDRINUSE : error))
        divert_to(request, location.stored);
}

/* The C library asks netlink for the machine's addresses. */
static bool is_allowed_family(const uint64_t *arguments)
{
    const int family = (int)arguments[0], protocol = (int)arguments[2];
    return family == AF_UNIX || (family == AF_NETLINK && protocol == NETLINK_ROUTE) ||
           ((family == AF_INET || family == AF_INET6) &&
            (!protocol || protocol == IPPROTO_TCP || protocol == IPPROTO_UDP));
}

void socket_call_decide(Request *request, StrList *own)
{
    const CallKind kind = request->rule->kind;
    const uint64_t *arguments = request->call.arguments, *subject = &arguments[request->rule->subject];
    Address address;
    struct msghdr message = {0};
    if (kind == CALL_BIND || kind == CALL_LISTEN)
        STRLIST_ADD(request->layer->arena, own,
                    str_copy(request->layer->arena, request_descriptor_path(request, (int)arguments[0])));
    if (kind == CALL_SOCKET) {
        request_check(request, is_allowed_family(arguments) ? 0 : EAFNOSUPPORT);
    } else if (kind == CALL_SENDMSG) {
        if (request_check(request,
                          memory_read(request->call.thread, *subject, &message, sizeof message) ? 0 : EFAULT) &&
            message.msg_name && message.msg_namelen &&
            read_address(request, (uintptr_t)message.msg_name, message.msg_namelen, &address))
            cut_off(request, refusal_to_reach(request, *own, &address));
    } else if (kind != CALL_LISTEN && *subject && read_address(request, subject[0], subject[1], &address)) {
        if (is_a_file(&address))
            decide_for_file(request, &address);
        else if (kind != CALL_BIND)
            cut_off(request, refusal_to_reach(request, *own, &address));
    }
}
