# shellcheck shell=bash
# EasyBuild, with its easyblocks and easyconfigs, in a virtual environment.
/usr/bin/python3 -m venv "${dir:?}"
"$dir/bin/pip" install -q 'easybuild==5.*'
