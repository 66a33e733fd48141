// The one container of compiled data: a checksummed header, typed blocks, and what the data was made from.
// docs/formats.md gives the layout.
#pragma once

#include "base/digest.h"
#include "formats/record.h"

enum { CONTAINER_VERSION = 1, TAG_LENGTH = 4 };

typedef struct SourceFile {
    const char *path; // from the project's root
    Digest digest;
} SourceFile;

typedef struct Provenance {
    const char *generator;
    LIST(SourceFile) sources;
    StrList references; // other compiled files that it needs, from the content root
} Provenance;

typedef struct ContainerBlock {
    char tag[TAG_LENGTH + 1];
    Bytes bytes;
} ContainerBlock;

typedef struct Container {
    char kind[TAG_LENGTH + 1];
    int version; // of that kind
    Digest source_digest;
    Provenance provenance;
    LIST(ContainerBlock) blocks;
} Container;

// What a container may hold: one record, in its DATA block.
typedef struct ContainerKind {
    const char *tag, *noun;
    int version;
    RecordCodec *type;
    bool is_unfinished; // its indices point at things that are not there yet, and go unchecked
} ContainerKind;

Bytes container_write(Arena *arena, const ContainerKind *kind, const void *record, Provenance provenance);

bool is_container(Bytes file);

// These give NULL, or what is wrong. `file` must be aligned to 16, and outlive the results, which point into it.
const char *container_open(Arena *arena, Bytes file, Container *container);
const char *container_read(Arena *arena, const Container *container, const ContainerKind *kind, void *zeroed_record);

// Puts the right checksum in the header.
void container_seal(uint8_t *file, size_t size);
