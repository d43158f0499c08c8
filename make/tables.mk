# The tables of diagnose/tables/, which are written from real toolchains and committed.

TABLES_LAB = $(shell bash -c '. tests/lab/common.sh && echo "$$LAB"')

.PHONY: tables

tables:
	tests/lab/fetch runtime-headers library-headers cccl-headers mpi-headers debian-11.8 cuda-12.4 cuda-12.9 cuda-13.2 openmpi-5 torch-builder
	@mkdir -p $(BUILD)
	tools/index-cuda-names $(TABLES_LAB)/runtime-headers/* >$(BUILD)/runtime-names.tsv
	tools/index-library-names 11.8=$(TABLES_LAB)/debian-11.8/usr/include \
		$$(for folder in $(TABLES_LAB)/library-headers/*; do echo "$${folder##*/}=$$folder"; done) >$(BUILD)/library-names.tsv
	tools/index-cccl-names $(TABLES_LAB)/cuda-12.9/bin/nvcc \
		$$(for folder in $(TABLES_LAB)/cccl-headers/*; do echo "$${folder##*/}=$$folder"; done) >$(BUILD)/cccl-names.tsv
	LC_ALL=C sort $(BUILD)/runtime-names.tsv $(BUILD)/library-names.tsv $(BUILD)/cccl-names.tsv >$(BUILD)/cuda-names.tsv
	tools/index-mpi-names $(TABLES_LAB)/mpi-headers/* >$(BUILD)/mpi-names.tsv
	tools/harvest table $(TABLES_LAB) >$(BUILD)/phrases.tsv
	cp $(BUILD)/cuda-names.tsv $(BUILD)/mpi-names.tsv $(BUILD)/phrases.tsv diagnose/tables/
