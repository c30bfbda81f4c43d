"""Coq accepts exported claims, and rejects them once they are false. .ci/coq runs this."""

import functools
import json
import os
import re
import unittest

import checking
from checking import ROOT, axioms, certify, check, export, in_parallel

NAMED_REFUSAL = re.compile(
    r"(the constant '\w+' in a claim|'(integral|gamma|binomial)'|a series|a factorial) cannot be")
RULE = re.compile(
    r"(?m)^Definition (\w+)(?:[^.]*:=\s+(?:from ts|rule _|Proved) |[^.]* : theorem\.)")


@functools.cache
def certificates_of(*files):
    """The search is timed, so a loaded machine may leave a claim without one."""
    folder = checking.scratch()
    checking.run(os.environ["ARMBOUND_PROGRAM"], "check", *files, "--certificates", folder)
    return sorted(folder.iterdir())


def outcome(certificate):
    """The run of the export if it refuses, and otherwise that of Coq."""
    path = checking.new_path(".v")
    done = checking.run(os.environ["ARMBOUND_PROGRAM"], "export", certificate, "--output", path)
    return done if done.returncode != 0 else check(path.read_text("utf-8"))


def proves_for_reals(certificate):
    content = json.loads(certificate.read_text("utf-8"))
    return content["claim"]["verdict"] == "proved" and any(
        ".." not in text for text in content["problem"]["for"])


def exported(claim, *ranges):
    return export(certify("prove", claim, *(word for text in ranges for word in ("--for", text))))


def pinsker():
    return exported("kl(p,q) >= 2*(p-q)^2", "p in [0,1]", "q in (0,1)")


class Acceptance(unittest.TestCase):
    def test_the_language_and_the_rules(self):
        claims = ROOT / "tests/export/claims.toml"
        certificates = certificates_of(claims)
        self.assertEqual(len(certificates), claims.read_text("utf-8").count("[[claim]]"))
        for certificate, done in in_parallel(outcome, certificates):
            with self.subTest(certificate.name):
                self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_the_collected_claims(self):
        """Each is accepted, or refused for something that the manual lists."""
        outcomes = in_parallel(outcome, certificates_of(*ROOT.glob("data/claims/*.toml")))
        for certificate, done in outcomes:
            with self.subTest(certificate.name):
                if done.returncode != 0:
                    self.assertRegex(done.stdout, NAMED_REFUSAL)
        real = {path.name: done.returncode == 0
                for path, done in outcomes if proves_for_reals(path)}
        print(f"Coq accepts {sum(real.values())} of {len(real)} proved claims with real variables")
        self.assertGreater(len(real), 50)
        self.assertGreaterEqual(sum(real.values()), 0.8 * len(real))
        for name in ["information-2-pinsker-on-two-points", "information-4-bretagnolle-huber"]:
            self.assertTrue(real[name + ".json"])

    def test_the_stored_certificates(self):
        samples = sorted(ROOT.glob("tests/formats/certificate-3/*.json"))
        outcomes = in_parallel(outcome, samples)
        self.assertIn(0, [done.returncode for _, done in outcomes])
        for sample, done in outcomes:
            with self.subTest(sample.name):
                if done.returncode != 0:
                    self.assertRegex(done.stdout, NAMED_REFUSAL)

    def test_a_folder_compiles_on_its_own(self):
        home = checking.scratch()
        certificate = certify("prove", "(x*x)*(x) >= 0", "--for", "x in [0,inf)")
        checking.armbound("export", certificate, "--output", home / "cube.v")
        printed = checking.succeed("make", f"-j{checking.JOBS}", cwd=home)
        self.assertLessEqual(axioms(printed), checking.STANDARD_AXIOMS)


class Rejection(unittest.TestCase):
    def test_a_false_statement(self):
        text = pinsker()
        changes = [(">= 2 * (p - q) ^ 2.", ">= 2.0001 * (p - q) ^ 2."), ("q >= 2", "q > 2"),
                   ("  0 < q < 1 ->\n", ""), ("+ (1 - p) * ln", "- (1 - p) * ln")]
        for old, _ in changes:
            self.assertEqual(text.count(old), 1)
        for change, done in in_parallel(lambda change: check(text.replace(*change)), changes):
            with self.subTest(change):
                self.assertIn("while it is expected to have type", " ".join(done.stdout.split()))

    def test_a_false_statement_with_steps_to_match(self):
        """Then the two forms of the statement agree, and it is for the rules to fail."""
        def moved(case):
            claim, ranges, old, new = case
            text = exported(claim, *ranges)
            self.assertIn(f"Num {old}", text)
            return check(re.sub(rf"\b{old}\b", str(new), text))

        cases = [("log(x) <= x - 997/1000", ("x in (0,inf)",), 997, 1001),
                 ("exp(1) < 2719/1000", (), 2719, 2717),
                 ("sum(k, 1, n, 1/k^2) <= 1777/1000 - 1/(n+1)", ("n in 1..inf",), 1777, 1499),
                 ("x^2 + y^2 >= 1999/1000*x*y", ("x, y in (-inf,inf)",), 1999, 2001)]
        for case, done in in_parallel(moved, cases):
            with self.subTest(case[0]):
                self.assertRegex(" ".join(done.stdout.split()), r'has type "true = true"')


class Assumptions(unittest.TestCase):
    def test_every_rule_rests_on_standard_axioms(self):
        texts = [path.read_text("utf-8") for path in ROOT.glob("coq/*.v")]
        rules = [name for text in texts for name in RULE.findall(text)]
        self.assertLessEqual({"combine", "on_box", "minimum", "descent", "lower_inverts"}, {*rules})
        everything = check(
            "Require Import ArmboundRules ArmboundLaws ArmboundCalculus ArmboundBoxes.\n"
            f"Require Import ArmboundWhole.\nDefinition rules := ({', '.join(rules)}).\n"
            "Print Assumptions rules.", assumptions=True)
        self.assertLessEqual(axioms(everything.stdout), checking.STANDARD_AXIOMS)

    def test_an_export_ends_with_its_axioms(self):
        text = pinsker()
        self.assertEqual(checking.unproved_words(text), [])
        self.assertTrue(text.endswith("\nPrint Assumptions proved.\n"))
        self.assertLessEqual(axioms(check(text, assumptions=True).stdout), checking.STANDARD_AXIOMS)


if __name__ == "__main__":
    unittest.main()
