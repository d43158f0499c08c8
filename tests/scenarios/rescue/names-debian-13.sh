# shellcheck shell=bash
# The clash of CUDA 12.9 with Debian 13's glibc is cured on the way. That gcc 14's headers are no C++11 to it is named.
suite=wide
machine=trixie
toolkit=cuda-12.9
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

steps() {
    project old old.cu '#include <utility>\n'
    name_row cxx-standard-too-low 'goes without -std=c++11' 'nvcc -std=c++11 -c old.cu'
}
