#include <errno.h>

#include "base/files.h"
#include "base/process.h"
#include "commands/command.h"
#include "formats/ktx2.h"

enum { MOST_LAYERS = 2048, TOKTX_SECONDS = 3600 };
#define LARGEST_FILE ((size_t)1 << 30)

static const char *const TYPES[] = {"diffuse", "normal", "orm", "emissive", NULL};

// Those that Kiln encodes come first, in the order of Ktx2Format. For bc7, toktx writes uastc, which transcodes to it.
static const char *const FORMATS[] = {"bc1", "bc3", "bc5", "lossless", "etc1s", "uastc", "bc7", NULL};

typedef struct Conversion {
    Call *call;
    StrList inputs; // absolute, as is the output
    const char *output, *type, *format;
    Ktx2Options options;
} Conversion;

static const char *resolve(const Call *call, const char *path)
{
    return path_absolute(call->arena, path_join(call->arena, call->folder, path));
}

static bool refuse(Call *call, const char *fix, const char *cause)
{
    call->is_misused = true;
    call_fail(call, fix, "%s", cause);
    return false;
}

static bool read_paths(Conversion *conversion)
{
    Call *call = conversion->call;
    StrList files = call_texts(call, "files");
    const char *output = call_text(call, "output", NULL);
    if (call_flag(call, "layers")) {
        if (files.count < 2 || files.count > MOST_LAYERS || !output)
            return refuse(call, "write --layers A.png B.png -o OUT.ktx2", "an array takes 2 to 2048 images, and -o");
    } else if (files.count == 2 && !output) {
        output = files.items[--files.count];
    } else if (files.count != 1) {
        return refuse(call, "convert one at a time, or make an array with --layers", "there are too many files");
    }
    if (!output) {
        const char *input = files.items[0], *dot = strrchr(path_name(input), '.');
        output = str_format(call->arena, "%.*s.ktx2", (int)(dot ? (size_t)(dot - input) : strlen(input)), input);
    }
    // Else `tex-compress *.png` would write over the second of two images.
    if (!str_ends_with(str_upper(call->arena, output), ".KTX2"))
        return refuse(call, "convert one image at a time",
                      str_format(call->arena, "the output '%s' does not end in .ktx2", output));
    conversion->output = resolve(call, output);
    for (int i = 0; i < files.count; i++)
        LIST_PUSH(call->arena, conversion->inputs, resolve(call, files.items[i]));
    return true;
}

static Image *read_layers(Call *call, StrList paths)
{
    Image *layers = ARENA_ARRAY(call->arena, Image, paths.count);
    for (int i = 0; i < paths.count; i++) {
        Location at = {.path = paths.items[i]};
        Bytes file;
        const char *failure = file_read(call->arena, at.path, LARGEST_FILE, &file)
                                  ? image_decode(call->arena, file, &layers[i])
                                  : strerror(errno);
        if (failure) {
            findings_report(&call->findings, RULE_E001, at, "name a PNG or JPEG file", "cannot read the image: %s",
                            failure);
            return NULL;
        }
        if (layers[i].width == layers->width && layers[i].height == layers->height) continue;
        findings_report(&call->findings, RULE_E003, at, "give every layer one size",
                        "this layer is %d x %d, and the first is %d x %d", layers[i].width, layers[i].height,
                        layers->width, layers->height);
        return NULL;
    }
    return layers;
}

static Bytes encode(Conversion *conversion, const Image *layers)
{
    Ktx2Options options = conversion->options;
    if (conversion->format)
        options.format = (Ktx2Format)str_list_find(str_list_of(FORMATS), conversion->format);
    else if (str_equal(conversion->type, "orm") || str_equal(conversion->type, "emissive"))
        options.format = KTX2_BC1;
    else
        options.format = ktx2_block_format(layers, conversion->inputs.count, options.meaning);
    options.zstd |= options.format == KTX2_RGBA8;
    conversion->format = FORMATS[options.format];
    Call *call = conversion->call;
    return ktx2_encode(call->arena, layers, conversion->inputs.count, options, call->workers.pool);
}

static StrList toktx_arguments(const Conversion *conversion, const char *program, const char *output)
{
    Arena *arena = conversion->call->arena;
    bool is_srgb = conversion->options.meaning == TEXELS_COLOR && !conversion->options.marked_linear;
    Buffer options = {.arena = arena};
    buffer_print(&options, "--t2 --encode %s", conversion->format);
    if (str_equal(conversion->format, "uastc")) buffer_print(&options, " --zcmp 18");
    if (!conversion->options.no_mips) buffer_print(&options, " --genmipmap");
    if (conversion->inputs.count > 1) buffer_print(&options, " --layers %d", conversion->inputs.count);
    buffer_print(&options, " --assign_oetf %s", is_srgb ? "srgb" : "linear");

    StrList words = str_split(arena, buffer_text(&options), ' '), arguments = {0};
    LIST_PUSH(arena, arguments, program);
    for (int i = 0; i < words.count; i++)
        LIST_PUSH(arena, arguments, words.items[i]);
    LIST_PUSH(arena, arguments, output);
    for (int i = 0; i < conversion->inputs.count; i++)
        LIST_PUSH(arena, arguments, conversion->inputs.items[i]);
    LIST_PUSH(arena, arguments, NULL);
    return arguments;
}

