#include "build/ledger.h"

#include "base/files.h"
#include "base/mapping.h"

#define RECORDS "build/ledger.def"
#define ROOT Ledger
#include "formats/record_codecs.h"

static const ContainerKind LEDGER_KIND = {"KLDG", "ledger", 1, .type = Ledger_codec};

void input_codec(Codec *codec, void *record)
{
    Input_codec(codec, record);
}

// Checkouts that share a cache are told apart by the way from it to them.
static Digest ledger_key(const Project *project)
{
    Arena scratch = {0};
    const char *folder = cache_folder(&scratch, project);
    Digest key = digest_of(str_bytes(folder ? path_relative(&scratch, project->root, folder) : ""));
    arena_release(&scratch);
    return key;
}

Ledger ledger_load(Arena *arena, const Project *project)
{
    Ledger ledger = {0};
    if (!cache_load(arena, project, ledger_key(project), &LEDGER_KIND, &ledger)) return (Ledger){0};
    for (int i = 0; i < ledger.steps.count; i++)
        name_table_add(arena, &ledger.sources, ledger.steps.items[i].source);
    return ledger;
}

void ledger_save(const Project *project, const Ledger *ledger)
{
    if (!project->output_is_throwaway) cache_store(project, ledger_key(project), &LEDGER_KIND, ledger);
}

Step *ledger_find(const Ledger *ledger, const char *source)
{
    int index = name_table_find(&ledger->sources, source);
    return index < 0 ? NULL : &ledger->steps.items[index];
}

void ledger_put(Arena *arena, Ledger *ledger, Step step)
{
    int index = name_table_add(arena, &ledger->sources, step.source);
    if (index < ledger->steps.count)
        ledger->steps.items[index] = step;
    else
        LIST_PUSH(arena, ledger->steps, step);
}

Step step_copy(Arena *arena, const Step *step)
{
    Step copy = {0};
    record_copy(arena, Step_codec, step, &copy);
    return copy;
}

void step_keep_findings(Arena *arena, Step *step, const Findings *findings, const char *root)
{
    for (int i = 0; i < findings->list.count; i++) {
        Finding finding = findings->list.items[i];
        if (finding.at.path && finding.at.path[0] == '/')
            finding.at.path = path_join(arena, ".", path_relative(arena, finding.at.path, root));
        LIST_PUSH(arena, step->findings, finding);
    }
}

void step_replay_findings(Findings *findings, const Step *step, const char *root)
{
    for (int i = 0; i < step->findings.count; i++) {
        Finding finding = step->findings.items[i];
        if (finding.at.path && str_starts_with(finding.at.path, "./"))
            finding.at.path = path_absolute(findings->arena, path_join(findings->arena, root, finding.at.path));
        findings_add(findings, finding);
    }
}

const char *first_changed_input(Arena *arena, InputList inputs, const char *root)
{
    EACH_ITEM (input, inputs) {
        Input now = input_refresh(*input, root);
        if (!digest_equal(now.digest, input->digest))
            return str_format(arena, "%s %s", input->path,
                              !input_is_present(now)      ? "is gone"
                              : !input_is_present(*input) ? "is new"
                                                          : "changed");
        input->stamp = now.stamp;
    }
    return NULL;
}

const char *first_changed_output(Arena *arena, Step *step, const char *output_folder)
{
    EACH_ITEM (file, step->files) {
        const char *path = path_join(arena, output_folder, file->path);
        uint64_t stamp = file_stamp(path);
        if (!stamp) return str_format(arena, "its output %s is missing", file->path);
        if (stamp == file->stamp) continue;
        Bytes content;
        if (!file_read(arena, path, SIZE_MAX, &content) || !digest_equal(digest_of(content), file->digest))
            return str_format(arena, "its output %s was changed", file->path);
        file->stamp = stamp;
    }
    return NULL;
}
