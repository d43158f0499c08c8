#!/bin/sh
# Written by cucanary build: runs the real tool with other flags.
for word; do
    shift
    case $word in
    @DROPPED@) ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec @TOOL@ "$@" @ADDED@
