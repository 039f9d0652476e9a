import time

import pytest

from wsdkg.overlap import overlapped


def test_items_keep_their_order_and_are_read_only_a_little_ahead():
    done, items = [], iter(range(100))
    results = overlapped(lambda n: (time.sleep(0.02 * (n == 0)), done.append(n)), items)
    assert [n for _, n in zip(range(4), results, strict=False) if n in done] == [0, 1, 2, 3]
    assert next(items) < 8


@pytest.mark.parametrize("failing", ["work", "items"])
def test_an_error_comes_after_the_earlier_items(failing):
    def check(n):
        return 1 // (3 - n) * 0 + n

    items = map(check if failing == "items" else int, range(9))
    seen = []
    with pytest.raises(ZeroDivisionError):
        seen.extend(overlapped(check if failing == "work" else int, items))
    assert seen == [0, 1, 2]
