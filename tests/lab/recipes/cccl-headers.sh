# shellcheck shell=bash disable=SC2154
# Thrust, CUB and libcu++, at $dir/RELEASE.
for release in 11.8 12.{3,4,5,6,8,9} 13.{0,1,2}; do
    package=nvidia-cuda-cccl-cu${release%.*}
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install -q --no-compile --no-deps --target "$dir/$release" \
        "${package%-cu13}==$release.*"
done
# The wheels of these lack most of libcu++.
for release in 12.{0,1,2}; do
    conda_create "$dir/$release" --no-deps "cuda-version=$release" "cuda-cccl_linux-64=$release"
done
