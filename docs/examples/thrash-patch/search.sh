#!/bin/sh
# Searches for the patch in this folder. Run it from the top of the repository.
exec randori balance builds/thrash --ai quick \
  --goal "every build against the field stays within 35-65%" \
  --goal "no maneuver deals over 35% of the damage" \
  --vary maneuvers.light-punch.ap=2..4 \
  --vary maneuvers.chi-blast.accuracy=0..8:2 \
  --vary maneuvers.chi-blast.ap=3..10 \
  --vary builds.Brawler.stats.base_ap=10..16 \
  --vary builds.Brawler.stats.health=24..48:4 \
  --vary builds.Ninja.stats.base_ap=10..14 \
  --vary builds.Tank.stats.health=24..52:4 \
  --vary builds.Grappler.stats.base_ap=10..14 \
  --vary builds.Sweeper.stats.base_ap=10..14 \
  --vary builds.Kicker.stats.health=22..42:4 \
  --vary builds.Kickboxer.stats.health=24..44:4 \
  --vary builds.Boxer.stats.health=22..42:4 \
  "$@"
