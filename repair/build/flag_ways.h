/* The ways to give a build's step another flag, or to take one from it. Which of them a build heeds only a trial shows:
 * a makefile may or may not read FFLAGS. */
#pragma once

#include "repair/build/failure.h"

/* For changes that are all CHANGE_ADD_FLAG or all CHANGE_DROP_WORD. Each way is one change, the plainest first. */
Changes flag_ways(const Failure *failure, Changes to_the_step);
