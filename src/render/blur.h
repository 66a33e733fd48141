// Blurs grids of floats.
#pragma once

// Two box filters of 2 * radius + 1 cells along each axis, in place. Beyond the edges everything counts as 0.
// The width and the height are multiples of 4.
void blur_grid(float *grid, int width, int height, int radius);
