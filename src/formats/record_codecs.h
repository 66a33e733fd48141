// Turns the .def file that RECORDS names into one RecordCodec for each struct, called <Type>_codec, and stops the
// compiler when a struct has a field that the file lacks. ROOT is the type of the outermost struct.
//
//     RECORD(Type)                            then one row for each field, in the struct's order, then END(Type)
//     VALUE(Type, member)                     a number, an enum, or a struct of them without padding (Vec3, Box)
//     FIXED(Type, member)                     a C array of such values, held in the struct
//     FLAG(Type, member)                      a bool
//     INDEX(Type, member, least, limit)       an int from `least` (also its default) to below `limit`
//     TEXT, OPTIONAL_TEXT(Type, member)       a string; only the second may be NULL
//     TEXTS(Type, member)                     a StrList
//     ARRAY, OPTIONAL_ARRAY(Type, member, n)  a pointer to n values; only the second may be NULL
//     INDICES(Type, member, n, limit)         a pointer to n 32-bit integers, each from 0 to below `limit`
//     VALUES(Type, member)                    a LIST of values
//     RECORDS_OF(Type, member, Item)          a LIST of a struct described earlier
//     CHILD, POINTER(Type, member, Child)     such a struct held in this one, or a pointer to one that may be NULL
//     UNSTORED(Type, member)                  left out, and zero when read
//
// In `n` and `limit`, `it` is the struct and `root` the outermost one. A member's name is its name in the file.
#include "formats/record.h"

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define RECORD(Type)                                     \
    static void Type##_codec(Codec *codec, void *record) \
    {                                                    \
        Type *it = record;                               \
        const ROOT *root __attribute__((unused)) = codec_root(codec);
#define END(Type) }
#define VALUE(Type, member) codec_value(codec, #member, &it->member, sizeof it->member);
#define FIXED(Type, member) codec_value(codec, #member, it->member, sizeof it->member);
#define FLAG(Type, member) codec_flag(codec, #member, &it->member);
#define INDEX(Type, member, least, limit) codec_index(codec, #member, &it->member, least, limit);
#define TEXT(Type, member) codec_text(codec, #member, &it->member, false);
#define OPTIONAL_TEXT(Type, member) codec_text(codec, #member, &it->member, true);
#define TEXTS(Type, member) codec_texts(codec, #member, &it->member);
// The cast reaches the first factor of `n`, so that a product cannot overflow.
#define ARRAY(Type, member, n) codec_array(codec, #member, &it->member, sizeof *it->member, (int64_t)n, false);
#define OPTIONAL_ARRAY(Type, member, n) codec_array(codec, #member, &it->member, sizeof *it->member, (int64_t)n, true);
#define INDICES(Type, member, n, limit) codec_indices(codec, #member, &it->member, (int64_t)n, limit);
#define VALUES(Type, member) codec_values(codec, #member, &it->member, sizeof *it->member.items);
#define RECORDS_OF(Type, member, Item) codec_records(codec, #member, &it->member, sizeof(Item), Item##_codec);
#define CHILD(Type, member, Child) codec_child(codec, #member, &it->member, Child##_codec);
#define POINTER(Type, member, Child) codec_pointer(codec, #member, &it->member, sizeof(Child), Child##_codec);
#define UNSTORED(Type, member)
#include RECORDS
#undef RECORD
#undef END
#undef VALUE
#undef FIXED
#undef FLAG
#undef INDEX
#undef TEXT
#undef OPTIONAL_TEXT
#undef TEXTS
#undef ARRAY
#undef OPTIONAL_ARRAY
#undef INDICES
#undef VALUES
#undef RECORDS_OF
#undef CHILD
#undef POINTER
#undef UNSTORED

// For the checks, one row is like another.
#define FLAG VALUE
#define TEXT VALUE
#define OPTIONAL_TEXT VALUE
#define TEXTS VALUE
#define VALUES VALUE
#define UNSTORED VALUE
#define INDEX(Type, member, ...) VALUE(Type, member)
#define ARRAY INDEX
#define OPTIONAL_ARRAY INDEX
#define INDICES INDEX
#define RECORDS_OF INDEX
#define CHILD INDEX
#define POINTER INDEX

// A struct made of the rows must be as large as the real one.
#define RECORD(Type) struct Type##_rows {
#define VALUE(Type, member) __typeof__(((Type *)0)->member) member;
#define FIXED VALUE
#define END(Type)                                              \
    }                                                          \
    ;                                                          \
    _Static_assert(sizeof(struct Type##_rows) == sizeof(Type), \
                   "each field of " #Type " needs a row in src/" RECORDS ", in the same order");
#include RECORDS
#undef RECORD
#undef VALUE
#undef FIXED
#undef END

// And each row must lie where the real field does.
#define RECORD(Type)
#define VALUE(Type, member)                                                        \
    _Static_assert(offsetof(struct Type##_rows, member) == offsetof(Type, member), \
                   "a field of " #Type " before '" #member "' needs a row in src/" RECORDS);
#define FIXED VALUE
#define END(Type)
#include RECORDS
#undef RECORD
#undef VALUE
#undef FIXED
#undef END

// A field small enough to hide in padding shows as a missing initializer.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#define RECORD(Type)                                                                    \
    __attribute__((unused)) static Type Type##_has_a_row_for_each_field(const Type *it) \
    {                                                                                   \
        Type copy = {
#define VALUE(Type, member) it->member,
#define FIXED(Type, member) {it->member[0]},
#define END(Type) \
    }             \
    ;             \
    return copy;  \
    }
#include RECORDS
#pragma GCC diagnostic pop
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
