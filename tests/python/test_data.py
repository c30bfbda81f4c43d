"""Observed data, as lists and as files."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import armbound


class Data(unittest.TestCase):
    def test_counts_are_lists_or_columns(self):
        laws = ["Beta(4, 2)", "Beta(2, 4)"]
        for successes in ([3, 1], np.array([3, 1]), np.array([3.0, 1.0]), "3,1"):
            self.assertEqual(armbound.posterior(successes=successes, trials=4).posteriors, laws)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "a.csv")
            path.write_text("a,b,n\n2,1,4\n0,1,4\n", "utf-16")
            for successes in ("a+b", ["a", "b"]):
                result = armbound.posterior(csv=path, encoding="utf-16", successes=successes,
                                            trials="n")
                self.assertEqual(result.posteriors, laws)
            path.write_text("a,b\nw,l\nw,l\nw,w\nl,l\nend,\n")
            with self.assertWarnsRegex(RuntimeWarning, "line 6"):
                result = armbound.posterior(csv=path, reward_columns=["a", "b"],
                                            success_value="w", skip_lines=[6])
            self.assertEqual(result.posteriors, laws)

    def test_a_decision_is_true_only_if_it_names_a_winner(self):
        counts = {"successes": np.array([820, 960, 850, 790]), "trials": [20000] * 4}
        self.assertEqual(armbound.decide(**counts, looks="one").best, 2)
        self.assertTrue(armbound.decide(**counts, looks="one"))
        result = armbound.decide(**counts)
        self.assertFalse(result)
        self.assertEqual(sum(row["planned"] for row in result.to_rows()), result.plan.total)
        self.assertIn("lower_bound", str(result))
