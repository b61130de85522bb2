// The listing: each source line beside the bytes that it made. What only the linker knows is "rr",
// and space that is only reserved is "xx".
#include "as65/assembler.h"

#include <string.h>

enum {
    BYTES_PER_ROW = 4,
    LEFT_TO_LINKER = -1,
    RESERVED = -2,
};

typedef struct {
    char bytes[sizeof "00 " * BYTES_PER_ROW];
    uint32_t count;
    Position position; // of the item that its first byte is in
    uint32_t offset;   // into that
} Row;

static Value value_of(const Assembler *as, Position position) {
    Operand operand = unit_at(as, position.unit)->items.at[position.item].operand;
    operand.symbol = as->listing.entries[operand.symbol];
    return operand_value(operand);
}

static int operand_byte(const Assembler *as, Position position, uint32_t index) {
    int64_t number;
    if (!known_number(as, value_of(as, position), &number))
        return LEFT_TO_LINKER;
    return (uint8_t)((uint64_t)number >> (8 * index));
}

static int displacement_byte(const Assembler *as, Position position) {
    int64_t distance;
    return distance_of_branch(as, position, value_of(as, position), &distance) ? (uint8_t)distance
                                                                               : LEFT_TO_LINKER;
}

static int instruction_byte(const Assembler *as, Position position, const Item *item,
                            uint32_t index) {
    if (item->size == LONG_BRANCH_SIZE) {
        const uint8_t start[] = {INSTRUCTIONS[branch_inverted(item->instruction)].opcode, JMP_SIZE,
                                 OPCODE_JMP};
        return index < sizeof start ? start[index] : operand_byte(as, position, index - JMP_SIZE);
    }
    if (index == 0)
        return INSTRUCTIONS[item->instruction].opcode;
    return INSTRUCTIONS[item->instruction].mode == MODE_RELATIVE
               ? displacement_byte(as, position)
               : operand_byte(as, position, index - 1);
}

static int byte_of(const Assembler *as, Position position, uint32_t index) {
    const Unit *unit = unit_at(as, position.unit);
    const Item *item = &unit->items.at[position.item];
    if (item_is_late(item))
        return LEFT_TO_LINKER;
    switch (item->kind) {
    case ITEM_BYTES: return unit->bytes.at[item->first_byte + index];
    case ITEM_RESERVE: return RESERVED;
    case ITEM_VALUE: return operand_byte(as, position, index);
    case ITEM_DISPLACEMENT: return displacement_byte(as, position);
    default: return instruction_byte(as, position, item, index);
    }
}

void spell_listed_byte(const Assembler *as, Position position, uint32_t index, char *text) {
    int byte = byte_of(as, position, index);
    if (byte < 0)
        memset(text, byte == RESERVED ? 'x' : 'r', 2);
    else
        text[0] = "0123456789ABCDEF"[byte >> 4], text[1] = "0123456789ABCDEF"[byte & 15];
    text[2] = ' ';
    text[3] = '\0';
}

// An address is an offset into the unit, marked "r", unless .org has fixed it.
static void print_row(const Assembler *as, FILE *stream, const Row *row, const ListedLine *line) {
    char address[sizeof "FFFFFFFFr"] = "";
    if (row->count) {
        int64_t number;
        bool is_fixed = known_address(as, row->position, &number);
        if (!is_fixed)
            number = unit_offset_of(unit_at(as, row->position.unit), row->position.item);
        snprintf(address, sizeof address, "%04X%s", (uint32_t)number + row->offset,
                 is_fixed ? "" : "r");
    }
    int length = line ? (int)strcspn(line->text, "\r\n") : 0;
    if (line)
        fprintf(stream, "%-5s  %-12s%5u%s%.*s\n", address, row->bytes, line->number,
                length ? "  " : "", length, line->text);
    else
        fprintf(stream, "%-5s  %.*s\n", address, (int)row->count * 3 - 1, row->bytes);
}

// The line's text goes beside its first row of bytes.
static void list_line(const Assembler *as, FILE *stream, const ListedLine *line, uint32_t end) {
    uint32_t room = line->most_bytes ? line->most_bytes : UINT32_MAX;
    Row row = {0};
    for (uint32_t i = line->first_item; i < end; i++) {
        Position position = as->listing.items.at[i];
        uint32_t size = unit_at(as, position.unit)->items.at[position.item].size;
        for (uint32_t offset = 0; offset < size && room; offset++, room--) {
            if (row.count == BYTES_PER_ROW || (row.count && row.position.unit != position.unit)) {
                print_row(as, stream, &row, line);
                row.count = 0;
                line = NULL;
            }
            if (!row.count)
                row = (Row){.position = position, .offset = offset};
            spell_listed_byte(as, position, offset, row.bytes + 3 * (size_t)row.count++);
        }
    }
    print_row(as, stream, &row, line);
}

void write_listing(Assembler *as, FILE *stream) {
    Listing *listing = &as->listing;
    listing->entries = ARENA_ARRAY(as->arena, EntryId, as->object.symbols.count);
    for (EntryId id = 1; id < as->symbols.entries.count; id++)
        if (entry_at(as, id)->symbol)
            listing->entries[entry_at(as, id)->symbol] = id;
    if (listing->has_ca65_form) {
        write_ca65_listing(as, stream);
        return;
    }
    OriginId origin = NO_ORIGIN;
    for (uint32_t i = 0; i < listing->lines.count; i++) {
        const ListedLine *line = &listing->lines.at[i];
        if (line->is_hidden)
            continue;
        if (line->origin != origin)
            fprintf(stream, "; %s\n", as->object.origins.at[line->origin].path);
        origin = line->origin;
        list_line(as, stream, line,
                  i + 1 < listing->lines.count ? line[1].first_item : listing->items.count);
    }
}

static void assemble_list(Assembler *as) {
    Listing *listing = &as->listing;
    if (parse_switch(as)) {
        if (!listing->level++ && listing->begun_count) // ca65 shows the line that does it
            listing->lines.at[listing->begun_count - 1].is_hidden = false;
    } else if (listing->level > 0) {
        listing->level--;
    } else if (listing->is_wanted) {
        FAIL(as, as->code.statement.where, "the listing is already off");
    }
}

static void assemble_listbytes(Assembler *as) {
    as->listing.most_bytes =
        accept_word(as, "unlimited") ? 0 : parse_bounded(as, "the number of bytes", 4, 255);
}

// Only ca65's form has pages. The last length that is given holds for all of them.
static void assemble_pagelength(Assembler *as) {
    as->listing.page_length =
        accept_word(as, "unlimited")
            ? 0
            : parse_bounded(as, "the length of a page", SHORTEST_PAGE, LONGEST_PAGE);
}

const Directive LISTING_DIRECTIVES[] = {
    {".list", assemble_list, 0, ROLE_NONE},
    {".listbytes", assemble_listbytes, 0, ROLE_NONE},
    {".pagelength", assemble_pagelength, 0, ROLE_NONE},
    {".pagelen", assemble_pagelength, 0, ROLE_NONE},
    {0},
};
