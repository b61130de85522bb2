// The program in the pieces that its author thinks of. A proc, a section or a temporary is one
// piece. Loose code is one unit for each file and segment, so it is cut at its routines, tables and
// variables.
#ifndef MAP65_PIECES_H
#define MAP65_PIECES_H

#include "map65/report.h"

typedef uint32_t PieceId;
enum {
    NO_PIECE = 0
};

typedef enum {
    PIECE_UNIT, // a whole unit, or loose code that has no label to go by
    PIECE_ROUTINE,
    PIECE_DATA,
    PIECE_VARIABLE, // it only reserves
    PIECE_KIND_COUNT,
} PieceKind;

typedef struct {
    const char *name;
    UnitId unit;
    uint32_t first_item, end_item;
    PieceKind kind;
} Piece;

typedef struct {
    VECTOR(Piece) all;     // of the kept units, in their order; the first is a blank
    const PieceId *of;     // by ItemNumber; NO_PIECE in a dropped unit
    const Symbol **labels; // by ItemNumber: the best name of that place, or NULL
} Pieces;

Pieces cut_into_pieces(Arena *arena, const LinkedFile *file);

const char *kind_of_piece(const LinkedFile *file, const Piece *piece);
uint32_t piece_offset(const LinkedFile *file, const Piece *piece); // in its unit
uint32_t piece_address(const LinkedFile *file, const Piece *piece);
uint32_t piece_size(const LinkedFile *file, const Piece *piece);

// The routine of the call graph that begins with its first byte, or NULL.
const PlacedRoutine *routine_of_piece(const LinkedFile *file, const Piece *piece);

// Where each was declared, in the terms of written_line.
Location line_of_piece(const LinkedFile *file, const Pieces *pieces, const Piece *piece);
Location line_of_routine(const LinkedFile *file, const Pieces *pieces,
                         const PlacedRoutine *routine);

#endif
