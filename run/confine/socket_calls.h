/* Lets the programs of a trial talk to each other, as MPI ranks must, and to nobody else. */
#pragma once

#include "run/confine/request.h"

/* `own` gathers the sockets at which they can be reached, as "socket:[INODE]". It lives in the layer's arena. */
void socket_call_decide(Request *request, StrList *own);
