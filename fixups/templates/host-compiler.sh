#!/bin/sh
# Written by cucanary module: the user's g++ if the toolkit takes it, and else the one that was proven.
proven='@PROVEN@'
overruled='@OVERRULED@'

# nvcc puts its own folders, which may hold a g++, in front of the user's PATH.
cxx=$(PATH=${CUCANARY_PATH:-$PATH} && command -v g++) || cxx=$proven
case ${cxx%/*} in /usr/local/bin | /usr/bin | /bin | "$overruled") cxx=$proven ;; esac

is_accepted() {
    case "$* ${NVCC_PREPEND_FLAGS-} ${NVCC_APPEND_FLAGS-}" in
    *-allow-unsupported-compiler* | *__NV_NO_HOST_COMPILER_CHECK*) ;;
    *) "$cxx" -E -x c++ -D__CUDACC__ -D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__ '@CONFIG@' >/dev/null 2>&1 ;;
    esac
}

# One that does not run at all is not refused but broken, and another in its place would hide that.
if [ "$cxx" != "$proven" ] && ! is_accepted "$@" && "$cxx" -E -x c++ /dev/null >/dev/null 2>&1; then
    # One compilation runs the compiler several times, and only once with -c.
    case " $* " in *' --which '* | *' -c '*)
        echo "nvcc: note: CUDA @VERSION@ does not take $cxx, so its module uses $proven" >&2
        ;;
    esac
    cxx=$proven
fi
[ "${1-}" = --which ] || exec "$cxx" "$@"
printf '%s\n' "$cxx"
