import os
import shutil
import signal
from collections import Counter
from pathlib import Path

import dicotic
import pytest
from dicotic import Game, distributed
from distributed import Client, LocalCluster, SchedulerPlugin, WorkerPlugin


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


class DieOnce(WorkerPlugin):
    """Kills the first worker to start a fifth task."""

    def __init__(self, mark):
        self.mark, self.started = mark, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 5 and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_census_outlives_a_killed_worker_and_a_rerun_does_what_is_missing(client, tmp_path):
    client.register_plugin(DieOnce(tmp_path / "killed"), name="die")
    counts = distributed.census(36, shards=24, directory=tmp_path, client=client)
    client.unregister_worker_plugin("die")
    assert (tmp_path / "killed").exists()
    assert counts == [dicotic.Semigroup.count(genus) for genus in range(37)]

    lost, *kept = sorted((tmp_path / "census-36").iterdir())
    lost.unlink()
    files = [path.stat().st_ino for path in kept]
    assert distributed.census(36, shards=24, directory=tmp_path, client=client) == counts
    assert files == [path.stat().st_ino for path in kept] and lost.exists()

    lost.write_text("{")
    with pytest.raises(dicotic.FileError, match=lost.name):
        distributed.census(36, shards=24, directory=tmp_path, client=client)


def test_a_census_by_frobenius_number(client, tmp_path):
    counts = distributed.frobenius_census(22, 23, shards=3, directory=tmp_path, client=client)
    assert list(counts) == [22, 23] and counts[23] == (
        4096,
        len(dicotic.functions.irreducible_semigroups(23)),
    )


def test_a_proof_takes_a_second_round_if_its_first_move_loses(client, tmp_path):
    for number, (rows, outcome, rounds) in enumerate([(6, "N", 1), (5, "P", 2)]):
        folder = tmp_path / str(number)
        game = f"domineering({rows},{rows})"
        assert distributed.prove(game, shards=3, directory=folder, client=client) == outcome
        assert len(list(folder.glob("*/*/*.json"))) == 3 * rounds


def test_a_search_a_table_and_a_list_of_positions(client, tmp_path):
    where = {"directory": tmp_path, "client": client}
    assert distributed.search("domineering", 2, 2, "temperature(G) >= 1", shards=3, **where) == {
        "..|..": Game("+-1")
    }
    elephants = dicotic.ruleset("x. -> .x", ".o -> o.")
    assert distributed.search(elephants, 1, 3, "G == *", shards=2, **where) == {"x.o": dicotic.star}
    table = distributed.table("domineering(m,n)", m=[2, 9], n=[9], timeout=2, **where)
    assert table == {(2, 9): dicotic.domineering(2, 9), (9, 9): dicotic.unknown}
    assert distributed.sylver([(4, 6), dicotic.Sylver(5, 7)], **where) == ["P", "N"]
    assert distributed.sylver([(6, 7)], "moves", **where) == [[16]]
    with pytest.raises(dicotic.DomainError, match="zero"):
        distributed.table("1/n", n=range(2), **where)


def test_with_no_client_a_local_cluster_starts(tmp_path):
    assert distributed.census(5, shards=2, directory=tmp_path) == [1, 1, 2, 4, 7, 12]


def test_a_stored_answer_of_version_1_opens_with_no_cluster(tmp_path):
    shutil.copytree(Path(__file__).parent / "fixtures/answers-v1", tmp_path / "answers")
    assert distributed.sylver([(6, 7)], "moves", directory=tmp_path, client="not used") == [[16]]


def test_a_table_keeps_forms_and_refuses_positions(client, tmp_path):
    where, zero = {"directory": tmp_path, "client": client}, dicotic.Form("{-1|1}")
    assert distributed.table("g:1", g=[zero, 0], **where) == {zero: Game("1/2"), 0: 1}
    assert distributed.table("frobenius(s)", s=[[3, 5]], **where) == {(3, 5): 7}
    with pytest.raises(dicotic.DomainError, match="position"):
        distributed.table("misere_outcome(g)", g=[dicotic.domineering(2, 3)], **where)


class CountTasks(SchedulerPlugin):
    """Counts the tasks that finish, each as often as it does."""

    name = "count"

    def __init__(self):
        self.finished = Counter()

    def transition(self, key, start, finish, *_, **__):
        self.finished[key] += (start, finish) == ("processing", "memory")


def test_a_shard_that_is_saved_is_not_done_again_when_its_worker_dies(client, tmp_path):
    client.register_plugin(CountTasks())
    client.register_plugin(DieOnce(tmp_path / "killed"), name="die")
    distributed.census(50, shards=16, directory=tmp_path, client=client)
    client.unregister_worker_plugin("die")
    finished = client.cluster.scheduler.plugins["count"].finished
    client.unregister_scheduler_plugin("count")
    # The last result of the worker may not have been fetched yet.
    assert (tmp_path / "killed").exists() and 16 <= finished.total() <= 17


def test_workers_with_little_memory_finish_the_job(tmp_path):
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, memory_limit="250MB", **where)
    with cluster, Client(cluster, set_as_default=False) as client:
        # Each cell stores values of its own, some 40 MB of them.
        table = distributed.table(
            "length(left_options(n+*150000))", n=range(10), directory=tmp_path, client=client
        )
    assert table == dict.fromkeys(range(10), 150000)


def test_an_answer_that_is_partly_unknown_is_asked_again(client, tmp_path):
    def ask():
        table = distributed.table(
            "[n, (tiny(1) << 40.tiny(1)) == false]", n=[1], directory=tmp_path, client=client
        )
        [path] = (tmp_path / "answers").iterdir()
        return table, path.stat().st_ino

    (first, old), (second, new) = ask(), ask()
    assert first == second == {1: [1, dicotic.unknown]} and old != new
