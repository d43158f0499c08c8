/* What a confined process gives up before it starts its command. Each fails with errno set. */
#pragma once

#include "base/str.h"

/* The devices that a trial may open. None keeps what is written to it, and none is the user's terminal. */
#define HARMLESS_DEVICES "/dev/{null,zero,full,random,urandom,tty,ptmx,pts/ptmx,nvidia*,nvidia-caps/*,dxg}"

bool landlock_is_usable(void);
/* From now on, only that folder and the harmless devices can be written. */
bool landlock_restrict(Arena *arena, const char *folder);
/* Inherited descriptors, such as the shell's 3>>log, close at exec. Root keeps only its power over files and ids. */
bool privileges_drop(Arena *arena);
