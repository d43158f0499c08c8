/* Lets a command take keys from the pseudo-terminal that carries its output, as less and more do with standard error.
 *
 * The modes that it sets there are lent to the real terminal. A key is moved only when it is asked for, so a prompt on
 * standard input gets its answer, and type-ahead stays for the shell. A background job leaves the terminal alone. */
#pragma once

#include <stdbool.h>
#include <termios.h>

typedef struct {
    int real, pseudo;        /* opened anew, so that they never block; -1 without a terminal */
    int feed;                /* the pseudo-terminal's other end, which is the caller's */
    struct termios at_start; /* of the pseudo-terminal */
    bool is_lent;
    struct termios usual, lent; /* of the real one */
    double unclaimed_since;
} Keys;

/* False for a background job, which would be stopped if it read this terminal or set its modes. */
bool terminal_is_ours(int terminal);

/* `feed` is the master of a pseudo-terminal whose output goes to `terminal`. If it is anything else, no key moves. */
Keys keys_open(int terminal, int feed);
/* Returns in how many milliseconds to call again, or -1 for never. */
int keys_attend(Keys *keys);
/* The real terminal gets its own modes back, until the next keys_attend. */
void keys_restore_modes(Keys *keys);
void keys_close(Keys *keys);
