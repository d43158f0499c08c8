# shellcheck shell=bash disable=SC2034
# An image's own driver is judged against the toolkit, --arch and its kernels. libcuda and the module are stand-ins,
# under the names that Debian gives them.
needs='trixie cuda-12.4 cuda-13.2'

root=$LAB/trixie

install_driver() {
    local folder
    folder=$(echo "$root"/usr/lib/*-linux-gnu)
    echo 'int getpid(void); int cuInit(void) { return getpid(); }' |
        gcc -xc - -shared -Wl,-soname,libcuda.so.1 -o "$folder/libcuda.so.$1"
    ln -sf "libcuda.so.$1" "$folder/libcuda.so.1"
}

# install_module KERNEL NAME VERSION
install_module() {
    mkdir -p "$root/lib/modules/$1/updates/dkms"
    printf 'const char info[] __attribute__((section(".modinfo"))) = "srcversion=123.4\\0version=%s";' "$3" |
        gcc -xc - -c -o "$root/lib/modules/$1/updates/dkms/$2.ko"
}

check_with() {
    report "$1" check --quick --mpi none --root "$root" --bind "$LAB/cuda-$2:/cuda" --nvcc /cuda "${@:3}"
}

kernels() {
    local old=6.12.9-amd64 new=6.12.38-amd64 program=$root/usr/sbin/modinfo
    mkdir -p "$root"/lib/modules/{$old/kernel,$new/kernel,6.13.0-headers-only/build}
    install_module $old nvidia-current 595.45.04
    install_module $new nvidia-current-uvm 595.45.04
    check_with 1 13.2
    assert_finding kernel-module-missing error "dkms autoinstall -k $new"
    assert_no_errors_but kernel-module-missing
    install_module $new nvidia-current 580.65.06
    check_with 1 13.2
    assert_finding driver-library-mismatch error 580.65.06
    install_module $new nvidia-current 595.45.04
    xz "$root/lib/modules/$new/updates/dkms/nvidia-current.ko"
    check_with 0 13.2
    assert_finding gpu-not-judged warning 'install kmod'
    cp /usr/bin/kmod "$program"
    rm -r "$root/lib/modules/$old/updates"
    check_with 0 13.2
    assert_finding kernel-module-missing warning $old
    assert_json 'all(.findings[]; .summary | contains("6.12.38") | not)'
}

steps() {
    install_driver 535.261.03
    check_with 1 13.2 --arch H100
    assert_json '.facts.driver == {version: "535.261.03", cuda: "12.2"}'
    assert_finding driver-too-old error 'update the driver to 580'
    assert_no_errors_but driver-too-old

    # Debian 13's glibc and gcc are too new for this toolkit, which is beside the point.
    check_with 1 12.4 --arch H100
    assert_json 'all(.findings[]; .id | test("driver") | not)'
    check_with 1 12.4 --arch compute_90
    assert_finding ptx-newer-than-driver error 535.261.03
    check_with 1 12.4 --arch B200
    assert_finding driver-lacks-gpu error 'driver to 570'

    install_driver 595.45.04
    check_with 1 12.4 --arch V100
    assert_finding driver-lacks-gpu error 'sm_70 was dropped'
    kernels
}
