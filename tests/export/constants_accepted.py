"""Coq accepts exported constants, and rejects them once they are false. .ci/coq runs this."""

import doctest
import json
import re
import shutil
import unittest
from decimal import Decimal

import mpmath

import checking
from checking import ROOT, armbound, axioms, certify, check, export, in_parallel

A = "identify --family bernoulli --means 0.5,0.45,0.43,0.4"
B = "identify --family bernoulli --means 0.3,0.21,0.2,0.19,0.18"
HUNDRED = ",".join(f"{(37 * arm) % 101}/102" for arm in range(1, 101))

# Each has its two ends moved, too.
ORDINARY = [
    A,
    "identify --family gaussian --means 1,-0.5,1/3 --sd 1,3,2",
    "identify --family poisson --means 2,5,0,3.5 --top 2",
    "regret --family bernoulli --means 0.5,0.45,0,0.5",
    "regret --family gaussian --means 1,0.5,0.2 --sd 1,3,2",
]
UNUSUAL = [
    B,
    A + " --top 2 --digits 3",
    A + " --top 3 --costs 2,1,1/3,1",
    A + " --digits 100",
    "identify --family bernoulli --means 1,0",
    "identify --family bernoulli --means 1,1,0.5,0 --top 2",
    "identify --family bernoulli --means 0.5,0.500000000000000000000000000001,0.1",
    "identify --family bernoulli --means 1e-300,3e-300",
    "identify --family bernoulli --means 0.5,0.5,0.4",
    "identify --family bernoulli --means 0.5,0,0 --top 2",
    "identify --family gaussian --means 1,0 --sd 1",
    "identify --family gaussian --means 1,0,0,0,0 --sd 1",
    "identify --family gaussian --means 1e200,-1e200,0 --sd 1e-50",
    "identify --family gaussian --means 1,1,0,0 --sd 1 --top 2 --minimise",
    "identify --family poisson --means 3,1,2 --minimise",
    "identify --family poisson --means 1e30,2e30",
    "regret --family bernoulli --means 1,0.5,0",
    "regret --family bernoulli --means 0.5,0.4 --horizon 1e4 --envelope 200",
    "regret --family gaussian --means 1,1 --sd 1",
    "regret --family poisson --means 3,0,0",
    "regret --family poisson --means 3,2.999999999999999999999,1e-40 --digits 60",
    f"identify --family bernoulli --means {HUNDRED}",
    f"identify --family poisson --means {HUNDRED} --top 5",
    f"regret --family bernoulli --means {HUNDRED}",
]

ENCLOSURE = re.compile(r"(?m)^((?:Theorem|Corollary) (\w+) :\n.*\n    )(\S+) (\S+)\.$")


def exported(command, *options):
    return export(certify(*command.split()), *options)


def ends_in(text):
    return {name: (lo, hi) for _, name, lo, hi in ENCLOSURE.findall(text)}


def with_ends(text, name, lo, hi):
    changed = ENCLOSURE.sub(lambda at: f"{at[1]}{lo} {hi}." if at[2] == name else at[0], text)
    assert changed != text
    return changed


def with_claim(command, lo, hi, **witness):
    path = certify(*command.split())
    certificate = json.loads(path.read_text())
    certificate["claim"] = {"lo": lo, "hi": hi}
    certificate["witness"].update(witness)
    certificate.pop("weights", None)
    path.write_text(json.dumps(certificate))
    return path


def past_the_value(text):
    """For each enclosure, the texts in which one end has moved just past the other."""
    for name, (lo, hi) in ends_in(text).items():
        step = Decimal(hi).scaleb(-25)
        yield with_ends(text, name, f"{Decimal(hi) + step:f}", "p_infty")
        yield with_ends(text, name, "0", f"{Decimal(lo) - step:f}")


