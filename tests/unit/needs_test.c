#include "unit.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "base/text.h"
#include "diagnose/diagnosis.h"
#include "diagnose/packages.h"
#include "formats/cuda_names.h"
#include "probe/workload.h"

#include <unistd.h>

typedef struct {
    const char *wanted;  /* the needs' labels: a ? follows a likely one, and a ~ an optional one */
    const char *command; /* NULL for --source */
    const char *files;   /* "@@NAME\nTEXT" for each */
} Case;

#define MAKE "@@Makefile\n"
#define RULE "app: a.cu\n\tnvcc $(FLAGS) $< -o $@\n"
#define CODE MAKE RULE "@@a.cu\n"
#define CMAKE "@@CMakeLists.txt\n"
#define BLAS "@@a.cu\n#include <cublas_v2.h>\n"
#define NATIVE "a GPU (CMAKE_CUDA_ARCHITECTURES=native)"

static Project project_of(const char *command, const char *files)
{
    const char *tree = scratch_create(arena, env_from(arena, environ), NULL);
    assert_non_null(tree);
    const Env env = {STRLIST(arena, str_format(arena, "HOME=%s/home", tree))};
    const StrList pieces =
        str_split(arena, str_replace(arena, str_replace(arena, files, "@@", "\f"), "TREE", tree), "\f");
    VEC_EACH (piece, pieces) {
        const char *path = path_join(arena, tree, str_split(arena, *piece, "\n").items[0]);
        assert_true(folder_make(arena, path_parent(arena, path), NULL));
        assert_true(file_create(path, str_after(*piece, "\n"), FILE_MODE_DATA, NULL));
    }
    const BuildCommand build =
        command ? build_command_read(arena, env, text_shell_split(arena, command), tree) : (BuildCommand){0};
    const Project project = project_read(arena, env, command ? NULL : tree, &build);
    scratch_remove(tree);
    return project;
}

static void check(const Case *cases, size_t count)
{
    static const char *const marks[] = {"", "?", "~"};
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const Project project = project_of(cases[i].command, cases[i].files);
        StrList labels = {0};
        VEC_EACH (need, project.needs)
            strlist_push(arena, &labels, str_format(arena, "%s%s", need_label(arena, need), marks[need->certainty]));
        const char *found = project.was_read ? strlist_join(arena, labels, " ") : "no project";
        if (!str_equal(found, cases[i].wanted) && ++wrong)
            print_error("'%s', not '%s', for %s:\n%s\n", found, cases[i].wanted, cases[i].command, cases[i].files);
    }
    assert_int_equal(wrong, 0);
}

