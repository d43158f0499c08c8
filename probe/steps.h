/* The steps that probe/observe.c starts, one for each source of facts, and what it does before and after them. */
#pragma once

#include "probe/observe.h"
#include "probe/probe.h"

/* The capabilities that every build in this environment needs, such as LTO with -dlto in NVCC_APPEND_FLAGS. */
unsigned environment_requirements(Arena *arena, Env env);

/* Asks the toolkit whether it accepts this compiler as its host compiler. Call it after probe_headers. */
void probe_ask_acceptance(Probe *probe, Compiler *compiler);
/* "the module NAME" for the loaded module that brought this compiler, or NULL. */
const char *module_behind_compiler(Arena *arena, Env env, const char *compiler);

void probe_torch(Probe *probe);
/* What PyTorch makes of the toolkit and the compiler, which are known only after probe_torch. */
void probe_torch_fit(Probe *probe);
void probe_nvcc_and_profile(Probe *probe);
void probe_tools(Probe *probe);
void probe_archs(Probe *probe);
void probe_host(Probe *probe);
void probe_headers(Probe *probe);
void probe_other_compilers(Probe *probe);
void probe_build_tools(Probe *probe);
void probe_cmake(Probe *probe);
void probe_libraries(Probe *probe);
void probe_references(Probe *probe);
void probe_packages(Probe *probe);
void probe_driver(Probe *probe);
/* Part of probe_driver, in an image: its kernels, and the driver's module for each. */
void probe_image_kernels(Probe *probe);
void probe_mpi(Probe *probe);
void probe_needs(Probe *probe);
/* Part of probe_needs: where the project looks for the toolkit's files, and which it would miss. */
void probe_project_paths(Probe *probe);
/* Whether include/cuda_runtime.h and lib64/libcudart are there, as makefiles and Meson expect. */
bool folder_is_complete_toolkit(Arena *arena, const char *folder);
/* The folder where the build would find a library's header, or its -l name; NULL when there is none. */
const char *probe_header_folder(Probe *probe, const char *header);
const char *probe_link_folder(Probe *probe, const char *link);
void probe_installed(Probe *probe);
void probe_loaded_modules(Probe *probe);
/* Last of all: looks at the paths that the other facts name. */
void probe_paths(Probe *probe);
