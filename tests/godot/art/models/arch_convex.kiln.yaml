extends: arch
collision: convex
