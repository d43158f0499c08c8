/* Reads a CMake project in the order in which CMake would run it, through add_subdirectory and include. It keeps the
 * variables, and finds scripts and architectures; needs/cmake.c gets every other command.
 *
 * Only switches are decided, as in if(WITH_CUDA AND NOT WIN32). What is set under any other condition is UNKNOWN
 * afterwards, and functions are not called. */
#pragma once

#include "project/source/scan.h"

void cmake_scan(Scan *scan, const char *folder, Certainty certainty);
