#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "diagnose/source.h"

#include <unistd.h>

typedef struct {
    const char *wanted; /* "SEVERITY ID" of each finding, joined by commas */
    const char *files;  /* "==NAME\nTEXT" for each; a * before the name makes it executable */
} Case;

#define LOST "error lost-exec-bit"
#define MAY_BE_LOST "warning lost-exec-bit"
#define REMOVED "error arch-removed"
#define GEN "==gen.sh\n#!/bin/sh\n"
#define MAKE "==Makefile\n"
#define CMAKE "==CMakeLists.txt\nproject(p)\n"
#define NVCC "a.o: a.cu\n\tnvcc $(FLAGS) -c $<\n"

static const char *findings_for(const char *files)
{
    const Env env = env_from(arena, (char *[]){(char *)"PATH=/usr/bin:/bin", NULL});
    const char *tree = scratch_create(arena, env_from(arena, environ), NULL);
    assert_non_null(tree);
    const StrList pieces = str_split(arena, str_replace(arena, files, "==", "\f"), "\f");
    VEC_EACH (piece, pieces) {
        const bool program = **piece == '*';
        const char *path = path_join(arena, tree, str_split(arena, *piece + program, "\n").items[0]);
        assert_true(folder_make(arena, path_parent(arena, path), NULL));
        assert_true(file_create(path, str_after(*piece, "\n"), program ? FILE_MODE_PROGRAM : FILE_MODE_DATA, NULL));
    }
    const SourceFacts source = source_scan(arena, env, tree, &(BuildCommand){0});
    ArchRequest supported = {0};
    assert_true(arch_parse(arena, "75 80 90 90a", &supported, NULL));
    Findings findings = {.arena = arena};
    judge_source(&findings, &source, version_of(13, 0), supported.named);
    scratch_remove(tree);
    StrList names = {0};
    VEC_EACH (finding, findings.list)
        strlist_push(
            arena, &names,
            str_format(arena, "%s %s", severity_name((*finding)->severity), catalogue_rule((*finding)->id)->name));
    return strlist_join(arena, names, ",");
}

static void check(const Case *cases, size_t count)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const char *found = findings_for(cases[i].files);
        if (!str_equal(found, cases[i].wanted) && ++wrong)
            print_error("'%s', not '%s', for:\n%s\n", found, cases[i].wanted, cases[i].files);
    }
    assert_int_equal(wrong, 0);
}