class CoqCase(unittest.TestCase):
    def assert_accepted(self, make, cases):
        for case, done in in_parallel(lambda case: check(make(case)), cases):
            with self.subTest(str(case)[:200]):
                self.assertEqual((done.returncode, done.stdout), (0, ""))

    def assert_false(self, texts):
        """The check must run and say no: an error of syntax would show nothing."""
        for text, done in in_parallel(check, texts):
            with self.subTest(text):
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(done.stdout, r'has type\s+"true = true"')


class Acceptance(CoqCase):
    def test_constants_of_every_kind(self):
        self.assert_accepted(exported, ORDINARY + UNUSUAL)

    def test_deltas_at_the_edges(self):
        text = exported(A, "--delta", "1e-1000,0.2499999999999999999999,1/4,0.49999999999999,0.9")
        self.assertEqual(len(ends_in(text)), 1 + 3 + 3 + 2 + 2 + 1)
        self.assert_accepted(str, [text])

    def test_claims_that_no_command_writes(self):
        two = "identify --family gaussian --means 1,0 --sd 1"
        self.assert_accepted(export, [
            with_claim(two, "8", "8"),
            with_claim("identify --family gaussian --means 1,0,0,0,0 --variance 8,4,2,1,1",
                       "64", "64", allocation=["8", "4", "2", "1", "1"]),
            with_claim(two + " --method nested", "8", "9", programmes=[
                {"allocation": ["1", "1"], "masses": ["1"], "hints": [["0.5"]]}]),
            with_claim("regret --family gaussian --means 2,0,0 --sd 1", "2", "2.0E0"),
            with_claim(A, "-1", "inf"),
            with_claim(A, "2969/3", "99000%"),
            with_claim("identify --family poisson --means 1,1", "5", "inf"),
        ])

    def test_looser_ends(self):
        text = exported(A)
        self.assert_accepted(str, [with_ends(text, "c_star_enclosed", "989", "1.5e30"),
                                   with_ends(text, "c_star_enclosed", "(-1)", "p_infty")])

    def test_a_folder_compiles_on_its_own(self):
        home = checking.scratch()
        certificate = home / "\"*) Axiom cheat : False. (* \n\udcff (*.json"
        shutil.copy(certify(*A.split()), certificate)
        result = json.loads(armbound("export", certificate, "--format", "coq", "--json",
                                     "--output", home / "it's a proof/bound.v"))
        printed = checking.succeed("sh", "-c", f"{result['command']} -j{checking.JOBS}")
        self.assertLessEqual(axioms(printed), checking.STANDARD_AXIOMS)
        self.assertIn("Classical_Prop.classic", axioms(printed))
        text = (home / "it's a proof/bound.v").read_text("utf-8")
        self.assertIn("cheat", text)
        self.assertIn("cheat was not found", " ".join(check(text + "Check cheat.").stdout.split()))


class Rejection(CoqCase):
    def test_an_end_past_the_true_value(self):
        texts = [exported(command) for command in ORDINARY]
        self.assert_false([*past_the_value(texts[0]), *(
            moved for text in texts[1:] for moved in list(past_the_value(text))[:2])])

    def test_the_witness_proves_no_false_end(self):
        """The theorem only widens the lemma, so it is the lemma's ends that test the duality."""
        def moved(text):
            lemma = text[:text.index("Theorem")]
            lo, hi = re.findall(r"\(end_at \(Some .*%bigQ\)\)", lemma)
            yield lemma.replace(lo, hi)
            yield lemma.replace(hi, lo)
        self.assert_false(one for command in ORDINARY[:3] for one in moved(exported(command)))

    def test_another_problem(self):
        text = exported(A)
        tie = exported("identify --family bernoulli --means 0.5,0.5,0.4")
        self.assert_false([text.replace("0.43;", "0.431;"),
                           text.replace("  bernoulli\n", "  poisson\n"),
                           text.replace("c_star instance", "c_star_top 2 instance"),
                           tie.replace("[0.5; 0.5;", "[0.5; 0.49;")])


