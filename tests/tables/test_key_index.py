from hypothesis import given, settings
from hypothesis import strategies as st

from merilo.tables.key_index import NOWHERE, KeyIndex

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
# Python gives -1 and -2 one hash, and so too the tuples that hold them.
keys = st.integers(-3, 3) | st.sampled_from("ab") | st.tuples(st.integers(-2, 0), st.just("a"))


@seeded
@given(st.lists(keys, max_size=12))
def test_a_repeated_key_is_led_to_its_first_row(rows):
    expected = [(at, rows.index(key)) for at, key in enumerate(rows) if rows.index(key) < at]
    assert list(KeyIndex(rows).repeats()) == expected


@seeded
@given(st.lists(keys, max_size=12), st.lists(keys, min_size=1, max_size=8, unique=True))
def test_each_key_finds_its_own_row(wanted, known):
    expected = [known.index(key) if key in known else NOWHERE for key in wanted]
    assert KeyIndex(wanted).places_in(KeyIndex(known)).tolist() == expected
