"""Makes the evaluator's weights by self-play. Nothing in the product imports it."""
