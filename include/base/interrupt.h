/* The signals with which people and batch systems end a program: SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2,
 * SIGXCPU and SIGALRM. While a guard is held they only set a flag, which stops every child process, so that the program
 * unwinds and cleans up. With no guard they end the program at once. */
#pragma once

#include <stdbool.h>

void interrupt_guard(void);
/* Releasing the last guard after a signal dies of that signal. */
void interrupt_release(void);
bool interrupt_pending(void);
