"""What will come of the rest of a Round, found by playing the rules forward on forks.

- `sampling`: plays the forks, and is the way in.
- `dangers`: each figure's chances of being attacked, wounded and Nixed.
- `intentions`: where each Hostile goes, and whom it attacks.
- `targets`: whom a Hostile or a Group goes for, and how surely.
- `orders`: what a Group would do under each Order, before its die is thrown.
"""
