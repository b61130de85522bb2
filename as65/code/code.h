// Statements, and the units that they fill.
#ifndef AS65_CODE_CODE_H
#define AS65_CODE_CODE_H

#include "as65/limits.h"
#include "as65/symbols/symbols.h"
#include "common/specs.h"

enum {
    ALL_LONG_BRANCHES = 0xff,
};

typedef struct {
    uint32_t first, end;
} ItemRange;

typedef struct {
    bool is_active;
    uint32_t address; // until a unit takes it up
    UnitId unit;      // the last that did, at whose end the address now is
    UnitId section;   // until then: the first section with contents that was written after it
    bool is_at_top;   // nothing was written before it
} Org;

// A line of data. Those that follow it without a label and are of its sort make up its table.
typedef struct {
    ItemRange items;
    uint32_t table; // the index of the first of those
    uint8_t type;   // DeclaredType
    bool is_negative, table_is_negative;
} DataLine;

// One term of the sum in `[hero+Hero.gold+1]`.
typedef struct {
    Value value;
    EntryId name; // if it is only that
} Summand;

// A member of a structure, or a parameter on the stack.
typedef struct {
    EntryId entry;
    DeclaredType type;
    TypeCode number;
} TypedName;

// What follows .var: `u8.8`, `Enemy`, or an array of either.
typedef struct {
    TypeCode number;
    ScopeId record;
    uint32_t length; // 0 unless it is an array
} VariableType;

// A member of a structure, as a variable of that structure has it.
typedef struct {
    ScopeId record;
    NameId name;
    Location where;
    int64_t offset;
    VariableType type; // blank if it was not declared with one
} RecordField;

// The label of a typed variable, or of a member or a byte of one.
typedef struct {
    EntryId label;
    const char *path; // from the whole variable, as ".px.hi"
    DeclaredType type;
    TypeCode number;
    uint32_t length;
} Variable;

// What as65 knows of a unit beyond the object model.
typedef struct {
    Indexes late;            // its late pieces, in order
    VECTOR(ItemRange) rigid; // ranges whose length was folded, not yet flagged
    VECTOR(DataLine) data;
    VECTOR(Variable) variables; // the first is the whole, if the unit is a typed variable
    uint32_t org_end;           // as in Position
    uint32_t labelled_end;      // just after the item of its last written label
    uint32_t named_end;         // the same, of an ordinary label or a name for `*`
    uint32_t parted_end;        // that, if a section was written after the name
    uint32_t stopped_end; // just after the last instruction of another CPU that does not go on
    Width width;          // of its segment
    Org org;              // of a proc or a section
    bool has_changed;     // in a width, since `late` and the offsets were worked out
    bool was_revised;     // in a width that had seemed settled
} UnitState;

enum {
    NO_SEGMENT,
    SEGMENT_CODE,
    SEGMENT_RODATA,
    SEGMENT_DATA,
    SEGMENT_BSS,
    SEGMENT_ZEROPAGE,
};

typedef struct {
    const char *name;
    UnitId unit; // where its code goes now, if that exists yet
    uint32_t stretch_count;
    Org org; // under org_per_seg
    Width width;
} Segment;

// Where a section or a proc is to go.
typedef struct {
    uint32_t segment;
    uint32_t address, align, within;
    UnitFlags flags;
    bool is_relative; // `at:` is no constant, which only a declaration allows
    Value relative;
} Placement;

// Flags of a Proc that last only while its specs are parsed.
enum {
    SPEC_EXPORTED = 1 << 28,
    SPEC_DEPENDS = 1 << 29,
    SPEC_PRESERVE = 1 << 30,
};

// The first line of a proc.
typedef struct {
    Proc proc;
    VECTOR(Parameter) parameters;
    Placement placement;
    PartId library; // of a declaration that is a module's export
    bool is_exported;
} Specs;

typedef enum {
    BLOCK_SCOPE,
    BLOCK_PROC,
    BLOCK_TEST,
    BLOCK_SECTION,
    BLOCK_MODULE,
    BLOCK_WHEN,
    BLOCK_CYCLES,
    BLOCK_WITH,
    BLOCK_WHILE,
    BLOCK_FOR,
    BLOCK_LOOP,
    BLOCK_STRUCT,
    BLOCK_UNION,
    BLOCK_ENUM,
} BlockKind;

