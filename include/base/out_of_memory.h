/* How the program ends when an allocator cannot go on. */
#pragma once

/* Says so, cleans up, and exits with status 3. */
_Noreturn void exit_out_of_memory(void);
/* Sets a little memory aside for `clean_up`. */
void out_of_memory_cleans_up_with(void (*clean_up)(void));
/* Another status than 3, for this process and not for its forks. */
void out_of_memory_exits_with(int status);
