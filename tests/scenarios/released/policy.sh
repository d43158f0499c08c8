# shellcheck shell=bash
# A policy with every key of release 0.1.0.
machine=debian-11.8
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

steps() {
    mkdir -p /opt/site/source
    cp "$RELEASED"/0.1.0/{policy.yaml,reports/probe.json} /opt/site
    cp "$PROGRAMS/kernel.cu" /opt/site/source
    echo 'int main(void) { return 0; }' >/opt/site/beside.c
    site_module /opt/site/modules/site/1 'setenv NVCC_APPEND_FLAGS -DFROM_MODULE=0'

    cucanary --policy /opt/site/policy.yaml >report.json || fail_on_report "the policy does not pass"
    keep_report
    assert_json '.root == "/" and .ignored == ["device-lto-broken"] and .facts.mpi.launcher == "/usr/bin/mpiexec.mpich"'
    assert_json 'any(.canaries[]; .title == "architecture sm_80")'
    assert_canary library-cublas pass
    # It builds only with its flags and the module's, and no-run then keeps it from running.
    assert_json 'any(.canaries[]; .id == "site-inline" and .status == "skip" and (.reason | startswith("built")))'
    assert_canary site-beside pass
    assert_canary mpi-run skip
    [ -n "$(ls kept)" ] || fail "nothing was kept"
}