class Assumptions(unittest.TestCase):
    def test_nothing_is_assumed(self):
        texts = [path.read_text("utf-8") for path in ROOT.glob("coq/*.v")]
        for text in texts + [exported(command) for command in ORDINARY]:
            self.assertEqual(checking.unproved_words(text), [])

    def test_regret_rests_on_standard_axioms(self):
        done = check(exported(ORDINARY[3]), assumptions=True)
        self.assertLessEqual(axioms(done.stdout), checking.STANDARD_AXIOMS)

    def test_an_axiom_would_be_seen(self):
        done = check("Axiom ours : False.\nPrint Assumptions ours.", assumptions=True)
        self.assertEqual(axioms(done.stdout) - checking.STANDARD_AXIOMS, {"ours"})


def least(function, low, high):
    """Of a function with one valley, by golden sections."""
    part = (mpmath.sqrt(5) - 1) / 2
    inner = low + part * (high - low)
    value = function(inner)
    for _ in range(60):
        other = high - part * (high - low)
        tried = function(other)
        if tried < value:
            high, inner, value = inner, other, tried
        else:
            low, high = high, other
    return value


class Definitions(CoqCase):
    def test_infinity_is_never_read_as_a_real_number(self):
        """Coquelicot's coercion `real` would take it to 0, unseen."""
        library = (ROOT / "coq/ArmboundBandits.v").read_text("utf-8")
        names = re.findall(r"(?m)^(?:Definition|Fixpoint) (\w+)", library)
        done = check(exported(A) + "Set Printing Coercions. Check theorems.\n" + "".join(
            f"Print {name}.\n" for name in [*names, "instance"]))
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("Finite", done.stdout)
        self.assertNotRegex(done.stdout, r"\breal\b")

    def test_values_by_another_method(self):
        """The sup of the inf by plain search, with divergences summed from the laws themselves."""
        def kl(law, outcomes, p, q):
            return sum(law(p, x) * mpmath.log(law(p, x) / law(q, x)) for x in outcomes if law(p, x))

        def bernoulli(p, q):
            return kl(lambda mean, x: mean if x else 1 - mean, [0, 1], p, q)

        def poisson(p, q):
            return kl(lambda mean, x: mean ** x / mpmath.exp(mean) / mpmath.factorial(x),
                      range(22), p, q)

        def c_star(first, second, high, low):
            return -1 / least(lambda w: -least(
                lambda x: w * first(high, x) + (1 - w) * second(low, x), low, high), 0, 1)

        def gaussian(variance):
            return lambda p, q: (p - q) ** 2 / (2 * variance)

        mpmath.mp.dps = 40
        half, delta = mpmath.mpf("0.5"), mpmath.mpf("0.01")
        duel = c_star(bernoulli, bernoulli, half, 0)
        cases = {
            "identify --family bernoulli --means 0.5,0": [
                duel, duel * bernoulli(delta, 1 - delta), -duel * mpmath.log(4 * delta),
                -duel * mpmath.log(delta)],
            "identify --family poisson --means 0.5,0": [c_star(poisson, poisson, half, 0)],
            "identify --family gaussian --means 0.5,0 --variance 2,3": [
                c_star(gaussian(2), gaussian(3), half, 0)],
            "regret --family poisson --means 1,0.5": [half / poisson(half, mpmath.mpf(1))],
        }
        texts = [exported(command + " --digits 10") for command in cases]
        self.assert_accepted(str, texts)
        for text, values in zip(texts, cases.values()):
            for (lo, hi), value in zip(ends_in(text).values(), values):
                self.assertTrue(mpmath.mpf(lo) <= value <= mpmath.mpf(hi), (lo, value, hi))


def load_tests(_loader, tests, _pattern):
    tests.addTests(doctest.DocTestSuite(checking))
    return tests


if __name__ == "__main__":
    unittest.main()
