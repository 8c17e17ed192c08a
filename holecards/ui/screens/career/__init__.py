"""The screens of a career: the report, the ladder, the daily deal, puzzles and statistics."""
