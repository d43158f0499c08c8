# shellcheck shell=bash
# Everything that the lab's tools can say when they fail has a class.
# shellcheck disable=SC2034
suite=wide
needs='debian-11.8 cuda-12.4 cuda-13.2 openmpi-5'

steps() {
    /opt/project/tools/harvest check "$LAB" cucanary
}
