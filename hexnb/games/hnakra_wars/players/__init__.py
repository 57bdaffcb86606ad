"""The computer players of Hnakra Wars."""
