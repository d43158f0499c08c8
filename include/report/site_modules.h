/* What `module --site` did, in a report and as text. */
#pragma once

#include "repair/deliver.h"
#include "report/page.h"

/* Adds "toolkit_modules", "findings", "changed" and "use". */
void report_add_site_modules(Arena *arena, json_t *report, const SiteDelivery *site, const DeliveryJob *job);
void page_site_modules(Page *page, const json_t *report);
