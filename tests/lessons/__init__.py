"""Two small lessons of the tests' own, for whatever must quote a lesson's words or numbers."""

from pathlib import Path

from fishlab.learning.catalogue import Catalogue

OWN_LESSONS = Path(__file__).parent
# The usual steps, with three rounds of play and three questions.
ROCK_POOL = Catalogue(OWN_LESSONS).lesson("rock-pool")
# A stacked deck and an experiment, with no quiz and no notebook.
STORM_COAST = Catalogue(OWN_LESSONS).lesson("storm-coast")
