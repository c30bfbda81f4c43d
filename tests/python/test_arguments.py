"""How Python values are read."""

import inspect
import os
import re
import subprocess
import tempfile
import unittest
from decimal import Decimal
from fractions import Fraction
from inspect import Parameter
from pathlib import Path

import numpy as np

import armbound


def read(means):
    result = armbound.regret(means, family="gaussian", sd=1, digits=3)
    return result.instance.means


class Numbers(unittest.TestCase):
    def test_every_kind_of_list_gives_the_same_means(self):
        for means in ([0.1, 0.25], (Fraction(1, 10), Decimal("2.5E-1")), ["1/10", "25%"],
                      "0.1, 0.25", iter([0.1, 0.25]), np.array([0.1, 0.25]),
                      np.array([0.1, 0.25], np.float32), np.array([0.1, 0.25], np.float16),
                      [np.float32(0.1), np.float64(0.25)], np.array(["0.1", "0.25"]),
                      np.array([Fraction(1, 10), 0.25]), np.ma.array([0.1, 0.25])):
            with self.subTest(means):
                self.assertEqual(read(means), ["0.1", "0.25"])

    def test_nothing_is_rounded(self):
        for value, exact in ((0.1 + 0.2, Fraction("0.30000000000000004")),
                             (Fraction(0.1), Fraction(0.1)), (Decimal(0.1), Fraction(0.1)),
                             (5e-324, Fraction("5e-324")), (Fraction(-1, 3), Fraction(-1, 3)),
                             (Decimal("1e-1000"), Fraction(1, 10**1000)),
                             (Fraction(-7**90, 3**70), Fraction(-7**90, 3**70)), (-2**63, -2**63),
                             (np.uint64(2**64 - 1), 2**64 - 1), (10**5000, 10**5000)):
            self.assertEqual(Fraction(read([value, 2])[0]), exact)

    def test_numpy_print_options_change_nothing(self):
        with np.printoptions(precision=2, legacy="1.13"):
            self.assertEqual(read(np.array([1 / 3, 1], np.float32))[0], "0.33333334")

    def test_bad_values_are_refused(self):
        for value, cause in ((float("nan"), "'nan' is not a number"),
                             (np.float32("inf"), "'inf' is not a number"),
                             (Decimal("sNaN"), "is not a number"),
                             (Decimal("1e999999999999"), "exponent beyond the limit"),
                             (1 << 10**7, "too long"), (10**20000, "longer than the limit"),
                             ("0,5", "would be read as several")):
            with self.subTest(cause), self.assertRaisesRegex(ValueError, cause):
                read([value, 2])
        with self.assertRaisesRegex(ValueError, "masked"):
            read(np.ma.array([1, 2, 3], mask=[0, 1, 0]))
        with self.assertRaisesRegex(ValueError, "--means is empty"):
            read([])

    def test_wrong_types_are_refused(self):
        for means in ([True, False], np.array([True, False]), {1, 2}, {1: 2, 3: 4}, b"1,2", [1j, 2],
                      [None, 1], np.eye(2)):
            with self.subTest(means), self.assertRaisesRegex(TypeError, "^means: give"):
                read(means)
        with self.assertRaisesRegex(TypeError, "True or False"):
            armbound.regret([0.5, 0.4], family="bernoulli", unimodal="no")

    def test_tables(self):
        def c_star(features):
            return armbound.identify(family="gaussian", features=features, theta=[1, 0], sd=1,
                                     digits=6).c_star
        self.assertIn(8, c_star(np.eye(2)))
        self.assertEqual(c_star([[1, 0], (0, 1)]), c_star("1,0;0,1"))


