/* A function on a stack of its own, which can pause and go on later. It is not a thread, so it does not count
 * against `ulimit -u`. */
#pragma once

#include <stdbool.h>

typedef struct Coroutine Coroutine;

/* Nothing runs until the first coroutine_resume. Like an arena, it ends the program when memory runs out. */
Coroutine *coroutine_new(void (*function)(void *context), void *context);
/* Runs it until it pauses or returns. When it has returned, it is freed and the result is false. */
bool coroutine_resume(Coroutine *coroutine);
/* Called by the coroutine itself: goes back to whoever resumed it. */
void coroutine_pause(Coroutine *coroutine);
