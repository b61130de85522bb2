// A program has an item for every instruction, so the table of items is packed. Most records are
// two words: one with the kind, flags, instruction and size, and one with the line and column. Bits
// of the first announce extra words between them, for what does not fit. An item's operand is not
// here, but in the section's bytes or in a relocation.
#ifndef COMMON_ELF_ITEM_RECORDS_H
#define COMMON_ELF_ITEM_RECORDS_H

#include "common/elf/reader.h"
#include "common/elf/writer.h"

enum {
    RECORD_KIND_MASK = 0x3f,
    RECORD_IS_EXTENDED = 0x3f, // as the kind: a word follows, with the kind and further flags
    RECORD_HAS_RELOCATION = 0x40,
    RECORD_ORIGIN_FOLLOWS = 0x80, // otherwise it is that of the item before
    RECORD_FLAGS_SHIFT = 8,
    RECORD_FLAGS_MASK = 0xff,
    RECORD_INSTRUCTION_SHIFT = 16,
    RECORD_SIZE_SHIFT = 25,
    RECORD_SIZE_FOLLOWS = 0x7f,
    FEWEST_RECORD_WORDS = 2,
    MOST_RECORD_WORDS = 5,

    EXTENSION_KIND_MASK = 0xff,
    EXTENSION_FLAGS_MASK = ITEM_FIRST_UNSTORED_FLAG - 1 - RECORD_FLAGS_MASK,
    EXTENSION_TYPE_SHIFT = 20,
};

// The first word of an instruction without flags, relocation or a change of origin.
static inline uint32_t plain_record(InstructionId id, uint32_t size) {
    return ITEM_INSTRUCTION | (uint32_t)id << RECORD_INSTRUCTION_SHIFT | size << RECORD_SIZE_SHIFT;
}

static inline InstructionId recorded_instruction(uint32_t word) {
    return word >> RECORD_INSTRUCTION_SHIFT & (INSTRUCTION_ID_COUNT - 1);
}

// Makes room for the usual case, where few items need more than the fewest words.
static inline void expect_item_records(ElfWriter *writer, size_t count) {
    VECTOR_RESERVE(writer->arena, &writer->item_words, (count + count / 16) * FEWEST_RECORD_WORDS);
}

// Three flags are stored in the bits of others that their kinds never have.
static inline ItemFlags recorded_flags(const Item *item) {
    return (item->flags & RECORD_FLAGS_MASK) | (item->flags & ITEM_NEGATIVE ? ITEM_SIGNED : 0) |
           (item->flags & (ITEM_OPTIONAL | ITEM_OTHER_CODE) ? ITEM_FIXED_SIZE : 0);
}

static inline ItemFlags flags_from_record(ItemKind kind, ItemFlags flags) {
    if (kind == ITEM_ARGUMENT && flags & ITEM_SIGNED)
        return flags ^ (ITEM_SIGNED | ITEM_NEGATIVE);
    if (kind == ITEM_CHECK && flags & ITEM_FIXED_SIZE)
        return flags ^ (ITEM_FIXED_SIZE | ITEM_OPTIONAL);
    if ((kind == ITEM_BYTES || kind == ITEM_VALUE) && flags & ITEM_FIXED_SIZE)
        return flags ^ (ITEM_FIXED_SIZE | ITEM_OTHER_CODE);
    return flags;
}

static inline bool needs_extension(const Item *item) {
    return item->kind >= RECORD_IS_EXTENDED || item->flags & EXTENSION_FLAGS_MASK || item->type;
}

// All of the first word but the size and the change of origin.
static inline uint32_t record_head(const Item *item, bool has_relocation) {
    uint32_t detail = item_is(item, KIND_INSTRUCTION | KIND_DETAILED) ? item->instruction : 0;
    return (item->kind & RECORD_KIND_MASK) | (has_relocation ? RECORD_HAS_RELOCATION : 0) |
           recorded_flags(item) << RECORD_FLAGS_SHIFT | detail << RECORD_INSTRUCTION_SHIFT;
}

