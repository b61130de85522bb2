#include "ld65x/read/archives.h"

#include "common/elf/object_file.h"
#include "common/modules.h"
#include "ld65x/options.h"
#include "ld65x/read/object.h"
#include "ld65x/resolve/exports.h"

#include <ar.h>
#include <string.h>

// NULL if the archive has no member there. The name is valid until the next one is opened.
static Elf *open_member(Elf *archive, size_t offset, const char **name) {
    if (elf_rand(archive, offset) != offset)
        return NULL;
    Elf *member = elf_begin(-1, ELF_C_READ_MMAP, archive);
    const Elf_Arhdr *header = member ? elf_getarhdr(member) : NULL;
    *name = header ? header->ar_name : NULL;
    if (*name)
        return member;
    elf_end(member);
    return NULL;
}

static Elf *open_offer(const Offer *offer, const char **name) {
    if (!offer->archive.members)
        return open_member(offer->archive.elf, offer->offset, name);
    const Cc65Member *member = &offer->archive.members[offer->offset];
    *name = member->name;
    return elf_memory(member->contents.data, member->contents.size);
}

static void add_member(Link *link, const Offer *offer, uint64_t rank) {
    const char *path = offer->archive.path, *name = NULL;
    Elf *member = open_offer(offer, &name);
    if (!member) {
        report_error(link->diagnostics, NOWHERE, "'%s' is cut short or damaged", path);
        return;
    }
    if (offer->is_support)
        VECTOR_PUSH(link->arena, &link->inputs->support_files, link->program.files.count);
    uint32_t file = link->program.files.count;
    add_object(link, member, arena_format(link->arena, "%s(%s)", path, name), rank);
    if (file < link->program.files.count)
        link->program.files.at[file].library = path;
}

static void add_offer(Link *link, Catalogue *catalogue, const char *name, Offer offer) {
    offer.name = name;
    if (link->options->is_ld65)
        VECTOR_PUSH(link->arena, &catalogue->index, offer);
    if (names_intern(&catalogue->names, name, strlen(name)) > catalogue->offers.count)
        VECTOR_PUSH(link->arena, &catalogue->offers, offer);
}

// Its index has no names but those of the members.
static void catalogue_cc65_library(Link *link, Catalogue *catalogue, Archive archive) {
    Cc65Members members = {0};
    if (!cc65_list_members(elf_contents(archive.elf), archive.path, &members, link->diagnostics))
        return;
    archive.members = members.at;
    Strings names = {0};
    for (uint32_t i = 0; i < members.count; i++) {
        const char *path = arena_format(link->arena, "%s(%s)", archive.path, members.at[i].name);
        names.count = 0;
        if (!cc65_list_exports(members.at[i].contents, path, &names, link->diagnostics))
            return;
        FOR_EACH (name, &names)
            add_offer(link, catalogue, *name, (Offer){archive, .offset = i});
    }
}

bool is_archive(Elf *elf) {
    return elf_kind(elf) == ELF_K_AR || is_cc65_library(elf_contents(elf));
}

void catalogue_archive(Link *link, Catalogue *catalogue, Archive archive) {
    VECTOR_PUSH(link->arena, &link->inputs->archives, archive.elf);
    if (elf_kind(archive.elf) != ELF_K_AR) {
        catalogue_cc65_library(link, catalogue, archive);
        return;
    }
    size_t count, size = 0;
    const Elf_Arsym *index = elf_getarsym(archive.elf, &count);
    if (!index && elf_rawfile(archive.elf, &size) && size > SARMAG) {
        report_error(link->diagnostics, NOWHERE, "'%s' has no symbol index, or is damaged",
                     archive.path);
        report_note(link->diagnostics, NOWHERE, "'ar s' adds an index");
    }
    for (; index && index->as_name; index++)
        add_offer(link, catalogue, index->as_name, (Offer){archive, .offset = index->as_off});
}

static bool is_named(const char *name, const char *wanted) {
    return wanted && strcmp(name, wanted) == 0;
}

static bool is_for_target(const char *member, const char *target) {
    size_t length = strcspn(target, "-");
    return strncmp(member, target, length) == 0 && member[length] == '-';
}

static void catalogue_support_member(Link *link, Catalogue *catalogue, Offer offer,
                                     const char *name) {
    const Target *target = link->options->target;
    bool starts_up = has_start_up(link->options);
    size_t count;
    if (!is_for_target(name, "any") && !(target && is_for_target(name, target->name)))
        return;
    if (starts_up && is_named(name, target->zero_page_guard)) {
        link->inputs->guard_file = link->program.files.count;
        add_member(link, &offer, rank_of(0, 0));
    } else if (starts_up && is_named(name, target->start_up)) {
        add_member(link, &offer, rank_of(0, 1));
    } else {
        for (const Elf_Arsym *entry = elf_getarsym(offer.archive.elf, &count); entry->as_name;
             entry++)
            if (entry->as_off == offer.offset)
                add_offer(link, catalogue, entry->as_name, offer);
    }
}

void catalogue_support(Link *link, Catalogue *catalogue) {
    Contents contents = support_archive(link->arena);
    Elf *elf = elf_memory(contents.data, contents.size);
    VECTOR_PUSH(link->arena, &link->inputs->archives, elf);
    Offer offer = {{elf, "built-in", .position = UINT32_MAX}, SARMAG, .is_support = true};
    const char *name;
    for (Elf *member; (member = open_member(elf, offer.offset, &name));) {
        size_t size = (size_t)elf_getarhdr(member)->ar_size;
        catalogue_support_member(link, catalogue, offer, name);
        offer.offset += sizeof(struct ar_hdr) + size + size % 2;
        elf_end(member); // so that the next can have its memory
    }
}

void pull_member(Link *link, Catalogue *catalogue, const char *name) {
    NameId id = names_find(&catalogue->names, name, strlen(name));
    if (!id || catalogue->offers.at[id - 1].was_tried || find_export(link, name))
        return;
    Offer *offer = &catalogue->offers.at[id - 1];
    offer->was_tried = true;
    add_member(link, offer, rank_of(offer->archive.position, offer->offset));
}

void pull_in_order(Link *link, Catalogue *catalogue) {
    for (bool has_pulled = true; has_pulled && !link_has_failed(link);) {
        has_pulled = false;
        FOR_EACH (offer, &catalogue->index) {
            if (offer->was_tried || !name_is_missing(link, offer->name))
                continue;
            has_pulled = offer->was_tried = true;
            add_member(link, offer, rank_of(offer->archive.position, offer->offset));
        }
    }
}

void pull_module(Link *link, Catalogue *catalogue, const char *alias) {
    for (NameId id = 1; id <= catalogue->offers.count; id++)
        if (is_member_name(alias, catalogue->names.names.at[id].text))
            pull_member(link, catalogue, catalogue->names.names.at[id].text);
}
