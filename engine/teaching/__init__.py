"""What every rulebook's tutorial has in common.

definitions  lessons, their steps, and the signs that a step waits for
scenes       a lesson as a battle, which each rulebook sets in its own way
problems     the faults that any lesson can have
"""
