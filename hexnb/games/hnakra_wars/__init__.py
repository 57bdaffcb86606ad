"""Hnakra Wars, by Roger M. Wilcox. We cite his rules by heading, and our rulings as HN-n."""
