"""What each release gave in Python. `cargo xtask compat --record` runs this file to make the record."""

import base64
import json
import pickle
import shutil
import sys
from fractions import Fraction
from pathlib import Path

import dicotic
import pytest
from dicotic import distributed

RELEASES = sorted(Path(__file__).parents[3].glob("tests/released/*/files"))
NAMES = {**vars(dicotic), "Fraction": Fraction}

# An object of every class that pickles, and answers of every type.
EXPRESSIONS = [
    'Game("{1|*}") + Game([0], [star]) - Fraction(1, 2)',
    'Form("{-1|1}").ordinal_sum(1)',
    "Nimber(5) * Nimber(6)",
    'Surreal("omega") / 2 - 1',
    'Ordinal("omega") * 2',
    'Loopy("over") + 3',
    'Loopy("dud")',
    "domineering(2, 3)",
    'clobber("xxo") + toads_and_frogs("T.F") - 1',
    '2 * cram(1, 4) - snort([(1, 2), (2, 3)], {1: "L"})',
    'domineering(2, 3).moves("Left")',
    'Hackenbush([(0, "top", "green"), ("top", 2, "blue")])',
    "Garden([(2, 1), (3, -1)])",
    "Semigroup(6, 9, 20, 26)",
    "Sylver(5, 7)",
    "Sylver(4, 6).solve().outcome",
    'Verdict(Outcome.N, 8, "search")',
    'HeapGame("0.77")',
    "HeapGame([1, 3, 4])",
    'MisereQuotient("0.123", 8)',
    'Hydra("((()))").chop(1, turn=2)',
    'Game("{4|1}").thermograph()',
    'loopy_outcomes([("here", "here", "both"), ("here", "end", "Left")])',
    "[Player.LEFT, Outcome.N, Relation.CONFUSED, unknown]",
    'eval("[{*|*}:1, temperature(g), outcome(g), 1/3, none, true]", g=Game("{4|1}"))',
    'eval("length(s)", s=Semigroup(3, 5))',
    '[Game("{4|1}").mean(), contorted(Fraction(2, 5)), Semigroup(3, 5).gaps(), up.winning_moves("Left")]',
    "Ruleset(lambda n, player: [n - 1] if n else []).value(3)",
    "[Sylver(5, 7).outcome() == unknown, unknown == unknown]",
]


def cluster_calls(directory, client):
    where = {"directory": directory, "client": client}
    return [
        distributed.table("domineering(2,n)", n=[2, 3], **where),
        distributed.sylver([(6, 7)], "moves", **where),
        distributed.census(8, shards=2, **where),
        distributed.search("domineering", 2, 2, "temperature(G) >= 1", shards=2, **where),
    ]


def record(files):
    rows = []
    for expression in EXPRESSIONS:
        value = eval(expression, NAMES)
        pickled = base64.b64encode(pickle.dumps(value)).decode()
        rows.append(json.dumps({"expression": expression, "repr": repr(value), "pickle": pickled}) + "\n")
    (files / "pickles.jsonl").write_text("".join(rows))
    (files / "shards.txt").write_text(repr(cluster_calls(files / "shards", None)))


@pytest.mark.parametrize("files", RELEASES)
def test_pickles_open_and_expressions_give_what_they_gave(files):
    rows = [json.loads(line) for line in (files / "pickles.jsonl").read_text().splitlines()]
    assert rows
    for row in rows:
        value = eval(row["expression"], NAMES)
        opened = pickle.loads(base64.b64decode(row["pickle"]))
        assert (type(opened), opened) == (type(value), value), row["expression"]
        assert repr(opened) == repr(value) == row["repr"]


@pytest.mark.parametrize("files", RELEASES)
def test_saved_shards_and_answers_open_with_no_cluster(files, tmp_path):
    shutil.copytree(files / "shards", tmp_path / "shards")
    assert repr(cluster_calls(tmp_path / "shards", "not used")) == (files / "shards.txt").read_text()


if __name__ == "__main__":
    record(Path(sys.argv[1]))
