/* Each rank says how large its world is, and what a reduction gave. WITH_DEVICE_BUFFER also sends GPU memory. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#define OMPI_SKIP_MPICXX 1
#define MPICH_SKIP_MPICXX 1
#include <mpi.h>
#include <stdio.h>

#ifndef __cplusplus
#include <linux/filter.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Takes the place of the C library's, so that a rank hears only what comes over the loopback interface, whose index is
 * always 1. Ranks of one machine use that for each of its addresses. No MPI has a setting for this that would leave
 * the site's transports as they are. */
int listen(int descriptor, int backlog)
{
    static struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (unsigned)(SKF_AD_OFF + SKF_AD_IFINDEX)),
                                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 1, 0, 1), BPF_STMT(BPF_RET | BPF_K, ~0U),
                                         BPF_STMT(BPF_RET | BPF_K, 0)};
    static const struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    int family = AF_UNSPEC;
    socklen_t size = sizeof family;
    getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &family, &size);
    if (family == AF_INET || family == AF_INET6)
        setsockopt(descriptor, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
    return (int)syscall(SYS_listen, descriptor, backlog);
}
#endif

#ifdef WITH_DEVICE_BUFFER
#include <cuda_runtime_api.h>

/* Large enough to leave the path of short messages. */
enum { COUNT = 1 << 18 };
static int values[COUNT];
static void *on_device;

static int failed(cudaError_t error)
{
    if (error)
        printf("CUDA error %d: %s\n", (int)error, cudaGetErrorString(error));
    return error != cudaSuccess;
}

/* Before MPI_Init, since some transports look for a context there. */
static int prepare(void)
{
    return failed(cudaMalloc(&on_device, sizeof values));
}

static int exchange(int rank)
{
    int i, wrong = 0;
    for (i = 0; i < COUNT; i++)
        values[i] = rank == 0 ? i : -1;
    if (failed(cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice)) || failed(cudaDeviceSynchronize()))
        return 1;
    printf("canary sends a device buffer\n");
    fflush(stdout);
    if (rank == 0)
        return MPI_Send(on_device, COUNT, MPI_INT, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(on_device, COUNT, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (failed(cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost)))
        return 1;
    for (i = 0; i < COUNT; i++)
        wrong += values[i] != i;
    if (wrong)
        printf("error: %d of %d values arrived wrong\n", wrong, COUNT);
    return wrong;
}
#else
#define prepare() 0
#define exchange(rank) 0
#endif

/* MPICH's limit. A library of another MPI than the header may fill it all. */
static char library[8192 + MPI_MAX_LIBRARY_VERSION_STRING];

int main(int argc, char **argv)
{
    int rank = -1, size = 0, mine, sum = 0, length;
    if (prepare())
        return 1;
    MPI_Get_library_version(library, &length);
    printf("canary library: %.100s\n", library);
    fflush(stdout);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    mine = rank + 1;
    MPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("canary rank %d of %d, sum %d\n", rank, size, sum);
    fflush(stdout);
    if (size == 2 && exchange(rank)) {
        fflush(stdout);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    return MPI_Finalize();
}
