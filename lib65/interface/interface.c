// --interface. A program that calls a module is linked without the module's objects, so it needs
// declarations of the procs there. This writes them as a *library file*: source text to .include.
#include "common/text.h"
#include "lib65/interface/declaration.h"
#include "lib65/interface/header.h"
#include "lib65/job.h"

#include <stdlib.h>
#include <string.h>

// Writes a string. Quotes, backslashes and unprintable bytes are written as numbers, so that it
// reads the same under any .feature.
static void put_text(FILE *stream, const char *text) {
    if (!*text)
        fputs("\"\"", stream);
    for (const char *lead = ""; *text; lead = ", ") {
        size_t length = 0;
        while (text[length] && !strchr("\"\\", text[length]) && printable_length(text + length))
            length += printable_length(text + length);
        if (length)
            fprintf(stream, "%s\"%.*s\"", lead, (int)length, text);
        else
            fprintf(stream, "%s%u", lead, (unsigned char)*text);
        text += length ? length : 1;
    }
}

static void put_property(FILE *stream, const Property *property) {
    fprintf(stream, "        .moduleprop %s ", PROPERTIES[property->kind].name);
    switch (property->kind) {
    case PROPERTY_VERSION: fprintf(stream, "%u", property->value); break;
    case PROPERTY_LOADABLE: fputs(property->value ? "loadable" : "inline", stream); break;
    case PROPERTY_ADDRESS:
        if (property->value)
            fprintf(stream, "$%04x", property->value);
        else
            fputs("relocatable", stream);
        break;
    case PROPERTY_LINK: fputs(CALL_MODE_NAMES[property->value], stream); break;
    case PROPERTY_ON_LOAD:
    case PROPERTY_ON_UNLOAD: fputs(property->text, stream); break;
    default: put_text(stream, property->text);
    }
    fputc('\n', stream);
}

static const char *kind_of(const Program *program, SymbolId id) {
    const Symbol *symbol = &program->object->symbols.at[id];
    if (symbol->kind == SYMBOL_CONSTANT)
        return "a constant";
    FOR_EACH (proc, &program->units[symbol->unit].procs)
        if (symbols_coincide(program->object, program->object->procs.at[*proc].symbol, id))
            return NULL;
    return "data";
}

static void warn_of(const Program *program, const Module *module, SymbolId id) {
    const Symbol *symbol = &program->object->symbols.at[id];
    const char *kind = kind_of(program, id);
    report_plain_warning(program->diagnostics, symbol->where,
                         "'%s' is exported, but the library file of '%s' cannot carry %s",
                         symbol->name, module->alias, kind ? kind : "it");
    report_note(program->diagnostics, NOWHERE, "%s",
                !kind ? "a module exports the procs in it that have the spec 'exported'"
                : symbol->kind == SYMBOL_CONSTANT
                    ? "put it in an include file that the clients read too"
                    : "export a proc that returns it, or its address");
}

// A library file can declare only procs. Whatever else a loadable module exports reaches no client,
// since its objects are in no client's link. This lists such names in comments, and warns of each
// that none of the module's other objects imports either.
static void put_left_out(const Program *program, ModuleId id, FILE *stream) {
    const Object *object = program->object;
    const Module *module = &program->modules.all.at[id];
    if (!module_value(module, PROPERTY_LOADABLE) || program->diagnostics->error_count)
        return;
    const bool *holds_part = find_files_of_module(program, id, program->arena);
    bool *is_imported = ARENA_ARRAY(program->arena, bool, object->symbols.count);
    for (SymbolId import = 1; import < object->symbols.count; import++)
        if (object->symbols.at[import].kind == SYMBOL_IMPORT)
            is_imported[program->symbols[import].meaning] = true;
    for (SymbolId name = 1; name < object->symbols.count; name++) {
        const Symbol *symbol = &object->symbols.at[name];
        // ld65x itself imports check_failed.
        if (!holds_part[symbol->file] || !symbol_is_offered(symbol) ||
            program->symbols[name].exporter || strcmp(symbol->name, "check_failed") == 0)
            continue;
        fprintf(stream, "        ; Not offered to clients: %s\n",
                printable(program->arena, symbol->name));
        if (!is_imported[name])
            warn_of(program, module, name);
    }
}

