# project, versions: the name, in any case, and the exact releases. source/release.c reads them from the tree.
# options: configure options that must all be on in its config.log: a name, and the harmful values if not all are.
# fault, remedy: what the report says.
# mended: optional; a file, and a PCRE2 pattern for one of its lines, that show a patched tree.
- project: MVAPICH2
  versions: [2.3.2]
  options:
    - name: --enable-cuda
    - name: --enable-mpit-pvars
      values: [mv2, "yes", all]
  fault: allgather_cuda_osu.c uses the timer PVAR_TIMER_mv2_coll_timer_allgather_cuda without declaring it
  remedy: Build MVAPICH2 2.3.3 or later, or configure without --enable-mpit-pvars.
  mended:
    file: src/mpi/coll/allgather_cuda_osu.c
    pattern: (EXTERN|extern)[^;]*mv2_coll_timer_allgather_cuda
