# Makes a table of what world_bench.cpp and gunnery_bench.cpp print. The best repetition counts.
BEGIN { split("grenade rocket rifle mortar", shots, " ") }

/ERROR OCCURRED/ { print "A run failed: " $0 > "/dev/stderr"; failed = 1; exit 1 }
$3 ~ /^[nm]s$/ {
  time = $2 * ($3 == "ms" ? 1000 : 0.001)
  if (!($1 in best) || time < best[$1]) best[$1] = time
}

function duration(run,    us) {
  us = best[run]
  if (us >= 1000) return sprintf(us < 10000 ? "%.1f ms" : "%.0f ms", us / 1000)
  return sprintf(us < 10 ? "%.1f µs" : "%.0f µs", us)
}

function impacts(label, job, has_peer,    i, run) {
  printf "| %s |", label
  for (i = 1; i <= 4; ++i) {
    run = job "/" shots[i]
    printf "%s %s %s", (i > 1 ? ";" : ""), shots[i], duration(run)
    if (has_peer) printf ", %.1fx", best["world_bullet_usual/" shots[i] "/mm:10"] / best[run]
  }
  print " |"
}

function presets(label, suffix) {
  print "| " label " | Sochor " duration("gunnery_plan/sochor" suffix) "; Mk6 with drag " \
    duration("gunnery_plan/mk6_ace" suffix) "; MAAWS " duration("gunnery_plan/maaws" suffix) " |"
}

END {
  if (failed) exit 1
  print "| job | time |\n|---|---|"
  impacts("`impact` by Bullet's casts", "world_bullet_casts", 1)
  impacts("`impact` on a `plane`", "world_plane")
  impacts("`impact` on a `heightmap`", "world_hills")
  print "| a grenade's 64-point `preview` | " duration("world_preview/grenade_along_path") " |"
  print "| its `bounce` to rest on hills | " duration("world_bounce") " |"
  print "| `throw_over` a wall, under a ceiling | " duration("world_throw_over") " |"
  presets("`plan_fire`", "")
  presets("`recommended_fire`", "_recommended")
  print "| a whole `range_table` at 50 m | Mk6 with drag " duration("gunnery_table/mk6_ace") "; MAAWS " duration("gunnery_table/maaws") " |"
  print "| `bounce` of a ball that never stops | " duration("world_endless_roll") " |"
  print "| `fit_weapon` to 58 rows | " duration("gunnery_fit") " |"
}
