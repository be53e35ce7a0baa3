"""What a good dealer would point out, worked out from one view by the script's own rules."""

from pokerdsl.runtime.analysis.commentary.hands import Award, Holding, awards, holdings
from pokerdsl.runtime.analysis.commentary.lines import line_scores
from pokerdsl.runtime.analysis.commentary.pots import side_pots

__all__ = ["Award", "Holding", "awards", "holdings", "line_scores", "side_pots"]
