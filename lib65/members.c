#include "lib65/members.h"

#include "common/cc65/cc65.h"
#include "common/elf/object_file.h"
#include "common/text.h"

#include <ar.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *member_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool read_member(const char *path, Member *file, Diagnostics *diagnostics) {
    *file = (Member){.name = member_name(path), .path = path};
    if (read_file(diagnostics->arena, path, &file->contents))
        return true;
    report_error(diagnostics, NOWHERE, "cannot read '%s': %s", path, read_failure(errno));
    return false;
}

static bool begins_with(const Member *file, const char *magic) {
    return file->contents.size >= strlen(magic) &&
           memcmp(file->contents.data, magic, strlen(magic)) == 0;
}

bool is_archive(const Member *file) {
    return begins_with(file, ARMAG) || is_cc65_library(file->contents);
}

// libelf shortens a member that runs past the end of the file, so its size is read again here.
static bool is_whole(Contents archive, size_t offset, int64_t size) {
    const struct ar_hdr *header = (const struct ar_hdr *)(archive.data + offset);
    char digits[sizeof header->ar_size + 1] = "", *end;
    memcpy(digits, header->ar_size, sizeof header->ar_size);
    return size >= 0 && strtoll(digits, &end, 10) == size && end > digits &&
           !end[strspn(end, " ")] && (size_t)size <= archive.size - offset - sizeof *header;
}

static Member archived_member(Arena *arena, const Member *file, const char *name,
                              Contents contents) {
    return (Member){arena_string(arena, name, strlen(name)),
                    arena_format(arena, "%s(%s)", file->path, printable(arena, name)), contents,
                    true};
}

static bool take_member(Arena *arena, const Member *file, Elf *archive, size_t offset,
                        Member *member) {
    if (file->contents.size - offset < sizeof(struct ar_hdr) || elf_rand(archive, offset) != offset)
        return false;
    Elf *elf = elf_begin(-1, ELF_C_READ_MMAP, archive);
    const Elf_Arhdr *header = elf ? elf_getarhdr(elf) : NULL;
    bool is_sound = header && header->ar_name && is_whole(file->contents, offset, header->ar_size);
    if (is_sound)
        *member = archived_member(arena, file, header->ar_name,
                                  (Contents){file->contents.data + offset + sizeof(struct ar_hdr),
                                             (size_t)header->ar_size});
    elf_end(elf);
    return is_sound;
}

static bool is_table(const Member *member) {
    return strcmp(member->name, "/") == 0 || strcmp(member->name, "//") == 0 ||
           strcmp(member->name, "/SYM64/") == 0;
}

// Only the index shows that a file was cut between two members.
static bool index_points_inside(Elf *archive, size_t size) {
    size_t count;
    for (const Elf_Arsym *entry = elf_getarsym(archive, &count); entry && entry->as_name; entry++)
        if (entry->as_off >= size)
            return false;
    return true;
}

static bool take_members(Arena *arena, const Member *file, Elf *archive, Members *members) {
    for (size_t offset = SARMAG; offset < file->contents.size;) {
        Member member;
        if (!take_member(arena, file, archive, offset, &member))
            return false;
        if (!is_table(&member))
            VECTOR_PUSH(arena, members, member);
        offset += sizeof(struct ar_hdr) + member.contents.size + member.contents.size % 2;
    }
    return index_points_inside(archive, file->contents.size);
}

static bool unpack_cc65_library(const Member *file, Members *members, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Cc65Members found = {0};
    if (!cc65_list_members(file->contents, file->path, &found, diagnostics))
        return false;
    FOR_EACH (member, &found)
        VECTOR_PUSH(arena, members, archived_member(arena, file, member->name, member->contents));
    return true;
}

bool unpack_archive(const Member *file, Members *members, Diagnostics *diagnostics) {
    if (is_cc65_library(file->contents))
        return unpack_cc65_library(file, members, diagnostics);
    if (!is_archive(file)) {
        report_error(diagnostics, NOWHERE, "'%s' is not an archive", file->path);
        report_note(diagnostics, NOWHERE, "the archive comes first, as in 'lib65 rcs lib.a x.o'");
        return false;
    }
    Elf *archive = elf_memory(file->contents.data, file->contents.size);
    bool is_sound = archive && take_members(diagnostics->arena, file, archive, members);
    elf_end(archive);
    if (!is_sound) {
        report_error(diagnostics, NOWHERE, "'%s' is cut short or damaged", file->path);
        report_note(diagnostics, NOWHERE, "delete it, and make it again from its objects");
    }
    return is_sound;
}

static void report_foreign(const Member *member, Diagnostics *diagnostics) {
    const char *fault = "is not an object file";
    const char *cure = "as65 turns a source file into an object";
    if (is_archive(member)) {
        fault = "is an archive, which cannot be a member of another";
        cure = "extract its members with 'lib65 x', and add those";
    } else if (begins_with(member, ELFMAG)) {
        fault = "is cut short or damaged";
        cure = "assemble it again";
    }
    report_error(diagnostics, NOWHERE, "'%s' %s", member->path, fault);
    report_note(diagnostics, NOWHERE, "%s", cure);
}

bool read_objects(Object *object, const Members *members, Diagnostics *diagnostics) {
    object_init(object, diagnostics->arena);
    FOR_EACH (member, members) {
        Elf *elf = elf_memory(member->contents.data, member->contents.size);
        if (looks_like_object(elf))
            object_read(object, elf, member->path, diagnostics);
        else
            report_foreign(member, diagnostics);
        elf_end(elf);
    }
    return object->files.count == members->count;
}
