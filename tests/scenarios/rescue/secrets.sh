# shellcheck shell=bash disable=SC2016
# A build may print a secret, and a secret may itself be the culprit.
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

steps() {
    export UPLOAD_TOKEN=hunter2hunter2 PIP_INDEX_URL=https://me:s3cr3tw0rd@example.org/simple
    printf '#!/bin/sh\n[ -z "$UPLOAD_TOKEN" ] || { echo "error: refused $UPLOAD_TOKEN at $PIP_INDEX_URL"; exit 1; }\n' >go
    chmod +x go
    rescue 1 --no-retry -- ./go
    assert_finding unrecognised error 'refused $UPLOAD_TOKEN'
    cp report.json first.json
    left_to_the_user 1 UPLOAD_TOKEN '' ./go
    exits 1 cucanary build -v -- ./go 2>words >/dev/null

    # The line keeps the flag that holds a secret, and the commentary names the one that is to go.
    hello_sources && echo '#error "no such user"' >old.h
    export CFLAGS='-DDB_PASSWORD=hunter2hunter2 -include old.h'
    left_to_the_user 2 CFLAGS '-include old.h' make -s
    cp report.json second.json
    printf '#ifdef API_KEY\n#error "keys are read at run time"\n#endif\n' >>greet.c
    CFLAGS=-DAPI_KEY=s3cr3tw0rd exits 2 cucanary build -- sh -c 'make 2>/dev/null' 2>>words >/dev/null
    assert_contains words 'one flag of CFLAGS, -DAPI_KEY=***'
    exits 1 grep -rlE 'hunter2|s3cr3tw0rd' first.json second.json words "$HOME/.local/share/cucanary"
}
