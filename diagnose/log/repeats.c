#include "diagnose/log/repeats.h"

#include <string.h>

/* CUDA's error numbers and architectures are shorter. */
enum { LONG_NUMBER = 4 };

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* At the ":12", "(12)" or ":(.text+0x1f)" after a file's name. */
static bool starts_position(const char *at)
{
    return (*at == ':' && (is_digit(at[1]) || at[1] == '(')) || (*at == '(' && is_digit(at[1]));
}

static bool is_source(const char *extension, size_t length)
{
    static const char *const sources[] = {".cu", ".cpp", ".c", ".cc", ".cxx", ".o", ".f90", ".F90", ".f", ".F"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (strlen(sources[i]) == length && !memcmp(sources[i], extension, length))
            return true;
    return false;
}

static uint64_t mix_text(uint64_t hash, const char *at, const char *end)
{
    while (at < end) {
        size_t digits = 0;
        while (is_digit(at[digits]))
            digits++;
        if (digits >= LONG_NUMBER) {
            at += digits;
            hash = mix(hash, '#');
        } else {
            hash = (hash ^ (unsigned char)*at++) * UINT64_C(0x100000001B3);
        }
    }
    return mix(hash, ' ');
}

static uint64_t mix_word(uint64_t hash, const char *word, const char *end)
{
    const char *extension = NULL;
    for (const char *at = word; at < end; at++) {
        if (extension && starts_position(at))
            return mix_text(hash, is_source(extension, (size_t)(at - extension)) ? extension : word, at);
        extension = *at == '.' ? at : extension;
    }
    return mix_text(hash, word, end);
}

uint64_t repeat_key(const CleanLine *line, const KeySet *keys)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(keys->bits); i++)
        hash = mix(hash, keys->bits[i]);
    for (const char *word = line->text, *end; *word; word = end + (*end == ' ')) {
        end = strchrnul(word, ' ');
        hash = mix_word(hash, word, end);
    }
    return hash;
}