typedef struct {
    const char *opener, *closer;
} BlockWords;

typedef struct {
    BlockKind kind;
    Location where;
    ScopeId outer_scope, scope;
    uint32_t segment, stretch; // where its code began

    // If it is a unit of its own: that, and what to go back to at its end.
    UnitId unit, displaced_unit;
    uint32_t outer_segment, pushed_segments;

    ProcId proc, outer_proc;
    ScopeId outer_proc_scope;
    EntryId label; // of a module: the one that began the scope of the @names around it
    bool is_exported;
    uint32_t items_before; // of a declaration, plus one: nothing may be added to them

    PartId part; // of a module

    // Of a test, as it began.
    uint32_t conditions;
    EntryId outer_cheap_owner;

    UnitId code_unit; // of .cycles or .with, once its line has proved sound
    uint32_t most_cycles;

    // Of .when and the loops. A label is made when something first leads to it.
    EntryId top, next_test, end;
    Items condition; // of a .while, which is tested at its end
    Items step;      // of a .for that counts in X or Y: the .let before that test
    bool has_otherwise;
    Indexes tested; // the names that decide it
    uint32_t first_setting, line_depth;
    EntryId exit; // of a proc, for conditional returns

    Value next;           // an enum's next value
    int64_t offset, size; // a struct's or a union's
    EntryId field;        // of the record around it, that it is
    uint32_t first_visit; // in Assembler.visits, of those made inside it
    bool has_wide_member;
} Block;

// A name from .own or .calls, which waits for the next statement and lasts until that ends.
typedef struct {
    Item item;
    uint32_t line_depth; // of that statement, once it has begun
    bool is_used;
} PendingNote;

// The notes that .execregs gives generated code.
typedef struct {
    Items current, all;
    Items awaited;      // for `rom` procs, until the file's first .execregs
    bool are_given;     // that has come
    bool are_mentioned; // even on a faulty line
} Execregs;

// `.endproc then`.
typedef struct {
    Position end;
    Value target;
    Location where;
    bool is_unit; // if not, the proc stays in place
} FallThrough;

typedef struct {
    Assertion assertion;
    bool is_for_linker;    // even if it could be checked here
    bool is_for_assembler; // dropped if it cannot be checked here
} PendingAssertion;

// How an operand is written. Each way may be one of two modes, by its width.
typedef enum {
    SHAPE_NONE,
    SHAPE_ACCUMULATOR,
    SHAPE_IMMEDIATE,
    SHAPE_DIRECT,
    SHAPE_X,
    SHAPE_Y,
    SHAPE_INDIRECT,
    SHAPE_X_INDIRECT,
    SHAPE_INDIRECT_Y,
    // Only OTHER_CPUS have these.
    SHAPE_STACK,
    SHAPE_STACK_INDIRECT_Y,
    SHAPE_INDIRECT_Z,
    SHAPE_FAR_INDIRECT,
    SHAPE_FAR_INDIRECT_Y,
    SHAPE_FAR_INDIRECT_Z,
    SHAPE_COUNT,
} Shape;

typedef struct {
    uint8_t modes[3];     // by the operand's Width, less 1; a Mode or an OtherMode, or NO_MODE
    bool may_be_negative; // an index wraps round, so table-1,x works for a table at address 0
    const char *spelling;
} ShapeFacts;

enum {
    NO_MODE = UINT8_MAX
};

typedef struct {
    Shape shape;
    Value value;
    Width forced;  // by z:, a: or f:
    bool is_named; // as in `lda colour:#0`
} WrittenOperand;

// An operand of one of OTHER_CPUS whose width was not known on its line.
typedef struct {
    Value value;
    Location where;
} GuessedWidth;

typedef struct OtherCpu OtherCpu;

typedef struct {
    const Directive *directive;
    Location where;
    Reference name; // for ROLE_NAMED; NO_NAME without one
} Statement;

typedef struct CachedInstruction CachedInstruction;

