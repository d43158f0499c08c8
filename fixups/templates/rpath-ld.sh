#!/bin/sh
# Written by cucanary: the compiler's own linker, which also tells a program where its fetched libraries are.
# gcc and clang find it through COMPILER_PATH, so it serves every build system, with or without an rpath of its own.
libraries='@LIBRARIES@'
name=${0##*/} linker='' rest='' rpath=''

set -f
IFS=:
for folder in ${COMPILER_PATH-}; do
    # shellcheck disable=SC3013
    [ "$folder/$name" -ef "$0" ] || rest=$rest${rest:+:}$folder
done
for folder in $rest $PATH; do
    [ -n "$linker" ] || [ ! -x "$folder/$name" ] || [ -d "$folder/$name" ] || linker=$folder/$name
done
for folder in $libraries; do
    for word in "$@"; do
        case $word in
        -static | -r) rpath='' && break 2 ;;
        @*) file=. ;;
        -l:*) file=${word#-l:} ;;
        -l*) file=lib${word#-l}.so ;;
        *.so | *.so.*) file=${word##*/} ;;
        *) continue ;;
        esac
        [ ! -e "$folder/$file" ] || rpath=$libraries
    done
done
unset IFS

# With an -rpath, the linker no longer reads LD_RUN_PATH.
[ -z "$rpath" ] || set -- "$@" -rpath "$rpath${LD_RUN_PATH:+:$LD_RUN_PATH}"
COMPILER_PATH=$rest exec "${linker:-$name}" "$@"
