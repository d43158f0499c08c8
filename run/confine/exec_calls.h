/* Starts a program that lies in the write layer, and asks the run's interceptor about each. */
#pragma once

#include "run/confine/request.h"

/* `place` is that of the call's argument `spelled`. Returns false if that path is yet to be recorded and diverted. */
bool exec_call_decide(Request *request, const Location *program, size_t place, const char *spelled);
