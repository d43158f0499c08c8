# shellcheck shell=bash disable=SC2154
# A whole PyTorch for CUDA 13, of 5 GB. It is Debian's Python, since the sandbox hides one in a home folder.
/usr/bin/python3 -m venv "$dir"
"$dir/bin/pip" install -q 'torch==2.11.*' setuptools wheel
