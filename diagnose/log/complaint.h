/* Every project words its own fatal messages, so no list can hold them. Such a complaint is judged by the thing that it
 * names and by what it says of that: "cannot find the CUDA libraries" and "CUDA not found" are the same complaint. */
#pragma once

#include "diagnose/log/errors.h"

enum { COMPLAINT_SIZE = 1000 };

/* The text without source locations and folders: /src/cuda/a.cu:3 does not make a message one about CUDA. */
size_t complaint_words(const char *text, char words[COMPLAINT_SIZE]);
/* Adds the signatures that fit. `subject` gets the thing that the most specific of them found named. */
void complaint_read(const Signatures *signatures, const char *text, Candidates *candidates,
                    char subject[SUBJECT_LIMIT]);
