# shellcheck shell=bash
# What `module` refuses, and that a refusal, a dry run and a failed proof leave everything as it was.
toolkit=cuda-12.4

# refused TEXT ARGUMENT...
refused() {
    report 2 module --mpi none "${@:2}"
    # shellcheck disable=SC2016
    assert_json --arg text "$1" '.error | contains($text)'
}

steps() {
    refused 'needs --out'
    refused "/opt/it's" --out "/opt/it's"
    refused '/opt/a"b' --out /opt/m --modulepath '/opt/a"b'
    refused "'../up'" --out /opt/m --name ../up
    refused 'lua or tcl' --out /opt/m --syntax yaml
    refused "'a-b'" --out /opt/m --family a-b
    refused 'not a folder' --out /etc/passwd/m
    refused "module's name" --out /opt/m --module=--force
    refused 'leave out --name' --out /opt/m --site --name cuda/1
    refused 'no module gives a toolkit' --out /opt/m --site
    ln -s /usr/bin/g++-11 /tmp/g++
    refused 'temporary folder' --out /opt/m --ccbin /tmp/g++
    RUN_AS=nobody report 3 module --out /opt/m
    report 1 module --out /opt/m --nvcc /nowhere
    assert_json '.changed == false and .module == null'
    report 1 module --out /opt/m --mpi none --arch sm_35
    assert_json '.changed == false and .module == null and any(.findings[]; .id == "arch-removed")'
    report 0 module --out /opt/m --mpi none --dry-run
    assert_json '.changed and (.diff | contains("+pushenv(\"CUDA_HOME\""))'
    test ! -e /opt/m

    # The compiler that this shell chose is the module's.
    NVCC_PREPEND_FLAGS='-ccbin /usr/bin/g++-11' cucanary module --out /opt/m --name cuda/1 --mpi none >text
    assert_contains text 'module use /opt/m'
    assert_contains /opt/m/cuda/1.lua 'otherwise /usr/bin/g++-11'
    echo '#%Module' >/opt/m/cuda/2
    ln -s 1.lua /opt/m/cuda/3.lua
    (cat /opt/m/cuda/1.lua && echo 'setenv("MINE", "1")') >/opt/m/cuda/4.lua
    cp -a /opt/m saved
    refused 'another compiler' --out /opt/m --name cuda/1 --ccbin g++-12
    refused 'refusing to overwrite' --out /opt/m --name cuda/2 --syntax tcl
    refused 'refusing to hide' --out /opt/m --name cuda/2
    refused 'did not write it' --out /opt/m --name cuda/3
    refused 'edited by hand' --out /opt/m --name cuda/4
    diff -r --no-dereference saved /opt/m
}
