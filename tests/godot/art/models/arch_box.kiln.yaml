extends: arch
collision: box
