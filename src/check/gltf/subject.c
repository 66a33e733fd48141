#include "check/gltf/subject.h"

#include <stdlib.h>

enum { LONGEST_LOD_NUMBER = 6 };

void subject_report(Subject *subject, Rule rule, const char *fix, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    const char *text = str_vformat(subject->arena, cause, arguments);
    va_end(arguments);
    findings_add(subject->findings, (Finding){rule, {.path = subject->path}, .cause = text, .fix = fix});
}

bool subject_report_fault(Subject *subject, Rule rule, const char *place)
{
    const char *fault = subject->file.error;
    if (!fault) return false;
    subject->file.error = NULL;
    const char *fix = rule == RULE_E201   ? "name a whole glTF 2.0 file"
                      : rule == RULE_E205 ? "put the image where its URI says, or correct the URI"
                                          : "export the model again, and keep its files together";
    subject_report(subject, rule, fix, "%s%s%s", place ? place : "", place ? ": " : "", fault);
    return true;
}

int subject_index(const Subject *subject, const json_t *value, const char *list)
{
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number < gltf_count(&subject->file, list) && number == floor(number) ? (int)number
                                                                                               : GLTF_NONE;
}

const json_t *subject_entry(const Subject *subject, const char *list, int index)
{
    return index == GLTF_NONE ? NULL : json_array_get(json_object_get(subject->document, list), (size_t)index);
}

GltfValues subject_values(const Subject *subject, const json_t *accessor)
{
    int index = subject_index(subject, accessor, "accessors");
    return index == GLTF_NONE ? (GltfValues){0} : subject->accessors[index];
}

const char *subject_label(const Subject *subject, const char *list, int index)
{
    const char *name = json_string_value(json_object_get(subject_entry(subject, list, index), "name"));
    return name && *name ? str_format(subject->arena, "%s[%d] '%s'", list, index, name)
                         : str_format(subject->arena, "%s[%d]", list, index);
}

int lod_number(const char *name, size_t *base_length)
{
    size_t length = strlen(name), digits = 0, mark_length = strlen("_lod");
    while (digits < length && strchr("0123456789", name[length - 1 - digits]))
        digits++;
    if (!digits || digits > LONGEST_LOD_NUMBER || length <= digits + mark_length) return -1;
    const char *mark = name + length - digits - mark_length;
    if (!str_starts_with(mark, "_lod") && !str_starts_with(mark, ".lod")) return -1;
    if (base_length) *base_length = (size_t)(mark - name);
    return (int)strtol(mark + mark_length, NULL, 10);
}

bool add_variant_tags(Arena *arena, const json_t *node, NameTable *tags)
{
    const json_t *variant = json_object_get(json_object_get(node, "extras"), "fl_variant");
    size_t count = json_is_array(variant) ? json_array_size(variant) : variant != NULL;
    bool all_strings = true;
    for (size_t i = 0; i < count; i++) {
        const char *tag = json_string_value(json_is_array(variant) ? json_array_get(variant, i) : variant);
        if (tag) name_table_add(arena, tags, str_copy(arena, tag));
        all_strings &= tag != NULL;
    }
    return all_strings;
}
