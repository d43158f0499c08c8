#include "run/coroutine.h"

#include "base/arena.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

/* The guard is a whole number of pages on every CPU, and wider than any one frame, which could else step over it. */
enum { STACK_SIZE = 512 << 10, GUARD_SIZE = 128 << 10 };

typedef struct {
    ucontext_t registers;
    const void *stack;
    size_t stack_size;
} StackState;

struct Coroutine {
    void (*function)(void *context);
    void *context;
    char *mapping;
    StackState inside, outside;
    bool returned;
};

/* AddressSanitizer must be told of each change of stack. These are NULL in a build without it. */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **saved, const void *stack, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *saved, const void **old_stack, size_t *old_size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

/* makecontext cannot pass a pointer portably. */
static Coroutine *resumed;

static void arrive(void *saved, StackState *from)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(saved, &from->stack, &from->stack_size);
}

/* Not swapcontext, which AddressSanitizer intercepts with a warning on standard error. */
static void switch_stacks(StackState *from, StackState *to, bool for_good)
{
    void *saved = NULL;
    volatile bool left = false;
    getcontext(&from->registers);
    if (!left) {
        left = true;
        if (__sanitizer_start_switch_fiber)
            __sanitizer_start_switch_fiber(for_good ? NULL : &saved, to->stack, to->stack_size);
        setcontext(&to->registers);
    }
    arrive(saved, to);
}

static void begin(void)
{
    Coroutine *coroutine = resumed;
    arrive(NULL, &coroutine->outside);
    coroutine->function(coroutine->context);
    coroutine->returned = true;
    switch_stacks(&coroutine->inside, &coroutine->outside, true);
}

static void prepare(ucontext_t *registers, void *stack)
{
    getcontext(registers);
    registers->uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    registers->uc_link = NULL;
    makecontext(registers, begin, 0);
}

Coroutine *coroutine_new(void (*function)(void *context), void *context)
{
    Coroutine *coroutine = malloc(sizeof *coroutine);
    char *mapping = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (!coroutine || mapping == MAP_FAILED || mprotect(mapping + GUARD_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) != 0)
        exit_out_of_memory();
    *coroutine = (Coroutine){function, context, mapping, {.stack = mapping + GUARD_SIZE, .stack_size = STACK_SIZE}};
    prepare(&coroutine->inside.registers, mapping + GUARD_SIZE);
    return coroutine;
}

bool coroutine_resume(Coroutine *coroutine)
{
    resumed = coroutine;
    switch_stacks(&coroutine->outside, &coroutine->inside, false);
    if (!coroutine->returned)
        return true;
    /* The last frames never returned, so AddressSanitizer's marks on them would stay on whatever is mapped here next.
     */
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(coroutine->mapping + GUARD_SIZE, STACK_SIZE);
    munmap(coroutine->mapping, GUARD_SIZE + STACK_SIZE);
    free(coroutine);
    return false;
}

void coroutine_pause(Coroutine *coroutine)
{
    switch_stacks(&coroutine->inside, &coroutine->outside, false);
}