typedef struct {
    Statement statement;
    CachedInstruction *cache; // of the fast path for plain lines
    uint32_t cache_size;
    Cpu cpu;
    Indexes cpu_stack;
    Encodings encodings;
    const OtherCpu *other;           // if `cpu` is one of OTHER_CPUS
    VECTOR(const OtherCpu *) others; // each that has been needed
    VECTOR(GuessedWidth) guessed_widths;
    bool has_wide_a, has_wide_index; // .a16 and .i16
    uint8_t charmap[256];
    Bytes charmap_stack;

    UnitId unit; // NO_UNIT until something needs it
    VECTOR(UnitState) units;
    VECTOR(Segment) segments;
    uint32_t segment;
    Indexes segment_stack;
    Org org;
    Items spare_items[MAX_BLOCK_DEPTH]; // by depth: where a block's unit grows until it is done
    VECTOR(Operand) stores;             // of each instruction that writes to a name's address
    uint32_t item_count, data_size;

    VECTOR(Block) blocks;
    ProcId proc;
    ScopeId proc_scope;
    PartId part; // that units now belong to
    VECTOR(Specs) declarations;
    VECTOR(Reference) nameless_places; // the words `temp` and `ztemp` of parameters with no name
    Execregs execregs;
    Items arguments;         // of the call statement or the formula in hand
    VECTOR(Value) constants; // of formulas, since an index last began
    VECTOR(Summand) summands;
    VECTOR(ItemRange) addresses; // of memory operands, as ranges of `summands`
    VECTOR(TypedName) typed_names;
    VECTOR(RecordField) fields; // of all structures
    VECTOR(Reference) settings; // of variables by .set, inside loops
    uint32_t loop_depth;
    uint32_t test_count;
    VECTOR(PendingNote) notes;
    VECTOR(FallThrough) fall_throughs;
    VECTOR(PendingAssertion) assertions;

    bool is_compiled;        // `.fopt compiler` has been seen
    uint8_t long_branches;   // a bit for each that is defined
    bool run_is_open;        // further bytes may join the last item
    bool in_record;          // the innermost block holds members, not statements
    uint32_t expected_items; // a guess for the whole source, until a unit takes it up
    Item bound;              // a .bound that waits for its label, if its `cycles` are not 0
    UnitId bound_unit;
} Code;

// statements.c
void begin_line(Assembler *as);
void assemble_line(Assembler *as);
void size_label(Assembler *as, EntryId label);
void assemble_directive(Assembler *as, Reference name);
_Noreturn void fail_unknown_word(Assembler *as, Token token);
bool may_be_macro(const Assembler *as, NameId name);
uint8_t long_branch_bit(const Assembler *as, NameId name);
bool is_packaged_branch(const Assembler *as, NameId name);
bool is_universal_mnemonic(const Word *word);
bool is_instruction(const Assembler *as, NameId name);

// plain_lines.c
void assemble_plain_lines(Assembler *as); // as many as come next

// operands.c
extern const ShapeFacts SHAPES[SHAPE_COUNT];
WrittenOperand parse_operand(Assembler *as, uint32_t immediate_size);
Value parse_branch_target(Assembler *as);
_Noreturn void fail_no_mode(Assembler *as, Token mnemonic, Shape shape, Width forced);

// cpus.c
extern const Directive CPU_DIRECTIVES[];
void select_cpu(Assembler *as, Cpu cpu);
void define_cpu_names(Assembler *as);
int64_t instruction_sets(const Assembler *as, Cpu cpu); // the bits of .cpu
bool parse_capabilities(Assembler *as);
uint32_t register_size(const Assembler *as, bool is_wide); // in bytes
void require_known_cpu(Assembler *as, Location where, const char *what);

// other_instructions.c
const OtherCpu *obtain_other_cpu(Assembler *as, Cpu cpu);
bool other_cpu_has(const OtherCpu *other, const Name *word);
void assemble_other_instruction(Assembler *as, Token mnemonic);
void emit_other_return(Assembler *as);
void check_guessed_widths(Assembler *as);

// instructions.c
void require_pointer_in_page(Assembler *as, Value pointer, Location where);
void assemble_instruction(Assembler *as, Token mnemonic);
bool is_parsed_as_usual(const Assembler *as, Mnemonic mnemonic, Shape shape);
void assemble_parsed(Assembler *as, Token mnemonic, Shape shape, Value value);
Item return_item(const Assembler *as);
bool is_short_long_branch(Assembler *as, Value target, bool is_number, bool *is_settled);

