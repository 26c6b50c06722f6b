import json

from hypothesis import given
from hypothesis import strategies as st

from game.storage.transcript import Transcript


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), max_size=8))
def test_an_excerpt_is_the_list_as_it_was_however_it_is_cut_back_and_grown(changes):
    transcript, entries, taken = Transcript(), [], []
    for step, (cut, grown) in enumerate(changes):
        del entries[max(0, len(entries) - cut) :]
        entries += [[step, number] for number in range(grown)]
        taken.append((transcript.excerpt(entries), entries[:]))
    assert [json.loads(bytes(excerpt.json())) for excerpt, _ in taken] == [was for _, was in taken]
