"""On a program's PYTHONPATH, this gives its tables a chosen first round, so that a match is short."""

import json
import os
from functools import partial

from p2pdomino.net import connector as opening
from p2pdomino.node.context import NodeContext
from p2pdomino.rules import Round, Rules
from p2pdomino.testing.arranged import dealer_of

game, hands = json.loads(os.environ["CHOSEN_DEAL"])
dealer = dealer_of(Round.arranged(Rules.named(game, rounds=1), hands, starter=1))
opening.NodeContext = partial(NodeContext, dealer=dealer)
