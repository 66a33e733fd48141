terrain: { size: 32, base: 2.5, splat: [grass: red] }
