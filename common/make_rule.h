// The rule that tells Make which files an object was made from.
#ifndef COMMON_MAKE_RULE_H
#define COMMON_MAKE_RULE_H

#include "common/diagnostics.h"

typedef struct {
    Strings targets;
    Strings spelled_targets; // in Make's own syntax already
    Strings files;           // the source first
    bool has_empty_rules;    // for the other files, so that Make goes on when one is deleted
} MakeRule;

// False after reporting a path that no rule can name.
bool write_make_rule(const MakeRule *rule, FILE *stream, Diagnostics *diagnostics);

#endif
