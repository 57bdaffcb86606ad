"""Hot Spot, by W. G. Armintrout. Numbers such as 7.6 cite his rules, HO-n our rulings."""
