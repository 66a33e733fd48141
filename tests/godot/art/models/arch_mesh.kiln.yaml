extends: arch
collision: mesh
