// The state of the language server.
//
// The editor's texts are *documents*. The project is the *commands* of its compile_commands.json.
// An edit makes the commands that read the document stale, and a child process, the *job*, runs
// them again; the next edit kills it. Each command leaves its messages, and an index of names or a
// linked file, from which requests are answered.
#ifndef LSP65_SERVER_H
#define LSP65_SERVER_H

#include "common/contracts/contracts.h"
#include "common/disassembly.h"
#include "common/files.h"
#include "common/json_values.h"
#include "common/name_index.h"
#include "common/names.h"
#include "common/timing/timing.h"

#include <libelf.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

typedef NameId FileId;       // of its canonical path; 0 for none
typedef uint32_t Generation; // counts the edits

// Lines from `first` up to `old_end` have given way to those up to `new_end`.
typedef struct {
    Generation generation;
    uint32_t first, old_end, new_end;
} LineEdit;

typedef struct {
    const char *uri;  // as the client spells it, once it has
    Arena *arena;     // of the next two; NULL until the text is needed
    const char *text; // the editor's if it is open, and else the file's
    Indexes line_starts;
    VECTOR(LineEdit) edits;
    struct timespec changed_at; // on disk
    bool is_open;
    bool has_news; // its messages must be published again
} Document;

// Lines count from 1 here, and offsets are in bytes from the start of the line.
typedef struct {
    FileId file;
    uint32_t line, start, end;
} Span;

typedef enum {
    RUNS_AS65,
    RUNS_CC65X,
    RUNS_LD65X,
} Tool;

// What a link has found out.
typedef struct {
    Arena *arena;
    Elf *elf;
    LinkedFile file;
    FileId *files; // by OriginId
    Disassembler disassembler;
    const Contracts *contracts; // these two once they are needed
    const Timing *timings;
    Generation generation;
} LinkFacts;

typedef struct {
    Tool tool;
    const char *directory;
    Strings words;
    FileId file, output; // `file` is the source
    Indexes inputs;      // of a link: the commands that make its objects
    Indexes reads;       // FileIds; if it has an index, by the numbers that this gives them
    bool is_lone;        // made up for a document that the project does not build
    bool is_stray;       // such a one, although there is a project around the document
    bool is_dropped;     // such a one that is not needed now
    bool is_stale, has_failed;

    Generation generation;            // of the texts that it last ran on
    Generation indexed_at, linked_at; // and of those from which it last made these
    json_t *messages;
    Arena *arena; // of `reads` and `index`
    NameIndex index;
    LinkFacts *facts;
    bool has_new_facts; // in the overlay
} BuildCommand;

typedef struct {
    pid_t pid; // or 0
    int results;
    Bytes received;
    Indexes commands; // those that it has yet to report, last first
} BuildJob;

typedef struct {
    Arena *arena;
    Arena *scratch; // lasts for one message
    FILE *output;
    const char *folder, *overlay; // temporary, and the one in the other

    NameTable paths;
    VECTOR(Document) documents; // by FileId
    Generation generation;
    FileId last_edited;

    Indexes databases; // the FileId of each compile_commands.json
    VECTOR(BuildCommand) commands;
    BuildJob job;
} Server;

// A request about a place in a document. The span is empty, or for a range covers its first line.
typedef struct {
    Server *server;
    Arena *arena;
    const json_t *parameters;
    Span at;
    const char *refusal; // a handler may set it, and then returns NULL
} Request;

typedef json_t *RequestHandler(Request *request);

// protocol.c
typedef enum {
    FRAME_IS_WHOLE,
    FRAME_IS_SHORT,
    FRAME_IS_DAMAGED,
} Framing;

Framing find_frame(const char *input, size_t size, size_t *body_start, size_t *body_size);
void send_message(Server *server, json_t *message);               // and frees it
const char *string_member(const json_t *object, const char *key); // "" if there is none
uint32_t number_member(const json_t *object, const char *key);    // or 0

// documents.c
FileId file_at_path(Server *server, const char *directory, const char *path);
FileId file_at_uri(Server *server, const char *uri); // 0 unless it is a file's
const char *path_of_file(const Server *server, FileId file);
json_t *uri_of_file(Server *server, FileId file);
bool is_c_file(const Server *server, FileId file);
bool file_has_changed(Server *server, FileId file); // on disk, since the last call
void set_document(Server *server, FileId file, const char *text);
void edit_document(Server *server, FileId file, const json_t *change);
void close_document(Server *server, FileId file);
uint32_t count_document_lines(Server *server, FileId file);
const char *document_line(Server *server, FileId file, uint32_t line); // a copy; "" past the end
Span span_of_position(Server *server, FileId file, const json_t *position);
json_t *position_value(Server *server, FileId file, uint32_t line, uint32_t offset);
json_t *range_value(Server *server, Span span);
json_t *location_value(Server *server, Span span);
// Where a line of that generation is now. 0 if it has been edited.
uint32_t line_now(const Server *server, FileId file, Generation then, uint32_t line);

