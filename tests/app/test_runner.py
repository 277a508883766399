"""What the runner sends without being asked."""

import panel as pn
from bokeh.document import Document

from mndviz.ui.runner import Runner


def test_each_burst_of_messages_is_followed_by_one_that_flushes_it():
    runner, beacon, sent = Runner(Document(), None, list, None), pn.pane.HTML(), []
    beacon.param.watch(sent.append, "tags")
    runner.flush(beacon)
    assert not sent
    for burst in (1, 2):
        runner.show([(beacon, {"object": str(burst)})])
        runner.flush(beacon)
        runner.flush(beacon)
        assert len(sent) == burst
