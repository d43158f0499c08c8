/* How the program ends when an allocator cannot go on. */
#pragma once

/* Prints "out of memory", cleans up, and exits with status 3. */
_Noreturn void exit_out_of_memory(void);
/* Sets a little memory aside for `clean_up`. */
void out_of_memory_cleans_up_with(void (*clean_up)(void));
/* Sets the exit status in place of 3. A forked child still exits with 3. */
void out_of_memory_exits_with(int status);
