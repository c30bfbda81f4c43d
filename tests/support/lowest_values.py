#!/usr/bin/env python3
"""Prints, with mpmath, reference figures for problems in which a lower mean is better.

It mirrors nothing. It solves the optimality conditions in the means as they are given.
"""
from mpmath import diff, findroot, log, mp, mpf, nstr

mp.dps = 60
DIVERGENCES = {
    "bernoulli": lambda p, q: p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)),
    "poisson": lambda p, q: p * log(p / q) + q - p,
    "exponential": lambda p, q: p / q - 1 - log(p / q),
    "gamma": lambda p, q: 3 * (p / q - 1 - log(p / q)),
    "geometric": lambda p, q: p * log(p / q) - (1 + p) * log((1 + p) / (1 + q)),
}


def root(function, low, high):
    """Of a function that changes sign once, strictly between the ends."""
    inset = (high - low) / 10**6
    return findroot(function, (low + inset, high - inset), solver="bisect", maxsteps=130,
                    verify=False)


def c_star(d, means, answer, epsilon=0):
    """The answer rises to x, and a rival falls to x - epsilon."""
    own = means[answer]
    rivals = means[:answer] + means[answer + 1:]

    def duel(rival, x):
        ratio = -diff(lambda y: d(own, y), x) / diff(lambda y: d(rival, y), x - epsilon)
        return ratio, d(own, x), d(rival, x - epsilon)

    def duels(level):
        def excess(rival, x):
            ratio, u, v = duel(rival, x)
            return u + ratio * v - level
        return [duel(rival, root(lambda x: excess(rival, x), max(own, epsilon), rival + epsilon))
                for rival in rivals]

    level = root(lambda y: sum(u / v for _, u, v in duels(y)) - 1, 0, d(own, min(rivals) + epsilon))
    return (1 + sum(ratio for ratio, _, _ in duels(level))) / level


for family, divergence in DIVERGENCES.items():
    arms = [mpf(x) / (200 if family == "bernoulli" else 1) for x in (10, 5, 20)]
    constant = sum((mean - arms[1]) / divergence(mean, arms[1]) for mean in arms[::2])
    print(family, "c*", nstr(c_star(divergence, arms, 1), 28), "regret", nstr(constant, 28),
          "epsilon", nstr(c_star(divergence, arms, 1, arms[1] / 5), 28))