// data.c
extern const Directive DATA_DIRECTIVES[];
bool lists_bytes(const Directive *directive); // which may be NULL
Value parse_sized(Assembler *as, uint32_t size);
bool value_fits(int64_t number, uint32_t size, bool is_signed);
void emit_value(Assembler *as, Value value, uint32_t size, Location where);
void require_word(Assembler *as, Value value, Location where);
void emit_reserve(Assembler *as, uint32_t size);
DeclaredType type_of_bytes(uint32_t count);
void declare_data(Assembler *as, Position start, DeclaredType type, bool is_negative); // up to here

// units.c
UnitId create_unit(Assembler *as, Unit unit);
void set_unit_width(Assembler *as, UnitId id, Width width); // that of its segment
UnitId current_unit(Assembler *as);
Position current_position(Assembler *as);
Position position_to_name(Assembler *as, Location where);
Value label_at(Assembler *as, Position position);
void emit_here(Assembler *as, Item item);
Item *emit_opcode(Assembler *as, ItemKind kind, InstructionId id, Value value, Location where);
void emit_into(Assembler *as, UnitId id, Item item);
Position end_of_unit(const Assembler *as, UnitId unit);
uint8_t *emit_bytes(Assembler *as, uint32_t size);

// distances.c
const Item *late_between(const Assembler *as, UnitId unit, uint32_t from, uint32_t to);
bool known_address(const Assembler *as, Position position, int64_t *address);
bool known_distance(const Assembler *as, Position from, Position to, int64_t *distance);
bool known_displacement(const Assembler *as, Position branch_end, Value target, int64_t *distance);
void make_rigid(Assembler *as, UnitId unit, uint32_t from, uint32_t to);
void note_late_piece(Assembler *as, const Item *piece);

// segments.c
extern const Directive SEGMENT_DIRECTIVES[];
void segments_init(Assembler *as);
uint32_t obtain_segment(Assembler *as, NameId name, Width width);
NameId parse_segment_name(Assembler *as);
void select_segment(Assembler *as, uint32_t segment);
Org *current_org(Assembler *as);
void end_org(Assembler *as);
void assemble_org(Assembler *as);

// blocks.c
extern const Directive BLOCK_DIRECTIVES[];
extern const BlockWords BLOCK_WORDS[]; // by BlockKind
Block *open_block(Assembler *as, BlockKind kind);
void open_block_scope(Assembler *as, NameId name, Location where);
Block *innermost_block(Assembler *as, BlockKind kind);
Block *enclosing_block(const Assembler *as, BlockKind kind);
Block *enclosing_proc(const Assembler *as); // or test
void set_scope_width(Assembler *as, Width declared);
void assemble_scope(Assembler *as);
uint32_t rank_in_ca65(uint32_t segment);
void begin_measuring(Assembler *as);
void close_block(Assembler *as);
UnitId enclosing_unit(const Assembler *as);
void check_blocks_closed(Assembler *as);

// sections.c
extern const Directive SECTION_DIRECTIVES[];
bool parse_placement(Assembler *as, Placement *placement, bool with_colon);
void begin_block_unit(Assembler *as, UnitKind kind, Placement placement);
void end_block_unit(Assembler *as, const Block *block);
void begin_named_section(Assembler *as, Reference name, Placement placement, bool is_temporary);
void end_section(Assembler *as);
void parse_placements(Assembler *as, Placement *placement); // up to the line's end
EntryId define_temporary(Assembler *as, Reference name, Placement placement, uint32_t size);

// types.c
bool number_type_follows(const Assembler *as);
TypeCode parse_number_type(Assembler *as);
bool variable_type_follows(Assembler *as);
VariableType parse_variable_type(Assembler *as);
uint32_t variable_type_size(const Assembler *as, VariableType type);
Item constant_note(Assembler *as, Value value, Location where); // which may be real

// variables.c
extern const Directive VARIABLE_DIRECTIVES[];
EntryId define_typed(Assembler *as, Reference name, Placement placement, VariableType type,
                     bool is_temporary);
const Variable *typed_variable_at(const Assembler *as, EntryId label); // or NULL
void export_members(Assembler *as);
bool import_member(Assembler *as, EntryId id);

// procs.c
extern const Directive PROC_DIRECTIVES[];
void define_proc(Assembler *as, Reference name, const Specs *specs);
void finish_proc(Assembler *as, const Block *block, bool has_then);
void recover_proc_scope(Assembler *as);
bool accept_written_exit(Assembler *as, Token mnemonic);

