# shellcheck shell=bash
# gcc 8 and glibc 2.28, as on RHEL 8, with the libraries that cucanary links.
conda_create "${dir:?}" gxx_impl_linux-64=8 sysroot_linux-64=2.28 elfutils yaml jansson libmd zlib pcre2 libunistring \
    libseccomp cmocka
cat >"$dir/cc" <<END
#!/bin/sh
exec '$dir/bin/x86_64-conda-linux-gnu-gcc' -isystem '$dir/include' -L'$dir/lib' -Wl,-rpath,'$dir/lib' "\$@"
END
cat >"$dir/pkg-config" <<END
#!/bin/sh
PKG_CONFIG_LIBDIR='$dir/lib/pkgconfig' exec pkg-config --maximum-traverse-depth=2 "\$@"
END
# The tests run on the old glibc too, not only link against it.
sysroot=$dir/x86_64-conda-linux-gnu/sysroot
cat >"$dir/run" <<END
#!/bin/sh
exec '$sysroot/lib64/ld-linux-x86-64.so.2' --library-path '$sysroot/lib64' "\$@"
END
chmod +x "$dir"/{cc,pkg-config,run}
