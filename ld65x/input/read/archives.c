#include "ld65x/input/read/archives.h"

#include "common/cc65/cc65.h"
#include "common/elf/object_file.h"
#include "common/modules.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

#include <string.h>

static void add_member(Link *link, const Offer *offer, uint64_t rank) {
    const Member *member = offer->member;
    uint32_t file = link->program.files.count;
    if (offer->is_support)
        VECTOR_PUSH(link->arena, &link->inputs->support_files, file);
    add_object(link, elf_memory(member->contents.data, member->contents.size), member->path, rank);
    if (file < link->program.files.count)
        link->program.files.at[file].library = offer->library;
}

static void add_offer(Link *link, Catalogue *catalogue, const char *name, Offer offer) {
    offer.name = name;
    if (link->options->is_ld65)
        VECTOR_PUSH(link->arena, &catalogue->index, offer);
    if (names_intern(&catalogue->names, name, strlen(name)) > catalogue->offers.count)
        VECTOR_PUSH(link->arena, &catalogue->offers, offer);
}

static void index_cc65_member(Link *link, ArchiveFile *archive, uint32_t index) {
    const Member *member = &archive->members.at[index];
    Strings names = {0};
    cc65_list_exports(member->contents, member->path, &names, link->diagnostics);
    FOR_EACH (name, &names)
        VECTOR_PUSH(link->arena, &archive->index, (IndexEntry){*name, index});
    VECTOR_RELEASE(link->arena, &names);
}

// An index may be missing, and another archiver's has nothing of cc65's objects or of assembled
// library files. So each member that it does not mention is asked what it offers.
static void complete_index(Link *link, ArchiveFile *archive) {
    bool *is_listed = ARENA_ARRAY(link->arena, bool, archive->members.count);
    FOR_EACH (entry, &archive->index)
        is_listed[entry->member] = true;
    Object unlisted;
    object_init(&unlisted, link->arena);
    Indexes members = {0}; // by file of `unlisted`
    for (uint32_t i = 0; i < archive->members.count && !link_has_failed(link); i++) {
        const Member *member = &archive->members.at[i];
        if (is_listed[i])
            continue;
        if (is_cc65_object(member->contents)) {
            index_cc65_member(link, archive, i);
            continue;
        }
        Elf *elf = elf_memory(member->contents.data, member->contents.size);
        if (looks_like_object(elf) && object_read(&unlisted, elf, member->path, link->diagnostics))
            VECTOR_PUSH(link->arena, &members, i);
        elf_end(elf);
    }
    IndexEntries found = index_object(&unlisted);
    for (uint32_t i = 0; members.count && i < found.count; i++)
        VECTOR_PUSH(link->arena, &archive->index,
                    (IndexEntry){found.at[i].name, members.at[found.at[i].member]});
}

void catalogue_archive(Link *link, Catalogue *catalogue, Elf *elf, const char *path,
                       uint32_t position) {
    VECTOR_PUSH(link->arena, &link->inputs->archives, elf);
    ArchiveFile archive;
    if (!read_archive(&archive, elf_contents(elf), path, link->diagnostics))
        return;
    if (archive.is_thin) {
        // It only names its members' files, which may have changed since its index was made.
        archive.index.count = 0;
        FOR_EACH (member, &archive.members)
            if (fetch_member(member, link->diagnostics))
                VECTOR_PUSH(link->arena, &link->inputs->paths, member->name);
    }
    complete_index(link, &archive);
    FOR_EACH (entry, &archive.index)
        add_offer(link, catalogue, entry->name,
                  (Offer){&archive.members.at[entry->member], path,
                          .rank = rank_of(position, entry->member + 1)});
}

static bool is_for_target(const char *member, const char *target) {
    size_t length = strcspn(target, "-");
    return strncmp(member, target, length) == 0 && member[length] == '-';
}

// Links a member of the built-in archive at once if it is the target's start-up code. True if it is
// instead to be offered, as being for this target or for any.
static bool take_support_member(Link *link, const Offer *offer) {
    const Target *target = link->options->target;
    const char *name = offer->member->name;
    bool starts_up = has_start_up(link->options);
    if (!is_for_target(name, "any") && !(target && is_for_target(name, target->name)))
        return false;
    if (starts_up && target->zero_page_guard && strcmp(name, target->zero_page_guard) == 0) {
        link->inputs->guard_file = link->program.files.count;
        add_member(link, offer, rank_of(0, 0));
    } else if (starts_up && target->start_up && strcmp(name, target->start_up) == 0) {
        add_member(link, offer, rank_of(0, 1));
    } else {
        return true;
    }
    return false;
}

void catalogue_built_in(Link *link, Catalogue *catalogue, Contents contents) {
    const char *path = "built-in";
    ArchiveFile archive;
    if (!read_archive(&archive, contents, path, link->diagnostics))
        return;
    for (uint32_t i = 0, next = 0; i < archive.members.count; i++) {
        Offer offer = {&archive.members.at[i], path, rank_of(UINT32_MAX, i + 1),
                       .is_support = true};
        bool is_offered = take_support_member(link, &offer);
        for (; next < archive.index.count && archive.index.at[next].member == i; next++)
            if (is_offered)
                add_offer(link, catalogue, archive.index.at[next].name, offer);
    }
}

void pull_member(Link *link, Catalogue *catalogue, const char *name) {
    NameId id = names_find(&catalogue->names, name, strlen(name));
    if (!id || catalogue->offers.at[id - 1].was_tried || find_export(link, name))
        return;
    Offer *offer = &catalogue->offers.at[id - 1];
    offer->was_tried = true;
    add_member(link, offer, offer->rank);
}

void pull_in_order(Link *link, Catalogue *catalogue) {
    for (bool has_pulled = true; has_pulled && !link_has_failed(link);) {
        has_pulled = false;
        FOR_EACH (offer, &catalogue->index) {
            if (offer->was_tried || !name_is_missing(link, offer->name))
                continue;
            has_pulled = offer->was_tried = true;
            add_member(link, offer, offer->rank);
        }
    }
}

void pull_module(Link *link, Catalogue *catalogue, const char *alias) {
    for (NameId id = 1; id <= catalogue->offers.count; id++)
        if (is_member_name(alias, catalogue->names.names.at[id].text))
            pull_member(link, catalogue, catalogue->names.names.at[id].text);
}