class Text(unittest.TestCase):
    def test_labels_stay_text(self):
        labels = ["a, b", 'say "x"', "007", "two\nlines", "µ", "1e3"]
        result = armbound.budget(range(6), family="gaussian", sd=1, budget=100, labels=labels)
        self.assertEqual(result.labels, labels)

    def test_paths_and_columns(self):
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "a, b; é.csv")
            table.write_text("x,y,n\n1,4,10\n2,2,10\n")
            result = armbound.budget(family="bernoulli", csv=table, successes=["x", "y"],
                                     trials="n", budget=100)
            self.assertEqual(result.instance.means, ["0.5", "0.4"])
            with self.assertRaisesRegex(ValueError, "null"):
                armbound.verify(f"{table}\0")
            with self.assertRaisesRegex(ValueError, "missing"):
                armbound.verify(f"{folder}/missing\udcff")


class Geometric(unittest.TestCase):
    def test_arms_by_means_and_by_observations(self):
        # The gap is 2, and the divergence log(4/3).
        constant = armbound.regret([1, 3], family="geometric").constant
        self.assertIn(2 / (Decimal(4) / 3).ln(), constant)
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log.csv")
            log.write_text("arm,r\na,0\nb,5\na,2\nb,1\n")
            result = armbound.regret(family="geometric", csv=log, arm_column="arm",
                                     reward_column="r")
        self.assertEqual(result.constant, constant)

    def test_simulation(self):
        result = armbound.simulate([1, 3], family="geometric", delta=0.1, runs=20)
        self.assertGreater(float(result), 2)

    def test_alternatives_are_refused(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "a.txt")
            path.write_text("mu1 >= mu2\n")
            with self.assertRaisesRegex(ValueError, "'geometric' is not supported"):
                armbound.identify([1, 3], family="geometric", alternatives=path)


class Direction(unittest.TestCase):
    def test_either_spelling_makes_the_lowest_mean_best(self):
        for keyword in ("minimise", "minimize"):
            result = armbound.identify([0.05, 0.025, 0.1], family="bernoulli", **{keyword: True})
            self.assertIs(result.minimise, True)
            self.assertEqual(list(result.best_arms), [2])
            self.assertIn(Fraction("469.0092658572924649943135557"), result.c_star)

    def test_a_rule_sees_the_mirror_image(self):
        def greedy(run):
            return run.means.argmax()

        result = armbound.simulate([1, 0], family="bernoulli", algorithm=greedy, horizon=20,
                                   runs=2, minimise=True)
        self.assertEqual(result.regret.mean, 1)
        with self.assertRaisesRegex(ValueError, "mirror image"):
            armbound.simulate([1, 2], family="poisson", algorithm=greedy, delta=0.1, minimise=True)


class Signatures(unittest.TestCase):
    def test_keywords_are_the_commands_options(self):
        program = os.environ["ARMBOUND_PROGRAM"]
        for name in filter(str.islower, armbound.__all__):
            text = subprocess.check_output([program, name, "--help"], text=True)
            flags = set(re.findall(r"^  --([\w-]+)", text, re.M)) - {"json", "shard"}
            positionals = re.findall(r"^  [A-Z]+ ", text, re.M)
            keywords = [keyword.rstrip("_").replace("_", "-")
                        for keyword in inspect.signature(getattr(armbound, name)).parameters]
            flags |= {"rules"} if name == "table" else set()
            with self.subTest(name):
                self.assertCountEqual(keywords[len(positionals):], flags)

    def test_functions_are_typed_and_documented(self):
        self.assertRegex(armbound.identify.__doc__, "^The constant `c_star`")
        kl = inspect.signature(armbound.kl).parameters
        self.assertEqual([(one.kind, one.default) for one in (kl["first"], kl["second"], kl["sd"])],
                         [(Parameter.POSITIONAL_ONLY, Parameter.empty),
                          (Parameter.POSITIONAL_ONLY, None), (Parameter.KEYWORD_ONLY, None)])
        regret = inspect.signature(armbound.regret).parameters
        self.assertEqual([regret[key].annotation for key in ("unimodal", "family", "csv")],
                         [bool, str | None, str | os.PathLike[str] | None])
