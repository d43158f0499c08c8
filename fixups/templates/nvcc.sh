#!/bin/sh
# Written by cucanary fix: the toolkit's nvcc, with the profile and the host compiler that were proven.
# shellcheck disable=SC2016,SC2034,SC2050,SC2157,SC2194
folder='@FOLDER@'@OR_WHERE_IT_IS@
ccbin='@CCBIN@'

if [ ! -d "$folder/real" ]; then
    echo "nvcc: this fix folder has moved from '$folder'; run: cucanary fix --refresh '${0%/*}/..'" >&2
    exit 1
fi
case $(NVCC_PREPEND_FLAGS='' NVCC_APPEND_FLAGS='' "$folder/real/nvcc" --version 2>/dev/null) in
*'V@VERSION@'*)
    if [ -e '@PROFILE@' ]; then
        command -p cmp -s '@PROFILE@' "$folder/real/original.profile" 2>/dev/null || [ $? = 127 ]
    else
        [ ! -s "$folder/real/original.profile" ]
    fi
    ;;
*) false ;;
esac || echo "nvcc: the toolkit has changed since this fix was proven; run: cucanary fix --refresh '$folder'" >&2

# A compiler that the caller names is never overridden.
if [ -n "$ccbin" ]; then
    for word in "$@"; do
        case $word in -ccbin | -ccbin=* | --compiler-bindir | --compiler-bindir=*) ccbin='' ;; esac
    done
    case " @FLAG_VARIABLES@" in *' -ccbin'* | *' --compiler-bindir'*) ccbin='' ;; esac
    [ -z "@CCBIN_VARIABLE@" ] || ccbin=''
    [ -z "$ccbin" ] || set -- -ccbin "@CHOSEN@" "$@"
fi
added='@FLAGS@'
# shellcheck disable=SC2086
exec "$folder/real/@PROGRAM@" $added "$@"
