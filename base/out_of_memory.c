#include "base/out_of_memory.h"

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Reading a folder takes 32 KiB for each level. */
enum { RESERVE_BYTES = 2 << 20 };

static void (*cleaner)(void);
static void *reserve = MAP_FAILED;
static pid_t status_owner;
static int owners_status;

void out_of_memory_cleans_up_with(void (*clean_up)(void))
{
    cleaner = clean_up;
    reserve = mmap(NULL, RESERVE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void out_of_memory_exits_with(int status)
{
    status_owner = getpid();
    owners_status = status;
}

static void say_so(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        fprintf(stderr, "cucanary: out of memory: the limit is %ju KiB (ulimit -v)\n", (uintmax_t)limit.rlim_cur >> 10);
    else
        fputs("cucanary: out of memory\n", stderr);
}

_Noreturn void exit_out_of_memory(void)
{
    static bool has_begun;
    if (!has_begun) {
        has_begun = true;
        if (reserve != MAP_FAILED)
            munmap(reserve, RESERVE_BYTES);
        say_so();
        if (cleaner)
            cleaner();
    }
    _Exit(status_owner == getpid() ? owners_status : ERROR_SYSTEM);
}
