// Whether each image is there, and of a kind that the profile allows.
#include "base/files.h"
#include "check/gltf/subject.h"

static bool looks_like_image(Bytes content)
{
    static const struct {
        size_t offset;
        const char *text;
    } SIGNATURES[] = {{0, "\x89PNG"}, {0, "\xFF\xD8\xFF"}, {0, "\xABKTX 20"}, {8, "WEBP"}, {0, "DDS "}, {4, "ftypavi"}};
    for (int i = 0; i < COUNT_OF(SIGNATURES); i++) {
        size_t offset = SIGNATURES[i].offset, length = strlen(SIGNATURES[i].text);
        if (content.size >= offset + length && memcmp(content.data + offset, SIGNATURES[i].text, length) == 0)
            return true;
    }
    return false;
}

// Gives whether the image's content should be looked at too.
static bool check_is_external_ktx2(Subject *subject, const char *label, const char *uri)
{
    static const char FIX[] = "save it as a PNG, run `kiln tex-compress` on that, and refer to the .ktx2";
    if (!uri || str_starts_with(uri, "data:")) {
        subject_report(subject, RULE_E216, FIX, "%s is embedded", label);
        return true;
    }
    if (!str_ends_with(str_upper(subject->arena, uri), ".KTX2")) {
        subject_report(subject, RULE_E217, FIX, "%s is '%s', not a .ktx2 file", label, uri);
        return false;
    }
    const char *path = gltf_uri_path(&subject->file, uri);
    if (!path || file_exists(path_join(subject->arena, subject->file.folder, path))) return true;
    subject_report(subject, RULE_W204, "build it with `kiln tex-compress` before release",
                   "the texture '%s' does not exist yet", uri);
    return false;
}

void check_images(Subject *subject)
{
    for (int i = 0; i < gltf_count(&subject->file, "images"); i++) {
        const char *label = subject_label(subject, "images", i);
        const char *uri = json_string_value(json_object_get(subject_entry(subject, "images", i), "uri"));
        if (subject->profile == PROFILE_AIRCRAFT && !check_is_external_ktx2(subject, label, uri)) continue;
        Bytes content = gltf_image_bytes(&subject->file, i);
        if (!subject_report_fault(subject, RULE_E205, label) && !looks_like_image(content))
            subject_report(subject, RULE_E205, "save it again; if it is a Git LFS pointer, run git lfs pull",
                           "%s is not a PNG, JPEG, KTX2, WebP, DDS or AVIF image", label);
    }
}
