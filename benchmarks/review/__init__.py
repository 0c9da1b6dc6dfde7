"""The review of a battle, fitted and measured.

battles   the battles, played once by careful and sloppy bots and kept in a folder
chances   the weights of the chance to win, and its calibration and skill
blunders  a costly answer, planted in a battle for the review to find
moments   whole reviews: their time, their play-outs, their luck and their mistakes
"""
