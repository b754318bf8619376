"""A bot for two-player Big Fat Burger that learns by self-play. It needs only NumPy.

python examples/card_agent.py [UPDATES]                          # trains, and saves card_agent.npz beside this file
burgernight tournament cards examples/card_agent.py random easy  # plays with those weights
"""

import sys
from pathlib import Path

import numpy as np

from burgernight import Bot
from burgernight.envs import BatchEnv, observe

WEIGHTS = Path(__file__).with_suffix(".npz")
GAMES, STEPS, HIDDEN = 256, 32, 64  # an update learns from this many steps of this many games
RATES = 0.001, 0.004, 0.001  # for the hidden layer, the scores and the expected lead
TRACE, DISCOUNT, CURIOSITY = 0.9, 0.98, 0.02
fields = BatchEnv("cards", size=1).fields


def inputs_of(observations):
    """Two sums that a small network is slow to find: the Ingredients that its Orders want, and the piles with one."""
    seen = fields(observations)
    wanted = (seen["owners"][..., :1] * seen["recipes"]).sum(-2) - seen["ingredients"][..., 0, :]
    on_piles = (seen["top_kinds"] * (wanted[..., None, :] > 0)).sum(-1)
    return np.hstack([observations.clip(-4, 4) / 4, wanted.clip(-1, 1) * 2, on_piles * 4])


def network(weights, observations):
    """Its hidden layer and inputs, a score for each action, and the lead that it expects still to gain."""
    inputs = inputs_of(observations)
    # Much of good play is linear in the inputs, so they reach the outputs directly too.
    features = np.hstack([np.maximum(inputs @ weights[0], 0), inputs])
    return features, features @ weights[1], features @ weights[2]


class CardAgent(Bot):
    game = "cards"

    def __init__(self):
        with np.load(WEIGHTS) as saved:
            self.weights = list(saved.values())

    def choose(self, view):
        observation, mask = observe(view)
        _, scores, _ = network(self.weights, observation)
        return view.legal_moves[scores[mask == 1].argmax()]


def train(updates):
    """An actor-critic, which plays both seats."""
    rng, rows = np.random.default_rng(0), np.arange(GAMES)
    env = BatchEnv("cards", players=2, size=GAMES, reward="lead")
    observations, masks, seats = env.reset(seed=0)
    first = rng.normal(0, 0.05, (inputs_of(observations).shape[1], HIDDEN)).astype("f4")
    weights = [first, np.zeros((sum(first.shape), masks.shape[1]), "f4"), np.zeros(sum(first.shape), "f4")]
    squares, dollars = [np.zeros_like(each) for each in weights], []
    for update in range(1, updates + 1):
        steps = []
        for _ in range(STEPS):
            features, scores, values = network(weights, observations)
            scores = np.where(masks, scores, np.float32(-1e4))
            chances = np.exp(scores - scores.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            sums = chances.cumsum(1)
            actions = (sums > rng.random((GAMES, 1), "f4") * sums[:, -1:] * 0.999).argmax(1)
            movers = seats.copy()  # the next step overwrites the environment's arrays
            observations, masks, seats, rewards, done = env.step(actions)
            dollars += env.final_scores[done].ravel().tolist()
            # What follows counts for the mover if it moves again, and against it if the other seat does.
            carried = (np.where(seats == movers, DISCOUNT, -DISCOUNT) * ~done).astype("f4")
            slopes = -chances  # of the log of the chosen action's chance
            slopes[rows, actions] += 1
            spread = chances * ((chances * scores).sum(1, keepdims=True) - scores)  # the slopes of the entropy
            steps.append((features, slopes, spread, values, rewards[rows, movers] / 4, carried))

        gradients, ahead = [np.zeros_like(each) for each in weights], network(weights, observations)[2]
        for features, slopes, spread, values, rewards, carried in reversed(steps):
            surprise = rewards + carried * ahead - values
            ahead = values + TRACE * surprise
            slopes = slopes * surprise[:, None] + CURIOSITY * spread
            back = slopes @ weights[1][:HIDDEN].T + np.outer(surprise, weights[2][:HIDDEN])
            gradients[0] += features[:, HIDDEN:].T @ (back * (features[:, :HIDDEN] > 0))
            gradients[1] += features.T @ slopes
            gradients[2] += features.T @ surprise
        for each, gradient, square, rate in zip(weights, gradients, squares, RATES, strict=True):  # RMSProp
            square += max(0.02, 1 / update) * (gradient**2 - square)
            each += rate * (1.1 - update / updates) * gradient / (np.sqrt(square) + 1e-3)
        if update % 50 == 0:
            print(f"{update * STEPS * GAMES:>10,} actions: ${np.mean(dollars):.1f} a player", flush=True)
            dollars.clear()
    np.savez(WEIGHTS, *weights)


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 200)
