// Stands in for libFuzzer: runs a target once on each file in a folder.
#include <stdio.h>

#include "base/files.h"
#include "fuzz.h"

int main(int count, char **arguments)
{
    Arena arena = {0};
    StrList seeds = count == 2 ? folder_list(&arena, arguments[1], "") : (StrList){0};
    int replayed = 0;
    for (Bytes seed; replayed < seeds.count; replayed++) {
        puts(seeds.items[replayed]);
        if (!file_read(&arena, path_join(&arena, arguments[1], seeds.items[replayed]), SIZE_MAX, &seed)) break;
        LLVMFuzzerTestOneInput(seed.data, seed.size);
    }
    arena_release(&arena);
    return replayed > 0 && replayed == seeds.count ? 0 : 1;
}
