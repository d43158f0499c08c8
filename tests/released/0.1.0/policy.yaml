# Every key that the release takes. tests/scenarios/released/policy.sh makes what it names.
nvcc: /usr/bin/nvcc
ccbin: /usr/bin/g++-11
mpi: /usr/bin/mpicc.mpich
mpiexec: /usr/bin/mpiexec.mpich
module: [site]
arch: [sm_80]
against: /opt/site/probe.json
require: [mpi, cublas]
python: /usr/bin/python3
source: /opt/site/source
root: /
bind: [/opt/site]
env: [MODULEPATH=/opt/site/modules, CUDA_HOME=/usr]
no-run: true
quick: false
strict: true
jobs: 2
timeout: 300
keep: /tmp/work/kept
format: json
redact: true
color: never
verbose: true
quiet: false
cuda: ">=11.8, <14"
ignore: [device-lto-broken]
canaries:
  - name: inline
    code: |
      int main() { return ANSWER + FROM_MODULE; }
    flags: -DANSWER=0
    run: true
    optional: false
  - {name: beside, source: beside.c, flags: [-O2], run: false, optional: true}
