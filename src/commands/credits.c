#include "export/credits.h"
#include "commands/command.h"
#include "notation/family.h"

static void run(Call *call)
{
    const Project *project = call_project(call);
    if (!project) return;
    json_t *credits = json_array_at(call->data, "credits");
    StrList names = project_model_names(call->arena, project);
    for (int i = 0; i < names.count; i++) {
        Arena scratch = {0};
        // Only an imported model's faults can make the list wrong.
        const char *path = project_model_path(&scratch, project, names.items[i]);
        const Node *document = family_load(&scratch, &(Findings){.arena = &scratch}, path);
        const Model *model =
            !document || node_get(document, "source") ? model_load(&scratch, &call->findings, project, path) : NULL;
        if (model && model->import.file && !model->is_template) {
            json_t *credit = json_pack("{ss}", "model", model->name);
            json_object_update_new(credit, credit_of(model));
            buffer_print(&call->text, "%s\n", credit_line(&scratch, model->name, credit));
            json_push(credits, credit);
        }
        arena_release(&scratch);
    }
    if (!json_array_size(credits) && !call->findings.errors_met) buffer_print(&call->text, "No model is imported\n");
}

const Command CREDITS_COMMAND = {"credits", "List who made the imported models", (const Argument[]){{0}}, run};
