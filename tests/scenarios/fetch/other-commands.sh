# shellcheck shell=bash disable=SC2034,SC2016
# fix, exec, env and module on a machine with no CUDA.
network=yes
suite=wide
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    users_project p t.cu "$PROGRAM_SOURCE"
    report 1 fix --out fix --mpi none --no-run
    assert_finding nvcc-not-found error 'cucanary fix --fetch --out fix'
    report 1 fix --out fix --mpi none --no-run --fetch --dry-run
    [ ! -e "$STORE" ] || fail "a dry run has downloaded"
    report 0 fix --out fix --mpi none --no-run --fetch --arch V100 --require nvtx
    assert_json '.fixes[0] | .id == "nvcc-not-found" and (.proven_by | length > 0)'
    as_user sh -c '. fix/env.sh && nvcc -arch=sm_70 t.cu -o t'
    offline report 0 fix --refresh fix --no-run
    offline as_user cucanary exec --fetch --mpi none --no-run -- nvcc t.cu -o t
    offline as_user sh -c 'eval "$(cucanary env --fetch --mpi none --no-run)" && nvcc t.cu -o t'

    # The folder gets its toolkit back, in another store too.
    rm -r "$STORE"
    install -d -o 65534 /opt/site
    CUCANARY_STORE=/opt/site/store report 0 fix --refresh fix --no-run --fetch
    ! grep -r "$STORE" fix || fail "the fix folder still names the old store"
    as_user sh -c '. fix/env.sh && nvcc -arch=sm_70 t.cu -o t'

    # The site has 12.9 now, and its admin asks for 12.4.
    PATH=$(echo /opt/site/store/cuda-12.9*/files/bin):$PATH
    report 2 module --fetch --name cuda/12.4 --out /opt/site/modules --mpi none --no-run
    CUCANARY_STORE=/opt/site/store report 0 module --fetch --name cuda/12.4 --out /opt/site/modules --mpi none --no-run
    env -i PATH=/usr/bin:/bin bash -c '. /usr/share/lmod/lmod/init/bash && module use /opt/site/modules &&
        module load cuda/12.4 && nvcc t.cu -cudart shared -o by-module'
    [ "$(starts ./by-module)" = 12040 ] || fail "the module does not give CUDA 12.4"
}
