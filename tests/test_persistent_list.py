from hypothesis import given
from hypothesis import strategies as st

from companion.persistent_list import PersistentList


@given(st.lists(st.tuples(st.integers(0, 150), st.integers(0, 70)), max_size=6))
def test_it_behaves_as_a_tuple_and_leaves_its_past_alone(edits):
    pairs = [(PersistentList(), ())]
    for keep, more in edits:
        ours, plain = pairs[-1]
        items = range(1000 * len(pairs), 1000 * len(pairs) + more)
        pairs.append((ours.first(keep).plus(*items), (*plain[:keep], *items)))
    for ours, plain in pairs:
        assert (tuple(ours), len(ours), ours.after(33)) == (plain, len(plain), plain[33:])
        assert tuple(ours[index] for index in range(-len(plain), len(plain))) == plain * 2
        assert ours == PersistentList().plus(*plain)
