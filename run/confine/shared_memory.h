/* System V shared memory, which MPI ranks use. A segment outlives its users, so the tracer removes the trial's. */
#pragma once

#include "run/confine/request.h"

typedef VEC(pid_t) SegmentMakers;

/* A trial may make only nameless segments, and touch only its own. `makers` lives in the layer's arena. */
void shared_memory_decide(Request *request, SegmentMakers *makers);
void shared_memory_remove(Arena *arena, SegmentMakers makers, time_t made_since);
