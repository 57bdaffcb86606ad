"""Bradley-Terry ratings on the Elo scale, fitted by statsmodels as a logistic regression."""

import math
import warnings
from collections import defaultdict
from collections.abc import Iterable
from statistics import NormalDist

_MEAN, _POINTS = 1500, 400 / math.log(10)


def ratings(games: Iterable[tuple[str, str, float]]) -> dict[str, tuple[float, float, float]]:
    """Rate the players of games given as two names and the first one's share of the win.

    Each gets `(rating, low, high)`, where the 95% interval is of its distance from the mean.
    """
    shares: dict[tuple[str, str], list[float]] = defaultdict(list)
    for one, other, share in games:
        shares[one, other].append(share)
    if not shares:
        return {}
    import numpy as np
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    names = sorted({name for pair in shares for name in pair})
    alone = np.eye(len(names))
    column = dict(zip(names, alone, strict=True))
    # Each player also draws one game with an imaginary one, which keeps a clean sweep finite.
    meetings = np.vstack([[column[one] - column[other] for one, other in shares], alone])
    points = [(sum(s), len(s) - sum(s)) for s in shares.values()] + [(0.5, 0.5)] * len(names)
    with warnings.catch_warnings():
        # It takes level players, whom the model fits exactly, for a fault.
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        fit = GLM(np.array(points), meetings, Binomial()).fit()
    centered = _POINTS * (alone - 1 / len(names))
    middles = _MEAN + centered @ fit.params
    errors = np.sqrt(np.diag(centered @ fit.cov_params() @ centered.T))
    halves = NormalDist().inv_cdf(0.975) * errors
    return {
        name: (float(middle), float(middle - half), float(middle + half))
        for name, middle, half in zip(names, middles, halves, strict=True)
    }
