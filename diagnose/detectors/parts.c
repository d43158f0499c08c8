/* Tools and headers of the toolkit that are missing, or are not where nvcc looks. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"

static void add_unrunnable(Diagnosis *diagnosis, const Tool *tool)
{
    Finding *finding = findings_find(diagnosis->findings, FINDING_LOST_EXEC_BIT);
    if (!finding) {
        finding = finding_add(diagnosis->findings, FINDING_LOST_EXEC_BIT, SEVERITY_ERROR, "nvcc cannot execute %s",
                              tool->name);
        finding->remedy = "chmod +x";
    }
    finding_evidence(finding, "%s lacks the permission to run", tool->unrunnable_copy);
    finding_remedy(finding, "%s %s", finding->remedy, text_shell_word(diagnosis->arena, tool->unrunnable_copy));
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, tool->path ? NULL : tool->name);
}

static void add_missing(Diagnosis *diagnosis, const Tool *tool, bool is_cicc)
{
    Arena *arena = diagnosis->arena;
    Finding *finding = findings_find(diagnosis->findings, FINDING_TOOLKIT_TOOL_MISSING);
    if (!finding) {
        finding = finding_add(diagnosis->findings, FINDING_TOOLKIT_TOOL_MISSING, SEVERITY_WARNING,
                              "nvcc cannot find its %s", tool->name);
        finding->cause = (Cause){CAUSE_PROFILE};
        finding_remedy(finding, "add its folder to PATH (CICC_PATH for cicc) in %s", diagnosis->facts->profile.path);
    }
    const char *variable = str_contains(tool->command, "/") ? "CICC_PATH" : "PATH";
    if (tool->path)
        finding_evidence(finding, "this toolkit has no %s, so nvcc runs %s of CUDA %s", tool->name, tool->path,
                         version_release(arena, tool->version));
    else
        finding_evidence(finding, "%s: %s does not lead to %s", diagnosis_profile_place(diagnosis, variable, ""),
                         variable, tool->name);
    if (tool->own_copy) {
        finding_evidence(finding, "the toolkit's own is %s", tool->own_copy);
    } else {
        finding->cause = (Cause){CAUSE_NONE};
        finding->remedy = diagnosis_reinstall(diagnosis, is_cicc ? PART_NVVM : PART_COMPILER);
    }
    if (!tool->path)
        finding->severity = SEVERITY_ERROR;
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, tool->path ? NULL : tool->name);
}

static void add_damaged(Diagnosis *diagnosis, const Tool *tool, bool is_cicc)
{
    Finding *finding = finding_add(diagnosis->findings, FINDING_TOOLKIT_TOOL_MISSING, SEVERITY_ERROR,
                                   "the toolkit's %s is damaged", tool->name);
    finding->subject = tool->name;
    finding_evidence(finding, "%s is empty or cut short", tool->path);
    finding->remedy = diagnosis_reinstall(diagnosis, is_cicc ? PART_NVVM : PART_COMPILER);
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, NULL);
}

static void detect_tools(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    for (ToolId id = 0; id < TOOL_COUNT; id++) {
        const Tool *tool = &facts->tools[id];
        const bool is_foreign = version_release_differs(tool->version, facts->nvcc.version) && !tool->own_copy &&
                                !path_is_inside(tool->path, facts->nvcc.root);
        if (!tool->command || (tool->path && !is_foreign && !tool->damaged))
            continue;
        if (tool->damaged)
            add_damaged(diagnosis, tool, id == TOOL_CICC);
        else if (tool->unrunnable_copy && !tool->own_copy)
            add_unrunnable(diagnosis, tool);
        else
            add_missing(diagnosis, tool, id == TOOL_CICC);
    }
}

static void detect_headers(Diagnosis *diagnosis)
{
    const HeaderFacts *headers = &diagnosis->facts->headers;
    const Canary *half_precision = diagnosis_open_failure(diagnosis, CANARY_HEADER_FP16);
    Finding *finding;
    if (canary_status(diagnosis->observation, CANARY_HEADER_FP16) == CANARY_PASS)
        return;
    if (!headers->used) {
        finding = finding_add(diagnosis->findings, FINDING_CUDA_HEADERS_NOT_FOUND, SEVERITY_ERROR,
                              "nvcc cannot find cuda_runtime.h");
        finding_evidence(finding, "%s: INCLUDES names no folder that holds it",
                         diagnosis_profile_place(diagnosis, "INCLUDES", ""));
        finding->remedy = diagnosis_reinstall(diagnosis, PART_RUNTIME);
        if (headers->own) {
            finding->cause = (Cause){CAUSE_PROFILE};
            finding_evidence(finding, "it is in %s", headers->own);
            finding_remedy(finding, "pass -I%s to nvcc", text_shell_word(diagnosis->arena, headers->own));
        }
    } else if (!headers->crt) {
        finding = finding_add(diagnosis->findings, FINDING_CRT_HEADERS_MISSING, SEVERITY_ERROR,
                              "the toolkit's crt headers are missing");
        finding_evidence(finding, "%s has cuda_runtime.h, but no crt/host_config.h", headers->used);
        finding->remedy = diagnosis_reinstall(diagnosis, PART_CRT);
    } else if (!headers->has_cccl && canary_failed_with(half_precision, "nv/target")) {
        finding = finding_add(diagnosis->findings, FINDING_CCCL_HEADERS_MISSING, SEVERITY_ERROR,
                              "the CCCL headers are missing");
        finding_evidence(finding, "%s/cuda_fp16.h includes <nv/target>, which is in none of nvcc's include folders",
                         headers->used);
        finding->remedy = diagnosis_reinstall(diagnosis, PART_CCCL);
    } else {
        return;
    }
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, "No such file");
    diagnosis_explain_set(diagnosis, finding, FAILURES_OF_NVCC, "file not found");
}

const Detector parts_detectors[] = {
    {.detect = detect_tools, .order = ORDER_TOOLKIT + 10, .needs_toolkit = true},
    {.detect = detect_headers, .order = ORDER_TOOLKIT + 20, .needs_toolkit = true},
    {0},
};
