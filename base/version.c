#include "base/version.h"

#include "base/str.h"

#include <ctype.h>

Version version_parse(const char *text)
{
    int numbers[3] = {0}, parts = 0;
    while (text && parts < 3 && isdigit((unsigned char)*text)) {
        for (; isdigit((unsigned char)*text); text++)
            if (numbers[parts] < 100000000)
                numbers[parts] = numbers[parts] * 10 + (*text - '0');
        parts++;
        text = *text == '.' ? text + 1 : NULL;
    }
    return (Version){numbers[0], numbers[1], numbers[2], parts};
}

Version version_of(int major, int minor)
{
    return (Version){.major = major, .minor = minor, .parts = 2};
}

bool version_is_known(Version version)
{
    return version.parts > 0;
}

int version_compare(Version a, Version b)
{
    const int parts = a.parts < b.parts ? a.parts : b.parts;
    if (parts > 0 && a.major != b.major)
        return a.major - b.major;
    if (parts > 1 && a.minor != b.minor)
        return a.minor - b.minor;
    return parts > 2 ? a.patch - b.patch : 0;
}

static Version release_of(Version version)
{
    version.parts = version.parts > 2 ? 2 : version.parts;
    return version;
}

Version version_lower(Version a, Version b)
{
    return !version_is_known(a) || version_compare(b, a) < 0 ? b : a;
}

bool version_release_differs(Version a, Version b)
{
    return version_compare(release_of(a), b) != 0;
}

const char *version_text(Arena *arena, Version version)
{
    switch (version.parts) {
    case 0:
        return NULL;
    case 1:
        return str_format(arena, "%d", version.major);
    case 2:
        return str_format(arena, "%d.%d", version.major, version.minor);
    default:
        return str_format(arena, "%d.%d.%d", version.major, version.minor, version.patch);
    }
}

const char *version_release(Arena *arena, Version version)
{
    return version_text(arena, release_of(version));
}
