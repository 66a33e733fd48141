#include "render/sky.h"

#include <pthread.h>

#include "base/maths.h"

enum { RINGS = 32, SPOKES = 8, HEIGHTS_PER_KNOT = 8 };

static float top_shares[SKY_BLURS][SKY_HEIGHTS], ground_shares[SKY_BLURS][SKY_HEIGHTS];

// Godot's default curves: the horizon fades upwards as (1 - y)^4, and downwards as (1 + y)^30.
static Vec2 unblurred_shares(float y)
{
    float base = 1 - min_float(fabsf(y), 1), square = base * base, fourth = square * square;
    if (y >= 0) return (Vec2){1 - fourth, 0};
    float eighth = fourth * fourth;
    return (Vec2){0, 1 - eighth * eighth * eighth * fourth * square};
}

// The mean over a GGX lobe, taking the normal and the view to be the same (Karis 2013).
static Vec2 blurred_shares(float y, float roughness, const float *spoke_cosines)
{
    float alpha = roughness * roughness, across = sqrtf(1 - y * y), total = 0;
    Vec2 sum = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        float share = ((float)ring + 0.5f) / RINGS;
        float cosine = 2 * (1 - share) / (1 + (alpha * alpha - 1) * share) - 1;
        if (cosine <= 0) continue;
        float sine = sqrtf(max_float(1 - cosine * cosine, 0));
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            Vec2 shares = unblurred_shares(y * cosine + across * sine * spoke_cosines[ring * SPOKES + spoke]);
            sum = (Vec2){sum.x + cosine * shares.x, sum.y + cosine * shares.y};
            total += cosine;
        }
    }
    return (Vec2){sum.x / total, sum.y / total};
}

static void fill_tables(void)
{
    // Each ring is turned by its own part of a step, so that no thin band of the sky falls between the spokes.
    float spoke_cosines[RINGS * SPOKES];
    for (int ring = 0; ring < RINGS; ring++)
        for (int spoke = 0; spoke < SPOKES; spoke++)
            spoke_cosines[ring * SPOKES + spoke] = (float)maths_cos_degrees(360 * (spoke + ring * 0.618034) / SPOKES);
    for (int blur = 0; blur < SKY_BLURS; blur++) {
        float roughness = (float)blur / (SKY_BLURS - 1);
        Vec2 low = blurred_shares(-1, roughness, spoke_cosines);
        for (int knot = HEIGHTS_PER_KNOT; knot < SKY_HEIGHTS; knot += HEIGHTS_PER_KNOT) {
            Vec2 high = blurred_shares(2 * (float)knot / (SKY_HEIGHTS - 1) - 1, roughness, spoke_cosines);
            for (int back = 0; back <= HEIGHTS_PER_KNOT; back++) {
                float t = (float)back / HEIGHTS_PER_KNOT;
                top_shares[blur][knot - back] = high.x + t * (low.x - high.x);
                ground_shares[blur][knot - back] = high.y + t * (low.y - high.y);
            }
            low = high;
        }
    }
}

Sky sky_create(const Look *look)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    return (Sky){
        .top = vec3_scale(color_linear(look->sky_top), look->ambient),
        .horizon = vec3_scale(color_linear(look->sky_horizon), look->ambient),
        .ground = vec3_scale(color_linear(look->ground), look->ambient),
        .top_shares = (const float *)top_shares,
        .ground_shares = (const float *)ground_shares,
    };
}