// words.c
typedef struct {
    uint32_t start, end;
    uint32_t path_start; // of `a.b` or `a::b`, if this is b; or else `start`
    bool is_qualifier;   // if this is a
} LineWord;

// The first from this offset on that is no number, and not in a comment or a string.
bool next_line_word(const char *line, bool is_c, LineWord *word);
bool line_word_at(const char *line, bool is_c, uint32_t offset, LineWord *word);
uint32_t end_of_code(const char *line); // before a comment of assembly, and the blanks before that
const char *dotted_path(Arena *arena, const char *line, uint32_t start, uint32_t end);

// commands.c
void find_project(Server *server, FileId document); // and notices what has changed on disk
void mark_readers_stale(Server *server, FileId file);
void adopt_lone_documents(Server *server);
bool command_reads(const BuildCommand *command, FileId file);
bool are_linked_together(const Server *server, const BuildCommand *a, const BuildCommand *b);
void forget_commands(Server *server);

// job.c
void start_job(Server *server); // if there is none, and something is stale
void cancel_job(Server *server);
void read_job_results(Server *server);
bool is_any_stale(const Server *server, bool links_too);

// worker.c
_Noreturn void work_through(Server *server, int results);

// indexes.c
void store_index(Server *server, const BuildCommand *command, const NameIndex *index);
void load_index(Server *server, BuildCommand *command);

// messages.c
#define IN_MACRO "in this line of the macro" // the first related place, if there is such a one
void replace_messages(Server *server, BuildCommand *command, json_t *messages);
json_t *diagnostics_of_file(Server *server, FileId file);
void publish_messages(Server *server);

// fixes.c
RequestHandler answer_code_actions;

// meanings.c
typedef struct {
    const BuildCommand *unit;
    const IndexedName *name;
} Meaning;

typedef VECTOR(Meaning) Meanings;
typedef VECTOR(const BuildCommand *) BuildUnits;

BuildUnits units_around(Server *server,
                        FileId file); // that read it, or are linked with one that does
const char *written_text(Meaning meaning);
bool is_spelled(Meaning meaning, const char *text, size_t length);
bool mean_the_same(Meaning a, Meaning b);
Span span_of_place(Server *server, const BuildCommand *unit, IndexedPlace place, const char *name);
Span span_of_meaning(Server *server, Meaning meaning);
Meanings list_namesakes(Server *server, BuildUnits units, const char *text, size_t length);
Meanings guess_meanings(Server *server, Meanings namesakes, FileId file, const char *line,
                        LineWord word);
Meanings meanings_at(Server *server, Span at, Span *span); // imports are followed
Meaning follow_import(BuildUnits units, Meaning meaning);

// navigation.c
RequestHandler answer_definition, answer_document_symbols, answer_workspace_symbols;
RequestHandler answer_hierarchy_root, answer_incoming_calls, answer_outgoing_calls;

// references.c
RequestHandler answer_references, answer_prepare_rename, answer_rename;

// completion.c
RequestHandler answer_completion, answer_signature_help;

// facts.c
typedef struct {
    uint32_t line; // as it is now
    ItemRef first;
    uint32_t end; // an item of the same unit
} LineCode;

typedef VECTOR(LineCode) LineCodes;

BuildCommand *link_with_facts(Server *server, FileId file); // or NULL
const Contracts *contracts_of(LinkFacts *facts);            // NULL if it has no flow graph
// What each of these lines became the first time that it was assembled, in the order of the items.
LineCodes code_of_lines(Server *server, const LinkFacts *facts, FileId file, uint32_t first,
                        uint32_t last);
// Whether a link needs this label for something that is no source of the project.
bool is_named_from_outside(Server *server, Meaning label);
void drop_link_facts(LinkFacts *facts); // which may be NULL
const char *spell_cycle_range(Arena *arena, Cycles cycles);

// hover.c, hints.c
RequestHandler answer_hover, answer_inlay_hints;

#endif
