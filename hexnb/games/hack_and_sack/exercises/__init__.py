"""The exercises of the Hack & Sack course, in its order, and then the mechanics lessons' one."""

from hexnb.games.hack_and_sack.exercises import (
    campaign,
    combat,
    mechanics,
    moving,
    specialists,
    transport,
)

EXERCISES = (
    moving.two_flags,
    moving.take_the_turnpike,
    moving.hold_the_gap,
    combat.gang_up,
    combat.share_the_work,
    combat.pick_the_target,
    combat.cut_the_retreat,
    specialists.fire_from_afar,
    specialists.inspire_both,
    specialists.serve_a_summons,
    transport.first_landing,
    transport.airlift,
    campaign.three_cities,
    campaign.ambush,
    mechanics.hold_the_neck,
)
