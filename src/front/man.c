#include "base/embedded.h"
#include "base/version.h"
#include "front/help.h"

// Each line starts with \& so that a leading full stop is not read as a request.
static void print_roff(Buffer *page, const char *request, const char *text)
{
    const char *escaped = str_replace(page->arena, str_replace(page->arena, text, "\\", "\\e"), "-", "\\-");
    buffer_print(page, "%s\\&%s\n", request, str_replace(page->arena, escaped, "\"", "\\(dq"));
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    Buffer commands = {.arena = arena};
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_roff(&commands, ".SS ", help_usage(arena, *command));
        print_roff(&commands, "", str_format(arena, "%s.", (*command)->summary));
        for (const Argument *argument = (*command)->arguments; argument->name; argument++) {
            print_roff(&commands, ".TP\n.B ", help_argument_label(arena, argument));
            print_roff(&commands, "", argument->help);
        }
    }
    const char *page = str_replace(arena, embedded_text("data/kiln.1.in"), "@VERSION@", KILN_GENERATOR);
    buffer_print(&call->text, "%s", str_replace(arena, page, "@COMMANDS@", buffer_text(&commands)));
    call_set(call, "text", json_text(buffer_text(&call->text)));
}

static const Argument ARGUMENTS[] = {{0}};

const Command MAN_COMMAND = {"man", "Print the man page", ARGUMENTS, run};
