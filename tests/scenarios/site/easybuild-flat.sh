# shellcheck shell=bash
# A flat tree, as real EasyBuild writes it: every verdict is that of a real build after the printed line.
suite=wide
needs='cuda-12.4 easybuild environment-modules'
# shellcheck source=tests/support/easybuild.sh
. /opt/project/tests/support/easybuild.sh

steps() { assert_easybuild_site all; }