// tests.c
extern const Directive TEST_DIRECTIVES[];

// specs.c
void parse_specs(Assembler *as, Specs *specs);

// parameters.c
bool is_register_pair(const Assembler *as, Token token, PlaceKind *high, PlaceKind *low);
void parse_parameter(Assembler *as, Specs *specs);
void check_parameters(Assembler *as, const Specs *specs);
void store_parameters(Assembler *as, Proc *proc, const Specs *specs);
void define_parameters(Assembler *as, ProcId id);

// calls.c
Item late_item(Assembler *as, ItemKind kind, Mnemonic mnemonic, Mode mode);
bool call_follows(Assembler *as);
Item parse_call_argument(Assembler *as);
bool formula_call_follows(Assembler *as);
void parse_formula_call(Assembler *as, TypeCode result);
bool string_follows(const Assembler *as);
Value parse_string_address(Assembler *as);
void refuse_calls(Assembler *as, const char *what); // in code.arguments
void assemble_call(Assembler *as, Reference name);
void append_prologue(Assembler *as, UnitId unit);
void append_exit(Assembler *as, const Proc *proc, ItemFlags flags);

// execregs.c
extern const Directive EXECREG_DIRECTIVES[];
void await_execregs(Assembler *as, Location proc);
void append_execregs(Assembler *as, UnitId unit);
void finish_execregs(Assembler *as);

// memory_operands.c
unsigned width_named(const Assembler *as, Token word);
unsigned register_pair_form(const Assembler *as, Token word);
bool cast_follows(Assembler *as);
Item parse_memory(Assembler *as, Item note);
Item parse_cast(Assembler *as);

// formulas.c
Item parse_location(Assembler *as);
void parse_condition(Assembler *as);
Value parse_run_time_value(Assembler *as, bool *is_constant);
void parse_index_value(Assembler *as);
void add_note(Assembler *as, Item note);
void add_operator(Assembler *as, uint32_t op, Location where);
void emit_with_formula(Assembler *as, const Items *formula, Item piece);

// control.c
extern const Directive CONTROL_DIRECTIVES[];
void branch_if(Assembler *as, const Items *condition, bool sense, EntryId *label);
Block *open_control_block(Assembler *as, BlockKind kind);
Block *own_block(Assembler *as, BlockKind kind, bool closes);
void define_here(Assembler *as, EntryId *label);
void define_loop_top(Assembler *as, Block *loop);
void close_loop(Assembler *as, Block *loop);
void emit_jump(Assembler *as, EntryId *label);
void define_target(Assembler *as, EntryId label, Position position);

// computing.c
extern const Directive COMPUTING_DIRECTIVES[];
Item parse_target(Assembler *as);
void emit_let(Assembler *as, const Items *formula);

// counting.c
extern const Directive COUNTING_DIRECTIVES[];

// modules.c
extern const Directive MODULE_DIRECTIVES[];
PartId enclosing_library(const Assembler *as);
bool module_has(const Assembler *as, PropertyKind kind); // of the code at hand
void inherit_specs(const Assembler *as, Specs *specs);
void check_library_declaration(Assembler *as, const Specs *specs, Location where);
void export_from_module(Assembler *as, EntryId label, Location where);

// reachability.c
bool runs_into(const Unit *unit, uint32_t item);
bool end_is_reachable(Assembler *as, const Proc *proc);

// timing.c
extern const Directive TIMING_DIRECTIVES[];
void emit_delay(Assembler *as, uint32_t cycles);
void attach_bound(Assembler *as, Position label);
void check_loop_bounds(Assembler *as);

// notes.c
extern const Directive NOTE_DIRECTIVES[];
Item parse_note(Assembler *as, ItemKind kind);
void begin_noted_statement(Assembler *as);
void expire_notes(Assembler *as, uint32_t line_depth);
void emit_notes_for(Assembler *as, UnitId unit, Flow flow, bool has_symbol);

// settings.c
extern const Directive SETTING_DIRECTIVES[];
void settings_init(Assembler *as);
Feature feature_named(const char *name);
bool parse_switch(Assembler *as);

// messages.c
extern const Directive MESSAGE_DIRECTIVES[];

#endif
