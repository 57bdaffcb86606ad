"""The exercises of the Hot Spot course, in its order, and then those of the mechanics lessons."""

from hexnb.games.hot_spot.exercises import combat, crustals, engineers, mechanics, raid, stacks

EXERCISES = (
    crustals.swing_the_rear,
    crustals.clear_the_way,
    crustals.soft_landing,
    stacks.get_ashore,
    stacks.build_a_bridge,
    stacks.spread_out,
    stacks.lighten_the_load,
    combat.share_the_attack,
    combat.drive_through,
    combat.open_the_way_back,
    engineers.hide_the_engineers,
    engineers.strike_twice,
    engineers.seize_a_crustal,
    raid.ram_the_platform,
    raid.take_central,
    mechanics.waste_nothing,
    mechanics.look_weak,
)
