// Structs to bytes and back, field by named field, so that old files keep opening when fields are added.
// A struct is described once, in a .def file that formats/record_codecs.h turns into code for both directions.
// Text and arrays are read in place. docs/formats.md gives the layout.
#pragma once

#include "base/str.h"

typedef struct Codec Codec;
typedef void RecordCodec(Codec *codec, void *record);

// Appends a record to a buffer whose size is a multiple of 16.
void record_write(Buffer *buffer, RecordCodec *type, const void *record);

// Fills a zeroed record, which then points into `bytes`; those must be aligned to 16.
// Gives NULL, or the name of the first field that is malformed.
const char *record_read(Arena *arena, Bytes bytes, RecordCodec *type, void *record);

// The same answer for the lengths and indices of a record that read well.
const char *record_check(Bytes bytes, RecordCodec *type, void *record);

// Fills a zeroed record with a copy that lies wholly in `arena`.
void record_copy(Arena *arena, RecordCodec *type, const void *from, void *to);

// The rest is what the rows of a .def file call.

const void *codec_root(const Codec *codec); // the outermost record
void codec_as_root(Codec *codec, void *record, RecordCodec *type);
void codec_value(Codec *codec, const char *name, void *value, size_t size);
void codec_flag(Codec *codec, const char *name, bool *flag);
void codec_index(Codec *codec, const char *name, int *index, int least, int64_t limit);
void codec_text(Codec *codec, const char *name, const char **text, bool optional);
void codec_texts(Codec *codec, const char *name, StrList *texts);

// These take the address of a pointer, or of a LIST, of any type. `size` is one item's.
void codec_array(Codec *codec, const char *name, void *pointer, size_t size, int64_t count, bool optional);
void codec_indices(Codec *codec, const char *name, void *pointer, int64_t count, int64_t limit);
void codec_values(Codec *codec, const char *name, void *list, size_t size);
void codec_records(Codec *codec, const char *name, void *list, size_t size, RecordCodec *type);
void codec_child(Codec *codec, const char *name, void *child, RecordCodec *type);
void codec_pointer(Codec *codec, const char *name, void *pointer, size_t size, RecordCodec *type);
