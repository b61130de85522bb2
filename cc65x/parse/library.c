// The types of the C library's functions, for __builtin_NAME and for a call with no declaration.
// A variadic function or one that takes a long would go wrong if it were called as `int NAME()`.
#include "cc65x/parse/parser.h"

#include <stdlib.h>
#include <string.h>

// A signature has a letter for the result and for each parameter, as in type_of_letter. The letter
// P or S is the format of printf or scanf. At the end, '.' is "..." and '!' means noreturn.
typedef struct {
    const char *name, *signature;
} LibraryFunction;

// In the order of strcmp.
static const LibraryFunction LIBRARY[] = {
    {"_Exit", "vi!"},    {"abort", "v!"},     {"abs", "ii"},          {"atan", "dd"},
    {"atan2", "ddd"},    {"atoi", "ik"},      {"atol", "lk"},         {"calloc", "pzz"},
    {"ceil", "dd"},      {"ceilf", "ff"},     {"copysign", "ddd"},    {"copysignf", "fff"},
    {"cos", "dd"},       {"cosf", "ff"},      {"exit", "vi!"},        {"exp", "dd"},
    {"fabs", "dd"},      {"fabsf", "ff"},     {"floor", "dd"},        {"floorf", "ff"},
    {"fmod", "ddd"},     {"free", "vp"},      {"getchar", "i"},       {"isalnum", "ii"},
    {"isalpha", "ii"},   {"isdigit", "ii"},   {"islower", "ii"},      {"isprint", "ii"},
    {"isspace", "ii"},   {"isupper", "ii"},   {"labs", "ll"},         {"llabs", "LL"},
    {"log", "dd"},       {"malloc", "pz"},    {"memchr", "pqiz"},     {"memcmp", "iqqz"},
    {"memcpy", "ppqz"},  {"memmove", "ppqz"}, {"memset", "ppiz"},     {"pow", "ddd"},
    {"printf", "iP."},   {"putchar", "ii"},   {"puts", "ik"},         {"realloc", "ppz"},
    {"scanf", "iS."},    {"sin", "dd"},       {"sinf", "ff"},         {"snprintf", "iczP."},
    {"sprintf", "icP."}, {"sqrt", "dd"},      {"sqrtf", "ff"},        {"sscanf", "ikS."},
    {"strcat", "cck"},   {"strchr", "cki"},   {"strcmp", "ikk"},      {"strcpy", "cck"},
    {"strcspn", "zkk"},  {"strdup", "ck"},    {"strlen", "zk"},       {"strncat", "cckz"},
    {"strncmp", "ikkz"}, {"strncpy", "cckz"}, {"strpbrk", "ckk"},     {"strrchr", "cki"},
    {"strspn", "zkk"},   {"strstr", "ckk"},   {"tan", "dd"},          {"tolower", "ii"},
    {"toupper", "ii"},   {"vprintf", "iPc"},  {"vsnprintf", "iczPc"}, {"vsprintf", "icPc"},
};

static int compare_names(const void *name, const void *function) {
    return strcmp(name, ((const LibraryFunction *)function)->name);
}

static const char *signature_of(const char *name) {
    const LibraryFunction *found =
        bsearch(name, LIBRARY, COUNT_OF(LIBRARY), sizeof *LIBRARY, compare_names);
    return found ? found->signature : NULL;
}

static const Type *type_of_letter(Parser *p, char letter) {
    switch (letter) {
    case 'v': return basic_type(TYPE_VOID);
    case 'i': return basic_type(TYPE_INT);
    case 'z': return basic_type(TYPE_UNSIGNED);
    case 'l': return basic_type(TYPE_LONG);
    case 'L': return basic_type(TYPE_LONG_LONG);
    case 'f': return basic_type(TYPE_FLOAT);
    case 'd': return basic_type(TYPE_DOUBLE);
    case 'p': return pointer_to(p->arena, basic_type(TYPE_VOID));
    case 'c': return pointer_to(p->arena, basic_type(TYPE_CHAR));
    default: break;
    }
    const Type *target = basic_type(letter == 'q' ? TYPE_VOID : TYPE_CHAR);
    return pointer_to(p->arena, qualified(p->arena, target, QUALIFIER_CONST));
}

static const Type *type_of_signature(Parser *p, const char *signature) {
    uint32_t count = (uint32_t)strcspn(signature + 1, ".!");
    TypeParameter *parameters = ARENA_ARRAY(p->arena, TypeParameter, count);
    for (uint32_t i = 0; i < count; i++)
        parameters[i].type = type_of_letter(p, signature[i + 1]);
    return function_returning(p, type_of_letter(p, signature[0]), parameters, count, true,
                              strchr(signature, '.'));
}

// A program may give such a name to a function of its own, so these only serve the warnings.
void add_library_attributes(Parser *p, Entity *function) {
    const char *signature = signature_of(function->name);
    if (!signature || !strpbrk(signature, "PS!") ||
        !types_are_compatible(function->type, type_of_signature(p, signature)))
        return;
    const char *format = strpbrk(signature, "PS");
    function->ends_program = strchr(signature, '!');
    if (format) {
        Attributes *attributes = &function->attributes;
        attributes->format = *format == 'P' ? FORMAT_PRINTF : FORMAT_SCANF;
        attributes->format_position = (uint8_t)(format - signature);
        attributes->first_formatted = format[1] == '.' ? attributes->format_position + 1 : 0;
    }
}

void assume_library_prototype(Parser *p, Entity *function) {
    const char *signature = signature_of(function->name);
    if (!signature || !strchr(signature, '.') || function->type->has_prototype ||
        function->is_defined || function->linkage != LINKAGE_EXTERNAL)
        return;
    function->type = type_of_signature(p, signature);
    function->is_implicit = true;
    add_library_attributes(p, function);
}

static Entity *new_function(Parser *p, const char *name, const Type *type, Location where) {
    Entity *function = new_entity(p, name, type, where);
    function->linkage = LINKAGE_EXTERNAL;
    function->is_implicit = true;
    add_static(p, function);
    add_library_attributes(p, function);
    return function;
}

Entity *declare_implicitly(Parser *p, const CToken *name) {
    Meanings *meanings = &p->meanings[name->name];
    const char *text = name_of(p, name), *signature = signature_of(text);
    if (!meanings->is_called_undeclared &&
        give_warning(p, WARN_IMPLICIT_FUNCTION_DECLARATION, name->where,
                     "'%s' is called with no declaration", text))
        suggest_name(p, name);
    meanings->is_called_undeclared = true;
    if (!meanings->linked) {
        const Type *type = signature
                               ? type_of_signature(p, signature)
                               : function_returning(p, basic_type(TYPE_INT), NULL, 0, false, false);
        meanings->linked = new_function(p, text, type, name->where);
    }
    return meanings->linked;
}

Entity *library_function(Parser *p, const char *name, Location where) {
    NameId id = names_find(&p->source.names, name, strlen(name));
    Entity *known = id == NO_NAME ? NULL : p->meanings[id].linked;
    const char *signature = signature_of(name);
    if (!signature)
        return known && known->is_in_system_header && entity_is_function(known) ? known : NULL;
    const Type *type = type_of_signature(p, signature);
    if (known && known->linkage == LINKAGE_EXTERNAL && entity_is_function(known) &&
        types_are_compatible(known->type, type)) {
        known->type = composite_type(p->arena, known->type, type);
        return known;
    }
    Entity *function = new_function(p, name, type, where);
    if (id != NO_NAME && !known)
        p->meanings[id].linked = function;
    return function;
}