// It writes into a scratch folder, so that a failure leaves an older output as it was.
static Bytes encode_with_toktx(Conversion *conversion)
{
    Call *call = conversion->call;
    Arena *arena = call->arena;
    if (str_equal(conversion->format, "bc7")) conversion->format = "uastc";
    const char *named = call_text(call, "toktx", "toktx");
    const char *program = process_find(arena, strchr(named, '/') ? resolve(call, named) : named);
    if (!program) {
        call_fail(call, "install Khronos's KTX-Software, name it with --toktx, or leave --format out",
                  "the format %s needs toktx, and '%s' was not found", conversion->format, named);
        return (Bytes){0};
    }
    const char *scratch = folder_create_temporary(arena);
    if (!scratch) {
        call_fail(call, "check TMPDIR and the free space", "cannot make a scratch folder: %s", strerror(errno));
        return (Bytes){0};
    }
    const char *made = path_join(arena, scratch, "texture.ktx2");
    ProcessResult result = process_run(
        arena, (ProcessOptions){toktx_arguments(conversion, program, made).items, .time_limit = TOKTX_SECONDS});
    const char *failure = process_failure(arena, result);
    Bytes file = {0};
    if (!failure && !file_read(arena, made, LARGEST_FILE, &file)) failure = "wrote no file";
    folder_remove(scratch);
    if (!failure) return file;
    call_fail(call, "check that toktx is version 4 or later", "toktx %s: %s", failure,
              process_last_lines(arena, result.output, 3));
    return (Bytes){0};
}

static void run(Call *call)
{
    call->reports_for_scripts = true;
    const char *type = call_text(call, "type", NULL);
    Conversion conversion = {call, .type = type, .format = call_text(call, "format", NULL)};
    bool is_data = str_equal(type, "orm") || str_equal(conversion.format, "bc5");
    conversion.options = (Ktx2Options){
        .meaning = str_equal(type, "normal") ? TEXELS_NORMALS
                   : is_data                 ? TEXELS_DATA
                                             : TEXELS_COLOR,
        .marked_linear = call_flag(call, "linear"),
        .no_mips = call_flag(call, "no-mipmaps"),
        .zstd = call_flag(call, "zstd"),
    };
    const Image *layers = read_paths(&conversion) ? read_layers(call, conversion.inputs) : NULL;
    if (!layers) return;
    bool is_basis = str_list_find(str_list_of(FORMATS), conversion.format) > KTX2_RGBA8;
    Bytes file = is_basis ? encode_with_toktx(&conversion) : encode(&conversion, layers);
    if (!file.data || !call_write(call, conversion.output, file)) return;

    const char *shown = call_path(call, conversion.output);
    call_set(call, "path", json_text(shown));
    call_set(call, "format", json_text(conversion.format));
    call_set(call, "bytes", json_integer((json_int_t)file.size));
    buffer_print(&call->text, "%s: %d x %d, %s, %zu bytes\n", printable(call->arena, shown), layers->width,
                 layers->height, conversion.format, file.size);
}

static const Argument ARGUMENTS[] = {
    {"files", ARGUMENT_TEXTS, "IN.png [OUT.ktx2], or the images of --layers", .positional = true, .required = true},
    {"type", ARGUMENT_TEXT, "what the image holds, which sets the format and colour space", .choices = TYPES},
    {"format", ARGUMENT_TEXT, "overrides the type's format; etc1s, uastc and bc7 run toktx", .choices = FORMATS},
    {"output", ARGUMENT_TEXT, "the file to write (default: the input, as .ktx2)", "FILE", .letter = 'o'},
    {"layers", ARGUMENT_FLAG, .help = "make an array of all the images; needs -o"},
    {"no-mipmaps", ARGUMENT_FLAG, .help = "write the full size only"},
    {"linear", ARGUMENT_FLAG, .help = "mark colours as linear, which Godot needs"},
    {"zstd", ARGUMENT_FLAG, .help = "compress a block format further; lossless always is"},
    {"toktx", ARGUMENT_TEXT, "the toktx program (default: on the PATH)", .value_name = "PATH"},
    {0},
};

const Command TEX_COMPRESS_COMMAND = {"tex-compress", "Convert images to a KTX2 texture", ARGUMENTS, run};
