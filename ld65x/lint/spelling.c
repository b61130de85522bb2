#include "ld65x/lint/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void speller_init(Speller *speller, const Lint *lint) {
    *speller = (Speller){lint, source_cache_create(lint->lasting), .symbol_count = 0};
    names_init(&speller->terms, lint->lasting);
    VECTOR_PUSH(lint->lasting, &speller->symbols, NO_SYMBOL);
    const Object *program = &lint->link->program;
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const char *name = program->symbols.at[id].name, *plain = name + strlen(name);
        while (plain > name && plain[-1] != '.' && plain[-1] != ':')
            plain--;
        NameId term = *plain ? names_intern(&speller->terms, plain, strlen(plain)) : NO_NAME;
        if (term == speller->symbols.count)
            VECTOR_PUSH(lint->lasting, &speller->symbols, id);
        else if (term && program->symbols.at[id].kind == SYMBOL_CONSTANT)
            speller->symbols.at[term] = id;
    }
    speller->symbol_count = speller->symbols.count;
}

const Symbol *symbol_of_term(const Speller *speller, NameId term) {
    return term && term < speller->symbol_count
               ? &speller->lint->link->program.symbols.at[speller->symbols.at[term]]
               : NULL;
}

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '@';
}

static const char *skip_word(const char *text) {
    while (is_word_letter(*text))
        text++;
    return text;
}

// What follows the item's mnemonic or directive; or NULL, if the source has changed since.
static const char *find_operand(const Speller *speller, const Item *item) {
    const Origin *origin = &speller->lint->link->program.origins.at[item->where.origin];
    uint32_t column = location_column(item->where);
    const char *line = origin->path && column
                           ? source_line(speller->sources, origin, location_line(item->where))
                           : NULL;
    if (!line || strcspn(line, "\r\n") < column)
        return NULL;
    const char *word = line + column - 1;
    if (!item_is_instruction(item))
        return *word == '.' ? skip_word(word + 1) : word;
    const char *name = mnemonic_name(instruction_of(item)->mnemonic);
    return strncasecmp(word, name, strlen(name)) == 0 ? skip_word(word) : NULL;
}

static const char *take_number(Speller *speller, Spelling *spelling, const char *text) {
    bool is_character = *text == '\'' || *text == '"';
    const char *end = is_character ? text + 1 + strcspn(text + 1, "'\"\r\n") : skip_word(text + 1);
    end += is_character && *end == *text;
    if (spelling->kind)
        return end;
    spelling->kind = is_character || *text == '%' ? SPELT_PATTERN
                     : *text == '$'               ? SPELT_HEXADECIMAL
                                                  : SPELT_DECIMAL;
    // No name begins like this.
    long value =
        *text == '$' ? strtol(text + 1, NULL, 16) : strtol(text + (*text == '%'), NULL, 10);
    const char key[] = {(char)spelling->kind, (char)value, (char)(value >> 8), (char)(value >> 16)};
    spelling->terms[spelling->term_count++] = names_intern(&speller->terms, key, sizeof key);
    return end;
}

static void note_style(Speller *speller, Spelling *spelling, const char *name, const char *end) {
    const char *bar = memchr(name + 1, '_', (size_t)(end - name - 1));
    if (bar && !spelling->prefix)
        spelling->prefix = names_intern(&speller->terms, name, (size_t)(bar + 1 - name));
    while (name < end && !islower((unsigned char)*name))
        name++;
    spelling->is_in_capitals = name == end;
}

static const char *take_name(Speller *speller, Spelling *spelling, const char *text) {
    const char *end = skip_word(text);
    if (spelling->kind != SPELT_NAME && (*end == '.' || (*end == ':' && end[1] == ':')))
        spelling->prefix = names_intern(&speller->terms, text, (size_t)(end + 1 - text));
    if (*end == ':' || (*end == '.' && is_word_letter(end[1]))) // a scope, or the `z:` of a width
        return end + 1;
    if (spelling->kind != SPELT_NAME) {
        spelling->term_count = 0;
        note_style(speller, spelling, text, end);
    }
    spelling->kind = SPELT_NAME;
    if (spelling->term_count < MOST_TERMS)
        spelling->terms[spelling->term_count++] =
            names_intern(&speller->terms, text, (size_t)(end - text));
    return end;
}