TEST(scripts_that_make_runs_are_found)
{
    static const Case cases[] = {
        {LOST, GEN MAKE "all:\n\t./gen.sh\n"},
        {LOST, GEN MAKE "\xEF\xBB\xBF"
                        "all: x.h\r\n\r\nx.h:\r\n\t@./gen.sh >$@\r\n"},
        {LOST, GEN MAKE "x.h: gen.sh ; ./$< >$@\n"},
        {LOST, GEN MAKE "G := $(CURDIR)/gen.sh\napp: x.o\nx.c:\n\tcat a | A=1 $(G) >$@\n"},
        {LOST, GEN MAKE "V := $(shell ./gen.sh)\nall:\n"},
        {LOST, GEN MAKE "ifeq ($(V),1)\nQ =\nelse\nQ = @\nendif\nall:\n\t$(Q)./gen.sh\n"},
        {LOST, GEN MAKE "define run\necho\n./$(1) || exit 1\nendef\nall:\n\t$(call run,gen.sh)\n"},
        {LOST, GEN MAKE "all:\n\tv=`./gen.sh`; echo $$v\n"},
        {LOST, GEN MAKE "all:\n\tfor i in 1 2; do ./gen.sh $$i; done\n"},
        {LOST, "==tools/gen\n#!/bin/sh\n" MAKE "all:\n\tcd tools && ./gen\n"},
        {LOST, "==mk/gen\n#!/bin/sh\n==mk/a.mk\nHERE := $(dir $(lastword $(MAKEFILE_LIST)))\nx:\n\t$(HERE)gen\n" MAKE
               "include mk/a.mk\n"},
        {LOST,
         GEN MAKE "DIRS = lib\nall:\n\tfor d in $(DIRS); do $(MAKE) -C $$d; done\n==lib/Makefile\nall:\n\t../gen.sh\n"},
        {LOST, GEN MAKE "all: lib/x.a\nlib/x.a:\n\t$(MAKE) -C lib\n==lib/Makefile\nall:\n\t../gen.sh\n"},
        {LOST, GEN "==src/device/Makefile\nall:\n\t../../gen.sh\n"},
        {LOST, GEN
         "==Makefile.am\nSUBDIRS = a\n==a/Makefile.am\nBUILT_SOURCES = x.h\nx.h:\n\t$(AM_V_GEN)$(top_srcdir)/gen.sh\n"},
        {LOST, GEN "==*outer\n#!/bin/sh\nset -e\n\"$(dirname \"$0\")/gen.sh\"\n" MAKE "all:\n\t./outer\n"},
        {LOST,
         GEN CMAKE "set(G ${PROJECT_SOURCE_DIR}/gen.sh)\nADD_CUSTOM_COMMAND(OUTPUT x # x\n COMMAND \"${G}\" x)\n"},
        {LOST, GEN MAKE "V := $(shell date)\nall: lib$(V).so\nlib$(V).so: x.h\nx.h:\n\t./gen.sh\n"},
        {MAY_BE_LOST, GEN MAKE "all: $(shell cat list)\nx.h:\n\t./gen.sh\n"},
        {MAY_BE_LOST, GEN MAKE "all:\ntables:\n\t./gen.sh\n"},
        {MAY_BE_LOST, GEN MAKE "-include config.mk\nall:\nifdef GPU\n\t./gen.sh\nendif\n"},
        {MAY_BE_LOST, GEN MAKE "all:\n\t$(TOP)/gen.sh\n"},
        {"error crlf-script", "==*gen\n#!/bin/sh\r\n" MAKE "all:\n\t./gen\n"},
        {"error script-interpreter-missing", "==*gen\n#!/usr/bin/env -S A=1 no-such -u\n" MAKE "all:\n\t./gen\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(scripts_that_are_not_run_directly_are_no_fault)
{
    static const Case cases[] = {
        {"", GEN MAKE "all: ./gen.sh\n\tsh ./gen.sh; . ./gen.sh && $(PYTHON) ./gen.sh\n\tcp x \\\n\t./gen.sh y\n"},
        {"", GEN MAKE "all:\n\techo 'a; ./gen.sh' \"b && ./gen.sh\" >./gen.sh # ; ./gen.sh\n"},
        {"", GEN MAKE "all:\n\t`which sh` ./gen.sh; $$(which sh) ./gen.sh; $(shell which sh) ./gen.sh\n"},
        {"", GEN MAKE "all:\n\tchmod +x gen.sh\n\t./gen.sh\n"},
        {"", GEN MAKE "all:\n\tchmod +x *.sh && ./gen.sh\n"},
        {"", GEN MAKE "all:\n\t-./gen.sh\n\t./gen.sh || true\n\tif ./gen.sh; then :; fi\n"},
        {"", GEN MAKE "all:\n\t./gen.sh 2>/dev/null || sh gen.sh\n"},
        {"", GEN MAKE "all:\n\t[ -x ./gen.sh ] && ./gen.sh\n"},
        {"", GEN MAKE "all:\ncheck clean dist:\n\t./gen.sh\n"},
        {"", GEN MAKE "all:\nifeq ($(OS),Windows_NT)\n\t./gen.sh\nendif\n"},
        {"", GEN MAKE "all:\n\tcd $$dir; ./gen.sh\n"},
        {"", GEN MAKE "all: gen.sh\n\t./gen.sh\ngen.sh: gen.in\n\tinstall $< $@\n"},
        {"", GEN MAKE "all:\n==tests/Makefile\nall:\n\t../gen.sh\n==Makefile.win\nall:\n\t./gen.sh\n"},
        {"", GEN CMAKE "add_custom_command(OUTPUT x COMMAND sh ${PROJECT_SOURCE_DIR}/gen.sh)\n"},
        {"", "==*gen\n#!/usr/bin/env no-such\n" MAKE "all:\nplots:\n\t./gen\n"},
        {"", "==*win.sh\n#!/bin/sh\r\n" MAKE "all:\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(only_fixed_lists_of_architectures_are_judged)
{
    static const Case cases[] = {
        {REMOVED, MAKE "FLAGS = -O2 \\\n -gencode arch=compute_35,code=sm_35\n" NVCC},
        {REMOVED,
         MAKE "FLAGS := -gencode=arch=compute_70,code=\\\"sm_70,compute_70\\\"\nifdef D\nFLAGS += -G\nendif\n" NVCC},
        {REMOVED, MAKE "FLAGS = -arch=sm_70\nifdef SM\nFLAGS = -arch=sm_$(SM)\nendif\n" NVCC},
        {REMOVED, MAKE "FLAGS = -arch=sm_70\nifneq ($(SM),)\nFLAGS = -arch=sm_$(SM)\nendif\n" NVCC},
        {REMOVED, MAKE "SMS = 80 35\n$(foreach s,$(SMS),$(eval FLAGS += --gpu-architecture sm_$(s)))\n" NVCC},
        {REMOVED, MAKE "FLAGS = -arch=sm_35\napp: a.o\n%.o: %.cu\n\t$(NVCC) $(FLAGS) -c $<\n"},
        {REMOVED, "==a.cu\n" MAKE "app: $(patsubst %.cu,%.o,$(wildcard *.cu))\n.cu.o:\n\tnvcc -arch sm_35 -c $<\n"},
        {"error arch-too-new", MAKE "FLAGS = -arch=sm_120f\n" NVCC},
        {"warning arch-removed", MAKE "ifndef FLAGS\nFLAGS = -arch=sm_35\nendif\n" NVCC},
        {"warning arch-removed", MAKE "FLAGS = -arch=sm_35\ncpu:\ngpu: a.o\n" NVCC},
        {REMOVED, CMAKE "set(CMAKE_CUDA_ARCHITECTURES \"60-real;80\")\n"},
        {REMOVED, CMAKE
         "add_subdirectory(a)\n==a/CMakeLists.txt\nset_target_properties(a PROPERTIES CUDA_ARCHITECTURES \"35;80\")\n"},
        {REMOVED, CMAKE "set(CMAKE_CUDA_FLAGS \"${CMAKE_CUDA_FLAGS} -arch=sm_35\")\nif(X)\nstring(APPEND "
                        "CMAKE_CUDA_FLAGS \" -G\")\nendif()\n"},
        {"warning arch-removed",
         CMAKE "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 52)\nendif()\n"},
        {"", MAKE "FLAGS = -arch=sm_90a # -arch=sm_35\nUNUSED = -arch=sm_35\n" NVCC "\techo try -arch=sm_35\n"},
        {"", MAKE "FLAGS = -arch=sm_35\nifeq ($(shell nvcc -V),13)\nFLAGS = -arch=sm_80\nendif\n" NVCC},
        {"", MAKE "OLD = -arch=sm_35\nFLAGS = $(if $(shell old),$(OLD)) $(filter-out %_35,$(OLD))\n" NVCC},
        {"warning arch-removed",
         MAKE "GPU = 0\nifeq ($(GPU),1)\nOBJ = a.o\nendif\nFLAGS = -arch=sm_35\nall: $(OBJ)\n" NVCC},
        {"", MAKE "all:\n==old/Makefile\nFLAGS = -arch=sm_35\n" NVCC},
        {"", CMAKE
         "set(CMAKE_CUDA_ARCHITECTURES 35 80)\nif(NEW)\nlist(REMOVE_ITEM CMAKE_CUDA_ARCHITECTURES 35)\nendif()\n"},
        {"", CMAKE "set(CMAKE_CUDA_ARCHITECTURES 80)\nif(OLD)\nlist(APPEND CMAKE_CUDA_ARCHITECTURES 35)\nendif()\n"},
        {REMOVED, CMAKE "include(a.cmake)\ninclude(d.cmake)\n==a.cmake\ninclude(b.cmake)\ninclude(c.cmake)\n"
                        "==b.cmake\ninclude(a.cmake)\ninclude(c.cmake)\n==c.cmake\ninclude(a.cmake)\ninclude(b.cmake)\n"
                        "==d.cmake\nset(CMAKE_CUDA_ARCHITECTURES 35)\n"},
        {"", CMAKE "include(a.cmake)\nset(CMAKE_CUDA_ARCHITECTURES 80)\ninclude(a.cmake)\n"
                   "==a.cmake\ninclude_guard()\nset(CMAKE_CUDA_ARCHITECTURES 35)\n"},
        {"", CMAKE "if(OLD)\ninclude(old.cmake)\nendif()\n#[[\nset(CUDA_NVCC_FLAGS -arch=sm_35) "
                   "]]\n==old.cmake\nset(CMAKE_CUDA_ARCHITECTURES 35)\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(a_file_that_the_build_may_never_read_gives_no_error)
{
#define OLD_CMAKE CMAKE "set(CMAKE_CUDA_ARCHITECTURES 35)\n"
#define OLD_MAKE "FLAGS = -arch=sm_35\n" NVCC
    static const Case cases[] = {
        {"warning arch-removed", OLD_CMAKE "==setup.py\nfrom torch.utils.cpp_extension import CUDAExtension\n"},
        {REMOVED, OLD_CMAKE "==setup.py\nrun(['cmake', '.'])\n"},
        {"warning arch-removed", OLD_CMAKE MAKE "all:\n"},
        {"warning arch-removed", CMAKE MAKE OLD_MAKE},
        {"warning arch-removed", "==meson.build\n==src/Makefile\n" OLD_MAKE},
        {"warning arch-removed", "==src/CMakeLists.txt\n==src/Makefile\n" OLD_MAKE},
        {MAY_BE_LOST, GEN CMAKE MAKE "all:\n\t./gen.sh\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(cmake_switches_decide_faults_too)
{
#define IF_OLD "if(OLD)\nadd_compile_options(-arch=sm_35)\nendif()\n"
    static const Case cases[] = {
        {REMOVED, CMAKE "option(OLD x ON)\n" IF_OLD},
        {"", CMAKE "option(OLD x OFF)\n" IF_OLD},
        {"", CMAKE "option(OLD x ON)\nif(X)\nset(OLD OFF)\nendif()\n" IF_OLD},
        {"", CMAKE "set(OLD ON)\nadd_subdirectory(a)\n" IF_OLD "==a/CMakeLists.txt\nset(OLD OFF PARENT_SCOPE)\n"},
        {"", CMAKE "return()\nadd_compile_options(-arch=sm_35)\n"},
        {REMOVED, CMAKE "set(A 80 35)\nset_target_properties(a PROPERTIES CUDA_ARCHITECTURES ${A})\n"},
    };
    check(cases, COUNT_OF(cases));
}

#define MVAPICH "==*configure\n#!/bin/sh\nPACKAGE_STRING='MVAPICH2 2.3.2'\n==config.log\n  $ ./configure --enable-cuda "

TEST(a_known_fault_needs_its_release_and_its_options)
{
    static const Case cases[] = {
        {"error known-upstream-bug", MVAPICH "--enable-mpit-pvars\n"},
        {"error known-upstream-bug", MVAPICH "'--enable-mpit-pvars=nem,mv2'\r\n"},
        {"", MVAPICH "--enable-mpit-pvars=none\n"},
        {"", MVAPICH "--enable-mpit-pvars --disable-cuda\n"},
        {"", MVAPICH "--enable-mpit-pvars\n==src/mpi/coll/allgather_cuda_osu.c\nDECL_EXTERN(MV2, "
                     "mv2_coll_timer_allgather_cuda);\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(build_files_that_never_end_are_cut_off)
{
    static const Case cases[] = {
        {LOST, GEN MAKE "A = $(A) $(B)\nB = $(A)\nall: all\n\t./gen.sh $(A)\n"},
        {LOST, GEN MAKE "all: a.x\n\t./gen.sh\n%.x: %.x.x\n\t:\n"},
        {"", CMAKE "add_subdirectory(.)\n"},
    };
    check(cases, COUNT_OF(cases));
    Buf doubling = {.arena = arena};
    for (int i = 0; i < 40; i++)
        buf_format(&doubling, "V%d = $(V%d)$(V%d)\n", i, i + 1, i + 1);
    assert_string_equal(findings_for(str_format(arena, MAKE "%sall:\n\t$(V0)\n", buf_text(&doubling))),
                        "note source-not-examined");
}

/* No script exists, so whatever the text, none may be blamed. */
TEST(any_text_is_survived)
{
    const StrList pieces =
        STRLIST(arena, "\n", "\n", "\n\t", " ", " ", "a", "./g", "$(", ")", "(", "${", "}", "$", "$$", ":", "=",
                ":=", "+=", ",", "%", "\\", "\"", "'", "`", "#", ";", "|", "&", "<", "ifeq ", "else", "endif",
                "define ", "endef", "eval ", "call ", "foreach ", "if ", "subst ", "patsubst ", "shell ", "cd ", "set(",
                "list(", "if(", "endif(", "[[", "]]", "COMMAND ", "add_custom_target(", "include(", "APPEND ", "NOT ");
    for (int i = 0; i < 1500; i++) {
        const char *text = str_replace(arena, random_text(pieces, 60), "=", "= ");
        assert_false(
            str_contains(findings_for(str_format(arena, "%s%s", i % 3 ? MAKE "all:\n\t" : CMAKE, text)), "error"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(scripts_that_make_runs_are_found),
        UNIT(scripts_that_are_not_run_directly_are_no_fault),
        UNIT(only_fixed_lists_of_architectures_are_judged),
        UNIT(a_file_that_the_build_may_never_read_gives_no_error),
        UNIT(cmake_switches_decide_faults_too),
        UNIT(a_known_fault_needs_its_release_and_its_options),
        UNIT(build_files_that_never_end_are_cut_off),
        UNIT(any_text_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
