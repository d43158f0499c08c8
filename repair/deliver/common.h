/* What the ways of delivering fixes share. */
#pragma once

#include "repair/deliver.h"

Workspace *job_workspace(const DeliveryJob *job);
/* The caller's stack with no fix folder in effect, so that its faults show again. */
Trial *job_unwrapped(const DeliveryJob *job);
/* --nvcc for this toolkit, and then the job's options. */
StrList job_options(const DeliveryJob *job, const Observation *toolkit);

/* Adds what a fix folder holds to a search whose result will replace it. Returns false, and adds only the site's
 * fragments, when the folder is for another toolkit. */
bool repair_job_inherit(RepairJob *repair, const FixFolder *folder);
/* What the folder for the first run of `build` would hold. It has no toolkit if the run was cut short. */
FixSet job_first_build_set(const DeliveryJob *job);
/* Runs the search, and fills in all but what writing gives. */
bool delivery_search(const RepairJob *job, Delivery *delivery, Error *error);
/* For a run that searched for nothing. */
void delivery_of_examination(const Examination *examination, Delivery *delivery);
