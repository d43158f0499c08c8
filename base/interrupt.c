#include "base/interrupt.h"

#include "base/arena.h"

#include <signal.h>
#include <stdatomic.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM};
static struct sigaction previous[COUNT_OF(signals)];
static atomic_int received;
static int guards;

static void remember(int signal_number)
{
    received = signal_number;
}

void interrupt_guard(void)
{
    if (guards++)
        return;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], NULL, &previous[i]);
        /* A signal that the caller ignores, as under nohup, stays ignored. */
        if (previous[i].sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = remember, .sa_flags = SA_RESTART}, NULL);
    }
}

void interrupt_release(void)
{
    if (--guards)
        return;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &previous[i], NULL);
    if (received)
        raise(received);
}

bool interrupt_pending(void)
{
    return received != 0;
}
