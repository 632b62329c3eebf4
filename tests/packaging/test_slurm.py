"""Needs a cluster, so scripts/release-check runs it, through one-node-slurm."""

from . import test_installed


class Slurm(test_installed.ShardsTest):
    script = "slurm.sh"

    def test_it_gives_the_results_of_one_run(self):
        self.assert_equals_one_run()
