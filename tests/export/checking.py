"""Exports certificates and has Coq check them, in one folder whose library is compiled once.

The program is $ARMBOUND_PROGRAM. All functions may be called from several threads.
"""

import atexit
import functools
import itertools
import os
import re
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JOBS = os.cpu_count() or 1

# The axioms of Coq's real numbers and of classical logic.
LOGIC = {
    "ClassicalDedekindReals.sig_forall_dec", "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic", "FunctionalExtensionality.functional_extensionality_dep",
}
# The kernel's 63-bit integers, and what Coq's standard library says that they do.
INTEGERS = {
    *(f"PrimInt63.{name}" for name in """
        int add addc addcarryc addmuldiv compare div diveucl diveucl_21 eqb head0 land leb lor lsl
        lsr ltb lxor mod mul mulc sub subc subcarryc tail0""".split()),
    *(f"Uint63.{name}" for name in """
        add_spec addc_def_spec addcarryc_def_spec addmuldiv_def_spec compare_def_spec div_spec
        diveucl_21_spec diveucl_def_spec eqb_correct eqb_refl head0_spec land_spec leb_spec
        lor_spec lsl_spec lsr_spec ltb_spec lxor_spec mod_spec mul_spec mulc_spec of_to_Z sub_spec
        subc_def_spec subcarryc_def_spec tail0_spec""".split()),
}
STANDARD_AXIOMS = LOGIC | INTEGERS

_numbers = itertools.count()
_lock = threading.Lock()


def run(*words, cwd=None):
    """The finished process, with all that it printed in `stdout`."""
    return subprocess.run([str(word) for word in words], cwd=cwd, text=True, errors="replace",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=900)


def succeed(*words, cwd=None):
    done = run(*words, cwd=cwd)
    if done.returncode != 0:
        raise AssertionError(f"{words} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def armbound(*words):
    return succeed(os.environ["ARMBOUND_PROGRAM"], *words)


def scratch():
    """A new folder, which is removed at exit."""
    path = Path(tempfile.mkdtemp(prefix="armbound-coq-"))
    atexit.register(shutil.rmtree, path)
    return path


@functools.cache
def _compiled_library():
    path = scratch()
    for file in [*ROOT.glob("coq/*.v"), ROOT / "coq/Makefile"]:
        shutil.copy(file, path)
    succeed("make", f"-j{JOBS}", cwd=path)
    return path


def folder():
    with _lock:
        return _compiled_library()


def new_path(suffix):
    return folder() / f"case_{next(_numbers)}{suffix}"


def certify(*words):
    """The path of the certificate that this command writes."""
    path = new_path(".json")
    armbound(*words, "--certificate", path)
    return path


def export(certificate, *options):
    """The text of the theorem."""
    path = new_path(".v")
    armbound("export", certificate, "--output", path, *options)
    return path.read_text("utf-8")


def check(text, assumptions=False):
    """The run of coqc on a text. Listing assumptions takes seconds, so it is done if asked."""
    path = new_path(".v")
    if not assumptions:
        text = re.sub(r"(?m)^Print Assumptions .*", "", text)
    path.write_text(text, "utf-8")
    return run("coqc", path.name, cwd=path.parent)


def axioms(output):
    """The names that Print Assumptions listed.

    >>> sorted(axioms("coqc a.v\\nAxioms:\\nA.b : nat\\nc\\n  : True\\nmake: Leaving directory"))
    ['A.b', 'c']
    """
    _, heading, listed = output.partition("Axioms:\n")
    assert heading, f"no assumptions were printed:\n{output}"
    return set(re.findall(r"(?m)^(?!make\b)\S+", listed))


def unproved_words(text):
    """The words outside comments by which a Coq file could assume something.

    >>> unproved_words("(* no Axiom *) Lemma a : False. Admitted.")
    ['Admitted']
    """
    code = re.sub(r"\(\*.*?\*\)", " ", text, flags=re.S)
    return re.findall(r"\b(?:Admitted|admit|give_up|Axioms?|Parameters?|Conjectures?|"
                      r"Admit Obligations|bypass_check|Unset \w+ Checking)\b", code)


def in_parallel(work, items):
    """Pairs of each item and what `work` makes of it."""
    items = list(items)
    with ThreadPoolExecutor(JOBS) as pool:
        return list(zip(items, pool.map(work, items)))
