# shellcheck shell=bash
# For the recipes of cross compilers.

# cross_toolchain DIR DEBIAN-ARCHITECTURE TRIPLET CPU: writes DIR/cc, DIR/pkg-config and DIR/run.
# The compiler and qemu are in DIR/host, the libraries in DIR/sysroot.
cross_toolchain() {
    local dir=$1 architecture=$2 triplet=$3 package link libraries=()
    mkdir -p "$dir"
    echo "APT::Architectures { \"$(dpkg --print-architecture)\"; \"$architecture\"; };" >"$dir/apt.conf"
    for package in libc6 libc6-dev linux-libc-dev libgcc-s1 libelf1 libelf-dev libyaml-0-2 libyaml-dev libjansson4 \
        libjansson-dev libmd0 libmd-dev zlib1g zlib1g-dev libpcre2-8-0 libpcre2-dev libunistring2 libunistring-dev \
        libseccomp2 libseccomp-dev libcmocka0 libcmocka-dev; do
        libraries+=("$package:$architecture")
    done
    # An apt state of its own keeps the foreign architecture away from the machine and from other recipes.
    APT_CONFIG=$dir/apt.conf LAB=$dir debian_unpack "$dir/sysroot" "${libraries[@]}"
    APT_CONFIG=$dir/apt.conf LAB=$dir debian_unpack "$dir/host" {gcc-12,cpp-12,binutils}-"$triplet" \
        {libgcc-12-dev,libgcc-s1,libstdc++-12-dev}-"$architecture"-cross qemu-user-static
    rm -r "$dir"/apt*
    find "$dir/host/usr/bin" -name 'qemu-*' ! -name "qemu-${4:?}-static" -delete
    find "$dir/sysroot" -lname '/*' | while read -r link; do
        ln -sfnr "$dir/sysroot$(readlink "$link")" "$link"
    done
    cat >"$dir/cc" <<END
#!/bin/sh
LD_LIBRARY_PATH='$dir/host/usr/lib/$(gcc -print-multiarch)' exec '$dir/host/usr/bin/$triplet-gcc-12' --sysroot='$dir/sysroot' "\$@"
END
    cat >"$dir/pkg-config" <<END
#!/bin/sh
PKG_CONFIG_SYSROOT_DIR='$dir/sysroot' PKG_CONFIG_LIBDIR='$dir/sysroot/usr/lib/$triplet/pkgconfig' exec pkg-config "\$@"
END
    cat >"$dir/run" <<END
#!/bin/sh
exec '$dir/host/usr/bin/qemu-$4-static' -L '$dir/sysroot' "\$@"
END
    chmod +x "$dir"/{cc,pkg-config,run}
}
