"""The learnt judgement of a move."""
