name: powder
description: a keg, and what becomes of it
colors:
  oak: "#96602f"
  iron: "#3f434e"
  flame: "#e2480f"
  spark: "#f0a020"
  soot: "#4a4650"
