// Prints the height of a terrain at one place: ground PROJECT TERRAIN X Z
#include <kiln/kiln.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words)
{
    if (count != 5) return 2;
    KilnProject *project = kiln_project_open(words[1]);
    KilnModel *model = kiln_model_compile(project, words[2], 0);
    KilnFindings findings = kiln_model_findings(model);
    for (const KilnFinding *finding = findings.items; finding < findings.items + findings.count; finding++)
        fprintf(stderr, "%s:%d: %s %s\n", finding->path, finding->line, finding->rule, finding->cause);

    const KilnHeightfield *field = kiln_model_heightfield(model);
    if (field) {
        double x = strtod(words[3], NULL), z = strtod(words[4], NULL), y;
        kiln_heightfield_height(field, &x, &z, 1, &y);
        printf("%.2f\n", y);
    }
    int status = field ? 0 : 1;
    kiln_model_release(model);
    kiln_project_release(project);
    return status;
}
