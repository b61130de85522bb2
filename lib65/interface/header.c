#include "lib65/interface/header.h"

#include "common/ir/procs.h"
#include "common/spec_text.h"
#include "common/text.h"

#include <ctype.h>
#include <string.h>

static const char KEYWORDS[] =
    " asm auto break case char const continue default do double else enum extern float for goto if"
    " inline int long register restrict return short signed sizeof static struct switch typedef"
    " typeof union unsigned void volatile while ";

typedef struct {
    const Program *program;
    const Object *object;
    Arena *arena;
    const char *prefix;
    FILE *stream;
    Indexes result_labels;
    NameTable written; // link names, and the addresses of declarations
} Header;

static const char *name_in_c(const Header *header, const char *name) {
    char *text = arena_format(header->arena, " %s%s ", header->prefix, name);
    size_t end = strlen(text) - 1;
    for (size_t i = 1; i < end; i++)
        text[i] = isalnum((unsigned char)text[i]) ? text[i] : '_';
    text[end] = strstr(KEYWORDS, text) ? '_' : '\0';
    return text + 1;
}

static bool is_new(Header *header, const char *key) {
    uint32_t count = header->written.names.count;
    return names_intern(&header->written, key, strlen(key)) >= count;
}

// NULL if C has no integer of that size.
static const char *integer_type(uint32_t size) {
    switch (size) {
    case 0: return "void";
    case 1: return "unsigned char";
    case 2: return "unsigned";
    case 4: return "unsigned long";
    case 8: return "unsigned long long";
    default: return NULL;
    }
}

// C has no integer of three bytes, so such a parameter is passed as its two parts.
static const char *parameter_type(const Parameter *parameter) {
    uint32_t size = written_width(parameter);
    if (size == 3 || !number_type(parameter->type).is_signed)
        return integer_type(size == 3 ? 2 : size);
    return size == 1 ? "signed char" : size == 2 ? "int" : "long";
}

// A result that is not plainly one number is a struct, with a member for each of its places.
static void put_result(const Header *header, const Proc *proc, const char *name) {
    SymbolId label = find_result_label(header->object, &header->result_labels, proc);
    uint32_t in_memory = label ? header->object->symbols.at[label].size : 0;
    RegisterSet registers = proc->returns & REGS_AXY, flag = label ? 0 : flag_of_result(proc);
    uint32_t size = (uint32_t)__builtin_popcount(registers) + in_memory;
    if (size > MAX_WIDTH)
        in_memory -= size - MAX_WIDTH;
    const char *type = flag ? (size ? NULL : "_Bool") : integer_type(size);
    if (type) {
        fputs(type, header->stream);
        return;
    }
    fprintf(header->stream, "struct %s_result {", name);
    for (const char *letter = register_names(registers).text; registers && *letter; letter++)
        fprintf(header->stream, " unsigned char %c;", *letter);
    if (flag)
        fprintf(header->stream, " _Bool %s;", register_names(flag).text);
    if (in_memory)
        fprintf(header->stream, " unsigned char result[%u];", in_memory);
    fputs(" }", header->stream);
}

// Without its semicolon.
static void put_prototype(const Header *header, const Proc *proc, const char *name) {
    put_result(header, proc, name);
    fprintf(header->stream, " %s(", name);
    Parameters parameters = proc_parameters(header->object, proc);
    const char *lead = "";
    FOR_EACH (parameter, &parameters)
        if (parameter->role != PARAMETER_COUNT && !(parameter->is_upper && parameter->high.kind)) {
            fprintf(header->stream, "%s%s", lead, parameter_type(parameter));
            lead = ", ";
        }
    fputs(*lead ? ")" : "void)", header->stream);
}

static void declare_export(Header *header, const Proc *proc, const char *link_name) {
    if (strpbrk(link_name, "\"\\") || !is_new(header, link_name))
        return;
    const char *name = name_in_c(header, link_name);
    const char *specs = printable(header->arena, spell_specs(header->arena, header->object, proc));
    fprintf(header->stream, *specs ? "\n// %s\n" : "\n", specs);
    put_prototype(header, proc, name);
    if (strcmp(name, link_name) != 0)
        fprintf(header->stream, " __asm__(\"%s\")", link_name);
    fputs(";\n", header->stream);
}

static bool has_fixed_parameters(const Object *object, const Proc *proc) {
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters)
        if (parameter->low.address.symbol || parameter->high.address.symbol)
            return false;
    return true;
}

// No object in the link has the specs of such a routine, so the header brings them along. The
// linker finds them by the address, which can therefore have only one prototype.
static void declare_fixed(Header *header, const Proc *proc, uint32_t address) {
    const char *name = name_in_c(header, proc_name(header->object, proc));
    if (!has_fixed_parameters(header->object, proc) ||
        !is_new(header, arena_format(header->arena, "$%x", address)))
        return;
    fprintf(header->stream, "\n__asm__(\"__at_%04x .proc at:$%04x imported %s\\n.endproc\");\n",
            address, address, spell_specs(header->arena, header->object, proc));
    put_prototype(header, proc, name);
    fprintf(header->stream, " __attribute__((at(0x%04x)));\n", address);
}

// The proc of assembly that the symbol is a way into, or NULL.
static const Proc *proc_entered_by(const Header *header, SymbolId id) {
    const Object *object = header->object;
    Operand value = fold_unlinked(header->program, (Operand){.symbol = id});
    const Symbol *label = &object->symbols.at[value.symbol];
    const Unit *unit = &object->units.at[label->unit];
    if (label->kind != SYMBOL_LABEL || value.addend || unit->flags & UNIT_FROM_C ||
        label->item >= unit->items.count || unit->items.at[label->item].kind != ITEM_ENTRY)
        return NULL;
    const Proc *found = NULL;
    FOR_EACH (own, &header->program->units[label->unit].procs) {
        const Proc *proc = &object->procs.at[*own];
        found = proc->first_item <= label->item && label->item < proc->end_item ? proc : found;
    }
    return found;
}

static void put_declarations(Header *header) {
    const Object *object = header->object;
    FOR_EACH (export, &object->exports)
        declare_export(header, &object->procs.at[export->proc], export_name(object, export));
    FOR_EACH (id, &header->program->definitions) {
        const Proc *proc = proc_entered_by(header, *id);
        if (proc)
            declare_export(header, proc, object->symbols.at[*id].name);
    }
    FOR_EACH (proc, &object->procs) {
        const Symbol *symbol = &object->symbols.at[proc->symbol];
        if (proc->flags & PROC_IMPORTED && symbol->kind == SYMBOL_CONSTANT &&
            !names_find(&header->written, symbol->name, strlen(symbol->name)))
            declare_fixed(header, proc, (uint32_t)symbol->value);
    }
}

void put_header(const Program *program, const char *prefix, FILE *stream) {
    Header header = {
        program,        program->object,
        program->arena, prefix,
        stream,         .result_labels = list_result_labels(program->arena, program->object)};
    names_init(&header.written, header.arena);
    uint32_t count = header.written.names.count;
    fputs("// Written by lib65 --header.\n#pragma once\n", stream);
    put_declarations(&header);
    if (header.written.names.count == count)
        report_error(program->diagnostics, NOWHERE, "these objects export no proc of assembly");
}
