#include "run/confine/stopped_call.h"

#include <elf.h>
#include <limits.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* Places in the kernel's set of general registers. A function may use RED_ZONE bytes below its stack pointer. */
#if defined(__x86_64__)
enum { REGISTERS = 27, NUMBER = 15, RESULT = 10, STACK = 19, RED_ZONE = 128, NUMBER_SET = 0 };
static const int argument_places[CALL_ARGUMENTS] = {14, 13, 12, 7, 9, 8};
#elif defined(__aarch64__)
/* The number that counts is in a register set of its own, NT_ARM_SYSTEM_CALL. */
enum { REGISTERS = 34, NUMBER = 8, RESULT = 0, STACK = 31, RED_ZONE = 0, NUMBER_SET = 0x404 };
static const int argument_places[CALL_ARGUMENTS] = {0, 1, 2, 3, 4, 5};
#elif defined(__powerpc64__)
/* The first argument is in orig_gpr3. */
enum { REGISTERS = 44, NUMBER = 0, RESULT = 3, STACK = 1, RED_ZONE = 512, NUMBER_SET = 0 };
static const int argument_places[CALL_ARGUMENTS] = {34, 4, 5, 6, 7, 8};
#else
#error "add this processor's registers"
#endif

enum { WORD = sizeof(uint64_t), STACK_ALIGNMENT = 16, SMALLEST_PAGE = 4096 };

typedef struct {
    uint64_t at[REGISTERS];
} Registers;

long trace_request(int request, pid_t thread, uint64_t address, uint64_t data)
{
    return syscall(SYS_ptrace, (long)request, (long)thread, address, data);
}

static bool transfer(int request, pid_t thread, Registers *registers)
{
    struct iovec vector = {registers, sizeof *registers};
    return trace_request(request, thread, NT_PRSTATUS, (uintptr_t)&vector) == 0;
}

bool call_read(pid_t thread, StoppedCall *call)
{
    Registers registers = {{0}};
    if (!transfer(PTRACE_GETREGSET, thread, &registers))
        return false;
    *call = (StoppedCall){thread, (long)registers.at[NUMBER], .spare = registers.at[STACK] - RED_ZONE};
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        call->arguments[i] = call->changed[i] = registers.at[argument_places[i]];
    return true;
}

bool call_apply(const StoppedCall *call)
{
    Registers registers = {{0}};
    if (!transfer(PTRACE_GETREGSET, call->thread, &registers))
        return false;
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        registers.at[argument_places[i]] = call->changed[i];
    return transfer(PTRACE_SETREGSET, call->thread, &registers);
}

bool call_restore(const StoppedCall *call)
{
    Registers registers = {{0}};
    if (!transfer(PTRACE_GETREGSET, call->thread, &registers))
        return false;
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        if (argument_places[i] != RESULT)
            registers.at[argument_places[i]] = call->arguments[i];
    return transfer(PTRACE_SETREGSET, call->thread, &registers) && registers.at[RESULT] == 0;
}

/* Turns the stopped call into the system call `number`, and sets one register. */
static bool replace_call(pid_t thread, int number, int place, long value)
{
    Registers registers = {{0}};
    struct iovec vector = {&number, sizeof number};
    if (!transfer(PTRACE_GETREGSET, thread, &registers))
        return false;
    registers.at[place] = (uint64_t)value;
    if (!NUMBER_SET)
        registers.at[NUMBER] = (uint64_t)(long)number;
    return transfer(PTRACE_SETREGSET, thread, &registers) &&
           (!NUMBER_SET || trace_request(PTRACE_SETREGSET, thread, NUMBER_SET, (uintptr_t)&vector) == 0);
}

bool call_answer(const StoppedCall *call, long result)
{
    return replace_call(call->thread, -1, RESULT, result);
}

bool call_exit(const StoppedCall *call)
{
    return replace_call(call->thread, SYS_exit_group, argument_places[0], 0);
}

bool memory_read(pid_t thread, uint64_t address, void *bytes, size_t size)
{
    const struct iovec ours = {bytes, size};
    const uint64_t theirs[] = {address, size}; /* an iovec, with an address that means nothing here */
    return syscall(SYS_process_vm_readv, (long)thread, &ours, 1L, theirs, 1L, 0L) == (long)size;
}

/* process_vm_writev fails below the mapped part of a stack. PTRACE_POKEDATA makes the stack grow, a word at a time. */
bool memory_write(pid_t thread, uint64_t address, const void *bytes, size_t size)
{
    const uint64_t ours[] = {(uintptr_t)bytes, size}, theirs[] = {address, size};
    if (syscall(SYS_process_vm_writev, (long)thread, ours, 1L, theirs, 1L, 0L) == (long)size)
        return true;
    for (size_t done = 0; done < size; done += WORD) {
        uint64_t word = 0;
        const size_t count = size - done < WORD ? size - done : WORD;
        if (count < WORD && trace_request(PTRACE_PEEKDATA, thread, address + done, (uintptr_t)&word) != 0)
            return false;
        memcpy(&word, (const char *)bytes + done, count);
        if (trace_request(PTRACE_POKEDATA, thread, address + done, word) != 0)
            return false;
    }
    return true;
}

/* In pieces that end at a page, since the next page may not exist. */
const char *memory_read_path(Arena *arena, pid_t thread, uint64_t address)
{
    enum { PIECE = 256 };
    char path[PATH_MAX + PIECE];
    for (size_t length = 0, count; length < PATH_MAX; length += count) {
        count = SMALLEST_PAGE - (address + length) % SMALLEST_PAGE;
        count = count < PIECE ? count : PIECE;
        if (!memory_read(thread, address + length, path + length, count))
            return NULL;
        if (memchr(path + length, '\0', count))
            return str_copy(arena, path);
    }
    return NULL;
}

uint64_t call_lend(StoppedCall *call, const void *bytes, size_t size)
{
    call->spare = (call->spare - size) / STACK_ALIGNMENT * STACK_ALIGNMENT;
    return memory_write(call->thread, call->spare, bytes, size) ? call->spare : 0;
}
