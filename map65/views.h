// The ways to show a linked file, an object and an o65 file.
// A view that cannot do what is asked reports an error.
#ifndef MAP65_VIEWS_H
#define MAP65_VIEWS_H

#include "common/json_values.h"
#include "map65/report.h"

typedef void View(const Report *report);

View print_text_map;
View print_json_map;
View print_listing;
View print_call_tree;
View print_dot;
View print_html_page;
View print_reasons;
View print_contract;
View print_adoption;
View export_labels;
View print_text_diff;
View print_json_diff;

View print_object_text;
View print_object_json;
View print_object_listing;

View print_o65_text;
View print_o65_json;

bool is_label_format(const char *name);

// For the JSON views: the least and the most, or null.
json_t *cycles_value(const Timing *timing);

// For --html: the data of the page.
void print_html_facts(const Report *report);
json_t *profile_facts(const Report *report);

// For --why. By UnitId: a sentence on each temporary that interferes with this one, or NULL.
const char **explain_interference(const Report *report, UnitId temporary);

#endif
