// Prints the seconds from before a vault is opened until one model in it is ready. Usage: vault_load VAULT PATH
#include <stdio.h>

#include "base/system.h"
#include "kiln/content.h"

int main(int count, char **arguments)
{
    if (count != 3) return 2;
    double started = system_seconds();
    KilnContent *content = kiln_content_open(&(KilnContentOptions){.root = arguments[1]});
    const KilnCompiledModel *model = kiln_resource_model(content, kiln_content_load(content, arguments[2]));
    printf("%.9f\n", system_seconds() - started);
    int status = model && kiln_compiled_surface(model, 0, 0).triangle_count ? 0 : 1;
    kiln_content_close(content);
    return status;
}
