// Inlay hints: after each line of code, its cycles and the registers that are live after it.
#include "lsp65/server.h"

enum {
    MOST_HINTED_LINES = 2000
};

// "" if there is no telling. A call counts without its callee, unless the line branches.
static const char *cycles_of_line(Arena *arena, const LinkFacts *facts, LineCode code) {
    const Item *items = facts->file.units.at[code.first.unit].items.at;
    bool is_straight = true;
    Cycles sum = {0};
    for (uint32_t i = code.first.item; i < code.end; i++) {
        if (!items[i].size || items[i].kind == ITEM_DISPLACEMENT)
            continue;
        if (!item_is_instruction(&items[i]))
            return "";
        const Instruction *instruction = &INSTRUCTIONS[items[i].instruction];
        Decoded decoded[MOST_DECODED];
        if (i == code.first.item && i + 1 + (instruction->mode == MODE_ZP_RELATIVE) == code.end &&
            disassemble(&facts->disassembler, code.first, decoded) == 1)
            return decoded[0].cycles;
        is_straight &= instruction->flow != FLOW_BRANCH &&
                       (instruction->flow != FLOW_JUMP || i + 1 == code.end);
        sum.least += instruction->cycles;
        sum.most += (uint64_t)instruction->cycles + instruction->page_penalty;
    }
    if (is_straight)
        return spell_cycle_range(arena, sum);
    Timing timing = time_stretch(arena, &facts->file,
                                 (Stretch){code.first.unit, code.first.item, code.end, false});
    return timing.refusal ? "" : spell_cycle_range(arena, timing.cycles);
}

static RegisterSet live_after_item(const Contracts *contracts, uint32_t node, ItemNumber item,
                                   uint64_t *live) {
    const FlowNode *block = &contracts->file->flow.nodes.at[node];
    find_live_out(contracts, node, live);
    if (item + 1 < block->item + block->item_count)
        find_live_at_call(contracts, node, live);
    for (ItemNumber later = block->item + block->item_count - 1; later > item; later--)
        step_back(contracts, later, live);
    return set_registers(live) & (RegisterSet)~FLAG_D;
}

// By ItemNumber; 0 for code that never runs.
static const uint32_t *nodes_by_item(Arena *arena, const LinkedFile *file) {
    uint32_t *nodes = ARENA_ARRAY(arena, uint32_t, file->referents.count);
    FOR_EACH (node, &file->flow.nodes)
        for (uint32_t i = 0; node->routine && i < node->item_count; i++)
            nodes[node->item + i] = (uint32_t)(node - file->flow.nodes.at);
    return nodes;
}

json_t *answer_inlay_hints(Request *request) {
    Server *server = request->server;
    FileId file = request->at.file;
    json_t *hints = json_array();
    const BuildCommand *link = link_with_facts(server, file);
    if (!link)
        return hints;
    LinkFacts *facts = link->facts;
    uint32_t last =
        number_member(json_object_get(json_object_get(request->parameters, "range"), "end"),
                      "line") +
        1;
    if (last > request->at.line + MOST_HINTED_LINES)
        last = request->at.line + MOST_HINTED_LINES;
    LineCodes codes = code_of_lines(server, facts, file, request->at.line, last);
    const Contracts *contracts =
        is_c_file(server, file) || !codes.count ? NULL : contracts_of(facts);
    const uint32_t *nodes = nodes_by_item(request->arena, &facts->file);
    uint64_t *live = contracts ? ARENA_ARRAY(request->arena, uint64_t, contracts->words) : NULL;
    FOR_EACH (code, &codes) {
        const char *label = cycles_of_line(request->arena, facts, *code);
        const char *line = document_line(server, file, code->line);
        ItemNumber item = item_number(&facts->file, (ItemRef){code->first.unit, code->end - 1});
        label = *label ? arena_format(request->arena, "%s cycles", label) : "";
        RegisterSet registers =
            contracts && nodes[item] ? live_after_item(contracts, nodes[item], item, live) : 0;
        if (registers)
            label = arena_format(request->arena, "%s%slive: %s", label, *label ? ", " : "",
                                 register_names(registers).text);
        if (*label)
            json_array_append_new(
                hints, json_pack("{s:o, s:s, s:b}", "position",
                                 position_value(server, file, code->line,
                                                is_c_file(server, file) ? (uint32_t)strlen(line)
                                                                        : end_of_code(line)),
                                 "label", label, "paddingLeft", true));
    }
    return hints;
}