static const char *take_operator(Spelling *spelling, const char *text) {
    if (*text == '.') {
        bool is_high = strncasecmp(text, ".hibyte", strlen(".hibyte")) == 0 ||
                       strncasecmp(text, ".bank", strlen(".bank")) == 0;
        spelling->takes_high_byte |= is_high;
        spelling->takes_byte |= is_high || strncasecmp(text, ".lobyte", strlen(".lobyte")) == 0;
        return skip_word(text + 1);
    }
    bool is_angle = *text == '<' || *text == '>', is_shift = is_angle && text[1] == *text;
    spelling->has_offset |= *text == '+' || *text == '-';
    if (*text == '+' || *text == '-') {
        const char *number = text + 1 + strspn(text + 1, " \t");
        spelling->ends_in_one =
            text != spelling->text && *number == '1' && !is_word_letter(number[1]);
    }
    spelling->is_product |=
        (*text == '*' || *text == '/') && spelling->kind && !spelling->has_offset;
    spelling->has_logic |= is_shift || strchr("|&~", *text);
    spelling->takes_byte |= is_angle && !is_shift;
    spelling->takes_high_byte |= *text == '>' && !is_shift;
    return text + 1 + is_shift;
}

Spelling spelling_of(Speller *speller, const Item *item) {
    const char *next = find_operand(speller, item);
    if (!next)
        return (Spelling){0};
    Spelling spelling = {.text = next + strspn(next, " \t")};
    for (const char *ends = item_is_instruction(item) ? ";\r\n," : ";\r\n"; !strchr(ends, *next);) {
        bool is_blank = *next == ' ' || *next == '\t';
        if (isdigit((unsigned char)*next) || strchr("$%'\"", *next))
            next = take_number(speller, &spelling, next);
        else if (is_word_letter(*next))
            next = take_name(speller, &spelling, next);
        else
            next = take_operator(&spelling, next);
        spelling.length = is_blank ? spelling.length : (int)(next - spelling.text);
    }
    bool is_in_macro = speller->lint->link->program.origins.at[item->where.origin].macro;
    for (int i = 0; is_in_macro && spelling.kind == SPELT_NAME && i < spelling.term_count; i++)
        if (!symbol_of_term(speller, spelling.terms[i]))
            return (Spelling){0};
    return spelling;
}

// Words are parted by anything but a letter, and by a capital next to a small letter.
static bool begins_word(const Spelling *spelling, int at) {
    const unsigned char *text = (const unsigned char *)spelling->text;
    if (!at || at == spelling->length || !isalpha(text[at - 1]) || !isalpha(text[at]))
        return true;
    return isupper(text[at]) &&
           (islower(text[at - 1]) || (at + 1 < spelling->length && islower(text[at + 1])));
}

int count_at_word_ends(const Spelling *spelling, char letter) {
    int count = 0;
    for (int at = 0; at < spelling->length; at++)
        count += tolower((unsigned char)spelling->text[at]) == letter &&
                 (begins_word(spelling, at) || begins_word(spelling, at + 1));
    return count;
}

bool ends_like_high_byte(const Spelling *spelling) {
    static const char *const ENDINGS[] = {"hi", "high", "msb", "h"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        int length = (int)strlen(ENDINGS[i]), start = spelling->length - length;
        if (start > 0 && !strncasecmp(spelling->text + start, ENDINGS[i], (size_t)length) &&
            (length > 1 || begins_word(spelling, start)))
            return true;
    }
    return false;
}
