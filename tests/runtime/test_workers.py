import os
import time

from adversarial_nli.runtime.workers import map_shards


def test_a_worker_that_outgrows_joblibs_limit_is_replaced_quietly_and_loses_nothing(recwarn):
    def grow(shard):
        if shard == 2:
            os.ballast = b"x" * 400_000_000
        time.sleep(1.1)  # joblib looks at a worker's memory once a second
        return shard, os.getpid()

    done = list(map_shards(grow, range(10), workers=2, title="growing"))
    assert [shard for shard, _ in done] == list(range(10))
    assert len({pid for _, pid in done}) > 2
    assert not [warning for warning in recwarn if "worker stopped" in str(warning.message)]


def test_workers_last_until_the_kind_of_work_changes():
    def held_before(kind):
        def load(_):
            held = getattr(os, "models", set())
            os.models = held | {kind}
            return held

        return set().union(*map_shards(load, range(8), workers=2, title="loading", kind=kind))

    assert held_before("names") == {"names"}
    assert held_before("parses") == {"parses"}