// The include guard is a macro, because that is seen from every scope and adds no symbol to the
// object.
static void put_module(const Program *program, ModuleId id, FILE *stream) {
    const Module *module = &program->modules.all.at[id];
    Writer writer = {program, stream, .module = id};
    const char *alias = checked_name(&writer, module->alias, module->where);
    fprintf(stream,
            "; The library file of the module %s, written by lib65 --interface.\n"
            "        .if !.definedmacro(__library_%s)\n"
            "        .macro __library_%s\n"
            "        .endmacro\n\n"
            "        .module %s imported\n",
            alias, alias, alias, alias);
    for (PropertyKind kind = 0; kind <= PROPERTY_LINK; kind++)
        if (module->properties[kind].part || kind == PROPERTY_VERSION || kind == PROPERTY_LOADABLE)
            put_property(stream, &module->properties[kind]);
    for (PropertyKind kind = PROPERTY_ON_LOAD; kind <= PROPERTY_ON_UNLOAD; kind++)
        if (module->properties[kind].part)
            put_property(stream, &module->properties[kind]);
    put_left_out(program, id, stream);
    FOR_EACH (export, &module->exports)
        put_declaration(&writer, export);
    fputs("\n        .endmodule\n        .endif\n", stream);
}

static void put_modules(const Program *program, FILE *stream) {
    unsigned count = 0;
    for (ModuleId id = 1; id < program->modules.all.count; id++) {
        if (!program->modules.all.at[id].is_defined)
            continue;
        if (count++)
            fputc('\n', stream);
        put_module(program, id, stream);
    }
    if (!count) {
        report_error(program->diagnostics, NOWHERE, "these objects define no module");
        report_note(program->diagnostics, NOWHERE,
                    "put the procs between '.module ALIAS' and '.endmodule'");
    }
}

// In memory, so that an error leaves standard output empty.
static Contents compose(const Options *options, const Program *program) {
    Contents text;
    FILE *stream = open_memstream(&text.data, &text.size);
    if (!stream)
        arena_exhausted(NULL);
    if (options->action == ACTION_HEADER)
        put_header(program, options->prefix ? options->prefix : "", stream);
    else
        put_modules(program, stream);
    if (fclose(stream) != 0)
        arena_exhausted(NULL);
    return text;
}

static void deliver(const Options *options, Strings inputs, const Object *object, Contents text,
                    Diagnostics *diagnostics) {
    Outputs outputs = {diagnostics->arena, diagnostics, .inputs = inputs};
    FOR_EACH (origin, &object->origins)
        if (!origin->macro)
            VECTOR_PUSH(outputs.arena, &outputs.inputs, origin->path);
    FILE *stream =
        options->output ? outputs_open(&outputs, options->output) : standard_output(diagnostics);
    if (stream)
        fwrite(text.data, 1, text.size, stream);
    outputs_commit(&outputs);
}

static Members read_inputs(const Options *options, Strings *paths, Diagnostics *diagnostics) {
    Members members = {0};
    FOR_EACH (path, &options->files) {
        Member file;
        uint32_t first = members.count;
        VECTOR_PUSH(diagnostics->arena, paths, *path);
        if (!read_member(*path, &file, diagnostics))
            continue;
        if (looks_like_archive(file.contents))
            unpack_archive(&file, &members, diagnostics);
        else
            VECTOR_PUSH(diagnostics->arena, &members, file);
        for (uint32_t i = first; i < members.count && is_thin_archive(file.contents); i++)
            VECTOR_PUSH(diagnostics->arena, paths, members.at[i].name);
    }
    return members;
}

void write_interface(const Options *options, Diagnostics *diagnostics) {
    Strings paths = {0};
    Members members = read_inputs(options, &paths, diagnostics);
    Object object;
    if (read_objects(&object, &members, diagnostics) && !diagnostics->error_count) {
        diagnostics->origins = &object.origins;
        Program program = join_program(&object, &members, diagnostics);
        Contents text = compose(options, &program);
        if (!diagnostics->error_count)
            deliver(options, paths, &object, text, diagnostics);
        free(text.data);
        diagnostics->origins = NULL;
    }
}