TEST(setup_py_names_architectures)
{
    static const Case cases[] = {
        {"sm_37 sm_50", NULL, "@@setup.py\nos.environ['TORCH_CUDA_ARCH_LIST'] = '3.7+PTX;5.0'\n"},
        {"sm_70", NULL, "@@setup.py\nsetup(\n  flags=['-gencode',\n  'arch=compute_70,code=sm_70'])\n"},
        {"sm_70?", NULL, "@@setup.py\nif old:\n  flags.append('-arch=sm_70')\n"},
        {"", NULL, "@@setup.py\nx = os.environ.get('TORCH_CUDA_ARCH_LIST', '7.0')\n"},
        {"", "env TORCH_CUDA_ARCH_LIST=9.0 pip install .",
         "@@setup.py\nos.environ.setdefault('TORCH_CUDA_ARCH_LIST', '7.0')\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(only_a_python_program_that_calls_load_builds_an_extension)
{
#define BUILDER "@@a.py\nfrom torch.utils.cpp_extension import load\n"
    assert_true(project_of("python3 a.py", BUILDER "x = load('x', ['x.cu'])\n").habits.builds_torch_extension);
    assert_false(project_of("python3 a.py", BUILDER "x = torch.load('x')\n").habits.builds_torch_extension);
    assert_false(project_of("cat a.py", BUILDER "load('x', ['x.cu'])\n").habits.builds_torch_extension);
}

TEST(only_what_the_build_compiles_is_certain)
{
    static const Case cases[] = {
        {"cublas_v2.h", NULL, MAKE RULE BLAS},
        {"nvml.h", NULL, CODE "#include \"x/u.h\"\n@@x/u.h\n#ifndef U\n#define U\n#include <nvml.h>\n#endif\n"},
        {"cublas_v2.h", NULL, MAKE "app: $(patsubst %.cu,%.o,$(wildcard *.cu))\n%.o: %.cu\n\tnvcc -c $<\n" BLAS},
        {"cublas_v2.h~", NULL, MAKE "all: b.cu\nextra: a.cu\n@@b.cu\n" BLAS},
        {"nvml.h~", NULL, CODE "#ifdef WITH_NVML\n#include <nvml.h>\n#endif\n"},
        {"nvml.h", "make FLAGS=-DWITH_NVML", CODE "#ifdef WITH_NVML\n#include <nvml.h>\n#endif\n"},
        {"", NULL,
         CODE "// #include <nvml.h>\n#if 0\n#include <nvml.h>\n#endif\nauto s = R\"(\n#include <nvml.h>\n)\";\n"},
        {"", NULL, CODE "#include <nccl.h>\n#include <cub/cub.cuh>\n@@src/nccl.h.in\n@@ext/cub/cub.cuh\n"},
        {"", NULL, CODE "@@tests/t.cu\n#include <nvml.h>\n"},
        {"c++14 OpenMP -lcufft -lcuda", NULL,
         MAKE "FLAGS = -Xcompiler -fopenmp -lcufft -lcuda -lm\nall:\n\tnvcc --std c++14\n\tnvcc $(FLAGS)\n"},
        {"", NULL, MAKE "ifeq ($(NCCL),1)\nFLAGS += -lnccl\nendif\n" RULE},
        {"-lnccl", "make NCCL=1", MAKE "ifeq ($(NCCL),1)\nFLAGS += -lnccl\nendif\n" RULE},
        {"-lnccl?", NULL, MAKE "FLAGS = -L$(NCCL_HOME)/lib -lnccl\n" RULE},
        {"MPI", NULL, MAKE "all:\n\tmpicxx a.cpp\n"},
        {"CUDA-aware MPI?", NULL,
         CODE "#if !defined(MPIX_CUDA_AWARE_SUPPORT) || !MPIX_CUDA_AWARE_SUPPORT\n#error no\n#endif\n"},
        {"-lcublas CUDA 12.8 MPI~", NULL,
         "@@meson.build\nd = dependency('cuda', modules: ['cublas'], version: '>=12.8')\ndependency('mpi', required: "
         "false)\n"},
        {"cublas_v2.h?", "pip install -e .", "@@setup.py\nExtension('x', ['a.cu'])\n" BLAS},
    };
    check(cases, COUNT_OF(cases));
}

#define SWITCHED CMAKE "option(GPU \"\" OFF)\nif(GPU AND NOT WIN32)\nadd_executable(a a.cu)\nendif()\n" BLAS
#define UNLESS_GIVEN "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES native)\nendif()\n"
#define CACHE "@@b/CMakeCache.txt\nGPU:BOOL=ON\nCMAKE_HOME_DIRECTORY:INTERNAL=TREE\n"

TEST(cmake_follows_its_switches)
{
    static const Case cases[] = {
        {"CUDA 12.8 MPI~", NULL, CMAKE "find_package(CUDAToolkit 12.8 REQUIRED)\nfind_package(MPI)\n"},
        {"cublas_v2.h~", NULL, SWITCHED},
        {"cublas_v2.h", "cmake -S . -B b -DGPU:BOOL=ON", SWITCHED},
        {"cublas_v2.h", "cmake --build b -j 4", SWITCHED CACHE},
        {"cublas_v2.h", NULL, SWITCHED CACHE},
        {"cublas_v2.h~", "cmake -B b -D GPU=OFF", SWITCHED CACHE},
        {"c++14 cublas_v2.h", "make -C b",
         CMAKE BLAS CACHE
         "@@b/compile_commands.json\n"
         "[{\"directory\": \"TREE/b\", \"file\": \"../a.cu\", \"command\": \"nvcc -std=c++14 ../a.cu\"}]"},
        {"cublas_v2.h", NULL, CMAKE "file(GLOB S *.cu)\nadd_library(a ${S})\n" BLAS},
        {"-lnvidia-ml~", NULL, CMAKE "if(TARGET CUDA::nvml)\ntarget_link_libraries(a CUDA::nvml)\nendif()\n"},
        {"-lcublas?", "cmake . -DMY_CUDA=ON",
         CMAKE "add_backend(CUDA)\n@@my-cuda/CMakeLists.txt\nif(CUDA_FOUND)\ntarget_link_libraries(a "
               "CUDA::cublas)\nendif()\n"},
        {"-lcublas?", NULL,
         CMAKE "option(MY_CUDA \"\" OFF)\nadd_backend(CUDA)\n@@my-cuda/CMakeLists.txt\ntarget_link_libraries(a "
               "CUDA::cublas)\n"},
        {"c++20?", NULL, CMAKE "set(CMAKE_CUDA_STANDARD 20)\n"},
        {"c++20", NULL, CMAKE "target_compile_features(a PUBLIC cuda_std_20)\n"},
        {NATIVE, NULL, CMAKE UNLESS_GIVEN "project(p CUDA)\n"},
        {"", NULL, CMAKE "project(p CUDA)\n" UNLESS_GIVEN},
        {"sm_80", "cmake . -DCMAKE_CUDA_ARCHITECTURES=80", CMAKE UNLESS_GIVEN},
        {"", "env CUDAARCHS=80 cmake .",
         CMAKE "if(NOT DEFINED ENV{CUDAARCHS})\nset(CMAKE_CUDA_ARCHITECTURES native)\nendif()\n"},
        {"CUDA 99?", NULL, CMAKE "find_package(CUDA 99 REQUIRED)\n" MAKE},
    };
    check(cases, COUNT_OF(cases));
}

#define BELOW "@@src/Makefile\nARCH = sm_70\nFLAGS = -arch=$(ARCH)\n" RULE

TEST(the_command_says_what_is_built)
{
    static const Case cases[] = {
        {"sm_70", "nice -n 5 make -j 4 -C src", BELOW},
        {"sm_80", "bash -ec 'cd src && make ARCH=sm_80 all'", BELOW},
        {"sm_70", "sh build.sh", BELOW "@@build.sh\nmake -C src clean\ncd src\nmake\n"},
        {"sm_70?", "make -C src other", BELOW},
        {"sm_70?", "sh -c 'module load cuda; make -C src'", BELOW},
        {"sm_80", "env SM=80 make", MAKE "SM ?= 70\nFLAGS = -arch=sm_$(SM)\n" RULE},
        {"sm_70", "make SM=80", MAKE "override SM = 70\nFLAGS = -arch=sm_$(SM)\n" RULE},
        {"-lcufft sm_90 cublas_v2.h", "nvcc -arch=sm_90 a.cu -lcufft", BLAS "@@b.cu\n#include <nvml.h>\n"},
        {"", "make -C home", "@@home/Makefile\nall:\n@@home/x/a.cu\n#include <nvml.h>\n"},
        {"no project", "make", BELOW},
        {"no project", "make -C src clean", BELOW},
        {"no project", "./app --make", MAKE RULE BLAS},
        {"no project", "pip install numpy", "@@setup.py\n" BLAS},
        {"no project", "sh loop.sh", "@@loop.sh\nsh loop.sh\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(cuda_names_are_told_from_the_projects_own)
{
    static const Case cases[] = {
        {"cudaDeviceProp cudaDeviceProp::clockRate", NULL,
         CODE "int f() { cudaDeviceProp *p; return p->clockRate; }\nint g(Other p) { return p.size; }\n"},
        {"cudaFree", NULL,
         CODE "#define CU_CHECK(x) x\nenum { cuFirst, cuSecond };\nint cudaOwn(int cuCount) { CU_CHECK(cudaFree(0));\n"
              "return cudaOwn(cuCount + cuSecond + x.cudaMember); }\n"},
        {"", NULL, CODE "void f() {\n#if CUDART_VERSION < 13000\ncudaThreadExit();\n#endif\n} ;\n"},
    };
    check(cases, COUNT_OF(cases));
    assert_true(project_of(NULL, CODE "#include <stdio.h>\n#include <vector>\n").is_self_contained);
    assert_int_equal(
        project_of(NULL, CODE "void f() { CHECKED(cuCtxCreate, (&c, g(0), d)); }\n").needs.items[0].arguments, 3);
    assert_int_equal(project_of(NULL, CODE "void f() { later(cuCtxCreate, (int)x); }\n").needs.items[0].arguments, -1);
    assert_false(project_of(NULL, CODE "#include <helper_cuda.h>\n").is_self_contained);
}

TEST(the_headers_say_which_names_fit)
{
    CudaNames names = {0};
    cuda_names_read(arena, &names,
                    "struct __device_builtin__ cudaDeviceProp { int major; /* clockRate */ };\n"
                    "extern cudaError_t API cudaCopy(void *to, int (*f)(int, int), int stream __dv(0));\n"
                    "#if defined(__CUDA_API_VERSION_INTERNAL)\nint cudaCopy(void);\n#endif\n");
    assert_int_equal(cuda_names_fit(arena, &names, "cudaDeviceProp::major", ARGUMENTS_UNKNOWN), NAME_FITS);
    assert_int_equal(cuda_names_fit(arena, &names, "cudaDeviceProp::clockRate", ARGUMENTS_UNKNOWN), NAME_ABSENT);
    assert_int_equal(cuda_names_fit(arena, &names, "cudaOther::x", ARGUMENTS_UNKNOWN), NAME_FITS);
    assert_int_equal(cuda_names_fit(arena, &names, "cudaMove", 1), NAME_ABSENT);
    for (int count = 0; count < 5; count++)
        assert_int_equal(cuda_names_fit(arena, &names, "cudaCopy", count),
                         count == 2 || count == 3 ? NAME_FITS : NAME_TAKES_OTHER_ARGUMENTS);
}

static Workload workload_of(const char *files)
{
    const Project project = project_of(NULL, files);
    Workload workload = {0};
    workload_take_project(arena, &workload, &project, &(Stack){0});
    return workload;
}

TEST(the_workload_takes_needs_and_habits)
{
    Workload workload =
        workload_of(MAKE "CUDA_HOME ?= /usr/local/cuda\napp: a.cu b.o\n\tnvcc -ccbin $(CXX) -lcublas $^\n"
                         "b.o: b.cpp\n\t$(CXX) -I$(CUDA_HOME)/include -I$(MPI_HOME)/include -c $<\n"
                         "@@b.cpp\n#include <mpi.h>\n" BLAS);
    assert_int_equal(workload.habits, HABIT_KNOWN | HABIT_RUNS_NVCC | HABIT_CXX_AS_CCBIN | HABIT_MIXES_CXX |
                                          HABIT_READS_CUDA_HOME | HABIT_READS_MPI_HOME);
    assert_int_equal(workload.required, CAPABILITY_MPI);
    assert_true(strlist_has(workload.libraries, "cublas"));
    workload = workload_of(
        MAKE "CUDA_HOME := $(shell where)\napp: a.cu b.cpp\n\t$(CUDA_HOME)/bin/nvcc a.cu b.cpp\n@@b.cpp\n" BLAS);
    assert_int_equal(workload.habits, HABIT_KNOWN | HABIT_RUNS_NVCC);
    assert_int_equal(workload.libraries.count, 0);
    workload = workload_of(CMAKE "add_executable(a a.cu b.cpp)\n@@a.cu\n@@b.cpp\n");
    assert_int_equal(workload.habits, HABIT_KNOWN | HABIT_MIXES_CXX);
    assert_int_equal(workload.required, CAPABILITY_CMAKE);
    workload = workload_of(CMAKE "add_custom_command(OUTPUT k.o COMMAND nvcc -ccbin ${CMAKE_CXX_COMPILER} -c k.cu)\n");
    assert_int_equal(workload.habits, HABIT_KNOWN | HABIT_RUNS_NVCC | HABIT_CXX_AS_CCBIN);
    assert_int_equal(workload_of("@@meson.build\nproject('p')\n").required, CAPABILITY_MESON);
    assert_int_equal(workload_of("@@README\n").habits, 0);
}

static const char *host_needs_of(const char *command, const char *files)
{
    const Project project = project_of(command, files);
    StrList labels = {0};
    VEC_EACH (need, project.host.needs)
        strlist_push(arena, &labels, need_label(arena, need));
    return strlist_join(arena, labels, " ");
}

TEST(what_the_host_compiler_must_find_is_told_apart)
{
#define HOST "@@b.cpp\n#include <cuda.h>\n"
    assert_string_equal(host_needs_of(NULL, MAKE "app: b.cpp\n\t$(CXX) $< -lcuda -lm\n" HOST), "-lcuda cuda.h");
    assert_string_equal(host_needs_of(NULL, MAKE "app: b.cpp\n\tnvcc $< -lcuda\n" HOST), "");
    assert_string_equal(host_needs_of(NULL, MAKE "app: b.cpp\n\t$(WHICHEVER) $< -lcuda\n" HOST), "");
    assert_string_equal(host_needs_of(NULL, "@@setup.py\next_modules=['b.cpp']\n# libraries=['cufft']\n"
                                            "Libraries('X', ['cudart'])\n" HOST),
                        "-lcudart cuda.h");
    assert_string_equal(host_needs_of("./configure --enable-cuda", "@@configure\n"), "cuda_runtime_api.h -lcudart");
    assert_string_equal(host_needs_of("./configure --with-cuda=no", "@@configure\n"), "");
    assert_true(project_of(NULL, "@@setup.py\n# x\nExtension(library_dirs=d)\n").host.guesses_libraries);
    assert_false(project_of(NULL, "@@setup.py\nExtension(\n  # library_dirs=d\n)\ndef link(library_dirs=None):\n")
                     .host.guesses_libraries);
}

TEST(options_and_switches_bring_needs)
{
#define LISTED CMAKE "option(USE_CUDA \"\" OFF)\nif(USE_CUDA)\nset(ARCHS 60 70)\n"
#define PROPERTY "set_target_properties(a PROPERTIES CUDA_ARCHITECTURES \"${ARCHS}\")\nendif()\n"
    static const Case cases[] = {
        {"sm_60 sm_70", "cmake -DUSE_CUDA=ON .", LISTED PROPERTY},
        {"sm_60? sm_70?", NULL, LISTED PROPERTY},
        {"", "cmake .", LISTED PROPERTY},
        {"", "cmake -DUSE_CUDA=ON .", LISTED "list(REMOVE_ITEM ARCHS 60)\n" PROPERTY},
        {"", "cmake -DUSE_CUDA=ON .", LISTED "if(V VERSION_GREATER 13)\nset(ARCHS 80)\nendif()\n" PROPERTY},
        {"sm_60? sm_70?", "cmake -DUSE_CUDA=ON .", LISTED "set(CMAKE_CUDA_ARCHITECTURES ${ARCHS})\nendif()\n"},
        {"nccl.h? MPI? sm_70?", "./configure --with-nccl --enable-mpi --with-cuda-arch=sm_70", "@@configure\n"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(a_device_link_is_ruled_out_only_by_silence)
{
    assert_true(project_of(NULL, CODE).habits.never_links_device_code);
    assert_true(project_of(NULL, MAKE "# hardcoded\n" RULE BLAS).habits.never_links_device_code);
    assert_false(project_of(NULL, MAKE "ifdef X\nFLAGS = -dc\nendif\n" RULE BLAS).habits.never_links_device_code);
    assert_false(project_of("make FLAGS=-rdc=true", CODE).habits.never_links_device_code);
    assert_false(project_of("cmake -DCMAKE_CUDA_SEPARABLE_COMPILATION=ON .", CMAKE "add_library(a a.cu)\n" BLAS)
                     .habits.never_links_device_code);
    assert_false(project_of(NULL, MAKE "all:\n\t./build\n").habits.never_links_device_code);
}

static const char *install_line(Layout layout, int major, PackageFacts packages, const char *libraries)
{
    packages.conda = "conda";
    const Facts facts = {.packages = packages,
                         .nvcc = {.layout = layout, .version = version_of(major, 4), .root = "/env"}};
    const char *lines = packages_install_libraries(arena, &facts, str_split(arena, libraries, " "), (Version){0});
    return str_split(arena, lines, "\n").items[0];
}

TEST(one_line_installs_all_for_each_layout)
{
    const PackageFacts apt = {INSTALLER_APT};
    const char *all = "cublas_static nvml profiler-api nccl";
    assert_contains(install_line(LAYOUT_CONDA, 12, apt, all),
                    "conda install -p /env -c conda-forge libcublas-dev libcublas-static cuda-nvml-dev "
                    "cuda-profiler-api nccl cuda-version=12.4 && p=/env && export CPATH=\"$p/include");
    assert_string_equal(install_line(LAYOUT_PIP, 13, apt, "cublas profiler-api nccl"),
                        "pip install nvidia-nccl-cu13 'cuda-toolkit[cublas,profiler]==13.4.*'");
    assert_string_equal(install_line(LAYOUT_DEBIAN, 12, apt, "cublas nvml"),
                        "apt install --reinstall nvidia-cuda-dev libnvidia-ml-dev");
    assert_string_equal(install_line(LAYOUT_NVIDIA, 12, apt, all),
                        "apt install libcublas-dev-12-4 cuda-nvml-dev-12-4 cuda-profiler-api-12-4 libnccl-dev");
    assert_string_equal(install_line(LAYOUT_NVIDIA, 12, (PackageFacts){INSTALLER_DNF}, all),
                        "dnf install libcublas-devel-12-4 cuda-nvml-devel-12-4 cuda-profiler-api-12-4 libnccl-devel");
}

TEST(what_cannot_be_installed_in_place_gets_a_prefix_of_its_own)
{
    static const struct {
        Layout layout;
        int major;
        PackageFacts packages;
        const char *libraries, *words;
    } cases[] = {
        {LAYOUT_NVIDIA, 13, {.lacks_root = true}, "cublas nvml", "libcublas-dev cuda-nvml-dev cuda-version=13.4 "},
        {LAYOUT_CONDA, 12, {.toolkit_is_read_only = true}, "nccl", "nccl cuda-version=12.4 "},
        {LAYOUT_DEBIAN, 11, {INSTALLER_APT}, "nccl", "nccl cuda-version=11.4 "},
        {LAYOUT_DEBIAN, 11, {.lacks_root = true}, "cupti", "cuda-nvcc cuda-cupti-dev cuda-version=12.9 "},
        {LAYOUT_PIP, 13, {INSTALLER_APT}, "nvml", "cuda-nvml-dev 'cuda-version<=13.4' "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(install_line(cases[i].layout, cases[i].major, cases[i].packages, cases[i].libraries),
                        str_format(arena, "conda create -p \"$p\" -c conda-forge %s", cases[i].words));
}

TEST(packages_have_the_names_of_their_release)
{
    static const struct {
        Installer installer;
        const char *release;
        ToolkitPart part;
        const char *package;
    } cases[] = {
        {INSTALLER_DNF, "12.4", PART_RUNTIME, " cuda-cudart-devel-12-4,"},
        {INSTALLER_ZYPPER, "12.4", PART_DRIVER_STUBS, " cuda-driver-devel-12-4,"},
        {INSTALLER_APT, "13.0", PART_NVVM, " libnvvm-13-0,"},
        {INSTALLER_APT, "12.4", PART_NVVM, " cuda-nvvm-12-4,"},
        {INSTALLER_APT, "13.2", PART_CCCL, " cuda-cccl-13-2,"},
        {INSTALLER_DNF, "13.3", PART_CCCL, " cccl-13-3,"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Facts facts = {.packages = {cases[i].installer}, .nvcc = {.version = version_parse(cases[i].release)}};
        assert_contains(diagnosis_reinstall(&(Diagnosis){.arena = arena, .facts = &facts}, cases[i].part),
                        cases[i].package);
    }
    const Facts old = {.packages = {INSTALLER_APT}, .nvcc = {.version = version_of(10, 1)}};
    assert_contains(packages_install_libraries(arena, &old, STRLIST(arena, "cufft", "cublas"), (Version){0}),
                    "apt install cuda-cufft-dev-10-1 libcublas-dev\n");
    /* Texture references rule out conda-forge's toolkits. */
    assert_contains(packages_install_libraries(arena, &old, STRLIST(arena, "cufft"), version_of(11, 8)),
                    "sh cuda_11.8.");
}

/* No piece names a library, so whatever the text, none may be needed. */
TEST(any_text_is_survived)
{
    static const char code[] = CODE;
    static const char *const heads[] = {code, CMAKE, "@@meson.build\n", "@@setup.py\n", "@@run.sh\n"};
    const StrList pieces =
        STRLIST(arena, "\n", "\n", " ", "#", "#if ", "#ifndef ", "#else", "#endif", "#define ", "#include ", "\"", "'",
                "R\"", "<", "/*", "//", "\\", "(", ")", "{", ",", ".", "*", "=", "a.cu", "cudaThing ", "x", "if(",
                "else(", "endif(", "set(", "file(", "option(", "find_package(", "NOT ", "DEFINED ", "OR ", "ENV{",
                "dependency(", "subdir(", "make ", "cmake ", "meson ", "nvcc ", "pip install ", "sh ", "cd ", "-c ",
                "-C ", "-D", "-S ", "--build ", "-ccbin ", "$");
    for (size_t i = 0; i < 1500; i++) {
        const size_t kind = i % COUNT_OF(heads);
        const Project project = project_of(kind == COUNT_OF(heads) - 1 ? "sh run.sh" : NULL,
                                           str_format(arena, "%s%s", heads[kind], random_text(pieces, 40)));
        VEC_EACH (need, project.needs)
            assert_true(need->kind != NEED_HEADER && need->kind != NEED_LINK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(setup_py_names_architectures),
        UNIT(only_a_python_program_that_calls_load_builds_an_extension),
        UNIT(only_what_the_build_compiles_is_certain),
        UNIT(cmake_follows_its_switches),
        UNIT(the_command_says_what_is_built),
        UNIT(cuda_names_are_told_from_the_projects_own),
        UNIT(the_headers_say_which_names_fit),
        UNIT(the_workload_takes_needs_and_habits),
        UNIT(one_line_installs_all_for_each_layout),
        UNIT(what_cannot_be_installed_in_place_gets_a_prefix_of_its_own),
        UNIT(packages_have_the_names_of_their_release),
        UNIT(any_text_is_survived),
        UNIT(what_the_host_compiler_must_find_is_told_apart),
        UNIT(options_and_switches_bring_needs),
        UNIT(a_device_link_is_ruled_out_only_by_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
