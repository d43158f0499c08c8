# shellcheck shell=bash
# Debian's profile does not put its own tools first, so another toolkit's bin folder wins.
suite=wide
machine=debian-11.8
needs=cuda-13.2
expect=mixed-toolkits
evidence='PATH has /opt/other/bin'
cure=both

fault() {
    mkdir -p /opt/other/bin
    ln -s "$LAB"/cuda-13.2/bin/{ptxas,nvlink,fatbinary,cudafe++} /opt/other/bin
    export PATH=/opt/before:/opt/other/bin:$PATH
}
after_folder() { test "$PATH" = /tmp/fix/bin:/opt/before:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin; }
