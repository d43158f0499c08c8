#include "diagnose/nodes.h"

Finding *add_for_node(Findings *findings, FindingId id, Severity severity, const char *format, ...)
{
    enum { NODES_SHOWN = 8 };
    Finding *finding = findings_find(findings, id);
    if (!finding)
        finding = finding_add_titled(findings, id, severity);
    finding_raise(finding, severity);
    va_list arguments;
    va_start(arguments, format);
    finding_evidence(finding, "%s",
                     finding->evidence.count < NODES_SHOWN ? str_vformat(findings->arena, format, arguments)
                                                           : "and more");
    va_end(arguments);
    return finding;
}

static void add_unknown(Findings *findings, Severity severity, const RunNode *node, const char *text)
{
    add_for_node(findings, FINDING_GPU_NOT_JUDGED, severity, "%s: %s", node->host ? node->host : "a saved node", text);
}

void judge_unknowns(Findings *findings, Severity severity, const RunNode *node, Version toolkit)
{
    Arena *arena = findings->arena;
    /* A folder of reports may well hold login nodes. */
    if (!node->gpus.count) {
        add_unknown(findings, SEVERITY_NOTE, node, "its report shows no GPU, as when a job asks for none");
        return;
    }
    VEC_EACH (gpu, node->gpus)
        if (!gpu->arch)
            add_unknown(findings, severity, node,
                        str_format(arena, "the architecture of its %s is unknown", gpu->name));
    if (version_is_known(node->driver_cuda))
        return;
    const char *bound = version_text(arena, node->driver_cuda_at_least);
    if (!bound)
        add_unknown(findings, severity, node, "the CUDA release of its driver is unknown");
    else if (version_compare(node->driver_cuda_at_least, toolkit) < 0)
        add_unknown(findings, severity, node,
                    str_format(arena, "its driver supports at least CUDA %s, and the code is of %s", bound,
                               version_release(arena, toolkit)));
}
