"""The exercises of the Hnakra Wars course, in its order. Each module serves one notebook."""

from hexnb.games.hnakra_wars.exercises import scares_and_armor, second_edition, the_chart, the_turn

EXERCISES = (
    the_turn.reach_both_flags,
    the_turn.stay_out_of_reach,
    the_turn.draw_the_charge,
    the_chart.match_the_weapons,
    the_chart.bait_the_charge,
    the_chart.save_the_charge,
    scares_and_armor.keep_your_nerve,
    scares_and_armor.send_a_decoy,
    scares_and_armor.throw_the_armor,
    second_edition.pick_the_shot,
    second_edition.mind_the_blast,
    second_edition.two_with_one_shot,
    second_edition.behind_the_ridge,
    second_edition.park_the_tank,
)
