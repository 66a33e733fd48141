#include "formats/json.h"

#include "base/maths.h"

json_t *json_text(const char *text)
{
    if (!text) return json_null();
    json_t *value = json_string(text);
    if (value) return value;

    Arena scratch = {0};
    char *ascii = str_copy(&scratch, text);
    for (char *c = ascii; *c; c++)
        if (*c & 0x80) *c = '?';
    value = json_string(ascii);
    arena_release(&scratch);
    return value;
}

json_t *json_texts(StrList texts)
{
    json_t *array = json_array();
    for (int i = 0; i < texts.count; i++)
        json_push(array, json_text(texts.items[i]));
    return array;
}

json_t *json_floats(const float *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_push(array, json_real(values[i]));
    return array;
}

json_t *json_rounded(double value, int decimals)
{
    return json_real(maths_round_decimals(value, decimals));
}

json_t *json_rounded_vec3(Vec3 v, int decimals)
{
    return json_pack("[ooo]", json_rounded(v.x, decimals), json_rounded(v.y, decimals), json_rounded(v.z, decimals));
}

json_t *json_array_at(json_t *object, const char *key)
{
    if (!json_is_array(json_object_get(object, key))) json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_object_at(json_t *object, const char *key)
{
    if (!json_is_object(json_object_get(object, key))) json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

int json_push(json_t *array, json_t *item)
{
    json_array_append_new(array, item);
    return (int)json_array_size(array) - 1;
}

static int append_piece(const char *piece, size_t size, void *buffer)
{
    buffer_append(buffer, piece, size);
    return 0;
}

const char *json_print(Arena *arena, const json_t *value, size_t flags)
{
    Buffer text = {.arena = arena};
    json_dump_callback(value, append_piece, &text, flags | JSON_ENCODE_ANY);
    return buffer_text(&text);
}