static inline void put_long_record(ElfWriter *writer, const Item *item, uint32_t head) {
    VECTOR_RESERVE(writer->arena, &writer->item_words, MOST_RECORD_WORDS);
    uint32_t *first = writer->item_words.at + writer->item_words.count, *next = first;
    bool origin_follows = item->where.origin != writer->last_origin;
    uint32_t size = item->size < RECORD_SIZE_FOLLOWS ? item->size : RECORD_SIZE_FOLLOWS;
    *next++ = head | (origin_follows ? RECORD_ORIGIN_FOLLOWS : 0) | size << RECORD_SIZE_SHIFT;
    if (needs_extension(item)) {
        *first |= RECORD_IS_EXTENDED;
        *next++ = item->kind | (item->flags & EXTENSION_FLAGS_MASK) |
                  (uint32_t)item->type << EXTENSION_TYPE_SHIFT;
    }
    if (size == RECORD_SIZE_FOLLOWS)
        *next++ = item->size;
    if (origin_follows)
        *next++ = writer->last_origin = item->where.origin;
    *next++ = item->where.line_and_column;
    writer->item_words.count += (uint32_t)(next - first);
}

static inline void put_item_record(ElfWriter *writer, const Item *item, bool has_relocation) {
    uint32_t head = record_head(item, has_relocation), count = writer->item_words.count;
    if (item->size >= RECORD_SIZE_FOLLOWS || needs_extension(item) ||
        item->where.origin != writer->last_origin ||
        writer->item_words.capacity - count < FEWEST_RECORD_WORDS) {
        put_long_record(writer, item, head);
        return;
    }
    uint32_t *words = writer->item_words.at + count;
    words[0] = head | item->size << RECORD_SIZE_SHIFT;
    words[1] = item->where.line_and_column;
    writer->item_words.count = count + FEWEST_RECORD_WORDS;
}

static inline uint32_t item_words_left(const ElfReader *reader) {
    return reader->tables[TABLE_ITEMS].count - reader->next_item_word;
}

static inline const uint32_t *next_item_words(const ElfReader *reader) {
    return (const uint32_t *)reader->tables[TABLE_ITEMS].at + reader->next_item_word;
}

static inline uint32_t take_item_word(ElfReader *reader) {
    if (!reader_require(reader, item_words_left(reader), "items are missing"))
        return 0;
    uint32_t word = *next_item_words(reader);
    reader->next_item_word++;
    return word;
}

// Fills in all but the offset and the operand. True if the item has a relocation.
static inline bool take_item_record(ElfReader *reader, Item *item) {
    uint32_t word = take_item_word(reader);
    item->kind = word & RECORD_KIND_MASK;
    ItemFlags flags = word >> RECORD_FLAGS_SHIFT & RECORD_FLAGS_MASK;
    item->type = UNTYPED;
    if (item->kind == RECORD_IS_EXTENDED) {
        uint32_t extension = take_item_word(reader);
        uint32_t type = extension >> EXTENSION_TYPE_SHIFT;
        item->kind = extension & EXTENSION_KIND_MASK;
        if (reader_require(reader,
                           !type || (item->kind == ITEM_ARGUMENT && type_code_is_sound(type)),
                           "an item has an unknown flag"))
            item->type = (TypeCode)type;
        flags |= extension & EXTENSION_FLAGS_MASK;
    }
    item->flags = flags_from_record(item->kind, flags);
    item->instruction = recorded_instruction(word);
    item->size = word >> RECORD_SIZE_SHIFT;
    if (item->size == RECORD_SIZE_FOLLOWS)
        item->size = take_item_word(reader);
    if (word & RECORD_ORIGIN_FOLLOWS)
        reader->last_origin = reader_id(reader, TABLE_ORIGINS, take_item_word(reader));
    item->where = (Location){reader->last_origin, take_item_word(reader)};
    return word & RECORD_HAS_RELOCATION;
}

// Makes room for a unit's items, unless the table is too short to hold that many.
static inline void expect_items(ElfReader *reader, Arena *arena, Items *items, uint32_t count) {
    if (reader_require(reader, count <= item_words_left(reader) / FEWEST_RECORD_WORDS,
                       "items are missing"))
        VECTOR_RESERVE(arena, items, count);
}

#endif
