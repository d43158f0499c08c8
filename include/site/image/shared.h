/* Shows an image the folders that a site's modules name, and nothing else of the shared file systems that they lie on.
 */
#pragma once

#include "site/image/jail.h"

/* Binds each of these paths of the host that the root lacks, unless the jail has a bind there already. A program's path
 * stands for its installation, and for those that its links and its libraries lead to. The operating system's own
 * folders are never shown. Returns the paths that it added. */
StrList image_share_missing(Arena *arena, StrList named, Jail *jail);
